"""Each exported model, run by outside code, predicts what the model does."""

import runpy
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest

from formats.exports import script
from solver.errors import InputError
from solver.monitor import Monitor
from solver.rows import dense
from tests.support.cases import dataset_of
from tests.support.export_cases import MESSAGES, MODELS, TEXTBOOK, blobs, export, project_of
from tests.support.libsvm_files import needs_libsvm


def run_script(path, x, model):
    names = runpy.run_path(str(path))
    assert names["FEATURES"] == list(model.features)
    return names["predict"](x).tolist(), names["decision_function"](x)


def run_onnx(path, x, model):
    onnx.checker.check_model(path, full_check=True)
    labels, decision = onnxruntime.InferenceSession(str(path)).run(None, {"X": x})
    return labels.tolist(), decision


def run_libsvm(path, x, model):
    data, out, ranges = (path.with_suffix(suffix) for suffix in (".data", ".out", ".range"))
    data.write_text("".join(f"0 {' '.join(f'{k}:{v!r}' for k, v in enumerate(row, 1) if v)}\n" for row in x.tolist()))
    if ranges.exists():
        data.write_bytes(subprocess.run(["svm-scale", "-r", ranges, data], capture_output=True, check=True).stdout)
    subprocess.run(["svm-predict", "-q", data, path, out], check=True)
    labels = out.read_text().split()
    is_numbered = all(name.lstrip("-").isdigit() for name in model.classes)
    return labels if is_numbered else [model.classes[int(label) - 1] for label in labels], None


RUNNERS = {".py": run_script, ".onnx": run_onnx, ".model": run_libsvm}
SUFFIXES = [".py", ".onnx", pytest.param(".model", marks=needs_libsvm)]


def check(project, path, x=None, tolerance=1e-11):
    model = export(project, path)[0].model
    if x is None:
        own = dense(project.dataset.x)[:, project.settings.columns or slice(None)]
        x = np.vstack([own, np.repeat(own, 6, axis=0) + np.random.default_rng(0).normal(size=(6 * len(own), 1))])
    labels, decision = RUNNERS[path.suffix](path, x, model)
    assert labels == [model.classes[label] for label in model.predict(x, Monitor())]
    if decision is not None:
        wanted = np.array([m.zero_ties(m.values(model.pipeline.scaling.apply(x), Monitor())) for m in model.machines]).T
        wanted = wanted[:, 0] if len(model.machines) == 1 else wanted
        np.testing.assert_allclose(decision, wanted, rtol=tolerance, atol=tolerance, strict=True)
    return labels


@pytest.mark.parametrize(
    ("name", "suffix"),
    [
        pytest.param(name, suffix, marks=([needs_libsvm] if suffix == ".model" else []))
        for name in MODELS
        for suffix in RUNNERS
        if not (suffix == ".model" and "laplacian" in name)
    ],
)
def test_it_predicts_as_the_model_does(name, suffix, tmp_path):
    check(MODELS[name], tmp_path / f"m{suffix}")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_point_on_the_boundary_goes_to_the_earlier_class(suffix, tmp_path):
    path = tmp_path / f"m{suffix}"
    on_boundary = np.array([[2, 2], [0.1, 3.9], [3.7, 0.3], [2, 2.000001]])
    assert check(TEXTBOOK, path, on_boundary) == ["-1", "-1", "-1", "1"]
    line = replace(blobs("abc", 3, 1), x=np.array([[0.0], [2], [4]]))
    assert check(project_of(line, hard_margin=True), path, np.array([[1.0], [2], [3], [3.1]])) == list("abbc")


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("classes", ["ab", "abc"])
def test_far_from_the_points_a_tiny_f_counts_until_it_is_zero(suffix, classes, tmp_path):
    line = replace(blobs(classes, len(classes), 1), x=np.arange(len(classes), dtype=float)[:, None])
    project = project_of(line, "rbf", intercept=False, gamma_is_auto=False)
    assert check(project, tmp_path / f"m{suffix}", np.array([[20.0], [1e3]])) == [classes[-1], "a"]


@pytest.mark.parametrize("suffix", [".py", ".onnx"])
def test_no_rows_give_no_predictions(suffix, tmp_path):
    assert check(MODELS["rbf, standard, four classes"], tmp_path / f"m{suffix}", np.empty((0, 3))) == []


def test_a_polynomial_with_a_large_offset_is_multiplied_out_or_refused(tmp_path):
    project = project_of(blobs(offset=500.0), "poly", degree=2, c=10.0)
    check(project, tmp_path / "m.py", tolerance=1e-8)
    check(project, tmp_path / "m.onnx", tolerance=1e-8)
    with pytest.raises(InputError, match=r"LIBSVM's arithmetic.*\.onnx"):
        export(project, tmp_path / "m.model")


@pytest.mark.parametrize("suffix", RUNNERS)
def test_a_text_model_is_refused(suffix, tmp_path):
    with pytest.raises(InputError, match=r"text.*JSON"):
        export(MESSAGES, tmp_path / f"m{suffix}")
    assert not list(tmp_path.iterdir())


def test_libsvm_refuses_what_it_would_get_wrong(tmp_path):
    with pytest.raises(InputError, match=r"LIBSVM has no Laplacian.*\.onnx"):
        export(project_of(blobs(), "laplacian"), tmp_path / "m.model")
    thin = dataset_of([0, 0.7, 0.7000001, 1], [-1, -1, 1, 1])
    with pytest.raises(InputError, match="svm-scale keeps too few digits"):
        export(project_of(thin, scaling="standard", hard_margin=True), tmp_path / "m.model")
    assert not list(tmp_path.iterdir())


