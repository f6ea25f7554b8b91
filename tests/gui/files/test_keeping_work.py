"""Files, undo steps and crashed work that must not be lost."""

import gc
import shutil
import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox
from scipy.sparse import csr_array

from core.project import Project
from formats.exports import EXPORTS
from formats.native.project_file import encode_project, read_project
from gui.dialogs.figure import WORKSHEET, FigureDialog
from gui.files import recovery
from gui.state import history
from gui.state.document import Document, Origin
from gui.state.editing import Editor
from gui.state.interaction import Interaction
from gui.theme import LIGHT
from solver.data.splits import split
from solver.svm.settings import Settings
from tests.support.driver import CONTROL, colour_mask, name_file, pixels_of
from tests.support.export_cases import MESSAGES, TEXTBOOK, blobs, project_of


def press(app, text):
    box = app.dialog(QMessageBox)
    question = box.text()
    next(button for button in box.buttons() if button.text().replace("&", "") == text).click()
    app.settle()
    return question


def test_the_window_asks_before_it_replaces_a_range_file(app, tmp_path):
    app.open(project_of(blobs(), scaling="standard"))
    (tmp_path / "m.range").write_text("x\n-1 1\n1 0 10\n")
    app.window.exporting.export_to(EXPORTS[".model"], tmp_path / "m.model")
    assert "m.range" in press(app, "Cancel")
    assert (tmp_path / "m.range").read_text() == "x\n-1 1\n1 0 10\n"
    assert not (tmp_path / "m.model").exists()

    app.window.exporting.export_to(EXPORTS[".model"], tmp_path / "m.model")
    press(app, "Replace")
    assert len((tmp_path / "m.range").read_text().splitlines()) == 4
    assert (tmp_path / "m.model").exists()


def test_the_figure_dialog_shows_and_names_both_files_of_a_pair(app, tmp_path):
    for name in ("a.png", "a-worksheet.png"):
        (tmp_path / name).write_text("mine")
    app.document.open(TEXTBOOK, Origin("exam.csv"))
    app.key(Qt.Key.Key_E, CONTROL)
    dialog = app.dialog(FigureDialog)
    app.choose(dialog.content, WORKSHEET)
    app.settle()
    assert [label.text() for label in dialog.file_names] == ["Solved: exam.png", "The points alone: exam-worksheet.png"]
    solved, blank = (pixels_of(view.image)[:500] for view in (dialog.preview, dialog.worksheet_preview))
    assert colour_mask(solved, LIGHT.text, 20).sum() > 500
    assert not colour_mask(blank, LIGHT.text, 20).any()

    dialog.ok.click()
    name_file(app, tmp_path / "a")
    assert "a.png exists" in press(app, "Replace")
    assert "a-worksheet.png" in press(app, "Cancel")
    assert {path.read_text() for path in tmp_path.glob("*.png")} == {"mine"}


def test_saving_asks_when_the_file_has_changed_on_disk(app, tmp_path):
    path = tmp_path / "a.svmlab"
    theirs = encode_project(Project(blobs()))
    path.write_bytes(encode_project(TEXTBOOK))
    app.window.opening.open(path)
    app.settle()
    for x in (1, 2):  # its own saves are no change, even if the second overtakes the first's report
        app.window.editor.add(np.array([[x, 5.0]]), 1)
        app.window.saving.save()
    app.settle()
    assert len(read_project(path).dataset) == 5

    path.write_bytes(theirs)
    app.window.editor.add(np.array([[3, 5.0]]), 1)
    app.window.close()
    press(app, "Save")
    assert "changed on disk" in press(app, "Cancel")
    assert (app.window.isVisible(), app.document.is_modified, path.read_bytes()) == (True, True, theirs)

    app.window.saving.save()
    press(app, "Save as…")
    name_file(app, tmp_path / "b.svmlab")
    assert (path.read_bytes(), len(read_project(tmp_path / "b.svmlab").dataset)) == (theirs, 6)

    (tmp_path / "b.svmlab").write_bytes(theirs)
    app.window.saving.save()
    press(app, "Replace")
    assert len(read_project(tmp_path / "b.svmlab").dataset) == 6


