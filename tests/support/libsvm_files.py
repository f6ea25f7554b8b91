"""Small files in LIBSVM's format, and the mark for tests that need its programs."""

import shutil
from pathlib import Path

import numpy as np
import pytest


def lines_of(seed, indices=(1, 2), count=45):
    rng = np.random.default_rng(seed)
    lines = []
    for label in np.arange(count) % 3:
        pairs = [f"{index}:{label + 0.6 * rng.normal():.3f}" for index in indices]
        lines.append(" ".join([str(label), *pairs]))
    return lines


def write(name, lines):
    Path(name).write_text("\n".join(lines) + "\n")


needs_libsvm = pytest.mark.skipif(
    not (shutil.which("svm-predict") and shutil.which("svm-scale")), reason="LIBSVM's programs are not installed"
)
