"""Checks that what an idle window shows is what solving its table afresh gives."""

import numpy as np
import pytest

from solver.svm.fit import Status
from solver.svm.training import train

# An opened model keeps these: its support vectors alone do not give such a machine again.
OWN_TO_A_MODEL = {Status.INDEFINITE, Status.CONSTANT}
# A warm start may reach full precision where a cold one does not, or the other way round.
NEAR_THE_LIMIT = {Status.APPROXIMATE, Status.ILL_CONDITIONED}


def check_against_a_cold_solve(app):
    """Returns how many machines were compared."""
    if app.document.project.view.hides_answer:
        app.settle()
        assert app.window.live.readout.fit is None
        app.document.set_view(hides_answer=False)
    app.settle()
    live = app.window.live
    project = app.document.project
    _check_the_table_lists_the_points(app.window.details.table.points, project.dataset)
    shown = live.solution
    cold = train(project.dataset, project.settings)
    assert shown is not None
    assert shown.is_for(project.dataset, project.settings)
    assert not live.is_stale
    assert app.window.details.table.points.readout.solution is shown
    if {shown.status, cold.status} & NEAR_THE_LIMIT or (shown is project.stored and shown.status in OWN_TO_A_MODEL):
        return 0
    assert [solved.status for solved in shown.subproblems] == [solved.status for solved in cold.subproblems]
    assert shown.status == cold.status
    fits = [
        (one.fit, other.fit)
        for one, other in zip(shown.subproblems, cold.subproblems, strict=True)
        if one.fit or other.fit
    ]
    for fit, expected in fits:
        _check_the_same_fit(fit, expected, is_stored=shown is project.stored)
    if fit := live.readout.fit:
        written = float(_number(app.window.solution.details["dual"].text()))
        assert written == pytest.approx(fit.dual, rel=1e-6, abs=fit.precision)
    return len(fits)


def _check_the_table_lists_the_points(table, dataset):
    assert table.readout.project.dataset is dataset
    assert table.filter != "all" or sorted(table.ids) == dataset.ids.tolist()


def _check_the_same_fit(fit, expected, is_stored):
    error = 1e-6 * expected.f_scale + 10 * (fit.precision + expected.precision)
    # An opened model keeps its own b, which its support vectors alone may leave free.
    shift = np.clip(fit.machine.b, *expected.b_range) - expected.machine.b if is_stored else 0
    np.testing.assert_allclose(fit.decision, expected.decision + shift, rtol=1e-6, atol=error)
    assert fit.dual == pytest.approx(expected.dual, rel=1e-6, abs=error * expected.alpha.sum())
    if fit.alpha_is_unique and expected.alpha_is_unique:
        np.testing.assert_allclose(fit.signed_alpha, expected.signed_alpha, atol=1e-4 * expected.alpha.max())


def _number(text):
    top, _, bottom = text.replace("−", "-").partition("/")
    return float(top) / float(bottom or 1)
