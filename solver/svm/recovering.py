"""For a model that comes with nothing but its f: a training problem on its support vectors that it is the answer to."""

from dataclasses import replace

import numpy as np

from solver.monitor import Monitor
from solver.svm.model import Model
from solver.svm.types.base import C

# Ten times the tolerance at which LIBSVM stops, so a point with more slack than this has α = C.
CLEAR_SLACK = 0.01


def with_training_recovered(model: Model, monitor: Monitor) -> Model:
    """The model with each class's C. A regression gets its own predictions as the targets, and so ε = 0."""
    svm_type = model.svm_type
    if C.name not in svm_type.parameters:
        return replace(model, upper_bounds=(1.0,) * (len(model.classes) if svm_type.has_classes else 1))
    largest_alpha = max(float(np.abs(machine.coefficients).max(initial=0)) for machine in model.machines) or C.default
    if svm_type.has_classes:
        return replace(model, upper_bounds=_class_bounds(model, largest_alpha, monitor))
    (machine,) = model.machines
    return replace(
        model,
        svm_type=svm_type.with_values(epsilon=0.0),
        machines=(replace(machine, targets=machine.values(machine.vectors, monitor)),),
        upper_bounds=(largest_alpha,),
    )


def _class_bounds(model: Model, largest_alpha: float, monitor: Monitor) -> tuple[float, ...]:
    """A point with slack shows its class's C. For a class with none, any C above its α gives the same f."""
    bounds = np.zeros(len(model.classes))
    for machine in model.machines:
        beta = machine.coefficients
        has_slack = np.sign(beta) * machine.values(machine.vectors, monitor) < 1 - CLEAR_SLACK
        labels = np.where(beta > 0, machine.positive, machine.negative)
        np.maximum.at(bounds, labels[has_slack], np.abs(beta[has_slack]))
    return tuple(np.where(bounds > 0, bounds, largest_alpha).tolist())
