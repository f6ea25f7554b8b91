"""The point table's columns and filters."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from core.project import Project
from core.text.captions import value_text
from core.text.notation import class_title, decimal, exact, exact_fraction, feature_title, one_line
from core.text.wording import ROLE_TITLES, Quantity
from core.text.wording.base import DECISION
from gui.lenses.leave_out import FILTER_TITLE
from gui.state.interaction import NOTHING
from gui.state.readout import UNKNOWN, Readout
from solver.arrays import Ints, Mask
from solver.data.dataset import Dataset, are_numbers
from solver.svm.fit import Role
from solver.svm.types import SVM_TYPES

ALL_POINTS = "all"
WRONG_WHEN_LEFT_OUT = "left_out"
MAX_FEATURES = 100
MAX_TEXT_LENGTH = 200
# The characters that a column has room for at first.
MAX_SAMPLE = 24
MAX_NAME_SAMPLE = 12


@dataclass(frozen=True)
class Column:
    """`sample` sets the width. `feature` is the dataset's column, for a coordinate."""

    name: str
    title: str
    tip: str
    sample: str
    sort_keys: Callable[[Readout], np.ndarray]
    text: Callable[[Readout, int], str]
    is_number: bool = True
    from_solution: bool = True
    feature: int | None = None


class Filter(NamedTuple):
    title: str
    keeps: Callable[[Readout], Mask]


def _fit_column(quantity: Quantity, sample: str) -> Column:
    name = quantity.field

    def values(readout: Readout) -> np.ndarray:
        return readout.decision if name == DECISION.field else readout.numbers(name)

    def text(readout: Readout, row: int) -> str:
        value = float(values(readout)[row])
        return (
            ""
            if readout.fit is None or np.isnan(value)
            else exact(value, readout.fit.precision, 2 if abs(value) < 0.1 else 3)
        )

    return Column(name, quantity.title, quantity.tip, sample, values, text)


def _role(readout: Readout, row: int) -> str:
    role = readout.numbers("roles")[row]
    if readout.is_skipped[row]:
        return "skipped"
    if readout.project.dataset.held_out[row]:
        return "held out"
    if readout.fit is None or np.isnan(role):
        return ""
    return readout.project.wording.role_titles(readout.fit)[Role(int(role))]


def _own_class(readout: Readout, row: int) -> str:
    return class_title(readout.project.dataset.classes, readout.project.dataset.labels[row])


def prediction_text(readout: Readout, row: int) -> str:
    """A point's prediction as text, or "" where there is none."""
    predicted = readout.predictions[row]
    if readout.project.svm_type.has_targets:
        return "" if np.isnan(predicted) else decimal(float(predicted))
    return "" if predicted == UNKNOWN else readout.project.mark_titles[predicted]


