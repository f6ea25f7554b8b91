"""A model's pipeline as the start of an ONNX graph: from raw rows to the kernel's inputs."""

import re
from typing import NamedTuple
from unicodedata import normalize

import numpy as np

from formats.exports.onnx_graph import Graph
from formats.tables.cells import GAP_WORDS, is_number
from solver.data.dataset import MAX_COORDINATE
from solver.data.features import DAYS_PER_YEAR, EPOCH, FeatureType
from solver.preprocessing.indicators import GAP
from solver.svm.model import Model

_UNSEEN = -2
_GAP_SPELLINGS = {"NaN", *(spelled(word) for word in GAP_WORDS for spelled in (str.lower, str.upper))}
_NUMBER = r" *[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,2})? ?"
_MAX_CODE_DIGITS = 10


class GraphInputs(NamedTuple):
    """`x` has no gaps.

    `is_usable` is (n, 1), and false with a gap that the model cannot fill, or a number that cannot be read.
    """

    x: str
    is_usable: str


def add_pipeline(graph: Graph, model: Model) -> GraphInputs:
    """Add the graph's inputs, and what the model's pipeline does to them."""
    pipeline = model.pipeline
    unreadable: list[str] = []
    x = _add_columns(graph, model, unreadable)
    is_present = graph.apply("LessOrEqual", graph.apply("Abs", x), MAX_COORDINATE)
    if model.feature_types:
        codes = np.array([GAP if each.is_category else each.gap_code for each in model.types], np.float64)
        is_present = graph.apply("And", is_present, graph.apply("Not", graph.apply("Equal", x, codes)))
    is_usable = _is_true(graph, "ReduceMax" if pipeline.fills_gaps else "ReduceMin", is_present)
    if unreadable:
        has_unreadable = _is_true(graph, "ReduceMax", graph.apply("Concat", *unreadable, axis=1))
        is_usable = graph.apply("And", is_usable, graph.apply("Not", has_unreadable))
    medians = [GAP if median is None else median for median in pipeline.filling.medians]
    x = graph.apply("Where", is_present, x, np.array(medians or 0, np.float64))
    if pipeline.scaling.widths:
        x = graph.apply("Div", graph.apply("Sub", x, pipeline.scaling.offsets), pipeline.scaling.widths)
    if indicators := pipeline.indicators.codes:
        x = graph.apply("Gather", x, np.repeat(np.arange(len(indicators)), pipeline.indicators.widths), axis=1)
        wanted = np.array([code for own in indicators for code in own or [None]], np.float64)
        x = graph.apply("Where", np.isnan(wanted), x, graph.apply("Where", graph.apply("Equal", x, wanted), 1.0, 0.0))
    return GraphInputs(x, is_usable)


def _is_true(graph: Graph, reduction: str, flags: str) -> str:
    """Whether any of a row's flags is on, by ReduceMax, or all are, by ReduceMin."""
    return graph.apply("Greater", graph.reduce(reduction, graph.apply("Where", flags, 1.0, 0.0), 1), 0.0)


def _add_columns(graph: Graph, model: Model, unreadable: list[str]) -> str:
    """The features as numbers, with a category as its code. `unreadable` gets a flag for each number given as text.

    Dates have an input of their own, since ONNX would cast the text 2024-03-01 to 2024 without complaint.
    """
    dates = [column for column, each in enumerate(model.types) if each.is_date]
    others = [column for column, each in enumerate(model.types) if not each.is_date]
    parts = []
    if model.pipeline.indicators.codes:
        cells = graph.input("X", ["n", len(others)], object)
        types = model.types
        for position, column in enumerate(others):
            words = graph.apply("Gather", cells, [position], axis=1)
            if categories := types[column].categories:
                parts.append(graph.as_float(graph.look_up(words, _codes(categories), _UNSEEN)))
            else:
                parts.append(_number(graph, words, types[column], unreadable))
    elif others:
        parts.append(graph.input("X", ["n", len(others)]))
    if dates:
        years = graph.apply("Div", graph.input("days", ["n", len(dates)]), DAYS_PER_YEAR)
        parts.append(graph.apply("Add", years, float(EPOCH.year)))
    x = parts[0] if len(parts) == 1 else graph.apply("Concat", *parts, axis=1)
    return graph.apply("Gather", x, np.argsort(others + dates), axis=1) if dates else x


def _number(graph: Graph, words: str, feature_type: FeatureType, unreadable: list[str]) -> str:
    """A word is a gap. A cast stops at the first sign that it does not know, and so would read 1,5 as 1."""
    unit = f"|{re.escape(feature_type.unit)}s?" if feature_type.unit else ""
    is_number = graph.matches(words, f"{_NUMBER}(%{unit})? *")
    unreadable.append(graph.apply("And", graph.matches(words, r"(?s).*\d.*"), graph.apply("Not", is_number)))
    values = graph.as_float(graph.apply("Where", is_number, words, np.array("NaN", object)))
    return graph.apply("Div", values, graph.apply("Where", graph.matches(words, ".*% *"), 100.0, 1.0))


def _codes(categories: tuple[str, ...]) -> dict[str, int]:
    """The code for each usual spelling of a gap or a category. An exact one comes before any other."""
    codes: dict[str, int] = {}
    for code, name in enumerate(categories):
        spellings = [name.lower(), name.upper(), name.title(), name.capitalize(), normalize("NFD", name)]
        if name.isdecimal():
            spellings += [name.zfill(digits) for digits in range(len(name), _MAX_CODE_DIGITS + 1)]
        if is_number(name):
            spellings += [f"{name}.0", f"{name}0" if "." in name else f"{name}.00", f"+{name}"]
        codes |= dict.fromkeys(spellings, code)
    codes |= dict.fromkeys(sorted(_GAP_SPELLINGS), GAP)
    codes |= {name: code for code, name in enumerate(categories)}
    return {padded: code for word, code in codes.items() for padded in (f" {word}", f"{word} ")} | codes
