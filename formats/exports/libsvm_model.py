"""The `.model` file that LIBSVM's svm-predict reads."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from pathlib import Path

import numpy as np

from core.project import Project
from core.text.notation import listed, one_line, typed
from formats.exports import libsvm_range
from formats.exports.base import Output
from formats.exports.libsvm_range import INSTEAD
from formats.exports.machines import NEGLIGIBLE_ERROR, kernel_sum_error, numeric_model
from solver.arrays import Floats, Rows
from solver.errors import InputError
from solver.svm.certificate import OPTIMAL_ERROR
from solver.svm.decision_function import DecisionFunction
from solver.svm.model import Model, Support
from solver.svm.solution import Solution

KERNEL_TYPES = {"linear": "linear", "poly": "polynomial", "rbf": "rbf", "sigmoid": "sigmoid"}
# A ν-SVC predicts as a C-SVC does, and LIBSVM's Python binding crashes on a nu_svc of three classes.
_SVM_TYPES = {"classify": "c_svc", "regress": "epsilon_svr", "novelty": "one_class"}
_MAX_LABEL = 2**31 - 1


def encode_libsvm(path: Path, _: Project, solution: Solution) -> Output:
    model = numeric_model(solution, "LIBSVM", KERNEL_TYPES, INSTEAD)
    _refuse_cells(model, solution)
    if model.pipeline.scaling.widths:
        model = libsvm_range.for_svm_scale(model, solution)
    error = kernel_sum_error(solution)
    notes = _numbering_notes(model)
    if model.kernel.is_linear and error > NEGLIGIBLE_ERROR:
        support, coefficients = _weights_as_vectors(model)
        notes.append("It holds w in place of the support vectors, whose large products would cost LIBSVM its digits.")
    elif error > OPTIMAL_ERROR:
        raise InputError(
            f"LIBSVM's arithmetic would change f by {error:.1g} of its size, as the kernel's values are so large. "
            f"Scale the features, or export as {INSTEAD}."
        )
    else:
        support = model.support
        coefficients = [machine.coefficients for machine in model.machines]
    lines = (_voting_lines if model.svm_type.has_classes else _lone_lines)(model, support, coefficients)
    content = "".join(f"{line}\n" for line in (*_heading(model), *lines)).encode()
    range_path = path.with_suffix(libsvm_range.SUFFIX)
    companions = {}
    if model.pipeline.scaling.widths:
        companions[range_path] = libsvm_range.encode_range(model.pipeline.scaling)
        notes.append(f"Scale the data first: svm-scale -r {range_path.name} DATA.")
    elif range_path.exists():
        notes.append(f"It takes rows like those that it was trained on. {range_path.name} was not written for it.")
    note = f"{path.name}: {' '.join(notes)}" if notes else ""
    return Output(path, content, note, companions)


def _refuse_cells(model: Model, solution: Solution) -> None:
    """LIBSVM's files hold only numbers, and it reads a missing one as zero."""
    has_gaps = model.pipeline.fills_gaps and solution.dataset.gaps_in(range(len(model.features))).any()
    lacks = {
        "categories": any(each.is_category for each in model.types),
        "dates": any(each.is_date for each in model.types),
        "gaps to fill": has_gaps or any(each.gap_code is not None for each in model.types),
    }
    if lacking := [name for name, is_needed in lacks.items() if is_needed]:
        raise InputError(f"LIBSVM cannot hold a model with {' and '.join(lacking)}. Export as {INSTEAD}.")


def _keeps_labels(classes: Sequence[str]) -> bool:
    return all(re.fullmatch(r"0|-?[1-9][0-9]{0,9}", name) and abs(int(name)) <= _MAX_LABEL for name in classes)


def _numbering_notes(model: Model) -> list[str]:
    def numbered(names: Sequence[str]) -> list[str]:
        return [f"{number} = {one_line(name)}" for number, name in enumerate(names, 1)]

    notes = []
    if not _keeps_labels(model.classes):
        notes.append(f"LIBSVM's labels are whole numbers, so the classes are {', '.join(numbered(model.classes))}.")
    if any(name != f"x{number}" for number, name in enumerate(model.features, 1)):
        notes.append(f"The features are numbered {listed(numbered(model.features))}.")
    return notes


