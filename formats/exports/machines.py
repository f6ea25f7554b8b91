"""What the exported models share: which models they can hold, and the machines' numbers as plain arrays."""

from collections.abc import Collection

import numpy as np

from formats.exports.base import model_of
from solver.arrays import Floats, Rows
from solver.errors import InputError
from solver.kernels.custom import Custom
from solver.kernels.gram import expand
from solver.monitor import Monitor
from solver.rows import dense
from solver.svm.decision_function import DecisionFunction
from solver.svm.model import Model, Support
from solver.svm.solution import Solution

# Relative to the size of f.
NEGLIGIBLE_ERROR = 1e-9
_SAMPLE_SIZE = 200


def numeric_model(solution: Solution, target: str, kernels: Collection[str], instead: str = "JSON (.json)") -> Model:
    """The model, unless `target` cannot hold it. `instead` names the formats that have the other kernels."""
    model = model_of(solution)
    if model.pipeline.vocabulary:
        raise InputError(f"{target} cannot hold a model of text, which needs its vocabulary. Export as JSON (.json).")
    if isinstance(model.kernel, Custom):
        raise InputError(f"{target} cannot hold a feature map of your own. Export as JSON (.json).")
    if (kernel := model.kernel).name not in kernels:
        raise InputError(f"{target} has no {kernel.title} kernel. Export as {instead}.")
    return model.with_trained_categories()


def needs_cells(model: Model) -> bool:
    """Whether the model does more to a row than scale its numbers."""
    return bool(model.feature_types) or model.pipeline.fills_gaps


def check_size(count: int, maximum: int, target: str) -> None:
    if count > maximum:
        raise InputError(
            f"{target} would hold {count:,} numbers, zeros included, and its limit is {maximum:,}. "
            "Export as JSON (.json)."
        )


def sample_vectors(machine: DecisionFunction) -> Rows:
    return machine.vectors[:: 1 + len(machine.coefficients) // _SAMPLE_SIZE]


def kernel_sum_error(solution: Solution) -> float:
    """How far Σ α y K + b strays, relative to f. It cancels large terms that a machine with a w never forms."""
    worst = 0.0
    for fit in (solved.fit for solved in solution.subproblems if solved.fit):
        machine = fit.machine
        if machine.weights is not None:
            points = sample_vectors(machine)
            summed = expand(machine.kernel, points, machine.vectors, machine.coefficients, Monitor()) + machine.b
            worst = max(worst, np.abs(summed - machine.values(points, Monitor())).max(initial=0) / fit.f_scale)
    return worst


def term_weights(model: Model) -> tuple[list[tuple[int, ...]], Floats]:
    """f as monomials: the columns that each multiplies, and (machines, terms) factors. It needs `weights`."""
    factors, terms = zip(*model.kernel.monomials(model.width), strict=True)
    return list(terms), np.array([machine.weights for machine in model.machines]) * factors


def dense_vectors(support: Support, maximum: int, target: str) -> Floats:
    check_size(support.vectors.shape[0] * support.vectors.shape[1], maximum, target)
    return dense(support.vectors)
