import numpy as np
from PySide6.QtTest import QTest

from formats.exports import EXPORTS
from formats.native.model_file import read_model
from gui.plot.canvas import notice
from solver.data.generators import GENERATORS
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.driver import LEFT, wait_until


def make_overdue(app):
    app.click((1, 4))
    wait_until(app.window.notice.cancel.isVisible)


def test_a_long_solve_is_marked_as_stale_while_editing_goes_on(app, gate):
    make_overdue(app)
    app.click((1, 3.5))
    image = app.image(settle=False)
    assert "out of date" in app.window.notice.text.text()
    assert app.window.solution.status.text() == "Out of date"
    assert app.has_colour((1, 3.5), app.theme.classes[1], image=image)
    assert not app.has_colour((4, 0), app.theme.text, image=image)
    gate.opened.set()
    assert len(app.fit.alpha) == 20
    assert not app.window.notice.isVisible()


def test_cancel_stops_the_solve_until_asked_again(app, gate):
    make_overdue(app)
    QTest.mouseClick(app.window.notice.cancel, LEFT)
    app.settle()
    app.wheel((3, 3), 1)
    app.settle()
    assert "cancelled" in app.window.notice.text.text()
    assert app.window.live.solution is None
    gate.opened.set()
    QTest.mouseClick(app.window.notice.retry, LEFT)
    assert len(app.fit.alpha) == 19
    assert app.window.solution.status.text() == "✓ Optimal"


def test_a_pan_does_not_restart_a_long_solve(app, gate):
    make_overdue(app)
    job = app.window.live.queue.running
    app.wheel((3, 3), 1)
    assert app.window.live.queue.running is job
    assert not job.monitor.cancelled
    gate.opened.set()


def test_old_numbers_are_never_laid_over_other_points(app, gate):
    app.click((2, 3))
    app.window.editor.delete_selected()
    app.click((1, 4))
    assert np.isnan(app.window.live.readout.numbers("alpha")[-1])
    assert app.window.live.readout.numbers("slack")[-2] > 2.8
    app.document.open(app.document.project, app.document.origin)
    assert app.window.live.readout.fit is None


def test_closing_in_the_middle_of_a_solve_is_clean(app, gate):
    app.click((1, 4))
    wait_until(gate.entered.is_set)
    app.window.close_without_asking()
    assert not app.window.isVisible()
    assert app.window.live.queue.running is None


def test_an_export_never_takes_a_stale_solution(app, gate, tmp_path):
    app.click((1, 4))
    app.window.exporting.export_to(EXPORTS[".json"], tmp_path / "model.json")
    wait_until(lambda: not app.window.tasks.running)
    wanted = train(app.dataset, app.settings).model.machines[0]
    assert read_model(tmp_path / "model.json").machines[0].w.tolist() == wanted.w.tolist()


def test_an_indefinite_kernel_is_solved_cold_when_the_gesture_ends(app):
    dataset = GENERATORS["moons"].make(60, 0.3, 0)
    app.show(dataset.x, 2 * dataset.labels - 1, Settings.of("sigmoid", c=10, gamma=2), snap=False)
    app.press(dataset.x[0])
    app.move((3, 3))
    app.settle()
    assert app.window.live.latest.is_provisional
    app.release((3, 3))
    assert app.fit.alpha.tolist() == train(app.dataset, app.settings).subproblems[0].fit.alpha.tolist()
    assert "not positive semi-definite" in app.window.solution.notes.text()


def test_a_solve_that_waits_for_the_compiler_says_so(app, gate, monkeypatch):
    monkeypatch.setattr(notice, "is_compiling", lambda: True)
    app.click((1, 4))
    wait_until(app.window.notice.isVisible)
    assert "compiling" in app.window.notice.text.text()
