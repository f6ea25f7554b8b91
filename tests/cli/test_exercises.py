import shutil
import subprocess
from pathlib import Path

import pytest


def text_of(name):
    if not shutil.which("pdftotext"):
        pytest.skip("needs poppler-utils")
    return subprocess.run(["pdftotext", "-bbox", name, "-"], capture_output=True, text=True, check=True).stdout


def test_the_json_has_fractions_as_strings(svmlab):
    (hard,) = svmlab("exercises --count 1 --json")
    assert (hard["C"], len(hard["w"]), len(hard["alpha"])) == (None, 2, len(hard["points"]))
    assert all(isinstance(each, str) for each in (*hard["alpha"], *hard["w"], hard["b"]))
    assert svmlab("exercises --type kernel --count 1 --json")[0]["w"] is None
    assert svmlab("exercises --type soft --count 1 --json")[0]["C"] in ("1", "2")


def test_the_sheet_has_no_answer_and_the_key_has_every_step(svmlab, qapp):
    svmlab("exercises --count 2 --paper letter -o sheet.pdf --solutions key.pdf")
    sheet, key = map(text_of, ("sheet.pdf", "key.pdf"))
    assert sheet.count('<page width="612') == 1
    assert [sheet.count(">Exercise<"), sheet.count("Lagrangian"), key.count("Lagrangian")] == [2, 0, 2]


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
@pytest.mark.parametrize(
    "line", ["exercises --type kernel --count 1 --solutions a.tex", "fit odd.csv --lens worked -o a.tex"]
)
def test_the_latex_compiles(svmlab, line):
    Path("odd.csv").write_text("x1,x2,y\n3,3,50%_$\n4,3,50%_$\n1,1,好\\\n", "utf-8")
    svmlab(line)
    run = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"], capture_output=True)
    assert run.returncode == 0, run.stdout[-600:]
    assert b"Overfull" not in run.stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("exercises", "Say where"),
        ("exercises -o a.png", ".pdf or .tex"),
        ("exercises -o a.tex --solutions ./a.tex", "different names"),
        ("exercises --count 0 --json", "from 1 to 10,000"),
        ("exercises --seed -1 --json", "0 or more"),
        ("fit three.csv --task novelty --lens worked -o a.tex", "Classification"),
    ],
)
def test_bad_requests_are_refused(svmlab, line, cause):
    assert cause in svmlab(line, status=2)
    assert not Path("a.tex").exists()
