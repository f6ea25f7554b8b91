from pathlib import Path

import numpy as np
import pytest

import svmlab


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(Path(tmp_path, "settings")))


@pytest.fixture
def clouds():
    """Three overlapping classes, in features of very different sizes."""
    y = np.arange(150) % 3
    x = np.random.default_rng(0).normal(size=(150, 3)) + 1.5 * np.eye(3)[y]
    return x * [1, 3, 0.5] + [0, 4, -2], y


@pytest.fixture
def show():
    windows = []

    def opened(*arguments, **options):
        windows.append(svmlab.show(*arguments, **options))
        return windows[-1]

    yield opened
    for window in windows:
        window.close()
