"""Export ▸ Animation."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from core.animation.limits import GIF, PAGE
from core.project import Project
from gui.animations.choices import animations_for
from gui.animations.files import AnimationFile
from gui.animations.film import Film
from gui.dialogs.animation import AnimationDialog
from gui.plot.figures.options import Figure
from gui.state.last_drag import MAX_STATES, LastDrag
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.settings import Settings
from tests.support.animations import gif_frames, page_frames
from tests.support.cases import dataset_of
from tests.support.driver import name_file, pixels_of, wait_until
from tests.support.lenses import MOONS, open_lens

POINTS = [(3, 3), (2, 3), (1, 1)], [1, 1, -1]


def open_dialog(app, content=None):
    app.window.commands.animation.trigger()
    dialog = app.dialog(AnimationDialog)
    if content:
        app.choose(dialog.content, dialog.content.findText(content))
        app.settle()
    return dialog


def save(app, dialog, path):
    app.choose(dialog.file_format, int(path.suffix == PAGE))
    app.settle()
    dialog.ok.click()
    name_file(app, path)
    return path


def test_the_file_has_the_frames_that_were_previewed(app, tmp_path):
    app.open(MOONS)
    dialog = open_dialog(app, "A sweep of γ")
    app.type_into(dialog.end, "30")
    app.type_into(dialog.frame_count, "3")
    app.choose(dialog.pixels, 1)
    QTest.keyClicks(dialog.title, "Moons")
    app.settle()
    QTest.keyClick(dialog.slider, Qt.Key.Key_End)
    app.settle()
    previewed = pixels_of(dialog.preview.image)
    frames = gif_frames(save(app, dialog, tmp_path / "a.gif"))
    errors = [np.abs(frame - previewed).mean() for frame in frames]
    assert errors[2] < 0.5
    assert min(errors[:2]) > 2
    assert app.settings == MOONS.settings
    assert open_dialog(app).title.text() == "Moons"


def test_what_cannot_be_played_says_why(app):
    dialog = open_dialog(app)
    app.type_into(dialog.start, "0")
    app.type_into(dialog.frame_count, "1000")
    assert (dialog.start.text(), dialog.frame_count.text()) == ("0.01", "40")
    app.choose(dialog.content, dialog.content.findText("The last drag"))
    app.settle()
    assert "Nothing has been dragged" in dialog.note.text()
    assert not dialog.ok.isEnabled()


@pytest.mark.parametrize("svm_type", ["c-svc", "nu-svc", "svr", "one-class"])
@pytest.mark.parametrize("count", [0, 1])
def test_the_dialog_opens_on_too_few_points(app, svm_type, count):
    app.open(Project(dataset_of(*POINTS).subset(np.arange(count)), Settings("rbf")).with_type(svm_type))
    dialog = open_dialog(app)
    assert ("There are no points" in dialog.note.text()) == (count == 0)
    assert dialog.ok.isEnabled() == (count > 0)


def test_the_open_lens_is_offered_first(app):
    open_lens(app, "lift")
    assert open_dialog(app).content.currentText() == "The lift"


def test_the_last_drag_is_played_from_its_start_to_its_end(app, tmp_path):
    app.show(*POINTS, Settings(hard_margin=True))
    app.drag((1, 1), (2, -1))
    app.click((-3, 3))
    app.undo()
    frames = page_frames(save(app, open_dialog(app, "The last drag"), tmp_path / "a.html"))
    assert [frames[0]["setting"], frames[-1]["setting"]] == ["Point 3 at (1, 1)", "Point 3 at (2, −1)"]
    assert len({frame["points"][3]["pixel"] for frame in frames}) == len(frames) == 4
    assert len({frame["points"][1]["pixel"] for frame in frames}) == 1
    # The nearest point of the other class is 4 away, so α = 2 / 4².
    assert frames[-1]["points"][3]["numbers"].startswith("α = 1/8,")


def test_a_long_drag_is_thinned_and_one_taken_back_is_forgotten(app):
    drag = LastDrag(app.document)

    def slide(values):
        app.document.begin_gesture()
        for value in values:
            app.document.change("C", settings=app.settings.with_chosen("c", value))

    start = app.settings["c"]
    slide(range(2, 2 + MAX_STATES + 50))
    app.document.end_gesture()
    slide([5, 6, 7])
    app.document.abandon_gesture()
    values = [state.settings["c"] for state in drag.states]
    assert (values[0], values[-1]) == (start, MAX_STATES + 51)
    assert MAX_STATES / 2 <= len(values) <= MAX_STATES
    assert set(np.diff(values[1:])) == {2}
    app.open(MOONS)
    assert drag.states == []


def test_progress_is_shown_and_cancelling_keeps_the_old_file(app, tmp_path, monkeypatch):
    folder = tmp_path / "out"
    folder.mkdir()
    path = folder / "a.gif"
    dialog = open_dialog(app)
    paint = Film._still

    def stall_halfway(film, painter, index, frame, monitor, with_spots):
        while index == 2:
            monitor.check()
        return paint(film, painter, index, frame, monitor, with_spots)

    app.type_into(dialog.frame_count, "4")
    app.settle()
    monkeypatch.setattr(Film, "_still", stall_halfway)
    monkeypatch.setattr(app.window.saving, "ask_where", lambda title, suffix, then: then(path))
    path.write_text("mine")
    dialog.ok.click()
    wait_until(lambda: app.window.status.progress.value() == 35)
    assert app.window.status.progress.maximum() == 100
    app.window.status.cancel.click()
    app.settle()
    assert list(folder.iterdir()) == [path]
    assert path.read_text() == "mine"


@pytest.mark.parametrize("suffix", [GIF, PAGE])
def test_a_hidden_answer_is_not_animated(app, suffix):
    app.show(*POINTS)
    drag = LastDrag(app.document)
    app.drag((1, 1), (2, -1))
    app.window.commands.hide_answer.trigger()
    assert not app.window.commands.animation.isEnabled()
    project = app.document.project
    animations = animations_for(project, None, drag.states)
    assert len(animations) == 4
    for animation in animations:
        with pytest.raises(InputError, match="give the answer away"):
            AnimationFile(animation, suffix, Figure((480, 360))).output(Path("a"), project, Monitor())


def test_a_page_has_no_point_that_is_out_of_view(app, tmp_path):
    app.show([(3, 3), (2, 3), (1, 1), (90, 90)], [1, 1, -1, 1])
    dialog = open_dialog(app)
    app.type_into(dialog.frame_count, "2")
    frames = page_frames(save(app, dialog, tmp_path / "a.html"))
    assert [list(frame["points"]) for frame in frames] == [[1, 2, 3]] * 2
