"""JSON, ONNX and the script take rows with words and gaps, and agree with `predict`."""

import json
import runpy
import textwrap
from dataclasses import replace

import numpy as np
import onnx
import onnxruntime
import pytest

from formats.native.model_file import read_model
from formats.native.project_file import encode_project, read_project
from formats.opening import read_model_project
from formats.scoring import predict_file
from formats.source import ImportProposal, Outcome, Reading
from formats.tables import GUESSED
from solver.data.splits import split
from solver.errors import InputError
from solver.monitor import Monitor
from tests.support.export_cases import TEXTBOOK, export
from tests.support.mixed_table import FEATURES, HEADER, as_csv, mixed_project, mixed_rows

ODD_ROWS = [
    ["unseen", "30", "other", "Oslo", "4 mm", "2024-01-01", "70", "1", "1", "low"],
    ["spelling", "30", "MALE", "ayr", "4", "2024-01-01 12:30:00", "70", "1", "1", "low"],
    ["gaps", "?", "", "", "NA", "", "80", "1", "1", "low"],
    ["nothing", "", "", "", "", "", "", "1", "1", "low"],
]
ROWS = mixed_rows(40, seed=1) + ODD_ROWS
PROJECTS = {
    "linear": mixed_project(),
    "RBF": mixed_project(kernel_name="rbf"),
    "polynomial": mixed_project(kernel_name="poly", degree=2),
    "regression": mixed_project("regress", kernel_name="rbf"),
    "novelty": mixed_project("novelty"),
    "no filling": mixed_project(fills_gaps=False),
    "no filling, regression": mixed_project("regress", fills_gaps=False),
    "no filling, novelty": mixed_project("novelty", fills_gaps=False),
    "categories alone": mixed_project(features=["sex", "town"]),
    "numbers alone": mixed_project(features=["age", "depth", "pulse"]),
    "a date alone": mixed_project("regress", features=["seen"]),
    "two columns": mixed_project(columns=(5, 0)),
}


def raw_rows(model):
    return [[row[HEADER.index(name)] for name in model.features] for row in ROWS]


def run_script(path, model):
    return runpy.run_path(str(path))["predict"](raw_rows(model))


def run_onnx(path, model):
    onnx.checker.check_model(path, full_check=True)
    session = onnxruntime.InferenceSession(str(path))
    cells = np.array(raw_rows(model), object)
    is_date = np.array([name == "seen" for name in model.features])
    dates = cells[:, is_date].astype("datetime64[s]")
    inputs = {"days": (dates - np.datetime64(0, "s")) / np.timedelta64(1, "D"), "X": cells[:, ~is_date]}
    if "categories" not in session.get_modelmeta().custom_metadata_map:
        numbers = [
            ["nan" if cell in ("", "?", "NA") else cell.removesuffix(" mm") for cell in row] for row in inputs["X"]
        ]
        inputs["X"] = np.array(numbers, float)
    return session.run(None, {each.name: inputs[each.name] for each in session.get_inputs()})[0]


def predicted(model, folder):
    (folder / "rows.csv").write_text(as_csv(ROWS), "utf-8")
    return predict_file(model, folder / "rows.csv", GUESSED, Monitor()).texts


@pytest.mark.parametrize("name", PROJECTS)
@pytest.mark.parametrize(("suffix", "run"), [(".py", run_script), (".onnx", run_onnx)])
def test_an_export_agrees_with_predict(name, suffix, run, tmp_path):
    model = export(PROJECTS[name], tmp_path / f"m{suffix}")[0].model
    wanted = predicted(model, tmp_path)
    found = run(tmp_path / f"m{suffix}", model).tolist()
    assert wanted[-1] is None
    if model.svm_type.has_targets:
        np.testing.assert_allclose(found, np.array(wanted, float), rtol=1e-9)
    else:
        nothing = "" if model.svm_type.has_classes else "0"
        assert list(map(str, found)) == [each or nothing for each in wanted]


@pytest.mark.parametrize("name", PROJECTS)
def test_stored_files_predict_alike(name, tmp_path):
    wanted = predicted(export(PROJECTS[name], tmp_path / "m.json")[0].model, tmp_path)
    (tmp_path / "p.svmlab").write_bytes(encode_project(PROJECTS[name]))
    (tmp_path / "m.svmlab").write_bytes(encode_project(read_model_project(tmp_path / "m.json", Monitor())))
    assert predicted(read_model(tmp_path / "m.json"), tmp_path) == wanted
    assert predicted(read_project(tmp_path / "p.svmlab").solve().model, tmp_path) == wanted
    assert predicted(read_project(tmp_path / "m.svmlab").standing_solution.model, tmp_path) == wanted


