import os
import re
import shutil
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from core.project import Project
from core.text.scores import percent
from formats.examples import FOLDER
from formats.exports import EXPORTS
from formats.native.model_file import read_model
from gui.app.preferences import recent_files
from gui.app.window import MainWindow
from gui.dialogs.figure import PRESETS, WORKSHEET, FigureDialog
from gui.files import recovery
from gui.lenses import LENSES
from gui.plot.figures.files import figure_export
from gui.plot.figures.options import Figure
from gui.plot.figures.page import Page
from gui.theme import LIGHT
from solver.svm.settings import Settings
from tests.support.driver import CONTROL, SHIFT, colour_mask, name_file, pixels_of, wait_until
from tests.support.paths import ROOT

AWKWARD = ["=1+1", "<b>a&b", "50%_$", '"""', "two\nlines", "好瓜"]


def write(app, path, figure):
    app.window.exporting.export_to(figure_export(path.suffix, figure), path)
    app.settle()
    return path


def picture(path):
    return pixels_of(QImage(str(path)))


def test_the_dialog_previews_and_writes_a_worksheet_pair(app, tmp_path):
    app.key(Qt.Key.Key_E, CONTROL)
    dialog = app.dialog(FigureDialog)
    assert colour_mask(pixels_of(dialog.preview.image), LIGHT.text, 20).sum() > 500
    app.choose(dialog.content, WORKSHEET)
    app.choose(dialog.preset, 2)
    app.type_into(dialog.sides[0], "1200")
    app.settle()
    dialog.ok.click()
    name_file(app, tmp_path / "a.png")
    solved = picture(tmp_path / "a.png")
    blank = picture(tmp_path / "a-worksheet.png")
    assert solved.shape == blank.shape == (960, 1200, 3)
    assert QImage(str(tmp_path / "a.png")).dotsPerMeterX() == round(300 / 0.0254)
    assert colour_mask(blank[:800], LIGHT.text, 20).sum() == 0
    assert colour_mask(solved, LIGHT.classes[1], 20)[colour_mask(blank, LIGHT.classes[1], 20)].mean() > 0.9


def test_a_figure_scales_as_a_whole_and_has_no_selection_marks(app, tmp_path):
    small = picture(write(app, tmp_path / "a.png", Figure((800, 600))))
    app.click((2, 3))
    assert (picture(write(app, tmp_path / "b.png", Figure((800, 600)))) == small).all()
    large = picture(write(app, tmp_path / "c.png", Figure((2400, 1800))))
    assert np.abs(large.reshape(600, 3, 800, 3, 3).mean(axis=(1, 3)) - small).mean() < 2


def test_a_transparent_figure(app, tmp_path):
    image = QImage(str(write(app, tmp_path / "a.png", Figure((800, 600), theme=LIGHT.transparent))))
    assert (image.pixelColor(3, 3).alpha(), 0 < image.pixelColor(90, 490).alpha() < 100) == (0, True)


@pytest.mark.parametrize(("suffix", "renderer"), [(".svg", "rsvg-convert"), (".pdf", "pdftoppm")])
@pytest.mark.parametrize("lens", [None, "steps", "lift"])
def test_other_renderers_draw_a_vector_figure_as_the_png_is(app, tmp_path, suffix, renderer, lens):
    if not shutil.which(renderer):
        pytest.skip(f"{renderer} is not installed")
    figure = Figure((1200, 900), dpi=144, caption=True, lens=LENSES.get(lens))
    path = write(app, tmp_path / f"a{suffix}", figure)
    arguments = (
        ["-w", "1200", "-h", "900", "-o", tmp_path / "theirs.png", path]
        if suffix == ".svg"
        else ["-r", "144", "-png", "-singlefile", path, tmp_path / "theirs"]
    )
    subprocess.run([renderer, *arguments], check=True)
    ours, theirs = (
        picture(each).reshape(90, 10, 120, 10, 3).mean(axis=(1, 3))
        for each in (write(app, tmp_path / "a.png", figure), tmp_path / "theirs.png")
    )
    assert np.abs(ours - theirs).mean() < 1.5
    assert np.abs(ours - theirs).max() < 70


def test_users_text_stays_text_in_an_svg_with_real_vectors(app, tmp_path):
    labels = np.arange(600) % 6
    x = np.random.default_rng(0).normal(size=(600, 2)) + labels[:, None]
    dataset = type(app.dataset)(x, labels, np.arange(1, 601), tuple(AWKWARD), ("<i>x&", "a\x07$b"))
    app.open(Project(dataset, Settings()))
    root = ElementTree.parse(write(app, tmp_path / "a.svg", Figure())).getroot()
    texts = {each.text for each in root.findall(".//{*}text")}
    assert {name.replace("\n", " ") for name in AWKWARD} | {"<i>x&"} <= texts
    assert len(root.findall(".//{*}path")) >= 600
    assert len(root.findall(".//{*}image")) == 1


