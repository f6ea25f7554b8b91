"""The `.onnx` model, in float64."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from core.project import Project
from formats.exports.machines import check_size, dense_vectors, numeric_model, term_weights
from formats.exports.onnx_graph import OPSET, TEXT_OPSET, Graph
from formats.exports.onnx_inputs import add_pipeline
from solver.arrays import Floats
from solver.kernels.functions import Polynomial, Radial, Sigmoid
from solver.svm.model import Model
from solver.svm.solution import Solution

_TARGET = "An ONNX file"
_MAX_NUMBERS = 50_000_000
# Rows pass in batches, so that no value in between is much larger than this, however many rows there are.
_VALUES_AT_ONCE = 131_072
_MAX_ROWS_AT_ONCE = 256


def encode_onnx(_: Project, solution: Solution) -> bytes:
    model = numeric_model(solution, _TARGET, _KERNELS)

    graph = Graph("svm", TEXT_OPSET if model.pipeline.indicators.codes else OPSET)
    machines = model.machines
    x, is_usable = add_pipeline(graph, model)
    f = graph.apply("Add", _sums_in_batches(graph, x, model), [float(machine.bias) for machine in machines])
    is_tie = graph.apply("LessOrEqual", graph.apply("Abs", f), [float(machine.tie) for machine in machines])
    f = graph.apply("Where", is_usable, graph.apply("Where", is_tie, 0.0, f), np.nan)

    _PREDICTIONS[model.svm_type.task](graph, f, model)
    if len(machines) == 1:
        graph.output("decision", graph.apply("Squeeze", f, [1]), ["n"])
    else:
        graph.output("decision", f, ["n", len(machines)])

    names: dict[str, object] = {"task": model.svm_type.task, "features": model.features}
    if dates := [name for name, each in zip(model.features, model.types, strict=True) if each.is_date]:
        names["dates"] = dates
    if categories := {name: each.categories for name, each in model.feature_types.items() if each.is_category}:
        names["categories"] = categories
    if model.svm_type.has_classes:
        pairs = [(model.classes[machine.negative], model.classes[machine.positive]) for machine in machines]
        names |= {"classes": model.classes, "pairs": pairs}
    return graph.encoded({key: json.dumps(value, ensure_ascii=False) for key, value in names.items()})


def _vote(graph: Graph, f: str, model: Model) -> None:
    """Each machine's vote starts with its negative class, and f > 0 moves it. ArgMax takes the earliest of a tie."""
    ballots = np.eye(len(model.classes))
    machines = model.machines
    negatives = ballots[[m.negative for m in machines]]
    positives = ballots[[m.positive for m in machines]]
    moved = graph.apply("MatMul", graph.apply("Where", graph.apply("Greater", f, 0.0), 1.0, 0.0), positives - negatives)
    winners = graph.apply("ArgMax", graph.apply("Add", moved, negatives.sum(axis=0)), axis=1, keepdims=0)
    first = graph.apply("Gather", f, 0, axis=1)
    winners = graph.apply("Where", graph.apply("Equal", first, first), winners, len(model.classes))  # NaN is unequal
    graph.output("label", graph.apply("Gather", np.array([*model.classes, ""], object), winners), ["n"], object)


def _value(graph: Graph, f: str, model: Model) -> None:
    graph.output("prediction", graph.apply("Squeeze", f, [1]), ["n"])


def _side(graph: Graph, f: str, model: Model) -> None:
    f = graph.apply("Squeeze", f, [1])
    inside_or_none = graph.apply("Where", graph.apply("GreaterOrEqual", f, 0.0), 1, 0)
    graph.output("label", graph.apply("Where", graph.apply("Less", f, 0.0), -1, inside_or_none), ["n"], np.int64)


_PREDICTIONS = {"classify": _vote, "regress": _value, "novelty": _side}


