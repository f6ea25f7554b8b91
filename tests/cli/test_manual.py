"""Every command of ours that the manual shows runs."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from cli.run import run
from tests.support.paths import ROOT

COMMAND = re.compile(r"^(?:svmlab|uv run main\.py) ((?:fit|tune|predict) (?!FILE|MODEL).*)$", re.MULTILINE)
PAGES = [
    page for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))) if COMMAND.search(page.read_text("utf-8"))
]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_commands_run(page, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "resources" / "examples", "resources/examples")
    Path("three.csv").write_text("x1,x2,y\n3,3,1\n4,3,1\n1,1,-1\n")
    for line in COMMAND.findall(page.read_text("utf-8")):
        assert run(shlex.split(line, comments=True)) == 0, line