def _weights_as_vectors(model: Model) -> tuple[Support, list[Floats]]:
    machines = model.machines
    vectors = np.array([machine.w for machine in machines])
    labels = [machine.positive for machine in machines]
    rows = np.arange(len(machines))
    return Support(vectors, rows, np.array(labels), list(rows[:, None])), [np.ones(1)] * len(machines)


def _label_order(model: Model) -> list[int]:
    """LIBSVM gives a tied vote to its first label. Two classes cannot tie, and positive first keeps the sign of f."""
    trained = sorted({label for machine in model.machines for label in (machine.negative, machine.positive)})
    return trained[::-1] if len(trained) == 2 else trained


def _rho(machine: DecisionFunction, sign: float) -> float:
    """It takes in the tie. LIBSVM gives an exact zero to the second label, which must not be the positive class."""
    threshold = machine.tie - machine.b
    return threshold if sign > 0 else math.nextafter(-threshold, -math.inf)


def _heading(model: Model) -> Iterator[str]:
    kernel = model.kernel
    yield f"svm_type {_SVM_TYPES[model.svm_type.task]}"
    yield f"kernel_type {KERNEL_TYPES[kernel.name]}"
    yield from (f"{name} {typed(value)}" for name, value in kernel.own_values.items())


def _lone_lines(model: Model, support: Support, coefficients: Sequence[Floats]) -> Iterator[str]:
    """LIBSVM counts f = 0 as an outlier, so ρ moves by the tie. A regression has none."""
    (machine,) = model.machines
    (factors,) = coefficients
    rho = math.nextafter(-machine.b - machine.tie, -math.inf) if model.classes else -machine.b
    yield from ("nr_class 2", f"total_sv {len(factors)}", f"rho {typed(rho)}", "SV")
    for factor, entries in zip(factors.tolist(), _entries(support.vectors), strict=True):
        yield " ".join([typed(factor), *entries])


def _voting_lines(model: Model, support: Support, coefficients: Sequence[Floats]) -> Iterator[str]:
    order = _label_order(model)
    ranks = np.zeros(len(model.classes), np.int64)
    ranks[order] = np.arange(len(order))
    groups = ranks[support.labels]
    columns = np.zeros((len(support.labels), len(order) - 1))
    rho = []
    pairs = combinations(range(len(order)), 2)
    for (i, j), machine, indices, values in zip(pairs, model.machines, support.indices, coefficients, strict=True):
        sign = 1.0 if order[i] == machine.positive else -1.0
        columns[indices, np.where(groups[indices] == i, j - 1, i)] = sign * values
        rho.append(_rho(machine, sign))
    labels = model.classes if _keeps_labels(model.classes) else range(1, len(model.classes) + 1)

    yield f"nr_class {len(order)}"
    yield f"total_sv {len(groups)}"
    yield "rho " + " ".join(map(typed, rho))
    yield "label " + " ".join(str(labels[label]) for label in order)
    yield "nr_sv " + " ".join(map(str, np.bincount(groups, minlength=len(order))))
    yield "SV"
    rows = np.argsort(groups, kind="stable")
    for factors, entries in zip(columns[rows].tolist(), _entries(support.vectors[rows]), strict=True):
        yield " ".join([*map(typed, factors), *entries])


def _entries(vectors: Rows) -> Iterator[list[str]]:
    """`index:value` for each row's non-zero values."""
    from scipy.sparse import csr_array

    sparse = csr_array(vectors).sorted_indices()
    indices = sparse.indices.tolist()
    values = sparse.data.tolist()
    for start, stop in pairwise(sparse.indptr.tolist()):
        yield [f"{indices[k] + 1}:{typed(values[k])}" for k in range(start, stop)]
