"""The point table: its numbers, its way back through the reader, and names that stay text."""

import csv
import io
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from core.project import Project, View
from formats.exports.points import clipboard_text
from formats.opening import read_test_points
from formats.scoring import predict_file, spelled
from formats.tables import GUESSED, read_pasted, read_table
from solver.data.splits import split
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import dataset_of
from tests.support.export_cases import MESSAGES, MODELS, NAMES, TEXTBOOK, assert_same, blobs, export, opened, project_of

TEXTS = (*NAMES, " padded ", "cr\r\nlf", "# no comment", "Total", "-1", "'tis", "\ttab", "a,b")
WORDS = replace(MESSAGES.dataset.subset(np.arange(len(TEXTS))), texts=TEXTS, label_name="kind of message")
PROJECTS = {
    "textbook": TEXTBOOK,
    "held out": project_of(split(blobs("abc"), 0.3, 0)),
    "no model": Project(blobs(), Settings(hard_margin=True)),
    "one class": Project(blobs(("a",), 3)),
    "messages": MESSAGES,
    "awkward texts": project_of(WORDS),
    "awkward names": MODELS["awkward names"],
    "sparse": MODELS["linear, sparse"],
    "timestamps": MODELS["rbf, timestamps"],
    "names that mislead": project_of(replace(blobs(columns=4), features=("id", "y", "alpha", "class"), label_name="z")),
    "our own names": project_of(replace(blobs(columns=4), features=("a", "svm:alpha", "svm:row", "svm:set"))),
    "classes like a quantity": project_of(blobs(("0.5", "1.5", "2.5"), 3)),
    "classes nearly alike": project_of(blobs(("a", "A", "a.", "0,5"))),
    "a feature like an id": Project(dataset_of(np.c_[np.arange(12), np.arange(12) % 5], [1, -1] * 6)),
    **{f"label {name}": project_of(replace(blobs(), features=("#", "<?"), label_name=name)) for name in NAMES[:6]},
}


def records(text, delimiter=","):
    return list(csv.DictReader(io.StringIO(text), delimiter=delimiter))


@pytest.mark.parametrize("name", PROJECTS)
def test_the_table_opens_again_as_the_same_data(name, tmp_path):
    project = PROJECTS[name]
    solution, _ = export(project, tmp_path / "t.csv")
    assert_same(opened(read_table(tmp_path / "t.csv")), project.dataset)
    assert_same(opened(read_pasted(clipboard_text(project, solution))), project.dataset)
    assert np.array_equal(
        read_test_points(tmp_path / "t.csv", project.dataset, Settings().svm_type).dataset.labels,
        project.dataset.labels,
    )
    if solution.model:
        assert predict_file(solution.model, tmp_path / "t.csv", GUESSED, Monitor()).texts == spelled(
            solution.model, solution.predictions
        )


def test_the_textbook_table(tmp_path):
    export(TEXTBOOK, tmp_path / "t.csv")
    assert (tmp_path / "t.csv").read_text().splitlines() == [
        "x1,x2,y,svm:row,svm:set,svm:predicted,svm:alpha,svm:slack,svm:yf,svm:role",
        "3,3,1,1,training,1,0.25,0,1,margin",
        "4,3,1,2,training,1,0,0,1.5,outside",
        "1,1,-1,3,training,-1,0.25,0,1,margin",
    ]


def test_each_point_has_its_numbers_against_each_other_class(tmp_path):
    project = PROJECTS["held out"]
    solution, _ = export(project, tmp_path / "t.csv")
    rows = {int(row["svm:row"]): row for row in records((tmp_path / "t.csv").read_text())}
    for solved in solution.subproblems:
        for number, sign, alpha in zip(solved.subproblem.ids, solved.subproblem.signs, solved.fit.alpha, strict=True):
            other = "abc"[solved.subproblem.negative if sign > 0 else solved.subproblem.positive]
            assert float(rows[number][f"svm:alpha vs {other}"]) == alpha
    assert {row[f"svm:alpha vs {row['y']}"] for row in rows.values()} == {""}
    assert {row["svm:role vs a"] for row in rows.values() if row["svm:set"] == "held out"} == {""}


