"""The manual's example runs, and gives what its comments say."""

import re
from pathlib import Path

import pytest

from tests.support.paths import ROOT


def test_the_example_runs():
    (code,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs" / "python.md").read_text("utf-8"), re.DOTALL)
    names = {}
    exec(code, names)
    assert names["result"].alpha == pytest.approx([0.25, 0, 0.25])
    assert (names["points"].y.tolist(), names["edited"].status) == (names["y"], "optimal")
    assert Path("m.onnx").exists()
