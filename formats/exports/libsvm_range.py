"""The `.range` file, with which svm-scale applies a LIBSVM model's scaling, and what its six digits do to f."""

from dataclasses import replace

import numpy as np

from core.text.notation import typed
from formats.exports.machines import sample_vectors
from solver.arrays import Floats
from solver.errors import InputError
from solver.monitor import Monitor
from solver.preprocessing.scaling import Scaling
from solver.rows import dense
from solver.svm.certificate import HOPELESS_ERROR
from solver.svm.decision_function import DecisionFunction
from solver.svm.model import Model
from solver.svm.solution import Solution

SUFFIX = ".range"
INSTEAD = "ONNX (.onnx), a Python script (.py) or JSON (.json)"
# A tie is this many times the largest error found, which leaves room for LIBSVM's own rounding.
TIE_SAFETY = 1.1


def encode_range(scaling: Scaling) -> bytes:
    lows, highs = _ends(scaling)
    lines = ["x", "-1 1"]
    for index, (low, high) in enumerate(zip(lows.tolist(), highs.tolist(), strict=True), 1):
        lines.append(f"{index} {typed(low)} {typed(high)}")
    return "".join(f"{line}\n" for line in lines).encode()


def for_svm_scale(model: Model, solution: Solution) -> Model:
    """The model, with ties so wide that training points with f = 0 still have it after svm-scale.

    Every free support vector of a novelty model is such a point. Refuses a model that the rounding would spoil.
    """
    x = dense(solution.settings.model_columns(solution.dataset))
    machines = []
    for machine, solved in zip(model.machines, solution.subproblems, strict=True):
        if solved.fit is None:
            machines.append(machine)  # it is constant
            continue
        _check_rounding(machine, model.pipeline.scaling, solved.fit.f_scale)
        on_boundary = solution.dataset.rows_of(solved.subproblem.ids[solved.fit.decision == 0])
        values = machine.values(_as_svm_scale_prints(x[on_boundary], model.pipeline.scaling), Monitor())
        tie = machine.tie + TIE_SAFETY * float(np.abs(values).max(initial=0))
        machines.append(replace(machine, tie=tie))
    return replace(model, machines=tuple(machines))


def _check_rounding(machine: DecisionFunction, scaling: Scaling, f_scale: float) -> None:
    """`f_scale` is the size of f."""
    points = dense(sample_vectors(machine))
    rounded = _as_svm_scale_prints(dense(scaling.undo(points)), scaling)
    error = np.abs(machine.values(rounded, Monitor()) - machine.values(points, Monitor())).max(initial=0)
    if error > HOPELESS_ERROR * f_scale:
        raise InputError(
            f"LIBSVM's svm-scale keeps too few digits for this model: f would change by {error:.1g}. "
            f"Train without scaling, or export as {INSTEAD}."
        )


def _ends(scaling: Scaling) -> tuple[Floats, Floats]:
    """The values that become −1 and 1."""
    offsets = np.array(scaling.offsets)
    widths = np.array(scaling.widths)
    return offsets - widths, offsets + widths


def _as_svm_scale_prints(x: Floats, scaling: Scaling) -> Floats:
    """It leaves out a column whose ends are equal."""
    lows, highs = _ends(scaling)
    scaled = np.divide(2 * (x - lows), highs - lows, out=np.ones_like(x), where=highs > lows) - 1
    return np.array([float(f"{value:g}") for value in scaled.ravel().tolist()]).reshape(x.shape)
