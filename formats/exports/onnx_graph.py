"""A short way to write ONNX graphs, over `onnx.helper`. onnx is slow to import, so import this only to export."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Self

import numpy as np
from onnx import GraphProto, TensorProto, ValueInfoProto, helper, numpy_helper

from core.about import VERSION

# Each with its IR version. Only a graph that reads text needs the later one, which has regular expressions.
OPSET = 17
TEXT_OPSET = 20
IR_VERSIONS = {OPSET: 8, TEXT_OPSET: 9}
ML_DOMAIN = "ai.onnx.ml"
ML_OPSET = 3

Shape = Sequence[int | str]


class Graph:
    """A value is known by its name. Any other input of an operator becomes a constant."""

    def __init__(self, name: str, opset: int = OPSET, numbers: Iterator[int] | None = None) -> None:
        self._opset = opset
        self._numbers = numbers or count(1)
        self._proto: GraphProto = helper.make_graph([], name, [], [])

    def inner(self, name: str) -> Self:
        """A graph for the body of a loop, whose names differ from those outside it."""
        return type(self)(name, self._opset, self._numbers)

    def input(self, name: str, shape: Shape, dtype: type = np.float64) -> str:
        self._proto.input.append(_value_info(name, shape, dtype))
        return name

    def output(self, name: str, value: str, shape: Shape, dtype: type = np.float64) -> None:
        self._proto.node.append(helper.make_node("Identity", [value], [name]))
        self._proto.output.append(_value_info(name, shape, dtype))

    def apply(self, operator: str, *inputs: object, **attributes: int | str | list[int] | Graph) -> str:
        """Add a node, and return the name of its result."""
        names = [value if isinstance(value, str) else self._constant(np.asarray(value)) for value in inputs]
        result = f"{operator.lower()}_{next(self._numbers)}"
        node = helper.make_node(operator, names, [result])
        for name, value in attributes.items():
            node.attribute.append(helper.make_attribute(name, value._proto if isinstance(value, Graph) else value))
        self._proto.node.append(node)
        return result

    def reduce(self, operator: str, value: str, axis: int, keepdims: int = 1) -> str:
        """Apply ReduceMax, ReduceMin or ReduceProd, whose axes became an input in opset 18."""
        if self._opset < 18:
            return self.apply(operator, value, axes=[axis], keepdims=keepdims)
        return self.apply(operator, value, [axis], keepdims=keepdims)

    def matches(self, words: str, pattern: str) -> str:
        return self.apply("RegexFullMatch", words, pattern=pattern)

    def look_up(self, words: str, table: Mapping[str, int], default: int) -> str:
        """Each word's number in the table."""
        result = self.apply("LabelEncoder", words, values_int64s=list(table.values()), default_int64=default)
        node = self._proto.node[-1]
        node.domain = ML_DOMAIN
        node.attribute.append(helper.make_attribute("keys_strings", list(table)))
        return result

    def as_float(self, value: str) -> str:
        return self.apply("Cast", value, to=TensorProto.DOUBLE)

    def encoded(self, metadata: dict[str, str]) -> bytes:
        """The graph as a model file."""
        opsets = [helper.make_opsetid("", self._opset)]
        if any(node.domain == ML_DOMAIN for node in self._proto.node):
            opsets.append(helper.make_opsetid(ML_DOMAIN, ML_OPSET))
        model = helper.make_model(
            self._proto,
            opset_imports=opsets,
            ir_version=IR_VERSIONS[self._opset],
            producer_name="SVM Lab",
            producer_version=VERSION,
        )
        helper.set_model_props(model, metadata)
        return bytes(model.SerializeToString())

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant_{next(self._numbers)}"
        self._proto.initializer.append(numpy_helper.from_array(array, name))
        return name


def _value_info(name: str, shape: Shape, dtype: type) -> ValueInfoProto:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape)
