"""A model's pipeline as the start of an ONNX graph: from raw rows to the kernel's inputs."""

from typing import NamedTuple

import numpy as np

from formats.exports.onnx_graph import Graph
from formats.tables.cells import GAP_WORDS, is_number
from solver.data.dataset import MAX_COORDINATE
from solver.data.features import DAYS_PER_YEAR, EPOCH, FeatureType
from solver.preprocessing.indicators import GAP
from solver.svm.model import Model

_UNSEEN = -2
_GAP_SPELLINGS = {"NaN", *(spelled(word) for word in GAP_WORDS for spelled in (str.lower, str.upper))}


class GraphInputs(NamedTuple):
    """`x` has no gaps. `is_usable` is (n, 1), and false for a row whose gaps the model cannot fill."""

    x: str
    is_usable: str


def add_pipeline(graph: Graph, model: Model) -> GraphInputs:
    """Add the graph's inputs, and what the model's pipeline does to them."""
    pipeline = model.pipeline
    x = _add_columns(graph, model)
    is_present = graph.apply("LessOrEqual", graph.apply("Abs", x), MAX_COORDINATE)
    if model.feature_types:
        codes = np.array([GAP if each.is_category else each.gap_code for each in model.types], np.float64)
        is_present = graph.apply("And", is_present, graph.apply("Not", graph.apply("Equal", x, codes)))
    presence = graph.apply("Where", is_present, 1.0, 0.0)
    is_usable = graph.apply(
        "Greater", graph.apply("ReduceMax" if pipeline.fills_gaps else "ReduceMin", presence, axes=[1]), 0.0
    )
    medians = [GAP if median is None else median for median in pipeline.filling.medians]
    x = graph.apply("Where", is_present, x, np.array(medians or 0, np.float64))
    if pipeline.scaling.widths:
        x = graph.apply("Div", graph.apply("Sub", x, pipeline.scaling.offsets), pipeline.scaling.widths)
    if indicators := pipeline.indicators.codes:
        x = graph.apply("Gather", x, np.repeat(np.arange(len(indicators)), pipeline.indicators.widths), axis=1)
        wanted = np.array([code for own in indicators for code in own or [None]], np.float64)
        x = graph.apply("Where", np.isnan(wanted), x, graph.apply("Where", graph.apply("Equal", x, wanted), 1.0, 0.0))
    return GraphInputs(x, is_usable)


def _add_columns(graph: Graph, model: Model) -> str:
    """The features as numbers, with a category as its code.

    Dates have an input of their own, since ONNX would cast the text 2024-03-01 to 2024 without complaint.
    """
    dates = [column for column, each in enumerate(model.types) if each.is_date]
    others = [column for column, each in enumerate(model.types) if not each.is_date]
    parts = []
    if model.pipeline.indicators.codes:
        cells = graph.input("X", ["n", len(others)], object)
        types = model.types
        for position, column in enumerate(others):
            parts.append(_number(graph, graph.apply("Gather", cells, [position], axis=1), types[column]))
    elif others:
        parts.append(graph.input("X", ["n", len(others)]))
    if dates:
        years = graph.apply("Div", graph.input("days", ["n", len(dates)]), DAYS_PER_YEAR)
        parts.append(graph.apply("Add", years, float(EPOCH.year)))
    x = parts[0] if len(parts) == 1 else graph.apply("Concat", *parts, axis=1)
    return graph.apply("Gather", x, np.argsort(others + dates), axis=1) if dates else x


def _number(graph: Graph, cells: str, feature_type: FeatureType) -> str:
    codes = graph.look_up(cells, _codes(feature_type.categories), _UNSEEN)
    if feature_type.is_category:
        return graph.as_float(codes)
    return graph.as_float(graph.apply("Where", graph.apply("Equal", codes, GAP), np.array("NaN", object), cells))


def _codes(categories: tuple[str, ...]) -> dict[str, int]:
    """The code for each usual spelling of a gap or a category. An exact one comes before any other."""
    codes: dict[str, int] = {}
    for code, name in enumerate(categories):
        codes |= dict.fromkeys([name.lower(), name.upper(), name.title(), name.capitalize()], code)
        if is_number(name):
            codes[f"{name}.0"] = code
    return codes | dict.fromkeys(sorted(_GAP_SPELLINGS), GAP) | {name: code for code, name in enumerate(categories)}
