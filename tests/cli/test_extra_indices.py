"""An index that a second LIBSVM file uses and the model lacks counts as it does in svm-predict."""

import json
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from cli.run import run
from formats.native.model_file import read_model
from formats.native.project_file import encode_project, read_project
from tests.support.libsvm_files import lines_of, needs_libsvm, write
from tests.support.scoring import score_file

TASKS = ("classify", "classify --nu 0.3", "regress", "novelty")


@pytest.fixture
def svmlab(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(line):
        assert run(line.split()) == 0
        return capsys.readouterr()

    return command


def write_files(indices, extra):
    """Every third test row has the extra index, with values from slight to outlying."""
    write("train", lines_of(0, indices))
    lines = lines_of(1, indices)
    for row in range(1, len(lines), 3):
        label, pairs = lines[row].split(" ", 1)
        pair = f"{extra}:{row / 10}"
        lines[row] = f"{label} {pair} {pairs}" if extra == 0 else f"{label} {pairs} {pair}"
    write("test", lines)
    write("plain", lines_of(1, indices))


def predicted(svmlab, line):
    return np.array(svmlab(f"predict {line}").out.split(), float)


def score_of(task, predictions):
    labels = np.arange(len(predictions)) % 3
    if task == "regress":
        return "test_rmse", np.sqrt(np.mean((predictions - labels) ** 2))
    if task == "novelty":
        return "test_outliers", np.mean(predictions < 0)
    return "test_accuracy", np.mean(predictions == labels)


def svm_predict(data):
    subprocess.run(["svm-predict", "-q", data, "m.model", "out"], check=True)
    return np.loadtxt("out")


@needs_libsvm
@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("indices", [(1, 2), (1, 300)], ids=["dense", "sparse"])
@pytest.mark.parametrize("extra", [0, 301, 100_000])
def test_predictions_are_those_of_svm_predict(svmlab, task, indices, extra):
    write_files(indices, extra)
    svmlab(f"fit train --task {task} --kernel rbf -o m.json -o m.model")
    found = predicted(svmlab, "m.json test")
    assert found == pytest.approx(svm_predict("test"), abs=1e-9)
    assert (found != predicted(svmlab, "m.json plain")).any()


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("kernel", ["rbf", "laplacian"])
@pytest.mark.parametrize(("indices", "extra"), [((1, 2), 3), ((1, 2), 0), ((1, 2), 5000), ((1, 300), 301)])
def test_every_way_of_scoring_agrees_with_a_model_that_has_the_index(svmlab, task, kernel, indices, extra):
    write_files(indices, extra)
    options = f"--task {task} --kernel {kernel}"
    first, *rest = lines_of(0, indices)
    write("wider", [f"{first} {extra}:0", *rest])
    svmlab(f"fit wider {options} -o wider.json")
    wanted = predicted(svmlab, "wider.json test")
    svmlab(f"fit train {options} -o m.json -o m.svmlab")
    svmlab(f"fit test --task {task} -o test.svmlab")
    for line in ("m.json test", "m.svmlab test", "m.json test.svmlab"):
        assert predicted(svmlab, line) == pytest.approx(wanted, abs=1e-6)
    in_window, _ = score_file(read_model(Path("m.json")), Path("test"))
    assert np.array(in_window, float) == pytest.approx(wanted, abs=1e-6)

    name, score = score_of(task, wanted)
    held_out = f"train {options} --test test -o held.svmlab", "m.svmlab --test test.svmlab", "held.svmlab"
    for line in held_out:
        assert json.loads(svmlab(f"fit {line} --json").out)[name] == pytest.approx(score, abs=1e-6)


def test_a_lone_outlier_is_found_and_the_doubt_is_told(svmlab):
    write("train", lines_of(0))
    write("test", ["1 1:1 2:1 3:50"])
    svmlab("fit train --task novelty -o m.json")
    printed = svmlab("predict m.json test")
    assert printed.out == "-1\n"
    assert "lacks x3, which the file uses in 1 row (1). These values count" in printed.err
    assert "These values count" in score_file(read_model(Path("m.json")), Path("test"))[1]


def test_a_malformed_line_has_no_say(svmlab):
    write("train", lines_of(0))
    write("test", ["1 1:1 2:1", "1 1:? 4:50", "1 1:1 2:1 3:50", "1 1:1 2:1 5:0"])
    svmlab("fit train --task novelty -o m.json")
    printed = svmlab("predict m.json test")
    assert printed.out.split() == ["1", "NA", "-1", "1"]
    assert "lacks x3, which the file uses in 1 row (3)." in printed.err


@needs_libsvm
@pytest.mark.parametrize("task", TASKS)
def test_scaling_drops_the_index_as_svm_scale_does_and_says_so(svmlab, task):
    write_files((1, 2), 3)
    options = f"--task {task} --kernel rbf --scale standard"
    svmlab(f"fit train {options} -o m.json -o m.model")
    scaled = subprocess.run(["svm-scale", "-r", "m.range", "test"], capture_output=True, check=True)
    Path("scaled").write_bytes(scaled.stdout)
    found = predicted(svmlab, "m.json test")
    assert found == pytest.approx(svm_predict("scaled"), abs=1e-4)
    assert "no range" in svmlab("predict m.json test").err
    printed = svmlab(f"fit train {options} --test test --json")
    name, score = score_of(task, found)
    assert json.loads(printed.out)[name] == pytest.approx(score)
    assert "no range" in printed.err


@pytest.mark.parametrize(("features", "has_cancelled"), [("x1,x2", True), ("x2,x3", False), ("x2,x1", False)])
def test_columns_that_were_left_out_do_not_count(svmlab, features, has_cancelled):
    write("train", lines_of(0, (1, 2, 3, 4)))
    fitted = svmlab(f"fit train --features {features} --task regress --kernel rbf --test train -o m.json --json")
    report = json.loads(fitted.out)
    assert report["test_rmse"] == pytest.approx(report["train_rmse"])
    assert fitted.err == ""
    assert score_of("regress", predicted(svmlab, "m.json train"))[1] == pytest.approx(report["train_rmse"])
    assert ("left out of training, so they do not count" in svmlab("predict m.json train").err) == has_cancelled


def test_a_project_knows_that_it_trains_on_two_columns(svmlab):
    write("train", lines_of(0, (1, 2, 3)))
    write("test", ["1 1:1 2:1 3:50 4:50"])
    svmlab("fit train --task novelty -o m.svmlab")
    project = read_project(Path("m.svmlab"))
    project = replace(project, settings=replace(project.settings, columns=(0, 1)))
    Path("m.svmlab").write_bytes(encode_project(project))
    assert tuple(svmlab("predict m.svmlab test")) == ("1\n", "")
    assert json.loads(svmlab("fit m.svmlab --test test --json").out)["test_outliers"] == 0


@pytest.mark.parametrize("kernel", ["linear", "poly", "sigmoid"])
def test_a_dot_product_does_not_see_the_index(svmlab, kernel):
    write_files((1, 2), 3)
    svmlab(f"fit train --task regress --kernel {kernel} --test test -o m.json")
    assert read_model(Path("m.json")).features == ("x1", "x2")
    assert svmlab("predict m.json test") == svmlab("predict m.json plain")
