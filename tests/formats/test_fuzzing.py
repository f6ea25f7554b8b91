"""Damaged files are read or refused, within a cap on memory and time. fuzzer.py says how to try more."""

import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_a_damaged_file_is_read_or_clearly_refused(tmp_path):
    command = [sys.executable, "-m", "tests.formats.fuzzer", tmp_path, "0", "200"]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
