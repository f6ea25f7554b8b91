"""ν-SVC, regression and novelty detection in and out of files. Each exported model is run by outside code."""

import csv
import runpy
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import onnx
import onnxruntime
import pytest

from core.project import Project
from formats.native.model_file import read_model
from formats.native.project_file import read_project
from formats.tables import build_dataset, choose_columns, read_pasted, read_table
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.types import TASKS
from tests.support.export_cases import blobs, export, project_of

SVM_TYPES = ["nu-svc", "svr", "one-class"]


def project_for(svm_type, kernel="rbf", scaling="none", **settings):
    dataset = blobs("abc" if svm_type == "nu-svc" else ("-1", "1"), columns=3, offset=4)
    return project_of(dataset, kernel, scaling, **{"nu": 0.7, "gamma": 0.1, **settings}).with_type(svm_type)


def by_libsvm(path, x):
    svmutil = pytest.importorskip("libsvm.svmutil")
    if (ranges := path.with_suffix(".range")).exists():
        low, high = np.loadtxt(ranges, skiprows=2)[:, 1:].T
        x = 2 * (x - low) / (high - low) - 1
    return svmutil.svm_predict([], x.tolist(), svmutil.svm_load_model(str(path)), "-q")[0]


def by_onnx(path, x):
    onnx.checker.check_model(path, full_check=True)
    return onnxruntime.InferenceSession(str(path)).run(None, {"X": x})[0]


READERS = {
    ".py": lambda path, x: runpy.run_path(str(path))["predict"](x),
    ".onnx": by_onnx,
    ".model": by_libsvm,
}


def check(project, path):
    """The training points are among the rows: those on a novelty contour must stay inliers."""
    model = export(project, path)[0].model
    own = project.dataset.x
    x = np.vstack([own, own + np.random.default_rng(0).normal(size=own.shape)])
    ours = model.predict(x, Monitor())
    theirs = READERS[path.suffix](path, x)
    if model.svm_type.has_targets:
        np.testing.assert_allclose(theirs, ours, rtol=1e-9, atol=1e-9)
    elif model.svm_type.has_classes:
        assert list(theirs) == ((ours + 1).tolist() if path.suffix == ".model" else [model.classes[k] for k in ours])
    else:
        assert list(theirs) == (2 * ours - 1).tolist()


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize(("kernel", "scaling"), [("linear", "none"), ("poly", "standard"), ("rbf", "minmax")])
@pytest.mark.parametrize("svm_type", SVM_TYPES)
def test_an_export_predicts_as_the_model_does(svm_type, kernel, scaling, suffix, tmp_path):
    project = project_for(svm_type, kernel, scaling)
    check(replace(project, settings=replace(project.settings, kernel_name=kernel)), tmp_path / f"m{suffix}")


@pytest.mark.parametrize("suffix", READERS)
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_tube_with_no_support_vectors_is_exported(kernel, suffix, tmp_path):
    check(project_for("svr", kernel, epsilon=100), tmp_path / f"m{suffix}")


@pytest.mark.parametrize("svm_type", SVM_TYPES)
def test_projects_and_json_models_come_back_whole(svm_type, tmp_path):
    project = project_for(svm_type, scaling="standard", epsilon=0.3)
    solution, _ = export(project, tmp_path / "m.json")
    export(project, tmp_path / "p.svmlab")
    again = read_project(tmp_path / "p.svmlab")
    x = project.dataset.x
    assert again.settings == project.settings
    assert again.dataset.column_names == project.dataset.column_names
    np.testing.assert_array_equal(again.dataset.outcomes, project.dataset.outcomes)
    np.testing.assert_array_equal(
        read_model(tmp_path / "m.json").predict(x, Monitor()), solution.model.predict(x, Monitor())
    )


