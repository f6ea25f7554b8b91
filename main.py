"""SVM Lab's entry point: opens the window, or hands a subcommand to the command line."""

import os
import sys


def main() -> int:
    # The matrices are small, and BLAS threads would only fight the window for the cores. NumPy reads this on import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from cli.run import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
