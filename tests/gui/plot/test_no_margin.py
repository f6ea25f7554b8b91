"""Where w = 0, nothing in the window or in a file speaks of a margin, or of a C."""

import numpy as np
import pytest

from cli.inputs import Opened
from cli.report import json_report, text_report
from core.project import Project
from core.teaching.lesson_numbers import MISSING, filled_in
from core.text.wording import WORDINGS
from formats.exports.latex import encode_latex
from formats.exports.points import clipboard_text
from formats.native.lessons import read_lesson, shipped_lessons
from gui.panels.table.columns import columns_for, filters_for
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import dataset_of

XOR = [(1, 1), (-1, -1), (1, -1), (-1, 1)], [1, 1, -1, -1]
SURROUNDED = [(0, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)], [-1, 1, 1, 1, 1]


@pytest.fixture
def project():
    return read_lesson(shipped_lessons()["ν in place of C"]).steps[2].project


def roles_in_the_table(app):
    readout = app.window.live.readout
    column = next(each for each in columns_for(readout.project, True) if each.name == "role")
    return [column.text(readout, row) for row in range(len(app.dataset))]


def filtered(app, title):
    return int(
        next(f.keeps for f in filters_for(app.document.project).values() if f.title == title)(
            app.window.live.readout
        ).sum()
    )


def card_of(app, point):
    app.window.interaction.select(np.array([point]))
    return app.window.explanation.sentence.text()


def test_the_window_explains_a_nu_with_no_margin(app, project):
    app.open(project)
    panel = app.window.solution
    assert panel.figures[2].text() == "10"
    assert "Margin errors" not in panel.remarks.text()
    assert "tie" in panel.notes.text()
    assert panel.penalty.text() == "Σξ = 0"
    assert panel.details["dual"].text() == "0"
    assert "Σα" not in panel.details["dual"].toolTip()
    assert set(roles_in_the_table(app)) == {"no margin"}
    assert [filtered(app, title) for title in ("Misclassified", "On margin", "No margin")] == [10, 0, 18]
    assert "misclassified" in card_of(app, 1)
    assert "misclassified" not in card_of(app, 9)


def test_the_files_of_a_nu_with_no_margin(project, tmp_path):
    solution = train(project.dataset, project.settings)
    (machine,) = json_report(solution, Opened(Project()))["machines"]
    assert set(machine["role"]) == {"flat"}
    assert machine["margin_width"] is None
    assert "Margin errors" not in text_report(solution, Opened(Project()))
    assert clipboard_text(project, solution).count("\tflat\n") == 18
    assert encode_latex(tmp_path / "a.tex", project, solution).content.count(b"& no margin") == 18
    assert filled_in("[[C]]", solution.subproblems[0]) == MISSING


def test_alpha_with_no_margin_does_not_depend_on_the_start(project):
    cold = train(project.dataset, project.settings)
    warm = train(project.dataset, project.settings, train(project.dataset, Settings.of(svm_type_name="nu-svc", nu=0.8)))
    assert cold.subproblems[0].fit.alpha_is_unique is False
    np.testing.assert_allclose(warm.subproblems[0].fit.alpha, cold.subproblems[0].fit.alpha, atol=1e-9)


@pytest.mark.parametrize(("nu", "can_rise"), [(0.5, True), (1, False)])
def test_a_larger_nu_is_advised_only_where_there_is_one(nu, can_rise):
    fit = train(dataset_of(*XOR), Settings.of(svm_type_name="nu-svc", nu=nu)).subproblems[0].fit
    assert ("larger ν" in " ".join(WORDINGS["nu-svc"].cautions(fit))) == can_rise


def test_alpha_at_its_limit_is_not_called_c_where_there_is_none():
    fit = train(dataset_of(*XOR), Settings.of(svm_type_name="nu-svc", nu=1)).subproblems[0].fit
    assert WORDINGS["nu-svc"].coefficient_text(fit.signed_alpha[0], fit.upper_bounds[0], fit.precision) == "α = 1"


def test_a_constant_classifier_has_no_point_on_a_margin(app):
    app.show(*SURROUNDED)
    assert roles_in_the_table(app) == ["misclassified", *4 * ["no margin"]]
    assert [filtered(app, title) for title in ("On margin", "No margin")] == [0, 4]
    assert "no margin" in card_of(app, 2)
    (machine,) = json_report(app.window.live.solution, Opened(Project()))["machines"]
    assert machine["role"] == ["misclassified", *4 * ["margin"]]


def test_the_filter_outlives_a_switch_between_c_and_nu(app, project):
    app.open(project)
    app.choose(app.window.details.filter, list(filters_for(project)).index("flat"))
    app.choose(app.window.task.svm_type, 0)
    assert app.fit.margin_width
    assert filtered(app, app.window.details.filter.currentText()) == 0


def test_a_tie_is_listed_as_it_is_counted(app):
    app.show(*XOR)
    assert app.window.solution.figures[2].text() == "2"
    assert filtered(app, "Misclassified") == 2


def test_novelty_round_the_origin_has_no_point_on_a_contour(app):
    app.show(*XOR, Settings.of(svm_type_name="one-class", nu=0.5))
    assert set(roles_in_the_table(app)) == {"no contour"}
    assert "no contour" in card_of(app, 1)