def test_an_svg_names_fonts_that_exist_elsewhere_and_leaves_the_users_words_alone(app, tmp_path):
    name = 'font-family="a"'
    app.open(Project(replace(app.dataset, features=(name, "b"))))
    texts = ElementTree.parse(write(app, tmp_path / "a.svg", Figure())).getroot().findall(".//{*}text")
    assert all(text.get("font-family").endswith("Arial, 'DejaVu Sans', sans-serif") for text in texts)
    assert name in {text.text for text in texts}


@pytest.mark.parametrize("name", LENSES)
def test_a_lens_in_a_paper_column_has_type_of_seven_points(app, tmp_path, name):
    if name == "worked":  # a step that is too long for the paper is set smaller, as a table is
        app.show([(3, 3), (4, 3), (1, 1)], [1, 1, -1], Settings(hard_margin=True))
    app.document.set_view(hides_answer=name == "practice")
    size, dpi, text_size = PRESETS["Paper column"]
    root = ElementTree.parse(write(app, tmp_path / "a.svg", Figure(size, dpi, text_size, lens=LENSES[name]))).getroot()
    points = []
    for group in root.findall(".//{*}g[@transform]"):
        a, b = map(float, group.get("transform").removeprefix("matrix(").split(",")[:2])
        points += [float(text.get("font-size")) * np.hypot(a, b) * 72 / dpi for text in group.findall("{*}text")]
    # Subscripts and superscripts have two thirds of the size.
    assert len(points) > 5
    assert all(each >= 7 or each == pytest.approx(2 / 3 * max(points)) for each in points)


def test_a_legend_of_many_classes_runs_on_in_rows_within_the_page(app):
    names = tuple(f"class {k}" + (" with a long name" if k == 2 else "") for k in range(14))
    dataset = type(app.dataset)(np.arange(28.0).reshape(14, 2), np.arange(14), np.arange(1, 15), names, ("a", "b"))
    with closing(Page(Figure((800, 600)), Project(dataset), is_vector=False)) as page:
        boxes = [row.mapRectToScene(row.rect()).adjusted(0, 2, 0, -2) for row in page.legend.rows]
        assert sum(len(row.items) for row in page.legend.rows) == 14
    assert 2 <= len(boxes) <= 3
    assert all(QRectF(0, 500, 800, 100).contains(box) for box in boxes)
    assert not any(one.intersects(other) for one, other in pairwise(boxes))


def test_a_figure_in_strips_has_no_seams(app, tmp_path, monkeypatch):
    whole = picture(write(app, tmp_path / "a.png", Figure((800, 600))))
    monkeypatch.setattr("gui.plot.figures.painting.STRIP_PIXELS", 800 * 170)
    assert np.abs(picture(write(app, tmp_path / "b.png", Figure((800, 600)))) - whole).max() <= 12


def test_the_dialog_closes_while_its_preview_waits_for_the_window(app):
    app.window.exporting.choose_figure()
    dialog = app.window.findChild(FigureDialog)
    assert dialog.queue.running
    dialog.reject()
    assert dialog.queue.running is None


@pytest.mark.parametrize("name", LENSES)
def test_every_lens_makes_a_figure(app, tmp_path, name):
    app.document.set_view(hides_answer=name == "practice")
    assert colour_mask(
        picture(write(app, tmp_path / "a.png", Figure((800, 600), lens=LENSES[name]))), LIGHT.classes[1]
    ).any()


def test_a_lens_figure_has_no_hover_marks(app, tmp_path):
    plain, hovered = (Figure((800, 600), lens=replace(LENSES["gram"], cell=cell)) for cell in ((), (1, 2)))
    assert (picture(write(app, tmp_path / "a.png", plain)) == picture(write(app, tmp_path / "b.png", hovered))).all()


def test_the_clipboard_and_the_screenshot(app, tmp_path):
    app.key(Qt.Key.Key_C, CONTROL | SHIFT)
    app.settle()
    assert colour_mask(pixels_of(QApplication.clipboard().image()), LIGHT.classes[0], 20).any()
    app.key(Qt.Key.Key_C, CONTROL)
    app.settle()
    assert len(QApplication.clipboard().text().splitlines()) == 19
    app.window.exporting.screenshot()
    name_file(app, tmp_path / "window.png")
    assert QImage(str(tmp_path / "window.png")).size() == app.window.size()


def test_the_menu_has_every_format(app, tmp_path):
    assert set(app.window.commands.exports) == set(EXPORTS) - {".svmlab"}
    app.window.commands.exports[".json"].trigger()
    name_file(app, tmp_path / "model.json")
    assert read_model(tmp_path / "model.json").machines[0].w == pytest.approx([5 / 6, 1 / 3])