@pytest.mark.parametrize("lock", ["", "garbage", "1\npython\nlab-pc-17\n0123456789abcdef\nfedcba\n"])
def test_work_is_offered_back_behind_a_lock_that_nobody_holds(app, lock):
    folder = recovery.recovery_folder() / "crashed"
    folder.mkdir(parents=True)
    (folder / "lock").write_text(lock)
    (folder / "homework.svmlab").write_bytes(encode_project(TEXTBOOK))
    app.window.recovery.offer(lambda: pytest.fail("nothing was offered"))
    assert "homework" in press(app, "Restore")
    assert app.dataset.x.tolist() == TEXTBOOK.dataset.x.tolist()
    assert not folder.exists()


def test_autosave_goes_on_after_its_folder_is_taken_away(app):
    for x in (1, 2):
        shutil.rmtree(recovery.recovery_folder(), ignore_errors=True)
        app.click((x, 4))
        app.window.recovery.autosave()
        app.settle()
        assert len(list(recovery.recovery_folder().glob("*/*.svmlab"))) == 1


def editing(project):
    document = Document()
    document.open(project, Origin())
    return document, Editor(document, Interaction(document))


def test_a_nudge_keeps_its_row_and_not_the_table(qapp):
    document, editor = editing(Project(blobs(count=2000, columns=100), Settings(columns=(0, 1))))
    first = encode_project(document.project)
    size = document.project.dataset.x.nbytes
    tracemalloc.start()
    for step in range(40):
        editor.move_on_plot(np.array([7]), np.array([[step, 0.0]]))
    gc.collect()
    kept, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept < 2 * size
    for _ in range(40):
        document.undo()
    assert encode_project(document.project) == first
    assert not document.is_modified


def test_old_steps_go_when_undo_holds_too_much(qapp, monkeypatch):
    document, editor = editing(Project(blobs(count=1000)))
    monkeypatch.setattr(history, "MAX_BYTES", 100_000)
    for _ in range(10):
        editor.move_on_plot(np.arange(1000), document.project.dataset.x + 1)
    assert len(document.history.past) == 3
    monkeypatch.setattr(history, "MAX_BYTES", 1)
    editor.clear()
    document.undo()
    assert len(document.project.dataset) == 1000


def random_edit(project, rng):
    dataset = project.dataset
    rows = np.flatnonzero(rng.random(len(dataset)) < 0.15)
    edits = [
        lambda: replace(project, dataset=dataset.without(rows)),
        lambda: replace(project, dataset=dataset.with_labels(rows, 1)),
        lambda: replace(project, dataset=split(dataset, 0.3, int(rng.integers(9)))),
        lambda: project.with_classes([f"c{number}" for number in rng.permutation(len(dataset.classes))]),
        lambda: replace(project, settings=project.settings.changed(c=rng.uniform(1, 2))),
    ]
    if dataset.has_coordinates:
        edits += [
            lambda: replace(project, dataset=dataset.with_moved(rows, (0,), rng.normal(size=(len(rows), 1)))),
            lambda: replace(project, dataset=dataset.with_added(dataset.x[:2] + 1, 0, targets=np.ones(2))),
            lambda: project.with_type("c-svc" if project.svm_type.has_targets else "svr"),
        ]
    return edits[rng.integers(len(edits))]()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    "start", [Project(blobs("abc", columns=3)), Project(replace(blobs(), x=csr_array(blobs().x))), MESSAGES]
)
def test_undo_and_redo_rebuild_every_state_exactly(qapp, start, seed):
    def state():
        return encode_project(replace(document.project, view=start.view))

    document, _ = editing(start)
    rng, states = np.random.default_rng(seed), [state()]
    for _ in range(20):
        document.edit("Edit", random_edit(document.project, rng))
        states.append(state())
    for index in reversed(range(20)):
        document.undo()
        assert state() == states[index]
    for index in range(1, 21):
        document.redo()
        assert state() == states[index]
