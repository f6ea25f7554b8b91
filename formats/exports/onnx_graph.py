"""A short way to write ONNX graphs, over `onnx.helper`. onnx is slow to import, so import this only to export."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Self

import numpy as np
from onnx import GraphProto, ValueInfoProto, helper, numpy_helper

from core.about import VERSION

OPSET = 17
IR_VERSION = 8

Shape = Sequence[int | str]


class Graph:
    """A value is known by its name. Any other input of an operator becomes a constant."""

    def __init__(self, name: str, numbers: Iterator[int] | None = None) -> None:
        self._numbers = numbers or count(1)
        self._proto: GraphProto = helper.make_graph([], name, [], [])

    def inner(self, name: str) -> Self:
        """A graph for the body of a loop, whose names differ from those outside it."""
        return type(self)(name, self._numbers)

    def input(self, name: str, shape: Shape, dtype: type = np.float64) -> str:
        self._proto.input.append(_value_info(name, shape, dtype))
        return name

    def output(self, name: str, value: str, shape: Shape, dtype: type = np.float64) -> None:
        self._proto.node.append(helper.make_node("Identity", [value], [name]))
        self._proto.output.append(_value_info(name, shape, dtype))

    def apply(self, operator: str, *inputs: object, **attributes: "int | list[int] | Graph") -> str:
        """Add a node, and return the name of its result."""
        names = [value if isinstance(value, str) else self._constant(np.asarray(value)) for value in inputs]
        result = f"{operator.lower()}_{next(self._numbers)}"
        node = helper.make_node(operator, names, [result])
        for name, value in attributes.items():
            node.attribute.append(helper.make_attribute(name, value._proto if isinstance(value, Graph) else value))
        self._proto.node.append(node)
        return result

    def encoded(self, metadata: dict[str, str]) -> bytes:
        """The graph as a model file."""
        model = helper.make_model(
            self._proto,
            opset_imports=[helper.make_opsetid("", OPSET)],
            ir_version=IR_VERSION,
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