def test_an_opened_model_keeps_its_own_b(app, tmp_path):
    """Solved again on its support vectors alone, b would be 0 and not 0.7."""
    app.show([1, 5, 0], [1, 1, -1], Settings.of(c=0.1))
    app.window.exporting.export_to(EXPORTS[".json"], tmp_path / "m.json")
    app.window.opening.open(tmp_path / "m.json")
    assert (app.fit.machine.b, app.fit.alpha.tolist()) == (pytest.approx(0.7), [0.1, 0.1])
    assert (app.dataset.ids.tolist(), app.window.windowTitle()) == ([1, 3], "m.json – SVM Lab")
    assert app.window.solution.status.text() == "✓ Optimal"


@pytest.mark.parametrize("name", ["penguins.csv", "messages.csv"])
def test_an_opened_model_is_drawn_and_scores_a_file(app, tmp_path, name):
    app.window.opening.open(FOLDER / name, ask=False)
    app.settle()
    app.document.set("", kernel_name="rbf", balanced=True)
    app.settle()
    trained = app.window.live.solution
    app.window.exporting.export_to(EXPORTS[".json"], tmp_path / "m.json")
    app.open(Project())
    app.window.opening.open(tmp_path / "m.json")
    app.settle()
    app.document.set_view(pair=(0, 1))
    assert colour_mask(app.image(), app.theme.text, 40).sum() > 300
    assert (app.dataset.ids.tolist(), app.window.live.solution.status) == (trained.support_ids.tolist(), "optimal")
    app.window.exporting.score(FOLDER / name)
    assert f"accuracy {percent(trained.accuracy(held_out=False))}" in app.dialog(QMessageBox).text()


def test_closing_waits_for_a_file_that_is_being_written(app, tmp_path):
    for name in ("a.png", "b.png"):
        app.window.exporting.export_to(figure_export(".png", Figure()), tmp_path / name)
    app.window.close()
    wait_until(lambda: not app.window.isVisible())
    assert (tmp_path / "b.png").exists()


def test_recent_files_and_the_layout_are_remembered(app, tmp_path):
    app.window.saving.save_to(tmp_path / "a&b.svmlab")
    app.window.opening.open(FOLDER / "iris.csv", ask=False)
    app.settle()
    assert recent_files() == [FOLDER / "iris.csv", tmp_path / "a&b.svmlab"]
    app.window.commands.recent.aboutToShow.emit()
    app.window.commands.recent.actions()[1].trigger()
    app.settle()
    assert len(app.dataset) == 18

    app.window.splitter.setSizes([300, 500, 566])
    sizes = app.window.splitter.sizes()
    app.window.close()
    again = MainWindow(LIGHT)
    again.resize(app.window.size())
    again.show()
    assert again.splitter.sizes() == sizes
    again.close()
    again.deleteLater()


UNLUCKY_WINDOW = """
import sys
import numpy as np
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gui.files import recovery
from gui.app.application import open_window
recovery.AUTOSAVE_MILLISECONDS, recovery.Recovery.offer = 10, lambda *_: None
application = QApplication([])
window = open_window(application)
window.editor.add(np.array([[float(sys.argv[1]), 0.0]]), 1)
QTimer.singleShot(120_000, application.quit)
application.exec()
"""


def press(box, text):
    next(button for button in box.buttons() if button.text() == text).click()


@pytest.mark.skipif(sys.platform != "linux", reason="it finds the other windows' folders through XDG_DATA_HOME")
def test_work_is_offered_back_after_two_windows_are_killed(app, tmp_path):
    environment = os.environ | {"XDG_DATA_HOME": str(tmp_path / "data"), "XDG_CONFIG_HOME": str(tmp_path / "config")}
    root = ROOT
    said_none = []
    others = [
        subprocess.Popen([sys.executable, "-c", UNLUCKY_WINDOW, x], cwd=root, env=environment) for x in ("71", "72")
    ]
    try:
        wait_until(lambda: len(list(recovery.recovery_folder().glob("*/*.svmlab"))) == 2)
        app.window.recovery.offer(lambda: said_none.append(True))
        assert said_none, "the work of a window that is still open must be left alone"
    finally:
        for other in others:
            other.kill()
            other.wait()

    restored = set()
    for _ in others:
        app.open(Project())
        app.window.recovery.offer()
        box = app.dialog(QMessageBox)
        assert re.search("a soft margin.*was saved", box.text())
        press(box, "Restore")
        app.settle()
        assert app.document.is_modified
        restored.add(app.dataset.x[-1, 0])
    assert restored == {71, 72}
    assert len(list(recovery.recovery_folder().glob("*/*.svmlab"))) == 1


def test_saving_or_closing_leaves_nothing_to_recover(app, tmp_path):
    def kept():
        app.window.recovery.autosave()
        app.settle()
        return len(list(recovery.recovery_folder().glob("*/*.svmlab")))

    app.click((1, 4))
    assert kept() == 1
    app.window.saving.save_to(tmp_path / "a.svmlab")
    app.settle()
    assert kept() == 0
    app.click((1, 3))
    assert kept() == 1
    app.window.close_without_asking()
    assert list(recovery.recovery_folder().iterdir()) == []
