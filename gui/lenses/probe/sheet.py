"""The sheet of the lens “Probe”: f as a waterfall of its terms, by support vector and by feature."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from core.text.captions import outcome_text, place_text, point_title, value_text
from core.text.notation import as_fraction, exact, feature_title
from core.text.typesetting import literal
from gui.lenses.base import LensInput
from gui.lenses.probe.explaining import Explanation
from gui.lenses.sheet.plot import AxisSpec, LensPlot
from gui.lenses.sheet.sheet import Sheet
from gui.plot.items import LINE_HEIGHT, Label, text_width
from gui.theme import pen, plot_font, qcolor
from solver.analysis.contributions import Shares
from solver.arrays import Floats, Ints, count_of

ROW_HEIGHT = 17
MAX_ROWS = 24
# Besides the terms: the title, the rest, the base and f.
OTHER_ROWS = 4
MAX_NAME_SHARE = 0.45
GAP = 8
DIGITS = 3


class Step(NamedTuple):
    """One bar. The value's `factors` are shown where there is room."""

    name: str
    value: float
    factors: tuple[float, ...] = ()


def draw_explanation(sheet: Sheet, lens_input: LensInput, found: Explanation) -> None:
    sheet.footnote(literal(_verdict(lens_input, found)), sheet.theme.text)
    boxes = sheet.panels((1, 1) if found.shares else (1,))
    count = int(np.clip(boxes[0].height() // ROW_HEIGHT - OTHER_ROWS, 1, MAX_ROWS))
    solved = lens_input.solution.of_classes(found.machine.negative, found.machine.positive)
    precision = solved.fit.precision if solved and solved.fit else 1.0
    heaviest = _heaviest(found.terms, count)
    title = f"By support vector: {lens_input.project.wording.kernel_sum} + b"
    plot = _draw_waterfall(sheet, boxes[0], title, _vector_steps(lens_input, found, heaviest), found, precision)
    sheet.rows(plot, found.machine.ids[heaviest], first=1)
    if found.shares:
        title = "By feature: wⱼ (xⱼ − its mean)" if found.is_centred else "By feature: Σ wⱼ xⱼ + b"
        _draw_waterfall(
            sheet, boxes[1], title, _feature_steps(lens_input, found, found.shares, count), found, precision
        )


def _verdict(lens_input: LensInput, found: Explanation) -> str:
    project = lens_input.project
    dataset = lens_input.solution.dataset
    titles = project.mark_titles
    if found.row is None:
        assert found.place is not None
        subject = f"The probe at {place_text(project, found.place[: len(project.axes)])}"
    else:
        facts = [f"of class {titles[dataset.labels[found.row]]}"] if project.svm_type.has_classes else []
        facts += ["held out"] if dataset.held_out[found.row] else []
        subject = ", ".join([f"Point {point_title(dataset, found.row)}", *facts])
    outcome = outcome_text(project, found.machine, found.value)
    if found.winner is None:
        return f"{subject}: {outcome}."
    duel = f"{titles[found.machine.negative]} against {titles[found.machine.positive]}"
    return f"{subject}: the vote gives {titles[found.winner]}. Of {duel}, {outcome}."


def _heaviest(values: Floats, count: int) -> Ints:
    """The largest in size that are not 0. One more is taken if that leaves no rest."""
    order = np.argsort(-np.abs(values), kind="stable")[: np.count_nonzero(values)]
    return order if len(order) <= count + 1 else order[:count]


def _with_rest(steps: list[Step], count: int, base: Step, total: float) -> list[Step]:
    rest = total - base.value - sum(step.value for step in steps)
    return [*steps, *([Step(f"{count - len(steps):,} more", rest)] if count > len(steps) else []), base]


def _vector_steps(lens_input: LensInput, found: Explanation, heaviest: Ints) -> list[Step]:
    dataset = lens_input.solution.dataset
    machine = found.machine
    steps = []
    for index in heaviest.tolist():
        (row,) = dataset.rows_of(machine.ids[[index]]).tolist()
        factors = float(machine.coefficients[index]), float(found.similarities[index])
        steps.append(Step(point_title(dataset, row), factors[0] * factors[1], factors))
    return _with_rest(steps, count_of(found.terms != 0), Step("b", machine.b), found.value)


def _feature_steps(lens_input: LensInput, found: Explanation, shares: Shares, count: int) -> list[Step]:
    solution = lens_input.solution
    dataset = solution.dataset
    names = solution.input_names if dataset.has_texts else solution.settings.model_features(dataset)
    steps = []
    for index in _heaviest(shares.values, count).tolist():
        name = feature_title(names[index])
        if found.row is not None and dataset.has_coordinates:
            column = solution.settings.columns[index] if solution.settings.columns else index
            name += f" = {value_text(float(dataset.column(column)[found.row]), dataset.type_of(column), 4)}"
        steps.append(Step(name, float(shares.values[index])))
    base = Step("f at the mean" if found.is_centred else "b", shares.base)
    return _with_rest(steps, count_of(shares.values != 0), base, found.value)


def _draw_waterfall(
    sheet: Sheet, box: QRectF, title: str, steps: Sequence[Step], found: Explanation, precision: float
) -> LensPlot:
    """Each bar starts where the one above ends, and the last is f.

    The plot's units are pixels across, and rows down.
    """
    theme = sheet.theme
    steps = [*steps, Step("f", found.value)]
    width = box.width()
    box = QRectF(box.left(), box.top(), width, min(box.height(), 1.4 * ROW_HEIGHT * (len(steps) + 1)))
    plot = sheet.plot(box, AxisSpec((0, width)), AxisSpec((-len(steps) - 0.5, 0.5)))
    numbers, worked = _texts(steps, precision)
    name_width = min(max(text_width(step.name) for step in steps), MAX_NAME_SHARE * width)
    if name_width + max(map(text_width, worked)) <= 0.72 * width:
        numbers = worked
    left = name_width + GAP
    right = width - max(map(text_width, numbers)) - GAP
    values = np.nan_to_num([step.value for step in steps], posinf=0, neginf=0)
    ends = np.append(values[:-1].cumsum(), values[-1])
    edges = np.column_stack([ends - values, ends])
    xs = np.interp(edges, (min(edges.min(), 0), max(edges.max(), 0)), (left, right))
    xs[:, 1] += np.where(np.abs(xs[:, 1] - xs[:, 0]) < 1, 1, 0)  # a tiny term still shows where it is
    ys = -np.arange(1.0, len(steps) + 1)[:, None] + (-0.36, 0.36)
    sides = [found.machine.positive if value > 0 else found.machine.negative for value in values]
    fills = [qcolor(theme.class_colour(sheet.project.marks[side]), 0.75) for side in sides]
    plot.drawing.segments(np.array([[(xs[-1, 0], -0.6), (xs[-1, 0], ys[-1, 0])]]), pen(theme.faint))
    plot.drawing.segments(np.array([[(0, ys[-1, 1] + 0.14), (width, ys[-1, 1] + 0.14)]]), pen(theme.border))
    plot.drawing.bars(np.stack([xs, ys], axis=2), fills)
    _write(plot, (0, 0), title, width, theme.muted)
    for row, (step, number) in enumerate(zip(steps, numbers, strict=True), 1):
        _write(plot, (0, -row), step.name, name_width, theme.text)
        _write(plot, (width - text_width(number) - 3, -row), number, width, theme.text)
    return plot


def _texts(steps: Sequence[Step], precision: float) -> tuple[list[str], list[str]]:
    """Each value alone, and after its factors. There are fractions only if every number is one."""
    are_fractions = all(
        as_fraction(each, precision) is not None for step in steps for each in (step.value, *step.factors)
    )
    text = partial(exact, precision=precision if are_fractions else 1.0, digits=DIGITS)
    numbers = [text(step.value) for step in steps]
    products = [" × ".join(map(text, step.factors)) for step in steps]
    return numbers, [
        f"{product} = {number}" if product else number for product, number in zip(products, numbers, strict=True)
    ]


def _write(plot: LensPlot, xy: tuple[float, float], text: str, room: float, colour: str) -> None:
    x, y = plot.drawing.viewport.to_pixels(np.array(xy, np.float64)).tolist()
    if text_width(text) > room:
        text = QFontMetricsF(plot_font()).elidedText(text, Qt.TextElideMode.ElideRight, room)
    plot.drawing.labels.append(Label(QPointF(x, y - LINE_HEIGHT / 2), [text], colour))
