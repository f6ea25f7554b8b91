"""Notes on points, and a figure's title."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from formats.native.project_file import decode_project, encode_project
from gui.dialogs.figure import FigureDialog
from gui.dialogs.note import NoteDialog
from solver.errors import InputError
from tests.support.driver import CONTROL, name_file, pixels_of
from tests.support.lenses import MOONS, labels_on


def write_note(app, xy, text):
    app.click(xy)
    app.key(Qt.Key.Key_T)
    field = app.dialog(NoteDialog).text
    field.clear()
    app.type_into(field, text)
    app.settle()


def drawn(app):
    app.image()
    return labels_on(app.canvas.plot)


def test_a_note_is_drawn_undone_and_goes_with_its_point(app):
    app.show([(3, 3), (2, 3), (1, 1)], [1, 1, -1])
    assert not app.window.commands.note.isEnabled()
    write_note(app, (1, 1), "<b>odd</b>")
    assert "<b>odd</b>" in drawn(app)
    assert app.document.is_modified
    app.key(Qt.Key.Key_Delete)
    assert "<b>odd</b>" not in drawn(app)
    assert json.loads(encode_project(app.document.project))["notes"] == []
    app.undo()
    assert "<b>odd</b>" in drawn(app)
    app.undo()
    assert app.document.project.point_notes == {}


def test_a_blank_note_removes_it(app):
    app.show([(3, 3), (2, 3), (1, 1)], [1, 1, -1])
    app.window.editor.set_note(3, "odd")
    write_note(app, (1, 1), "  ")
    assert app.document.project.point_notes == {}


def test_a_file_may_lack_notes_or_have_one_for_no_point():
    content = json.loads(encode_project(MOONS.with_note(2, "好 & <b>")))
    content["notes"].append({"id": 999, "text": "gone"})
    assert decode_project(content).point_notes == {2: "好 & <b>"}
    content["notes"][0]["text"] = "x" * 121
    with pytest.raises(InputError, match="notes"):
        decode_project(content)
    del content["notes"], content["view"]["title"]
    project = decode_project(content)
    assert (project.point_notes, project.view.title) == ({}, "")


def test_the_figure_dialog_previews_a_title_and_keeps_it(app, tmp_path):
    app.key(Qt.Key.Key_E, CONTROL)
    dialog = app.dialog(FigureDialog)
    untitled = pixels_of(dialog.preview.image)
    QTest.keyClicks(dialog.title, "Margins")
    app.choose(dialog.file_format, 1)
    app.settle()
    assert (pixels_of(dialog.preview.image) != untitled).any()
    dialog.ok.click()
    name_file(app, tmp_path / "a.svg")
    assert ">Margins</text>" in (tmp_path / "a.svg").read_text("utf-8")
    assert app.document.project.view.title == "Margins"