def test_the_clipboard_follows_the_screen_and_holds_nothing_stale():
    project = replace(project_of(blobs("abc")), view=View(pair=(2, 0)))
    solution = train(project.dataset, project.settings)
    rows = records(clipboard_text(project, solution), "\t")
    alphas = [float(row["svm:alpha a vs c"]) for row in rows if row["y"] != "b"]
    assert alphas == solution.of_classes(0, 2).fit.alpha.tolist()
    assert clipboard_text(TEXTBOOK, solution).splitlines()[:2] == [
        "x1\tx2\ty\tsvm:row\tsvm:set",
        "3\t3\t1\t1\ttraining",
    ]
    assert clipboard_text(Project(), None) == "x1\tx2\ty\tsvm:row\tsvm:set\n"


@pytest.mark.parametrize("name", ["awkward names", "awkward texts"])
def test_no_cell_is_a_formula(name, tmp_path):
    export(PROJECTS[name], tmp_path / "t.csv")
    cells = {cell for row in csv.reader(io.StringIO((tmp_path / "t.csv").read_text("utf-8-sig"))) for cell in row}
    assert {"'=1+1", "'@x", "'+x", "'-x", "''=x"} <= cells
    assert all(float(cell) < 0 for cell in cells if cell.startswith(tuple("=+-@\t")))


def test_a_headerless_file_with_its_label_first(tmp_path):
    original = opened(read_pasted("".join(f"{k % 2},{k % 3},{k * k / 7}\n" for k in range(20))), label="1")
    solution, _ = export(project_of(original), tmp_path / "t.csv")
    assert_same(opened(read_table(tmp_path / "t.csv")), original)
    assert predict_file(solution.model, tmp_path / "t.csv", GUESSED, Monitor()).texts == spelled(
        solution.model, solution.predictions
    )
    assert np.array_equal(read_test_points(tmp_path / "t.csv", original, Settings().svm_type).dataset.x, original.x)


def test_a_table_that_a_spreadsheet_has_changed():
    project = PROJECTS["held out"]
    text = clipboard_text(project, train(project.dataset, project.settings))
    german = text.replace("\t", ";").replace(".", ",")
    for changed in (german, f"My points\n\n{text}", text.replace("\n", "\t7\r\n")):
        assert_same(opened(read_pasted(changed)), project.dataset)


def test_a_users_own_alpha_is_a_feature():
    dataset = opened(read_pasted("yf,alpha,slack,role\n5,0.5,1,'=a\n3,0.25,2,'=a\n9,1,3,b\n4,2,5,b\n"))
    assert (dataset.features, dataset.classes) == (("yf", "alpha", "slack"), ("'=a", "b"))


def test_latex_has_fractions_and_enough_digits(tmp_path):
    assert export(TEXTBOOK, tmp_path / "t.tex")[1] == ""
    text = (tmp_path / "t.tex").read_text()
    assert r"1 & $3$ & $3$ & $+1$ & $\frac{1}{4}$ & $0$ & $1$ & on margin \\" in text
    assert r"2 & $4$ & $3$ & $+1$ & $0$ & $0$ & $\frac{3}{2}$ & outside \\" in text
    export(Project(dataset_of([[1700000000.25, -1 / 3], [1700000003.5, 2e-9]], [1, -1])), tmp_path / "t.tex")
    text = (tmp_path / "t.tex").read_text()
    assert r"$1700000000.25$ & $-\frac{1}{3}$" in text
    assert r"$1700000003.5$ & $2 \times 10^{-9}$" in text


def test_latex_escapes_names_and_says_what_is_missing(tmp_path):
    _, note = export(MODELS["awkward names"], tmp_path / "t.tex")
    text = (tmp_path / "t.tex").read_text("utf-8")
    for name in (r"\textless{}b\textgreater{}a\&b", r"50\%\_\$", "two lines", r"\textbackslash{}N\{a\}"):
        assert f"& {name}" in text
    assert "leaves the features out" in note
    assert "好, 瓜. Use XeLaTeX" in note


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="LaTeX is not installed")
@pytest.mark.parametrize("name", ["held out", "no model", "awkward texts", "label 好瓜", "label two\nlines"])
def test_latex_compiles(name, tmp_path):
    export(PROJECTS[name], tmp_path / "t.tex")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-draftmode", "t.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="latin-1", check=False)
    assert done.returncode == 0, done.stdout[-500:]


def test_latex_puts_no_point_on_a_margin_that_does_not_exist(tmp_path):
    export(MODELS["linear, w = 0"], tmp_path / "a.tex")
    assert "no margin" in (tmp_path / "a.tex").read_text("utf-8")
