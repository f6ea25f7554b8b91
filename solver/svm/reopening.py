"""A stored model as points, settings and a solution: its support vectors, with its own α and b."""

import math
from dataclasses import asdict, replace

import numpy as np

from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import PairSolution, Status, Subproblem
from solver.svm.model import Model
from solver.svm.settings import Settings
from solver.svm.solution import Solution
from solver.svm.training import build_solution, is_in_range, space_of
from solver.svm.types import Kind

CONSTANT = "This machine has w = 0, so it keeps no support vectors, and f = {b:g} everywhere."
MISFIT = "This model's coefficients do not fit its support vectors."


def solution_of(model: Model, monitor: Monitor) -> Solution:
    """Its `model` is the given one."""
    dataset = _support_vectors(model)
    settings = _settings(model, dataset)
    x = settings.inputs(dataset)
    limits = settings.class_limits(dataset)
    solved = []
    for machine in model.machines:
        pair = settings.kind.pair(dataset, x, limits, machine.negative, machine.positive)
        solved.append(_judged(pair, machine, settings, monitor))
    solution = build_solution(dataset, settings, x, solved, monitor)
    if any(each.fit is None and each.status is not Status.CONSTANT for each in solved):
        raise InputError(MISFIT)
    if solution.predictions is None:
        inputs = dataset.x if dataset.texts is None else dataset.texts
        solution = replace(solution, predictions=model.predict(inputs, monitor))
    return replace(solution, model=model)


def _support_vectors(model: Model) -> Dataset:
    """A model does not store texts, so those of a text model are rebuilt from their vectors."""
    support = model.support
    texts = model.vocabulary.texts_with(support.vectors) if model.vocabulary else None
    x = model.scaling.undo(support.vectors) if texts is None else np.empty((len(texts), 0))
    points = Dataset(x, support.labels, support.ids, features=model.features, has_names=model.has_names, texts=texts)
    if model.kind.has_targets:
        return replace(points, targets=model.machines[0].targets, target_name=model.label_name)
    return replace(points, classes=model.classes, label_name=model.label_name)


def _kind(model: Model, dataset: Dataset) -> Kind:
    """With several machines, no one ν gives them all again. It is then the first one's, as far as that is feasible."""
    machine = next((each for each in model.machines if each.coefficients.any()), None)
    if machine is None or "nu" not in model.kind.parameters:
        return model.kind
    return replace(model.kind, nu=min(model.kind.for_support_of(machine).nu, model.kind.largest_nu(dataset)))


def _settings(model: Model, dataset: Dataset) -> Settings:
    kernel = model.machines[0].kernel
    kind = _kind(model, dataset)
    c = min(model.limits)
    settings = Settings(kernel.name, degree=kernel.degree, coef0=kernel.coef0, scaling=model.scaling)
    settings = replace(settings.with_gamma(kernel.gamma), kind_name=kind.name, **asdict(kind))
    settings = replace(settings, vocabulary=model.vocabulary)
    if c == math.inf or len(set(model.limits)) == 1:
        return settings.with_penalty(c)
    # With C = 1, each class's limit is its weight exactly.
    return replace(settings, class_weights=dict(zip(model.classes, model.limits, strict=True)))


def _judged(pair: Subproblem, machine: DecisionFunction, settings: Settings, monitor: Monitor) -> PairSolution:
    if not machine.coefficients.any():
        return PairSolution(pair, Status.CONSTANT, reason=CONSTANT.format(b=machine.b + 0.0))
    space = space_of(pair, settings)
    beta = np.zeros(len(pair.ids))
    is_own = np.isin(pair.ids, machine.ids)
    if is_own.sum() != len(machine.ids) or (np.diff(machine.ids) <= 0).any():
        raise InputError('A machine\'s "rows" must ascend, and keep their class from one machine to the next.')
    if not is_in_range(space.gram.lengths):
        raise InputError(MISFIT)
    beta[is_own] = machine.coefficients
    bias = machine.bias if machine.w is None else float(machine.bias + machine.w @ (space.origin - machine.origin))
    return settings.kind.judge(pair, space, beta, bias, monitor)
