import json
from pathlib import Path

import pytest

from cli.run import run


@pytest.fixture
def svmlab(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("three.csv").write_text("x1,x2,y\n3,3,1\n4,3,1\n1,,1\n1,1,-1\n")

    def command(line, *more, status=0):
        try:
            assert run([*line.split(), *map(str, more)]) == status
        except SystemExit as exit:
            assert exit.code == status
        printed = capsys.readouterr()
        return printed.err if status == 2 else json.loads(printed.out) if "--json" in line else printed.out

    return command
