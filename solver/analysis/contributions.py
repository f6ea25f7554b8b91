"""Why f has its value at one point: as a sum over the support vectors, and for a linear model over the features."""

from typing import NamedTuple

import numpy as np

from solver.arrays import Floats, Rows
from solver.monitor import Monitor
from solver.rows import dense, like
from solver.svm.decision_function import DecisionFunction
from solver.svm.model import Model


class Shares(NamedTuple):
    """f = `base` + Σ `values`. There is a value for each of the user's columns, or for each word."""

    values: Floats
    base: float


def similarities(machine: DecisionFunction, x: Rows) -> Floats:
    """K(xᵢ, x) for each support vector, at the one row x. With the coefficients and b they add up to f."""
    with np.errstate(over="ignore", invalid="ignore"):
        return np.asarray(machine.kernel.matrix(like(x, machine.vectors), machine.vectors)[0])


def feature_shares(machine: DecisionFunction, x: Rows, centre: Floats, widths: np.ndarray) -> Shares | None:
    """wⱼ (xⱼ − centreⱼ), with the `widths` indicators of each category added up. None unless the kernel is linear."""
    if machine.w is None:
        return None
    values = machine.w * (dense(x)[0] - centre)
    if len(widths):
        values = np.add.reduceat(values, widths.cumsum() - widths)
    return Shares(values, float(machine.bias + machine.w @ (centre - machine.origin)))


def deciding_machine(model: Model, x: Rows, true_label: int | None, monitor: Monitor) -> tuple[DecisionFunction, int]:
    """The class that wins the vote at the one row x, after the machine that says most about why.

    That is the winner's machine against the true class if they differ, and else against its closest rival.
    """
    values = [machine.values_with_ties(x, monitor) for machine in model.machines]
    winner = int(model.svm_type.predictions(model.machines, values)[0])
    duels = {}
    for machine, (value,) in zip(model.machines, values, strict=True):
        if winner == machine.positive:
            duels[machine.negative] = value, machine
        elif winner == machine.negative:
            duels[machine.positive] = -value, machine
    rival = true_label if true_label in duels else min(duels, key=lambda label: duels[label][0])
    return duels[rival][1], winner
