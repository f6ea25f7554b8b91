"""A stored model as points, settings and a solution: its support vectors, with its own α and b."""

import math
from dataclasses import asdict, replace

import numpy as np

from solver.dataset import Dataset
from solver.errors import InputError
from solver.fit import Pair, PairSolution, Status
from solver.machine import Machine
from solver.model import Model
from solver.monitor import Monitor
from solver.settings import Settings
from solver.solution import Solution
from solver.training import assembled, is_in_range, pairs_of, space_of

NO_SUPPORT = "A machine of this model has no support vectors to show. `svmlab predict` can still use it."
MISFIT = "This model's coefficients do not fit its support vectors."


def solution_of(model: Model, monitor: Monitor) -> Solution:
    """Its `model` is the given one. A text model's points are its word vectors, as the texts are not stored."""
    if not all(machine.coefficients.any() for machine in model.machines):
        raise InputError(NO_SUPPORT)
    dataset, settings = _support_vectors(model), _settings(model)
    machines = {(machine.negative, machine.positive): machine for machine in model.machines}
    x = settings.inputs(dataset)
    pairs = list(pairs_of(dataset, settings, x))
    if [(pair.negative, pair.positive) for pair in pairs] != list(machines):
        raise InputError(MISFIT)
    solved = [_judged(pair, machines[pair.negative, pair.positive], settings, monitor) for pair in pairs]
    solution = assembled(dataset, settings, x, solved, monitor)
    if solution.model is None or solution.status is Status.ILL_CONDITIONED:
        raise InputError(MISFIT)
    return replace(solution, model=model)


def _support_vectors(model: Model) -> Dataset:
    support, targets = model.support, model.machines[0].targets
    features = model.vocabulary.words if model.vocabulary else model.features
    points = Dataset(model.scaling.undo(support.vectors), support.labels, support.ids, features=features)
    points = replace(points, has_names=model.has_names)
    if targets is not None:
        return replace(points, targets=targets, target_name=model.label_name)
    return replace(points, classes=model.classes, label_name=model.label_name)


def _settings(model: Model) -> Settings:
    kernel, kind, c = model.machines[0].kernel, model.kind.for_support_of(model.machines[0]), min(model.limits)
    settings = Settings(kernel.name, degree=kernel.degree, coef0=kernel.coef0, scaling=model.scaling)
    settings = replace(settings.with_gamma(kernel.gamma), kind_name=kind.name, **asdict(kind))
    if c == math.inf or len(set(model.limits)) == 1:
        return settings.with_penalty(c)
    # With C = 1, each class's limit is its weight exactly.
    return replace(settings, class_weights=dict(zip(model.classes, model.limits, strict=True)))


def _judged(pair: Pair, machine: Machine, settings: Settings, monitor: Monitor) -> PairSolution:
    space, beta = space_of(pair, settings), np.zeros(len(pair.ids))
    is_own = np.isin(pair.ids, machine.ids)
    if is_own.sum() != len(machine.ids) or (np.diff(machine.ids) <= 0).any():
        raise InputError('A machine\'s "rows" must ascend, and keep their class from one machine to the next.')
    if not is_in_range(space.gram.lengths):
        raise InputError(MISFIT)
    beta[is_own] = machine.coefficients
    bias = machine.bias if machine.w is None else float(machine.bias + machine.w @ (space.origin - machine.origin))
    return settings.kind.judge(pair, space, beta, bias, monitor)
