"""A typed feature map on the command line, and in files."""

import json
from pathlib import Path

import pytest

from cli.run import run
from formats.native.lessons import read_lesson
from formats.native.model_file import read_model
from formats.native.project_file import read_project
from formats.opening import read_model_project
from formats.scoring import predict_file, summary_of
from formats.tables import GUESSED
from solver.errors import InputError
from solver.monitor import Monitor
from tests.support.paths import SAMPLES
from tests.support.valid_files import points, table_files


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("roots.csv").write_text("x1,y\n0,-1\n1,-1\n9,1\n16,1\n")
    Path("new.csv").write_text("x1,y\n1,-1\n-4,-1\n25,1\n")

    def output(*arguments, code=0):
        assert run(list(arguments)) == code
        return "".join(capsys.readouterr()).replace("\xa0", " ")

    return output


def test_the_map_is_reported_stored_and_used_to_predict(command):
    report = command(
        "fit", "roots.csv", "--feature-map", "-√x", "-C", "inf", "--scale", "none", "-o", "m.json", "-o", "p.svmlab"
    )
    assert "φ(x) = (−√x₁), hard margin" in report
    assert "f(x) = √x₁ − 2" in report
    assert read_project(Path("p.svmlab")).settings.feature_map == "-√x"
    assert read_model_project(Path("m.json"), Monitor()).settings.kernel == read_model(Path("m.json")).kernel
    for model in ("m.json", "p.svmlab"):
        output = command("predict", model, "new.csv")
        assert output.startswith("-1\nNA\n1\n")
        assert "No prediction for 1 row at which φ has no finite value: 2." in output
    assert "1,-1,-1\n2,NA,\n3,1,3\n" in command("predict", "m.json", "new.csv", "--csv")
    predictions = predict_file(read_model(Path("m.json")), Path("new.csv"), GUESSED, Monitor())
    assert "On the 2 usable rows: accuracy 100%" in summary_of(predictions, Path("new.csv"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fit", "--feature-map", "x1 +"], "missing at the end"),
        (["fit", "--feature-map", "x2"], "φ uses x2, but the model has only one feature"),
        (["fit", "--feature-map", "1/x", "--scale", "none"], "no finite value at point 1."),
        (["fit", "--feature-map", "√x", "--scale", "standard"], "after scaling"),
        (["fit", "--feature-map", "√x", "--scale", "none", "--test", "new.csv"], "no finite value at point 6."),
        (["tune", "--feature-map", "1/x", "--scale", "none", "--folds", "2"], "no finite value at point 1."),
        (["fit", "--feature-map", "x", "--kernel", "rbf"], "does not apply to --kernel rbf"),
        *((["fit", "--feature-map", "x", "-o", name], "Export as JSON") for name in ("m.model", "m.onnx", "m.py")),
    ],
)
def test_refusals(command, arguments, message):
    assert message in command(arguments[0], "roots.csv", *arguments[1:], code=2)


@pytest.mark.parametrize("name", ["commas.csv", "sparse.libsvm", "texts.csv"])
def test_any_kind_of_table_is_tuned_and_drawn(command, name, qapp):
    Path(name).write_bytes(table_files(*points(40))[name])
    command("tune", name, "--feature-map", "x1, x2*x3", "-o", "m.json", "-o", "plot.png")
    command("fit", name, "--feature-map", "x1, x2*x3", "--lens", "lift", "-o", "lift.png")
    assert "NA" not in command("predict", "m.json", name)


@pytest.mark.parametrize(("feature_map", "message"), [(None, "is missing"), ("x2", "uses x2"), ("√-x", "no finite")])
def test_a_model_with_an_unfit_map_is_refused(command, feature_map, message):
    command("fit", "roots.csv", "--feature-map", "x", "-o", "m.json")
    content = json.loads(Path("m.json").read_bytes())
    content["kernel"]["feature_map"] = feature_map
    Path("m.json").write_text(json.dumps(content))
    with pytest.raises(InputError, match=message):
        read_model(Path("m.json"))


def test_a_lesson_sets_the_map(tmp_path):
    content = json.loads((SAMPLES / "version-1.svmlesson").read_bytes())
    content["steps"] = [{"text": "Lift", "settings": {"kernel": "custom", "feature_map": "x1, x1^3"}}]
    (tmp_path / "a.svmlesson").write_text(json.dumps(content))
    assert read_lesson(tmp_path / "a.svmlesson").steps[0].project.settings.kernel.feature_map == "x1, x1^3"


def test_an_option_takes_a_root(command):
    command("fit", "roots.csv", "--kernel", "poly", "-C", "1/√4", "--coef0", "-sqrt(4)", "-o", "p.svmlab")
    settings = read_project(Path("p.svmlab")).settings
    assert (settings["c"], settings["coef0"]) == (0.5, -2)