def test_a_gap_gives_a_class_only_where_the_model_fills_it(tmp_path):
    has_gap = [row[1] == "" or row[3] == "NA" or row[6] == "-999" for row in ROWS[:40]]
    assert None not in predicted(PROJECTS["linear"].solve().model, tmp_path)[:-1]
    assert [each is None for each in predicted(PROJECTS["no filling"].solve().model, tmp_path)[:40]] == has_gap


def test_a_plain_model_gives_no_class_for_a_gap(tmp_path):
    rows = np.array([[4, 3], [np.nan, 3], [1, np.inf]])
    export(TEXTBOOK, tmp_path / "m.py")
    export(TEXTBOOK, tmp_path / "m.onnx")
    assert runpy.run_path(str(tmp_path / "m.py"))["predict"](rows).tolist() == ["1", "", ""]
    assert onnxruntime.InferenceSession(str(tmp_path / "m.onnx")).run(None, {"X": rows})[0].tolist() == ["1", "", ""]


def test_a_model_keeps_no_category_of_a_held_out_row(tmp_path):
    project = mixed_project()
    project = project.with_held_out(replace(project.dataset, held_out=project.dataset.x[:, 2] == 0))
    model = export(project, tmp_path / "m.json")[0].model
    assert json.loads((tmp_path / "m.json").read_bytes())["indicators"][2] == ["=1+1", "Ayr", "Zürich", None]
    assert "<b>" not in (tmp_path / "m.json").read_text("utf-8")
    assert predicted(read_model(tmp_path / "m.json"), tmp_path) == predicted(model, tmp_path)


@pytest.mark.parametrize(
    ("features", "lack"), [(["sex", "depth"], "categories"), (["seen"], "dates"), (["age", "depth", "cost"], "gaps")]
)
def test_libsvm_refuses_what_it_cannot_hold(features, lack, tmp_path):
    with pytest.raises(InputError, match=f"LIBSVM cannot hold .*{lack}.*ONNX"):
        export(mixed_project(features=features), tmp_path / "m.model")


@pytest.mark.parametrize("settings", [{}, {"balanced": True}, {"class_weights": {"low": 3.0}}])
def test_the_scikit_learn_call_takes_raw_rows_and_their_weights(settings, tmp_path):
    project = mixed_project(kernel_name="rbf", **settings)
    export(project, tmp_path / "m.py")
    names = runpy.run_path(str(tmp_path / "m.py"))
    rows = np.array(mixed_rows(), object)
    x = rows[:, 1 : 1 + len(FEATURES)]
    names |= {"X": x, "y": rows[:, -1], "row_weights": project.dataset.weights}
    exec(textwrap.dedent("\n".join(line for line in names["__doc__"].splitlines() if line.startswith("    "))), names)
    theirs = -names["svm"].decision_function(names["scale"](x))
    np.testing.assert_allclose(theirs, names["decision_function"](x), atol=1e-4)


def test_the_point_table_opens_again_with_its_names_weights_categories_and_gaps(tmp_path):
    project = mixed_project()
    project = project.with_held_out(split(project.dataset, 0.3, 0))
    export(project, tmp_path / "t.csv")
    back = Outcome.of(ImportProposal.read(Reading(tmp_path / "t.csv")).source, "auto").project.dataset
    for field in ("x", "names", "weights", "labels", "held_out"):
        np.testing.assert_array_equal(getattr(back, field), getattr(project.dataset, field))
    assert back.types[2] == project.dataset.types[2]


def test_the_latex_table_has_names_and_leaves_gaps_empty(tmp_path):
    export(mixed_project(), tmp_path / "t.tex")
    assert "4 & Row 0.3 &  & " in (tmp_path / "t.tex").read_text("utf-8")


def test_an_export_reads_a_cell_as_predict_does_or_gives_no_class(tmp_path):
    rows = [[f"0{2134 + k % 3}", [" Rome", " Ayr"][k % 2], f"{k * 7 % 90}.5%", "pq"[k % 3 == 0]] for k in range(30)]
    rows[4][2] = "unknown"
    (tmp_path / "t.csv").write_text(as_csv(rows, ["zip", "town", "share", "class"]))
    source = ImportProposal.read(Reading(tmp_path / "t.csv")).source
    project = Outcome.of(replace(source, columns=replace(source.columns, is_category={0: True})), "auto").project
    project = replace(project, settings=project.settings.changed(kernel_name="rbf"))
    wanted = export(project, tmp_path / "m.py")[0].subproblems[0].fit.decision
    export(project, tmp_path / "m.onnx")
    script = runpy.run_path(str(tmp_path / "m.py"))
    session = onnxruntime.InferenceSession(str(tmp_path / "m.onnx"))
    cells = np.array(rows, object)[:, :3]
    assert script["decision_function"](cells) == pytest.approx(wanted)
    assert session.run(None, {"X": cells})[1] == pytest.approx(wanted)
    cells[0, 2] = "1,5"
    assert session.run(None, {"X": cells})[0][0] == ""
    with pytest.raises(ValueError, match="1,5"):
        script["predict"](cells)