@pytest.mark.parametrize(
    ("svm_type", "heading", "field"), [("svr", "beta", "signed_alpha"), ("one-class", "f", "decision")]
)
def test_the_point_table_has_the_kinds_own_numbers_and_opens_again(svm_type, heading, field, tmp_path):
    project = project_for(svm_type)
    path = tmp_path / "points.csv"
    fit = export(project, path)[0].subproblems[0].fit
    rows = list(csv.DictReader(path.read_text().splitlines()))
    assert [float(row[f"svm:{heading}"]) for row in rows] == getattr(fit, field).tolist()
    table = read_table(path)
    again = build_dataset(table, choose_columns(table, svm_type=type(project.svm_type))).dataset
    np.testing.assert_array_equal(again.x, project.dataset.x)
    np.testing.assert_array_equal(again.targets, project.dataset.targets)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
@pytest.mark.parametrize("svm_type", ["svr", "one-class"])
def test_the_latex_table_compiles(svm_type, tmp_path):
    project = project_for(svm_type)
    export(replace(project, dataset=replace(project.dataset, held_out=np.arange(60) < 5)), tmp_path / "t.tex")
    assert subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, capture_output=True).returncode == 0


def points(text, task, **choices):
    table = read_pasted(text)
    return build_dataset(table, choose_columns(table, svm_type=TASKS[task], **choices))


@pytest.mark.parametrize(
    ("text", "target", "features"),
    [
        ("x,y\n0,0\n1,0.5\n2,3\n", "y", ("x",)),
        ("id,target,size\n1,2.5,3\n2,4.5,1\n3,1.5,8\n", "target", ("size",)),
        ("length,mass,species\n1,2.5,a\n2,4.5,b\n3,1.5,a\n", "mass", ("length", "species")),
        ("1.5 1:2 2:3\n-0.25 1:4\n7.125 2:1\n", "y", ("x1", "x2")),
    ],
)
def test_the_target_is_guessed(text, target, features):
    dataset = points(text, "regress").dataset
    assert (dataset.target_name, dataset.features) == (target, features)


def test_a_row_without_a_target_is_skipped_and_words_are_refused():
    imported = points("x;y\n1;2,5\n2;\n3;n/a\n4;1,25\n", "regress")
    assert (imported.skipped_rows, imported.dataset.targets.tolist()) == ((2, 3), [2.5, 1.25])
    with pytest.raises(InputError, match="cannot be the target"):
        points("x,y\n1,a\n2,b\n", "regress", label="y")


@pytest.mark.parametrize(
    ("text", "features"),
    [
        ("x1,x2\n0,0\n1,0\n0,1\n", ("x1", "x2")),
        ("x,y\n0,0\n1,0\n0,1\n1,1\n", ("x", "y")),
        ("x1,x2,y\n0,0,1\n1,0,\n0,1,1\n2,2,-1\n", ("x1", "x2")),
        ("width\n0.5\n1.5\n2\n", ("width",)),
        ("".join(f"{k * 0.37} {k * k / 7} {k % 2}\n" for k in range(30)), ("x1", "x2")),
    ],
)
def test_novelty_keeps_every_row_and_leaves_out_only_an_evident_label(text, features):
    imported = points(text, "novelty")
    assert (imported.dataset.features, imported.skipped_rows) == (features, ())


def test_switching_the_task_keeps_points_in_place_and_loses_nothing():
    before = Project(blobs(), Settings(hard_margin=True))
    regression = before.with_type("svr")
    assert (regression.dataset.column_names, regression.plotted_columns) == (("x1", "x2"), (0, 1))
    back = regression.with_type("c-svc").dataset
    np.testing.assert_array_equal(back.x, before.dataset.x)
    np.testing.assert_array_equal(back.labels, before.dataset.labels)


def test_graded_classes_become_the_target():
    graded = Project(blobs(("3", "4", "8"), columns=3)).with_type("svr")
    assert set(graded.dataset.targets) == {3, 4, 8}
    assert graded.with_type("svr", "x2").dataset.features == ("x1", "x3")
    assert graded.with_type("c-svc").dataset.features == ("x1", "x2", "x3")
    with pytest.raises(InputError, match="needs a column"):
        Project(blobs("ab", columns=1)).with_type("svr")


def test_large_targets_do_not_get_a_libsvm_export_refused(tmp_path):
    project = project_for("svr", scaling="standard", c=1e7)
    check(
        replace(project, dataset=replace(project.dataset, targets=1e7 * project.dataset.targets)), tmp_path / "m.model"
    )
