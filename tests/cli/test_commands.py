import ctypes
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from formats.examples import FOLDER
from gui.app.requirements import require_qt
from solver.errors import InputError
from tests.support.paths import ROOT

MAIN = ROOT / "main.py"


def test_the_json_report(svmlab):
    report = svmlab("fit three.csv -C inf --json")
    (machine,) = report["machines"]
    assert (report["status"], report["rows"], report["skipped_rows"], report["gamma"]) == ("optimal", 3, [3], None)
    assert (machine["rows"], machine["role"]) == ([1, 2, 4], ["margin", "outside", "margin"])
    assert (machine["alpha"], machine["b_range"]) == (pytest.approx([0.25, 0, 0.25]), pytest.approx([-2, -2]))


def test_the_short_report(svmlab):
    assert "f(x) = (1/2)x₁ + (1/2)x₂ − 2" in svmlab("fit three.csv -C 1/2")


def test_a_short_polynomial_is_written_out(svmlab):
    Path("xor.csv").write_text("x1,x2,y\n-1,1,1\n1,-1,1\n1,1,-1\n-1,-1,-1\n")
    Path("line.csv").write_text("x1,y\n0,1\n2,1\n1,-1\n")
    assert "f(x) = −x₁ x₂\n" in svmlab("fit xor.csv -C inf --kernel poly --degree 2 --gamma 1")
    assert "f(x) = 2 x₁² − 4 x₁ + 1\n" in svmlab("fit line.csv -C inf --kernel poly --degree 2 --gamma 3")


@pytest.mark.parametrize("model", ["m.json", "m.svmlab"])
def test_predict_matches_columns_by_name_and_keeps_row_order(svmlab, model):
    svmlab(f"fit three.csv -o {model}")
    Path("new.csv").write_text("x2,note,x1\n9,a,0\n,b,1\n0,c,0\n")
    assert svmlab(f"predict {model} new.csv") == "1\nNA\n-1\n"


def test_a_row_of_empty_cells_keeps_its_line_and_a_blank_line_has_none(svmlab):
    svmlab("fit three.csv -o m.json")
    Path("new.csv").write_text("x1,x2\n,\n3,3\n,\n\n1,1\n,\n")
    assert svmlab("predict m.json new.csv") == "NA\n1\nNA\n-1\n"


def test_a_figure_of_a_lens_that_does_not_apply_is_refused(qapp, svmlab):
    assert "linear kernel" in svmlab("fit three.csv --kernel rbf --lens perceptron -o a.svg", status=2)


def test_options_override_a_projects_settings_and_leave_the_rest(svmlab):
    svmlab("fit three.csv --kernel rbf --gamma 0,25 -C 100 -o p.svmlab")
    report = svmlab("fit p.svmlab -C 0.1 --scale standard --json")
    assert (report["gamma"], report["scale"], max(report["machines"][0]["alpha"])) == (0.25, "standard", 0.1)


def test_no_model_is_status_1_and_writes_no_model(svmlab):
    Path("line.csv").write_text("x,y\n0,1\n2,1\n1,-1\n")
    assert svmlab("fit line.csv -C inf -o m.json -o p.svmlab --json", status=1)["status"] == "not-separable"
    assert (Path("m.json").exists(), Path("p.svmlab").exists()) == (False, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit three.csv -C -1", "positive"),
        ("fit three.csv -C nan", "not a number"),
        ("fit three.csv -C -1e-3", "positive"),
        ("fit three.csv --gamma 0", "positive"),
        ("fit three.csv --degree 0", "degree"),
        ("fit three.csv --weight cat=2", "no class “cat”"),
        ("fit three.csv --hold-out 1", "share"),
        ("fit three.csv -o a.docx", ".png"),
        ("fit three.csv -o three.csv", "input"),
        ("fit three.csv -o nowhere/a.json", "does not exist"),
        ("fit three.csv --size 5x5", "1600x1200"),
        ("fit none.csv", "no such file"),
        ("predict three.csv three.csv", "model"),
        ("fti", "neither a file nor a command"),
    ],
)
def test_bad_input_is_status_2_and_names_the_cause(svmlab, line, cause):
    assert cause in svmlab(line, status=2)


def test_a_test_file_is_scored(svmlab):
    Path("test.csv").write_text("x1,x2,y\n9,9,+1\n0,0,1\n0,0,-1.0\n0,0,7\n")
    report = svmlab("fit three.csv --test test.csv --json")
    assert (report["test_accuracy"], report["rows"], report["classes"]) == (0.5, 3, ["-1", "1"])


def test_a_test_file_leaves_the_order_of_the_classes_alone(svmlab):
    Path("codes.csv").write_text("x,y\n0,2_1\n1,2_1\n5,10_1\n6,10_1\n")
    plain = svmlab("fit codes.csv --json")
    tested = svmlab("fit codes.csv --test codes.csv --json")
    assert plain["classes"] == tested["classes"] == ["10_1", "2_1"]


def test_many_classes_with_a_split_and_weights(svmlab):
    report = svmlab("fit --hold-out 0.2 --weight Setosa=3 -C 0.001 --json", FOLDER / "iris.csv")
    assert (report["rows"], len(report["machines"]), max(report["machines"][2]["alpha"])) == (120, 3, 0.001)
    assert max(report["machines"][0]["alpha"]) > 0.001


