import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from formats.examples import example_groups
from formats.native.project_file import read_project
from gui.dialogs.generate import GenerateDialog
from solver.data.generators import GENERATORS
from tests.support.driver import CONTROL, colour_mask, name_file

BUTTONS = QMessageBox.StandardButton


def answer(app, button):
    app.dialog(QMessageBox).button(button).click()
    app.settle()


def test_a_saved_project_opens_as_it_was(app, tmp_path):
    app.click((1, 4))
    app.choose(app.window.settings.kernel, 2)
    app.wheel((3, 3), -1)
    app.window.layers.switches["hulls"].click()
    assert " * " in app.window.windowTitle()
    app.key(Qt.Key.Key_S, CONTROL)
    name_file(app, tmp_path / "a<b")
    assert app.window.windowTitle() == "a<b.svmlab – SVM Lab"
    picture = app.image()
    alpha = app.fit.alpha

    app.key(Qt.Key.Key_N, CONTROL)
    app.key(Qt.Key.Key_O, CONTROL)
    name_file(app, tmp_path / "a<b.svmlab")
    assert app.fit.alpha == pytest.approx(alpha, abs=1e-10)
    assert (abs(app.image() - picture) > 2).mean() < 1e-4


def test_unsaved_work_is_not_dropped_without_asking(app, tmp_path):
    app.click((1, 4))
    app.key(Qt.Key.Key_N, CONTROL)
    answer(app, BUTTONS.Cancel)
    app.window.close()
    answer(app, BUTTONS.Cancel)
    assert (len(app.dataset), app.window.isVisible()) == (19, True)

    app.window.close()
    answer(app, BUTTONS.Save)
    name_file(app, tmp_path / "kept.svmlab")
    assert len(read_project(tmp_path / "kept.svmlab").dataset) == 19
    assert not app.window.isVisible()


def test_discarding_goes_ahead(app):
    app.click((1, 4))
    app.key(Qt.Key.Key_N, CONTROL)
    answer(app, BUTTONS.Discard)
    assert len(app.dataset) == 0


def test_a_failed_save_says_why_and_keeps_the_work_unsaved(app, tmp_path):
    app.click((1, 4))
    app.window.saving.save_to(tmp_path / "missing" / "a.svmlab", app.window.close_without_asking)
    assert "does not exist" in app.dialog(QMessageBox).text()
    assert app.document.is_modified
    assert app.window.isVisible()


@pytest.mark.parametrize(("name", "content"), [("empty.csv", ""), ("cut.svmlab", '{"format": "svmlab-pro')])
def test_a_failed_open_leaves_the_work_as_it_was(app, tmp_path, name, content):
    (tmp_path / name).write_text(content)
    before = app.document.project
    app.window.opening.open(tmp_path / name)
    assert name in app.dialog(QMessageBox).text()
    assert app.document.project is before


def test_every_example_opens_and_is_drawn(app):
    for example in (example for group in example_groups().values() for example in group):
        app.window.opening.open_example(example)
        assert colour_mask(app.image(), app.theme.classes[1]).any()
        assert app.window.live.solution.status == ("not-separable" if "not separable" in example.title else "optimal")


def test_a_generator_takes_size_noise_and_seed(app):
    app.window.opening.generate(GENERATORS["moons"])
    dialog = app.dialog(GenerateDialog)
    for field, text in ((dialog.count.field, "77"), (dialog.noise.field, "0,1"), (dialog.seed, "5")):
        app.type_into(field, text)
    assert dialog.isVisible()
    dialog.ok.click()
    assert app.dataset.x.tolist() == GENERATORS["moons"].make(77, 0.1, 5).x.tolist()
    assert app.fit.machine.kernel.name == "rbf"