def test_the_libsvm_file_of_the_textbook_example(tmp_path):
    assert export(TEXTBOOK, tmp_path / "m.model")[1] == ""
    lines = (tmp_path / "m.model").read_text().splitlines()
    assert float(lines.pop(4).removeprefix("rho ")) == pytest.approx(2, abs=1e-13)
    assert lines[2:] == ["nr_class 2", "total_sv 2", "label 1 -1", "nr_sv 1 1", "SV", "0.25 1:3 2:3", "-0.25 1:1 2:1"]


def test_libsvm_writes_a_shared_vector_once_and_tells_the_labels(tmp_path):
    solution, note = export(MODELS["rbf, none, four classes"], tmp_path / "m.model")
    ids = [number for solved in solution.subproblems for number in solved.subproblem.ids[solved.fit.alpha > 0]]
    assert len(set(ids)) < len(ids)
    assert f"total_sv {len(set(ids))}\n" in (tmp_path / "m.model").read_text()
    assert "1 = a, 2 = b, 3 = c, 4 = d" in note
    assert "1 = 1, 2 = 3000000000" in export(project_of(blobs(("1", "3000000000"))), tmp_path / "m.model")[1]


def test_a_model_and_its_range_file_are_written_together_or_not_at_all(tmp_path, monkeypatch):
    path = tmp_path / "m.model"
    ranges = tmp_path / "m.range"
    assert "svm-scale -r m.range" in export(project_of(TEXTBOOK.dataset, scaling="minmax"), path)[1]
    assert ranges.read_text() == "x\n-1 1\n1 1 4\n2 1 3\n"
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    move = Path.replace

    def move_unless_in_use(source, target):
        if target.suffix == ".model":
            raise PermissionError(13, "Another program has it open")
        return move(source, target)

    monkeypatch.setattr(Path, "replace", move_unless_in_use)
    for name in ("m.model", "new.model"):
        with pytest.raises(InputError, match="has it open"):
            export(project_of(blobs(), scaling="standard"), tmp_path / name)
        assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before


@needs_libsvm
@pytest.mark.parametrize("scaling", ["standard", "minmax"])
@pytest.mark.parametrize(("kernel", "gamma"), [("rbf", 0.2), ("rbf", 3), ("poly", 1), ("linear", 1)])
def test_points_on_a_novelty_contour_stay_inside_after_svm_scale(kernel, gamma, scaling, tmp_path):
    points = blobs(count=150, columns=4, offset=3)
    project = project_of(points, kernel, scaling, svm_type_name="one-class", gamma=gamma, gamma_is_auto=False)
    solution, _ = export(project, tmp_path / "m.model")
    assert (solution.subproblems[0].fit.decision == 0).any()
    labels, _ = run_libsvm(tmp_path / "m.model", points.x, solution.model)
    assert labels == [solution.model.classes[label] for label in solution.predictions]


@needs_libsvm
@pytest.mark.parametrize("signs", [[-1, -1, -1, 1, 1, 1], [1, 1, 1, -1, -1, -1]])
def test_points_on_a_boundary_keep_their_side_after_svm_scale(signs, tmp_path):
    points = dataset_of([[-40], [0], [1], [1], [2], [13]], signs)
    solution, _ = export(project_of(points, scaling="standard", c=1e4), tmp_path / "m.model")
    assert solution.subproblems[0].fit.decision[2] == 0
    labels, _ = run_libsvm(tmp_path / "m.model", points.x, solution.model)
    assert labels == [solution.model.classes[label] for label in solution.predictions]


def test_the_onnx_file_keeps_to_core_operators(tmp_path):
    export(TEXTBOOK, tmp_path / "m.onnx")
    model = onnx.load(tmp_path / "m.onnx")
    assert (model.ir_version, [(entry.domain, entry.version) for entry in model.opset_import]) == (8, [("", 17)])
    assert {entry.key: entry.value for entry in model.metadata_props}["features"] == '["x1", "x2"]'


@pytest.mark.parametrize(
    ("settings", "wanted"),
    [
        ({"kernel": "rbf", "gamma": 0.5, "gamma_is_auto": False}, 'SVC(kernel="rbf", gamma=0.5, C=1.0, tol=1e-6)'),
        ({"scaling": "standard", "balanced": True}, 'class_weight="balanced", tol=1e-6).fit(scale(X), y)'),
        ({"class_weights": {"1": 3.0}}, "weights = {CLASSES[0]: 1.0, CLASSES[1]: 3.0}"),
        ({"kernel": "laplacian", "hard_margin": True}, "SVC(kernel=kernel, C=np.inf"),
        ({"intercept": False}, "scikit-learn has no equivalent"),
    ],
)
def test_the_script_gives_the_scikit_learn_call(settings, wanted, tmp_path):
    export(project_of(blobs(), **settings), tmp_path / "m.py")
    assert wanted in runpy.run_path(str(tmp_path / "m.py"))["__doc__"]


def test_the_script_refuses_wrong_rows_and_a_huge_model(tmp_path, monkeypatch):
    export(TEXTBOOK, tmp_path / "m.py")
    with pytest.raises(ValueError, match="needs 2 numbers"):
        runpy.run_path(str(tmp_path / "m.py"))["predict"]([[1, 2, 3]])
    monkeypatch.setattr(script, "_MAX_NUMBERS", 1000)
    with pytest.raises(InputError, match=r"zeros included.*JSON"):
        export(MODELS["rbf, sparse"], tmp_path / "m.py")
