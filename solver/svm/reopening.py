"""A stored model as points, settings and a solution: its support vectors, with its own α and b."""

import math
from dataclasses import replace

import numpy as np

from solver.data.dataset import Dataset, Inputs
from solver.data.features import FeatureType
from solver.errors import InputError
from solver.kernels.custom import Custom
from solver.monitor import Monitor
from solver.svm.decision_function import DecisionFunction
from solver.svm.fit import Status, Subproblem, SubproblemSolution
from solver.svm.model import Model
from solver.svm.settings import Settings
from solver.svm.solution import Solution
from solver.svm.training import build_solution, centred_gram_of, is_in_range
from solver.svm.types import SvmType

CONSTANT = "This machine has w = 0, so it keeps no support vectors, and f = {b:g} everywhere."
MISFIT = "This model's coefficients do not fit its support vectors."


def solution_of(model: Model, monitor: Monitor) -> Solution:
    """The solution that a stored model is, with its support vectors as the points."""
    dataset = _support_vectors(model)
    settings = _settings(model, dataset)
    x = settings.inputs(dataset)
    upper_bounds = settings.upper_bound * settings.row_factors(dataset)
    solved = []
    for machine in model.machines:
        subproblem = settings.svm_type.subproblem(dataset, x, upper_bounds, machine.negative, machine.positive)
        solved.append(_certified(subproblem, machine, settings, monitor))
    solution = build_solution(dataset, settings, x, solved, monitor)
    if any(each.fit is None and each.status is not Status.CONSTANT for each in solved):
        raise InputError(MISFIT)
    if solution.predictions is None:
        solution = replace(solution, predictions=model.predict(dataset.inputs, monitor))
    return replace(solution, model=model)


def _support_vectors(model: Model) -> Dataset:
    """A model does not store texts, so those of a text model are rebuilt from their vectors."""
    support = model.support
    inputs = model.pipeline.undo(support.vectors)
    points = Dataset.of_inputs(
        inputs,
        labels=support.labels,
        ids=support.ids,
        features=model.features,
        has_names=model.has_names,
        feature_types=_types_for(model, inputs),
        fills_gaps=model.pipeline.fills_gaps,
        weights=model.support_weights,
        weight_title="" if model.support_weights is None else "weight",
    )
    if model.svm_type.has_targets:
        return replace(points, targets=model.machines[0].targets, target_name=model.label_name)
    return replace(points, classes=model.classes, label_name=model.label_name)


def _types_for(model: Model, inputs: Inputs) -> dict[str, FeatureType]:
    """The model's types. A support vector with no indicator on needs a further category."""
    types = dict(model.feature_types)
    for column, (name, own) in enumerate(zip(model.features, model.types, strict=True)):
        if own.is_category and isinstance(inputs, np.ndarray) and (inputs[:, column] >= len(own.categories)).any():
            types[name] = replace(own, categories=(*own.categories, "(other)"))
    return types


def _svm_type(model: Model, dataset: Dataset) -> SvmType:
    """With several machines, no one ν gives them all again. It is then the first one's, as far as that is feasible."""
    machine = next((each for each in model.machines if each.coefficients.any()), None)
    if machine is None or "nu" not in model.svm_type.parameters:
        return model.svm_type
    nu = model.svm_type.for_support_of(machine).own_values["nu"]
    return model.svm_type.with_values(nu=min(nu, model.svm_type.largest_nu(dataset)))


def _settings(model: Model, dataset: Dataset) -> Settings:
    kernel = model.kernel
    svm_type = _svm_type(model, dataset)
    c = min(model.upper_bounds)
    values = {name: value for name, value in {**kernel.values, **svm_type.values}.items() if name != "c"}
    settings = Settings(
        kernel_name=kernel.name,
        svm_type_name=svm_type.name,
        values=values,
        intercept=svm_type.intercept,
        gamma_is_auto=False,
        pipeline=model.pipeline,
    )
    if isinstance(kernel, Custom):
        settings = replace(settings, feature_map=kernel.feature_map)
    if c == math.inf or len(set(model.upper_bounds)) == 1:
        return settings.with_penalty(c)
    # With C = 1, each class's upper bound is its weight exactly.
    return replace(settings, class_weights=dict(zip(model.classes, model.upper_bounds, strict=True)))


def _certified(
    subproblem: Subproblem, machine: DecisionFunction, settings: Settings, monitor: Monitor
) -> SubproblemSolution:
    if not machine.coefficients.any():
        return SubproblemSolution(subproblem, Status.CONSTANT, reason=CONSTANT.format(b=machine.b + 0.0))
    centred = centred_gram_of(subproblem, settings)
    beta = np.zeros(len(subproblem.ids))
    is_own = np.isin(subproblem.ids, machine.ids)
    if is_own.sum() != len(machine.ids) or (np.diff(machine.ids) <= 0).any():
        raise InputError('A machine\'s "rows" must ascend, and keep their class from one machine to the next.')
    if not is_in_range(centred.gram.lengths):
        raise InputError(MISFIT)
    beta[is_own] = machine.coefficients
    bias = machine.bias if machine.w is None else float(machine.bias + machine.w @ (centred.origin - machine.origin))
    return settings.svm_type.certify_stored(subproblem, centred, beta, bias, monitor)
