"""Damaged files are read or refused, within a cap on memory and time. fuzzer.py says how to try more."""

import subprocess
import sys

import pytest

from tests.support.paths import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_a_damaged_file_is_read_or_clearly_refused(tmp_path):
    command = [sys.executable, "-m", "tests.support.fuzzer", tmp_path, "0", "240"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