def _coordinate_column(project: Project, feature: int) -> Column:
    def values(readout: Readout) -> np.ndarray:
        return readout.project.dataset.column(feature)

    name = project.dataset.column_names[feature]
    x = project.dataset.column(feature)
    x = x[~np.isnan(x)]
    feature_type = project.dataset.type_of(feature)
    ends = [float(x.min()), float(x.max())] if len(x) else [0.0, 0.0]
    # Four digits of the column's spread tell its points apart; the tooltip and the editor have them all.
    decimals = max(0, 3 - math.floor(math.log10(ends[1] - ends[0] or 1)))

    def shown(value: float) -> str:
        if math.isnan(value) or feature_type.is_category or feature_type.is_date:
            return value_text(value, feature_type, 0)
        if fraction := exact_fraction(value):
            return fraction.replace("-", "−")
        return decimal(round(value, decimals) or value, 15 if round(value, decimals) else 1)

    def text(readout: Readout, row: int) -> str:
        value = float(values(readout)[row])
        return shown(median_of(readout.project, feature) if math.isnan(value) else value)

    sample = max(["−0.000", *map(shown, [*ends, *x[:: 1 + len(x) // 50].tolist()])], key=len)
    is_number = not feature_type.is_category
    sample = sample if is_number else max(feature_type.categories, key=len) + "nn"
    return Column(
        f"x{feature}", feature_title(name), name, sample[:MAX_SAMPLE], values, text, is_number, False, feature
    )


def median_of(project: Project, feature: int) -> float:
    """What fills a gap in that feature; NaN if nothing does."""
    medians = () if project.settings.columns else project.settings.pipeline.filling.medians
    median = medians[feature] if medians else None
    return math.nan if median is None else median


def _words_column(name: str, title: str, sample: str, words_of: Callable[[Dataset, int], str]) -> Column:
    def starts(readout: Readout) -> np.ndarray:
        points = readout.project.dataset
        words = [words_of(points, row)[:20].lower() for row in range(len(points))]
        return np.array(words, np.float64) if are_numbers(words) else np.unique(words, return_inverse=True)[1]

    def text(readout: Readout, row: int) -> str:
        return one_line(words_of(readout.project.dataset, row)[:MAX_TEXT_LENGTH])

    return Column(name, feature_title(title), title, sample, starts, text, is_number=False, from_solution=False)


def _name_columns(dataset: Dataset) -> list[Column]:
    # Names that count the rows would only repeat the first column.
    if dataset.names is None or dataset.names[:50].tolist() == list(map(str, dataset.ids[:50].tolist())):
        return []
    sample = max(dataset.names[:50], key=len, default="")[:MAX_NAME_SAMPLE]
    return [_words_column("name", dataset.name_title, sample, Dataset.name_of)]


def _weight_columns(dataset: Dataset) -> list[Column]:
    def weights(readout: Readout) -> np.ndarray:
        return np.asarray(readout.project.dataset.weights)

    def text(readout: Readout, row: int) -> str:
        return decimal(float(weights(readout)[row]))

    tip = f"{dataset.weight_title}, which multiplies C"
    return [] if dataset.weights is None else [Column("weight", "weight", tip, "0.000", weights, text, True, False)]


def _input_columns(project: Project) -> list[Column]:
    dataset = project.dataset
    if dataset.has_coordinates:
        return [_coordinate_column(project, feature) for feature in range(min(len(dataset.features), MAX_FEATURES))]
    return [_words_column("text", dataset.features[0], "x" * 22, Dataset.text_of)] if dataset.has_texts else []


def _result_columns(project: Project, with_further: bool, widest: str) -> list[Column]:
    coefficient, slack, *further = project.wording.quantities
    svm_type = project.svm_type
    columns = []
    if project.pair:
        roles = max((ROLE_TITLES[role] for role in svm_type.roles), key=len)
        columns += [
            _fit_column(coefficient, "−000/000" if svm_type.has_targets else "000/000"),
            _fit_column(slack, "0.0000"),
            Column("role", "role", "The point's KKT case", roles, lambda r: r.numbers("roles"), _role, False),
        ]
        further = further if with_further else []
        # It is the one number that a held-out point has. A regression's is its prediction.
        if project.dataset.held_out.any() and not svm_type.has_targets:
            further = [DECISION, *(each for each in further if each.field != DECISION.field)]
        columns += [_fit_column(quantity, "−0.00000") for quantity in further]
    if project.dataset.held_out.any() or (svm_type.has_classes and len(project.dataset.classes) > 2):
        columns.append(
            Column(
                "predicted",
                "predicted",
                "By the full model",
                widest,
                lambda r: r.predictions,
                prediction_text,
                svm_type.has_targets,
            )
        )
    return columns


def columns_for(project: Project, with_further: bool) -> list[Column]:
    dataset = project.dataset
    inputs = _input_columns(project)
    widest = max((title[:16] for title in project.mark_titles if project.svm_type.has_classes), key=len, default="")
    number = Column(
        "id",
        "#",
        "The row in the file",
        "●0" + "0" * max(3, len(str(dataset.last_id))),
        lambda r: r.project.dataset.ids,
        lambda r, row: str(r.project.dataset.ids[row]),
        from_solution=False,
    )
    outcome = [_coordinate_column(project, len(dataset.features))] if project.svm_type.has_targets else []
    if project.svm_type.has_classes:
        outcome = [
            Column(
                "class",
                "class",
                dataset.label_name,
                widest,
                lambda r: r.project.dataset.labels,
                _own_class,
                False,
                False,
            )
        ]
    results = _result_columns(project, with_further, widest)
    # Many or wide inputs would push the results out of sight.
    is_compact = len(inputs) <= 2 and not dataset.has_texts
    names = _name_columns(dataset)
    weights = _weight_columns(dataset)
    if is_compact:
        return [number, *inputs, *outcome, *results, *weights, *names]
    return [number, *names, *outcome, *results, *weights, *inputs]


def _has_role(role: Role, readout: Readout) -> Mask:
    """The misclassified are those that the solution panel counts, ties included. The vote has no other role."""
    if role is Role.MISCLASSIFIED:
        if readout.project.pair is None:
            return readout.is_wrong & ~readout.project.dataset.held_out
        return np.asarray(readout.numbers("misclassified") == 1)
    # Where w = 0 there is no margin, so the roles that speak of one count as FLAT.
    is_flat = readout.fit is not None and readout.fit.is_flat
    flattened = list(readout.project.wording.flat_role_titles) if is_flat else []
    if role in flattened:
        return np.zeros(len(readout.project.dataset), np.bool_)
    return np.isin(readout.numbers("roles"), [role, *flattened] if role is Role.FLAT else [role])


def filters_for(project: Project, wrong_when_left_out: Ints = NOTHING) -> dict[str, Filter]:
    """The table's filters, by name. The SVM types of one task have the same, as the chosen one outlives a switch."""
    filters = {
        ALL_POINTS: Filter("All points", lambda readout: np.ones(len(readout.project.dataset), np.bool_)),
        "support": Filter("Support vectors", lambda readout: readout.is_support),
    }
    for svm_type in SVM_TYPES.values():
        if svm_type.task == project.svm_type.task:
            for role in svm_type.roles:
                filters[role.name.lower()] = Filter(ROLE_TITLES[role].capitalize(), partial(_has_role, role))
    if project.svm_type.has_classes:
        filters["wrong"] = Filter("Wrongly predicted", lambda readout: readout.is_wrong)
        filters[WRONG_WHEN_LEFT_OUT] = Filter(
            FILTER_TITLE, lambda readout: np.isin(readout.project.dataset.ids, wrong_when_left_out)
        )
    filters["held_out"] = Filter("Held out", lambda readout: readout.project.dataset.held_out)
    return filters
