"""A short way to write ONNX graphs."""

import importlib.util
import runpy
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self

import numpy as np

from core.about import VERSION

OPSET = 17
IR_VERSION = 8
# By NumPy's letter for the kind of an array.
ELEMENT_TYPES = {"f": "DOUBLE", "i": "INT64", "O": "STRING"}

Shape = Sequence[int | str]


@cache
def _messages() -> Any:
    """onnx's protobuf classes alone. Importing the whole package holds the interpreter, and the window, for 0.4 s."""
    package = importlib.util.find_spec("onnx")
    assert package is not None and package.origin is not None
    return SimpleNamespace(**runpy.run_path(str(Path(package.origin).with_name("onnx_ml_pb2.py"))))


class Graph:
    """A value is known by its name. Any other input of an operator becomes a constant."""

    def __init__(self, name: str, numbers: Iterator[int] | None = None) -> None:
        self._numbers = numbers or count(1)
        self._proto = _messages().GraphProto(name=name)

    def inner(self, name: str) -> Self:
        """The body of a loop, whose names must differ from those outside it."""
        return type(self)(name, self._numbers)

    def input(self, name: str, shape: Shape) -> str:
        self._proto.input.add(name=name, type=_tensor_type(shape, np.float64))
        return name

    def output(self, name: str, value: str, shape: Shape, kind: type = np.float64) -> None:
        self._proto.node.add(op_type="Identity", input=[value], output=[name])
        self._proto.output.add(name=name, type=_tensor_type(shape, kind))

    def apply(self, operator: str, *inputs: object, **attributes: "int | list[int] | Graph") -> str:
        names = [value if isinstance(value, str) else self._constant(np.asarray(value)) for value in inputs]
        result = f"{operator.lower()}_{next(self._numbers)}"
        node = self._proto.node.add(op_type=operator, input=names, output=[result])
        for name, value in attributes.items():
            if isinstance(value, Graph):
                node.attribute.add(name=name, type="GRAPH", g=value._proto)
            elif isinstance(value, list):
                node.attribute.add(name=name, type="INTS", ints=value)
            else:
                node.attribute.add(name=name, type="INT", i=value)
        return result

    def encoded(self, metadata: dict[str, str]) -> bytes:
        model = _messages().ModelProto(
            graph=self._proto,
            opset_import=[{"domain": "", "version": OPSET}],
            ir_version=IR_VERSION,
            producer_name="SVM Lab",
            producer_version=VERSION,
            metadata_props=[{"key": key, "value": value} for key, value in metadata.items()],
        )
        return bytes(model.SerializeToString())

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant_{next(self._numbers)}"
        tensor = self._proto.initializer.add(name=name, dims=array.shape, data_type=_element_type(array.dtype))
        if array.dtype.kind == "O":
            tensor.string_data.extend(text.encode() for text in array.flat)
        else:
            tensor.raw_data = array.astype(f"<{array.dtype.kind}8").tobytes()
        return name


def _element_type(kind: "type | np.dtype[Any]") -> int:
    return int(getattr(_messages().TensorProto, ELEMENT_TYPES[np.dtype(kind).kind]))


def _tensor_type(shape: Shape, kind: type) -> dict[str, Any]:
    sides = [{"dim_param" if isinstance(side, str) else "dim_value": side} for side in shape]
    return {"tensor_type": {"elem_type": _element_type(kind), "shape": {"dim": sides}}}
