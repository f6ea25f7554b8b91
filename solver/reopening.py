"""A stored model as points, settings and a solution: its support vectors, with its own α and b."""

import math
from dataclasses import replace

import numpy as np

from solver import problems
from solver.assessment import assess
from solver.dataset import Dataset
from solver.errors import InputError
from solver.model import Machine, Model
from solver.monitor import Monitor
from solver.settings import Settings
from solver.solution import Pair, PairSolution, Solution, Status
from solver.training import assembled, centred_gram, pairs_of


def solution_of(model: Model, monitor: Monitor) -> Solution:
    """Its `model` is the given one. A text model's points are its word vectors, as the texts are not stored."""
    dataset, settings = _support_vectors(model), _settings(model)
    machines = {(machine.negative, machine.positive): machine for machine in model.machines}
    x = settings.inputs(dataset)
    pairs = list(pairs_of(dataset, settings, x))
    if any(len(machine.ids) == 0 for machine in model.machines) or [(p.negative, p.positive) for p in pairs] != list(
        machines
    ):
        raise InputError("A machine of this model has no support vectors to show. `svmlab predict` can still use it.")
    solved = [_assessed(pair, machines[pair.negative, pair.positive], settings, monitor) for pair in pairs]
    solution = assembled(dataset, settings, x, solved, monitor)
    if solution.model is None or solution.status is Status.ILL_CONDITIONED:
        raise InputError("This model's coefficients do not fit its support vectors.")
    return replace(solution, model=model)


def _support_vectors(model: Model) -> Dataset:
    support = model.support
    features = model.vocabulary.words if model.vocabulary else model.features
    return Dataset(
        model.scaling.undo(support.vectors),
        support.labels,
        support.ids,
        model.classes,
        features,
        model.label_name,
        model.has_names,
    )


def _settings(model: Model) -> Settings:
    kernel, c = model.machines[0].kernel, min(model.limits)
    settings = Settings(
        kernel.name, degree=kernel.degree, coef0=kernel.coef0, intercept=model.intercept, scaling=model.scaling
    )
    settings = settings.with_gamma(kernel.gamma)
    if c == math.inf or len(set(model.limits)) == 1:
        return settings.with_penalty(c)
    # With C = 1, each class's limit is its weight exactly.
    return replace(settings, class_weights=dict(zip(model.classes, model.limits, strict=True)))


def _assessed(pair: Pair, machine: Machine, settings: Settings, monitor: Monitor) -> PairSolution:
    origin, gram = centred_gram(pair, settings)
    beta = np.zeros(len(pair.ids))
    is_own = np.isin(pair.ids, machine.ids)
    if is_own.sum() != len(machine.ids) or (np.diff(machine.ids) <= 0).any():
        raise InputError('A machine\'s "rows" must ascend, and keep their class from one machine to the next.')
    beta[is_own] = machine.coefficients
    bias = machine.bias if machine.w is None else float(machine.bias + machine.w @ (origin - machine.origin))
    problem = problems.classification(gram, pair.signs, pair.limits, settings.intercept)
    return assess(pair, problem, gram, origin, beta, gram.times(beta, monitor), monitor, bias)