def test_a_text_model_predicts_from_raw_text(svmlab):
    svmlab("fit --text message -o m.json", FOLDER / "messages.csv")
    Path("new.csv").write_text('id,message\n1,"Claim your free prize, now"\n2,\n3,See you at the lecture\n')
    assert svmlab("predict m.json new.csv") == "spam\nNA\nordinary\n"


def test_a_figure_needs_no_display(svmlab):
    bare = {
        name: value
        for name, value in os.environ.items()
        if name not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    subprocess.run(
        [sys.executable, MAIN, "fit", "three.csv", "-o", "a.png", "--size", "900x500"],
        env=bare,
        check=True,
        capture_output=True,
    )
    image = QImage("a.png")
    assert image.size().toTuple() == (900, 500)
    assert image.pixelColor(150, 400).red() > image.pixelColor(150, 400).blue()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has Qt's libraries as separate packages")
def test_missing_system_libraries_are_named(monkeypatch):
    def load(name):
        if name in ("libEGL.so.1", "libxcb-cursor.so.0"):
            raise OSError(name)

    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    with pytest.raises(InputError, match=r"apt-get install libegl1 libxcb-cursor0$"):
        require_qt(on_screen=True)


def test_regression_is_fitted_scored_and_predicted(svmlab):
    Path("line.txt").write_text("0 0\n1 1.5\n2 3.25\n")
    Path("test.txt").write_text("4 5.375\n8 10.25\n")
    report = svmlab("fit line.txt --task regress --epsilon 0.5 -C 10 --test test.txt -o m.json -o p.svmlab --json")
    assert report["machines"][0]["coefficient"] == pytest.approx([-0.5625, 0, 0.5625])
    assert (report["train_accuracy"], report["test_rmse"]) == (None, pytest.approx((0.375**2 / 2 + 0.75**2 / 2) ** 0.5))
    for model in ("m.json", "p.svmlab"):
        assert list(map(float, svmlab(f"predict {model} test.txt").split())) == pytest.approx([5, 9.5])


def test_novelty_needs_no_label(svmlab):
    Path("cloud.csv").write_text("a,b\n0,0\n1,0\n0,1\n1,1\n")
    Path("new.csv").write_text("b,a\n0,0\n9,9\n,1\n")
    report = svmlab("fit cloud.csv --task novelty --gamma 0.2 --test new.csv -o m.json --json")
    assert (report["label"], report["test_outliers"]) == (None, 0.5)
    assert sum(report["machines"][0]["alpha"]) == pytest.approx(0.4)
    assert svmlab("predict m.json new.csv").split() == ["1", "-1", "NA"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit three.csv --nu 0.7", "at most 0.6666"),
        ("fit three.csv --nu 0", "above 0"),
        ("fit three.csv --nu 0.5 -C 2", "-C does not apply"),
        ("fit three.csv --nu 0.5 --no-intercept", "needs an intercept"),
        ("fit three.csv --epsilon 1", "--epsilon does not apply"),
        ("fit three.csv --task regress -C inf", "no hard margin"),
        ("fit three.csv --task regress --epsilon -1", "from 0"),
        ("fit three.csv --task novelty --lens loss -o a.png", "does not apply"),
        ("tune three.csv", "has only 1 training point"),
        ("tune three.csv --task novelty", "needs labels"),
        ("tune three.csv --grid-gamma 1,2", "has no γ"),
        ("predict m.onnx three.csv", "a project, or a JSON or LIBSVM model"),
        ("tune three.csv --folds 1", "from 2"),
        ("tune three.csv --grid-C 1,0", "must be positive"),
    ],
)
def test_what_does_not_fit_the_task_is_refused(svmlab, qapp, line, cause):
    assert cause in svmlab(line, status=2)


def test_tune_reports_the_grid_and_writes_the_best_model(svmlab):
    iris = FOLDER / "iris.csv"
    report = svmlab("tune --kernel rbf --hold-out 20% -o best.svmlab --json", iris)
    assert len(report["grid"]) == 110
    assert report["cv_accuracy"] == max(cell["cv_accuracy"] for cell in report["grid"]) > 0.9
    again = svmlab("fit best.svmlab --json")
    assert (again["gamma"], again["test_accuracy"]) == (report["best"]["gamma"], report["test_accuracy"])
    linear = svmlab("tune --json --grid-C 10,1 --folds 3", iris)
    assert [(cell["C"], cell["gamma"]) for cell in linear["grid"]] == [(1, None), (10, None)]
    on_a_plateau = svmlab("tune --task regress", iris)
    assert "2⁻⁶" in on_a_plateau
    assert "Best      -C 64\n" in on_a_plateau


def test_tuning_a_regression_follows_the_size_of_its_targets(svmlab):
    Path("prices.csv").write_text("x,y\n" + "".join(f"{k / 10},{1e7 * k + 1e5 * (k % 3)}\n" for k in range(30)))
    assert svmlab("tune prices.csv --task regress --epsilon 0.1 --json")["train_r2"] > 0.999
    assert "the grid's largest C" in svmlab("tune prices.csv --task regress --grid-C 1,10")


def test_tune_refuses_a_negative_seed(svmlab):
    assert "0 or more" in svmlab("tune three.csv --seed -1", status=2)
