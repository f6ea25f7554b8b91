"""The launcher behind `main.py` and the installed `svmlab` command."""

import os
import sys
from pathlib import Path

# The variables that give each BLAS its number of threads. The first overrides the others.
THREAD_VARIABLES = (
    ("OPENBLAS_NUM_THREADS", "OPENBLAS_DEFAULT_NUM_THREADS", "GOTO_NUM_THREADS", "OMP_NUM_THREADS"),
    ("MKL_NUM_THREADS", "MKL_DOMAIN_NUM_THREADS", "OMP_NUM_THREADS"),
    ("VECLIB_MAXIMUM_THREADS",),  # Apple's Accelerate
)


def limit_blas_threads() -> None:
    """The matrices are small, and more threads would only fight the window for the cores. Call before NumPy loads."""
    for names in THREAD_VARIABLES:
        if not any(os.environ.get(name) for name in names):
            os.environ[names[0]] = "1"


def prepare_process() -> None:
    """Only for a process of our own: it changes the environment and the path."""
    limit_blas_threads()
    package = Path(__file__).parent
    private_folder = package / "_app"
    sys.path.insert(0, str(private_folder if private_folder.is_dir() else package.parent))


def launch() -> int:
    """Run the `svmlab` command."""
    prepare_process()
    from cli.run import run

    return run(sys.argv[1:])