def _sums_in_batches(graph: Graph, x: str, model: Model) -> str:
    """f without its bias, as (n, machines). Scan needs equal batches, so the last is filled up with zeros."""
    body = graph.inner("one_batch")
    first = model.machines[0]
    columns = model.width
    build = _kernel_sums if first.weights is None else _linear_sums if first.kernel.is_linear else _polynomial_sums
    sums, values_a_row = build(body, "batch", model)
    height = min(max(1, _VALUES_AT_ONCE // values_a_row), _MAX_ROWS_AT_ONCE)
    body.input("batch", [height, columns])
    body.output("sums", sums, [height, len(model.machines)])

    count = graph.apply("Shape", x, end=1)
    missing = graph.apply("Sub", [height], graph.apply("Mod", count, [height]))
    filled = graph.apply("Pad", x, graph.apply("Concat", [0, 0], missing, [0], axis=0))
    batches = graph.apply("Reshape", filled, [-1, height, columns])
    scanned = graph.apply("Scan", batches, body=body, num_scan_inputs=1)
    return graph.apply("Slice", graph.apply("Reshape", scanned, [-1, len(model.machines)]), [0], count, [0])


def _linear_sums(graph: Graph, x: str, model: Model) -> tuple[str, int]:
    """Like the two below: the sums, and how many values a row needs at once."""
    check_size(len(model.machines) * model.width, _MAX_NUMBERS, _TARGET)
    w = np.array([m.w for m in model.machines])
    origins = np.array([m.origin for m in model.machines])
    if not origins.any():
        return graph.apply("MatMul", x, w.T), max(w.shape)
    shifted = graph.apply("Sub", graph.apply("Unsqueeze", x, [1]), origins)
    return graph.apply("ReduceSum", graph.apply("Mul", shifted, w), [2], keepdims=0), w.size


def _polynomial_sums(graph: Graph, x: str, model: Model) -> tuple[str, int]:
    terms, weights = term_weights(model)
    degree = max(map(len, terms))
    # A column of ones brings every term to the same number of factors.
    indices = np.array([[*term, *[model.width] * (degree - len(term))] for term in terms])
    factors = graph.apply("Gather", graph.apply("Pad", x, [0, 0, 0, 1], 1.0), indices, axis=1)
    return graph.apply("MatMul", graph.reduce("ReduceProd", factors, 2, keepdims=0), weights.T), indices.size


def _kernel_sums(graph: Graph, x: str, model: Model) -> tuple[str, int]:
    support = model.support
    kernel = model.kernel
    check_size(len(support.labels) * len(model.machines), _MAX_NUMBERS, _TARGET)
    # Empty constants trouble runtimes, so a model with no vectors gets one that counts for nothing.
    vectors = dense_vectors(support, _MAX_NUMBERS, _TARGET) if len(support.labels) else model.machines[0].origin[None]
    coefficients = np.zeros((len(vectors), len(model.machines)))
    for column, indices, machine in zip(coefficients.T, support.indices, model.machines, strict=True):
        column[indices] = machine.coefficients
    return graph.apply("MatMul", _KERNELS[kernel.name](graph, x, vectors, kernel), coefficients), vectors.size


def _products(graph: Graph, x: str, vectors: Floats, kernel: Polynomial | Sigmoid) -> str:
    """γ x·z + r. onnxruntime would merge a separate factor γ into the MatMul, as a float32."""
    return graph.apply("Add", graph.apply("MatMul", x, kernel.gamma * vectors.T), float(kernel.coef0))


def _squared_distances(graph: Graph, x: str, vectors: Floats) -> str:
    """From differences, so that an offset costs no digits."""
    differences = graph.apply("Sub", graph.apply("Unsqueeze", x, [2]), vectors.T)
    return graph.apply("ReduceSum", graph.apply("Mul", differences, differences), [1], keepdims=0)


def _decay(graph: Graph, distances: str, kernel: Radial) -> str:
    return graph.apply("Exp", graph.apply("Mul", distances, -float(kernel.gamma)))


_KERNELS: dict[str, Callable[[Graph, str, Floats, Any], str]] = {
    "linear": lambda graph, x, vectors, _: graph.apply("MatMul", x, vectors.T),
    "poly": lambda graph, x, vectors, k: graph.apply("Pow", _products(graph, x, vectors, k), float(k.degree)),
    "rbf": lambda graph, x, vectors, k: _decay(graph, _squared_distances(graph, x, vectors), k),
    "laplacian": lambda graph, x, vectors, k: _decay(
        graph, graph.apply("Sqrt", _squared_distances(graph, x, vectors)), k
    ),
    "sigmoid": lambda graph, x, vectors, k: graph.apply("Tanh", _products(graph, x, vectors, k)),
}
