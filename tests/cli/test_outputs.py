"""What -o may and may not do to the files round it."""

from pathlib import Path

import pytest

from cli import tune
from cli.run import run
from formats.examples import FOLDER
from gui.lenses import tune as tune_lens

# As `svm-scale -s` writes it by default.
USERS_OWN = "x\n-1 1\n1 0 10\n2 5 700\n"
COMPANIONS = [("--scale standard -o m.model", "m.range"), ("--worksheet --size 300x200 -o m.svg", "m-worksheet.svg")]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)
    Path("points.csv").write_text("a,b,y\n3,300,1\n4,300,1\n1,100,-1\n0,150,-1\n")


def fit(options):
    return run(["fit", "points.csv", *options.split()])


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.parametrize(("options", "companion"), COMPANIONS)
def test_a_file_that_was_not_named_is_replaced_only_with_force(options, companion, capsys):
    assert fit(options) == 0
    assert fit(options) == 0, "writing the same again loses nothing"
    ours = Path(companion).read_bytes()
    Path(companion).write_text(USERS_OWN)
    before = contents()
    capsys.readouterr()

    assert fit(f"-o first.json {options}") == 2
    message = capsys.readouterr().err
    assert companion in message
    assert "--force" in message
    assert contents() == before

    assert fit(f"{options} --force") == 0
    assert Path(companion).read_bytes() == ours


@pytest.mark.parametrize("force", ["", "--force"])
def test_an_unscaled_model_leaves_a_range_file_alone(force, capsys):
    Path("m.range").write_text(USERS_OWN)
    for _ in range(2):
        assert fit(f"--scale none -o m.model {force}") == 0
        assert "m.range was not written for it" in capsys.readouterr().err
    assert Path("m.range").read_text() == USERS_OWN


def test_force_never_replaces_an_input_or_another_output():
    Path("m.range").write_bytes(Path("points.csv").read_bytes())
    before = contents()
    assert fit("--test m.range --scale standard -o m.model --force") == 2
    assert fit("--worksheet --size 300x200 -o a.svg -o a-worksheet.svg --force") == 2
    assert contents() == before


def test_the_tune_figure_shows_the_commands_own_search(monkeypatch):
    plans = []
    searches = tune.searches

    def counted(dataset, settings, so_far, monitor):
        plans.append(so_far.plan)
        return searches(dataset, settings, so_far, monitor)

    for module in (tune, tune_lens):
        monkeypatch.setattr(module, "searches", counted)
    options = "--kernel rbf --grid-C 3,70 --grid-gamma 0.3,0.7 --folds 3 --seed 2 --lens tune -o a.svg -o b.svg"
    assert run(["tune", str(FOLDER / "iris.csv"), *options.split()]) == 0
    assert [plan.values for plan in plans] == [(3, 70)]
    figure = Path("a.svg").read_text("utf-8")
    assert ">70<" in figure
    assert ">0.7<" in figure
    assert "2⁻⁵" not in figure
