"""Small files in LIBSVM's format, and the mark for tests that need its programs."""

import shutil
import subprocess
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


def svm_train(options, data, model):
    subprocess.run(["svm-train", "-q", *options.split(), data, model], check=True, capture_output=True)


def svm_predict(data, model):
    """Its predictions, as numbers."""
    printed = Path(model).with_name("svm-predict.txt")
    subprocess.run(["svm-predict", "-q", data, model, printed], check=True)
    return np.loadtxt(printed, ndmin=1)
