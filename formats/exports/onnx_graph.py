"""A short way to write ONNX graphs. Importing this loads onnx, which is slow."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, Self

import numpy as np
from onnx import GraphProto, NodeProto, TensorProto, ValueInfoProto, helper, numpy_helper

from formats.about import VERSION

OPSET = 17
IR_VERSION = 8

Shape = Sequence[int | str]


class Graph:
    """A value is known by its name. Any other input of an operator becomes a constant."""

    def __init__(self, numbers: Iterator[int] | None = None) -> None:
        self._numbers = numbers or count(1)
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[ValueInfoProto] = []
        self._outputs: list[ValueInfoProto] = []

    def inner(self) -> Self:
        """The body of a loop, whose names must differ from those outside it."""
        return type(self)(self._numbers)

    def input(self, name: str, shape: Shape) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.DOUBLE, shape))
        return name

    def output(self, name: str, value: str, shape: Shape, kind: type = np.float64) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(
            helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(np.dtype(kind)), shape)
        )

    def apply(self, operator: str, *inputs: object, **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        result = f"{operator.lower()}_{next(self._numbers)}"
        self._nodes.append(helper.make_node(operator, names, [result], **attributes))
        return result

    def finished(self, name: str) -> GraphProto:
        return helper.make_graph(self._nodes, name, self._inputs, self._outputs, self._constants)

    def encoded(self, name: str, metadata: dict[str, str]) -> bytes:
        model = helper.make_model(
            self.finished(name),
            opset_imports=[helper.make_opsetid("", OPSET)],
            ir_version=IR_VERSION,
            producer_name="SVM Lab",
            producer_version=VERSION,
        )
        helper.set_model_props(model, metadata)
        return bytes(model.SerializeToString())

    def _constant(self, value: object) -> str:
        name = f"constant_{next(self._numbers)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
