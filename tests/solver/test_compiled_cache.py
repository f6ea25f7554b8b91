"""A damaged cache of compiled code, or one that cannot be written, costs only a compilation."""

import os
import random
import runpy
import subprocess
import sys

import numba
import numpy as np
import pytest

from tests.support.paths import ROOT

SOURCE = """
from solver.compiled import compiled

@compiled
def scaled_sum(values):
    total = 0.0
    for value in values:
        total += value
    return total * 1234.5
"""
DAMAGE = {
    "emptied": lambda data: b"",
    "truncated": lambda data: data[: len(data) // 2],
    "zeroed": lambda data: bytes(len(data)),
    "garbage": lambda data: random.Random(0).randbytes(len(data)),
    "wrong constant": lambda data: data.replace(np.float64(1234.5).tobytes(), np.float64(1234.25).tobytes()),
}


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def compiles(tmp_path, cache):
    """Runs the loop as a new launch would, and says whether it had to be compiled."""
    path = tmp_path / "loop.py"
    path.write_text(SOURCE)

    def launch(dtype=float):
        loop = runpy.run_path(str(path), run_name=__name__)["scaled_sum"]
        assert loop(np.ones(2, dtype)) == 2469
        return not loop.stats.cache_hits

    return launch


def test_each_signature_is_compiled_once(compiles):
    assert [compiles(float), compiles(int), compiles(float), compiles(int)] == [True, True, False, False]


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_replaced(compiles, cache, damage):
    compiles()
    paths = list(cache.rglob("*.nb?"))
    assert paths
    for path in paths:
        path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_code_from_another_numba_is_replaced(compiles, monkeypatch):
    compiles()
    monkeypatch.setattr(numba, "__version__", "0.0.1")
    assert [compiles(), compiles()] == [True, False]


def test_code_from_an_edited_file_is_replaced(compiles, tmp_path):
    compiles()
    (tmp_path / "loop.py").write_text(SOURCE + "# edited\n")
    assert [compiles(), compiles()] == [True, False]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a limit on file size")
def test_a_write_that_fails_is_made_good_by_the_next_launch(compiles):
    import resource

    upper_bounds = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, upper_bounds[1]))
    try:
        compiles()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, upper_bounds)
    assert [compiles(), compiles()] == [True, False]


def test_a_cached_loop_runs_without_what_compiles_one(tmp_path):
    launch = "import loop, numpy, sys; print(loop.scaled_sum(numpy.ones(2)), 'numba.np.arraymath' in sys.modules)"
    (tmp_path / "loop.py").write_text(SOURCE)
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    printed = [subprocess.check_output([sys.executable, "-c", launch], cwd=ROOT, env=environment) for _ in range(2)]
    assert [line.split() for line in printed] == [[b"2469.0", b"True"], [b"2469.0", b"False"]]
