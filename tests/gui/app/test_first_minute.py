"""What a newcomer meets: the opening example, the key to the plot, the folded details and the glossary."""

import itertools

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from formats.examples import example_groups, first_example
from formats.glossary import glossary
from gui.app.application import open_window
from gui.dialogs.glossary import GlossaryDialog
from solver.svm.fit import Role
from tests.support.driver import LEFT, wait_until
from tests.support.lenses import MOONS

EXAMPLES = {example.title: example for group in example_groups().values() for example in group}


@pytest.fixture
def opening_example():
    return first_example()


def test_the_window_opens_on_a_simple_unique_solution_with_every_kkt_case(app):
    fit = app.fit
    panel = app.window.solution
    assert app.window.windowTitle().startswith("Ten points and a soft margin")
    assert (app.dataset.x == np.rint(app.dataset.x)).all()
    assert 5 * fit.alpha == pytest.approx([2, 5, 0, 0, 0, 1, 1, 5, 0, 0])
    assert 5 * fit.machine.w == pytest.approx([4, 2])
    assert fit.b_range == pytest.approx((-17 / 5, -17 / 5))
    assert fit.alpha_is_unique
    assert set(fit.roles) == {Role.OUTSIDE, Role.MARGIN, Role.INSIDE, Role.MISCLASSIFIED}
    assert (panel.status.text(), panel.notes.isVisible()) == ("✓ Optimal", False)
    for pair in itertools.combinations(app.dataset.x[fit.alpha > 0], 2):
        assert abs(np.linalg.det(pair)) >= 1


@pytest.mark.parametrize(("c", "least", "most"), [(0.1, 1.5, 2), (0.5, 1.2, 1.5), (2, 0.5, 0.7), (10, 0.2, 0.3)])
def test_c_turns_the_boundary_and_changes_the_margin_in_both_directions(app, c, least, most):
    before = app.fit
    app.document.change("Change C", settings=app.settings.with_penalty(c))
    after = app.fit
    assert least < after.margin_width / before.margin_width < most
    assert np.degrees(np.arccos(after.machine.w @ before.machine.w / after.norm / before.norm)) > 5
    assert not app.window.solution.notes.isVisible()


def test_the_details_are_folded_at_first_and_remembered(app, qapp):
    panel = app.window.solution
    assert not any(label.isVisible() for label in panel.details.values())
    QTest.mouseClick(panel.details_switch, LEFT)
    assert [label.text() for label in panel.details.values() if label.isVisible()] == ["12/5", "12/5", "0", "0"]
    second = open_window(qapp)
    is_open = second.solution.details_switch.isChecked()
    second.close_without_asking()
    second.deleteLater()
    assert is_open


def test_rounding_reads_as_zero(app):
    gaps = []
    for c in (0.3, 1, 7, 50):
        app.open(MOONS)
        app.document.change("Change C", settings=app.settings.with_penalty(c))
        gaps.append(app.fit.gap)
        assert [app.window.solution.details[name].text() for name in ("gap", "balance")] == ["0", "0"]
    assert any(gaps)


@pytest.mark.parametrize(
    ("title", "said", "unsaid"),
    [
        ("Ten points and a soft margin", ["support vector", "α = C", "its own margin"], []),
        ("Haykin, Neural Networks, XOR", ["support vector"], ["filled", "segment"]),
        ("Regression: a noisy wave", ["|β| = C", "the tube"], ["α"]),
        ("Regression: a penguin's mass", ["|β| = C"], ["segment"]),
        ("Novelty: two clusters and some strays", ["α = 1", "the contour"], ["margin"]),
        ("Iris flowers", [], ["ring", "segment"]),
        ("XOR with a linear kernel, not separable", [], ["ring", "segment"]),
    ],
)
def test_the_card_explains_the_marks_that_the_plot_has(app, title, said, unsaid):
    app.open(EXAMPLES[title].load())
    text = " ".join(app.window.explanation.sentence.text().split())
    assert [words for words in (*said, *unsaid) if words in text] == said


def test_the_card_follows_the_layers(app):
    app.key(Qt.Key.Key_L)
    wait_until(lambda: "segment" not in app.window.explanation.sentence.text())


def test_the_glossary_opens_from_help_and_can_be_searched(app):
    next(action for action in app.window.commands.menus[-1].actions() if action.data() == "Glossary").trigger()
    dialog = app.dialog(GlossaryDialog)
    for term, meaning in glossary().items():
        assert f"{term}\n{meaning}" in dialog.page.toPlainText()
    QTest.keyClicks(dialog.search, "SLACK")
    assert dialog.page.toPlainText().startswith("Slack, ξ")
    assert "Gamma" not in dialog.page.toPlainText()
    QTest.keyClicks(dialog.search, "<b>")
    assert dialog.page.toPlainText() == "No term matches."
