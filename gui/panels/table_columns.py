"""The point table's columns and filters."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from formats.explanations import ROLE_TITLES
from formats.notation import class_title, decimal, exact, feature_title, one_line
from formats.project import Project
from gui.readout import UNKNOWN, Readout
from solver.arrays import Mask
from solver.fit import Role

MOST_FEATURES = 100
LONGEST_TEXT = 200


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


def _fit_column(name: str, title: str, tip: str, sample: str = "−0.00000") -> Column:
    def text(readout: Readout, row: int) -> str:
        value = float(readout.numbers(name)[row])
        return (
            ""
            if readout.fit is None or np.isnan(value)
            else exact(value, readout.fit.precision, 2 if abs(value) < 0.1 else 3)
        )

    return Column(name, title, tip, sample, lambda readout: readout.numbers(name), text)


def _role(readout: Readout, row: int) -> str:
    role = readout.numbers("roles")[row]
    return (
        "held out" if readout.project.dataset.held_out[row] else "" if np.isnan(role) else ROLE_TITLES[Role(int(role))]
    )


def _class_of(labels: Callable[[Readout], np.ndarray], readout: Readout, row: int) -> str:
    label = int(labels(readout)[row])
    return "" if label == UNKNOWN else class_title(readout.project.dataset.classes, label)


def _coordinate_column(project: Project, feature: int) -> Column:
    def values(readout: Readout) -> np.ndarray:
        return readout.project.dataset.coordinates[:, feature]

    name, x = project.dataset.features[feature], project.dataset.coordinates[:, feature]
    ends = [float(x.min()), float(x.max())] if len(x) else [0.0, 0.0]
    # Four digits of the column's spread tell its points apart; the tooltip and the editor have them all.
    decimals = max(0, 3 - math.floor(math.log10(ends[1] - ends[0] or 1)))

    def shown(value: float) -> str:
        return decimal(round(value, decimals) or value, 15 if round(value, decimals) else 1)

    def text(readout: Readout, row: int) -> str:
        return shown(float(values(readout)[row]))

    sample = max(["−0.000", *map(shown, [*ends, *x[:: 1 + len(x) // 50].tolist()])], key=len)
    return Column(f"x{feature}", feature_title(name), name, sample, values, text, from_solution=False, feature=feature)


def _input_columns(project: Project) -> list[Column]:
    dataset = project.dataset
    if dataset.has_coordinates:
        return [_coordinate_column(project, feature) for feature in range(min(len(dataset.features), MOST_FEATURES))]
    if dataset.texts is None:
        return []

    def starts(readout: Readout) -> np.ndarray:
        return np.unique([text[:20].lower() for text in readout.project.dataset.texts or ()], return_inverse=True)[1]

    def text(readout: Readout, row: int) -> str:
        return one_line((readout.project.dataset.texts or ())[row][:LONGEST_TEXT])

    return [
        Column("text", feature_title(dataset.features[0]), dataset.features[0], "x" * 22, starts, text, False, False)
    ]


def columns_for(project: Project, with_further: bool) -> list[Column]:
    dataset = project.dataset

    def labels(readout: Readout) -> np.ndarray:
        return readout.project.dataset.labels

    def predictions(readout: Readout) -> np.ndarray:
        return readout.predictions

    widest = max((class_title(dataset.classes, label)[:16] for label in range(len(dataset.classes))), key=len)
    number = Column(
        "id",
        "#",
        "The row in the file",
        "●0" + "0" * max(3, len(str(dataset.last_id))),
        lambda r: r.project.dataset.ids,
        lambda r, row: str(r.project.dataset.ids[row]),
        from_solution=False,
    )
    own_class = Column("class", "class", dataset.label_name, widest, labels, partial(_class_of, labels), False, False)
    results = []
    if project.pair:
        results += [
            _fit_column("alpha", "α", "The Lagrange multiplier: how hard the point pulls on the boundary", "000/000"),
            _fit_column("slack", "ξ", "The slack: max(0, 1 − y·f)", "0.0000"),
            Column("role", "role", "The point's KKT case", "misclassified", lambda r: r.numbers("roles"), _role, False),
        ]
    if project.pair and with_further:
        results += [
            _fit_column("signed_alpha", "yα", "The point's coefficient in f"),
            _fit_column("slack_multipliers", "μ", "μ = C − α, the multiplier of ξ ≥ 0"),
            _fit_column("margins", "y·f", "The functional margin"),
            _fit_column("geometric_margins", "y·f/‖w‖", "The geometric margin: the signed distance from the boundary"),
        ]
    if len(dataset.classes) > 2 or dataset.held_out.any():
        results.append(
            Column(
                "predicted",
                "predicted",
                "By the full model",
                widest,
                predictions,
                partial(_class_of, predictions),
                False,
            )
        )
    inputs = _input_columns(project)
    # Many or wide inputs would push the results out of sight.
    is_compact = len(inputs) <= 2 and dataset.texts is None
    return [number, *inputs, own_class, *results] if is_compact else [number, own_class, *results, *inputs]


def _has_role(role: Role, readout: Readout) -> Mask:
    """Under the vote, only being misclassified means anything."""
    if readout.project.pair is None and role is Role.MISCLASSIFIED:
        return readout.is_wrong & ~readout.project.dataset.held_out
    return np.asarray(readout.numbers("roles") == role)


FILTERS: dict[str, Callable[[Readout], Mask]] = {
    "All points": lambda readout: np.ones(len(readout.project.dataset), np.bool_),
    "Support vectors": lambda readout: readout.is_support,
    **{title.capitalize(): partial(_has_role, role) for role, title in ROLE_TITLES.items()},
    "Wrongly predicted": lambda readout: readout.is_wrong,
    "Held out": lambda readout: readout.project.dataset.held_out,
}
