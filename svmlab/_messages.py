"""What the caller and its child process send each other. They hold no class of the program's, which the caller lacks.

A `bytes` field is the program's own pickle. The caller only keeps it and hands it back, so the worker has no state.
"""

import pickle
import struct
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Ints = NDArray[np.int64]
type Array = NDArray[Any]

# A message's number, which its reply repeats, and its size.
_HEADER = struct.Struct("<QQ")
# The number of what a window sends as it closes.
FAREWELL = 0


class InputError(ValueError):
    """Input that cannot be used. The message is the command line's."""


def write_message(stream: IO[bytes], number: int, message: object) -> None:
    content = pickle.dumps(message)
    stream.write(_HEADER.pack(number, len(content)))
    stream.write(content)
    stream.flush()


def read_messages(stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each message's number and pickle, until the other side has gone."""
    while len(header := stream.read(_HEADER.size)) == _HEADER.size:
        number, size = _HEADER.unpack(header)
        content = stream.read(size)
        if len(content) == size:
            yield number, content


class Series(NamedTuple):
    """A column: floats with NaN for a gap, or strings with "" for one."""

    name: str
    values: Array
    is_category: bool = False


class Data(NamedTuple):
    """`x` is a list of columns, or one matrix of numbers, dense or sparse. `names` is None if the columns have none."""

    x: Any
    shape: tuple[int, int]
    names: tuple[str, ...] | None
    label: Series | None = None
    weights: Series | None = None


class Arguments(NamedTuple):
    """The command line's words. Lists of columns go apart, since a name may hold a comma."""

    words: list[str]
    columns: dict[str, list[str]]


class Scaler(NamedTuple):
    """The model's units are (x − offsets) / widths."""

    method: str
    offsets: tuple[float, ...]
    widths: tuple[float, ...]


class Rival(NamedTuple):
    """Another program's model: its name, its predictions for the rows, and its scaling."""

    name: str
    predictions: Array
    scaler: Scaler | None


class Problem(NamedTuple):
    data: Data
    arguments: Arguments
    rival: Rival | None


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """How a scikit-learn model's predictions differ from the exact ones. `rows` are those of X where they do."""

    rows: Ints
    text: str

    @property
    def count(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return self.text


class Solved(NamedTuple):
    """The arrays have a column for each machine. `columns` names those that the caller gave."""

    state: bytes
    model: bytes
    text: str
    status: str
    reason: str
    task: str
    notes: tuple[str, ...]
    leaves_data_out: bool
    columns: tuple[str, ...]
    features: tuple[str, ...]
    classes: tuple[str, ...]
    pairs: Ints
    alpha: Floats
    coefficient: Floats
    slack: Floats
    decision: Floats
    b: Floats
    w: Floats | None
    comparison: Comparison | None


class Predicted(NamedTuple):
    """`values` has an entry for each usable row."""

    values: Array
    is_usable: NDArray[np.bool_]
    notes: list[str]


class Shown(NamedTuple):
    notes: tuple[str, ...]
    leaves_data_out: bool
    comparison: Comparison | None


class Plotted(NamedTuple):
    """A window's points. `x` is a sparse matrix, or a list of arrays with None or NaN for a gap."""

    x: Any
    features: tuple[str, ...]
    task: str
    outcomes: Array
    classes: tuple[str, ...]
    rows: Ints
    held_out: NDArray[np.bool_]


class Request[Reply]:
    """The reply is of that type, or else an exception to raise."""


@dataclass
class CheckSize(Request[None]):
    rows: int
    columns: int
    stored: int | None


@dataclass
class Fit(Request[Solved]):
    problem: Problem


@dataclass
class Solve(Request[Solved]):
    """For a window's state."""

    state: bytes


@dataclass
class ListPoints(Request[Plotted]):
    state: bytes


@dataclass
class Report(Request[dict[str, Any]]):
    state: bytes


@dataclass
class Predict(Request[Predicted]):
    model: bytes
    columns: tuple[str, ...]
    data: Data
    wants_decision: bool


@dataclass
class Save(Request[list[str]]):
    """The reply has the notes."""

    state: bytes
    arguments: Arguments


@dataclass
class Show(Request[Shown]):
    problem: Problem


class GetState(Request[bytes]):
    pass


class Close(Request[None]):
    pass
