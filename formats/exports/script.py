"""The `.py` model: a script to read, which needs only NumPy. Its code is in resources/templates/script."""

from collections.abc import Iterable
from string import Template

import numpy as np

from core.about import RESOURCES
from core.project import Project
from formats.exports.machines import (
    NEGLIGIBLE_ERROR,
    check_size,
    dense_vectors,
    kernel_sum_error,
    needs_cells,
    numeric_model,
    term_weights,
)
from formats.exports.scikit_learn import equivalent_call
from formats.tables.cells import GAP_WORDS
from solver.data.features import DAYS_PER_YEAR
from solver.svm.model import Model
from solver.svm.solution import Solution

_TARGET = "A Python script"
# Python takes about a kilobyte a number to compile a literal.
_MAX_NUMBERS = 1_000_000
_NUMBERS_A_LINE = 4

_SQUARES = """\
    # Differences keep their digits when the values are large, as timestamps are.
    squares = sum((A[:, [k]] - B[:, k]) ** 2 for k in range(A.shape[1]))
"""
_KERNEL_CODE = {
    "linear": "    return A @ B.T",
    "poly": "    return (GAMMA * (A @ B.T) + COEF0) ** DEGREE",
    "rbf": _SQUARES + "    return np.exp(-GAMMA * squares)",
    "laplacian": _SQUARES + "    return np.exp(-GAMMA * np.sqrt(squares))",
    "sigmoid": "    return np.tanh(GAMMA * (A @ B.T) + COEF0)",
}

# What is predicted, and the fields of a machine that the task's template reads.
_TASKS = {
    "classify": ("class", ("negative", "positive", "bias", "tie")),
    "regress": ("fitted value", ("bias",)),
    "novelty": ("side of the contour", ("bias", "tie")),
}
# The code that gives f, the constants that it needs, and each machine's own entries.
Form = tuple[str, dict[str, str], list[dict[str, object]]]


def encode_script(_: Project, solution: Solution) -> bytes:
    """The model as a Python script. Names reach the script only as literals, so none can become code."""
    model = numeric_model(solution, _TARGET, _KERNEL_CODE)
    if model.kernel.is_linear:
        code, constants, entries = _linear_form(model)
    elif kernel_sum_error(solution) > NEGLIGIBLE_ERROR:
        code, constants, entries = _polynomial_form(model)
    else:
        code, constants, entries = _kernel_form(model)
    machines = []
    outcome, fields = _TASKS[model.svm_type.task]
    for machine, own in zip(model.machines, entries, strict=True):
        common: dict[str, object] = {name: getattr(machine, name) for name in fields}
        machines.append(_block((f'"{key}": {_literal(value, 2)}' for key, value in (common | own).items()), 1, "{}"))
    takes_cells = needs_cells(model)
    scale, own_constants = _scale_of_cells(model) if takes_cells else _scale_of_numbers(model)
    constants = own_constants | constants
    return _filled(
        "script",
        kernel=model.kernel.title,
        scikit_learn=equivalent_call(solution),
        features=_names(model.features),
        classes=(f"CLASSES = {_names(model.classes)}\n" if model.svm_type.has_classes else ""),
        outcome=outcome,
        predicting=_filled(model.svm_type.task).rstrip(),
        imports="import re\nimport unicodedata\n\n" if takes_cells else "",
        scale=scale.rstrip(),
        decision_values=code.rstrip(),
        constants="".join(f"{name} = {value}\n" for name, value in constants.items()),
        machines=_block(machines, 0),
    ).encode()


def _scale_of_numbers(model: Model) -> tuple[str, dict[str, str]]:
    """Like the one below: the code of `scale`, and its constants."""
    scaling = model.pipeline.scaling
    if not scaling.widths:
        return _filled("numbers", scaled="X  # this model was trained without scaling"), {}
    constants = {"OFFSETS": _literal(scaling.offsets), "WIDTHS": _literal(scaling.widths)}
    return _filled("numbers", scaled="(X - OFFSETS) / WIDTHS"), constants


def _scale_of_cells(model: Model) -> tuple[str, dict[str, str]]:
    pipeline = model.pipeline
    check_size(3 * len(model.features), _MAX_NUMBERS, _TARGET)
    categories = pipeline.indicators.categories(model.types)
    columns = []
    for feature, own in enumerate(model.types):
        column: dict[str, object] = {"is_date": own.is_date, "unit": own.unit, "gap_code": own.gap_code}
        column = {key: value for key, value in column.items() if value}
        if pipeline.fills_gaps:
            column["median"] = pipeline.filling.medians[feature]
        if pipeline.scaling.widths:
            column |= {"offset": pipeline.scaling.offset(feature), "width": pipeline.scaling.width(feature)}
        columns.append({"categories": categories[feature]} if own.is_category else column)
    code = _filled(
        "cells",
        unusable="nothing but gaps" if pipeline.fills_gaps else "a gap, which this model does not fill,",
        combined="all" if pipeline.fills_gaps else "any",
        gap_words=repr(GAP_WORDS),
        days_per_year=repr(DAYS_PER_YEAR),
    )
    return code, {"COLUMNS": _block(map(repr, columns), 0)}


def _linear_form(model: Model) -> Form:
    check_size(2 * len(model.machines) * model.width, _MAX_NUMBERS, _TARGET)
    return _filled("linear"), {}, [{"w": machine.w, "origin": machine.origin} for machine in model.machines]


def _polynomial_form(model: Model) -> Form:
    terms, weights = term_weights(model)
    return _filled("polynomial"), {"TERMS": _block(map(str, map(list, terms)), 0)}, [{"w": w} for w in weights]


def _kernel_form(model: Model) -> Form:
    support = model.support
    kernel = model.kernel
    vectors = dense_vectors(support, _MAX_NUMBERS, _TARGET)
    check_size(vectors.size + 2 * sum(map(len, support.indices)), _MAX_NUMBERS, _TARGET)
    constants = {name.upper(): _literal(value) for name, value in kernel.own_values.items()}
    rows = _block(map(str, vectors.tolist()), 0)
    constants["SUPPORT_VECTORS"] = f"np.array({rows})" if len(vectors) else f"np.empty((0, {model.width}))"
    entries: list[dict[str, object]] = [
        {"vectors": indices, "coefficients": machine.coefficients}
        for machine, indices in zip(model.machines, support.indices, strict=True)
    ]
    return _filled("kernel", kernel=_KERNEL_CODE[kernel.name]), constants, entries


def _filled(template: str, **values: str) -> str:
    return Template((RESOURCES / "templates" / "script" / f"{template}.txt").read_text("utf-8")).substitute(values)


def _names(names: tuple[str, ...]) -> str:
    return _wrapped(list(map(repr, names)), 0)


def _literal(value: object, depth: int = 0) -> str:
    """A number or a list of numbers, with every digit."""
    plain = np.asarray(value).tolist()
    return _wrapped(list(map(repr, plain)), depth) if isinstance(plain, list) else repr(plain)


def _wrapped(items: list[str], depth: int) -> str:
    if len(items) <= _NUMBERS_A_LINE:
        return f"[{', '.join(items)}]"
    return _block((", ".join(items[k : k + _NUMBERS_A_LINE]) for k in range(0, len(items), _NUMBERS_A_LINE)), depth)


def _block(lines: Iterable[str], depth: int, brackets: str = "[]") -> str:
    indent = "    " * depth
    return brackets[0] + "\n" + "".join(f"{indent}    {line},\n" for line in lines) + indent + brackets[1]
