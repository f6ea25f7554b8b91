"""The `.range` file, with which svm-scale applies a LIBSVM model's scaling."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np

from formats.atomic import write_atomically
from formats.exports.machines import sample_vectors
from formats.notation import typed
from solver.arrays import Floats
from solver.assessment import HOPELESS_ERROR
from solver.errors import InputError
from solver.model import Model
from solver.monitor import Monitor
from solver.rows import dense

INSTEAD = "ONNX (.onnx), a Python script (.py) or JSON (.json)"

_HEADER = b"x\n-1 1\n"


@contextmanager
def range_beside(model_path: Path, model: Model, unit: float) -> Iterator[str]:
    """Gives a note on the range file, and leaves it fitting the model that the block writes; or as it was.

    `unit` is the size of f.
    """
    path = model_path.with_suffix(".range")
    old = _read_range(path)
    if model.scaling.widths:
        content = _encode(model, unit)
        if old is None and path.exists():
            raise InputError(f"The scaling belongs in {path}, which holds something else. Choose another name.")
        write_atomically(path, content)
        try:
            yield (
                f"Scale the data first: svm-scale -r {path.name} DATA. "
                f"That keeps six digits{', so a point right on the boundary may change sides' * bool(model.classes)}."
            )
        except InputError:
            with suppress(InputError, OSError):
                path.unlink() if old is None else write_atomically(path, old)
            raise
    elif old is not None and model_path.exists():
        yield f"It takes unscaled data, so the earlier model's {path.name} was removed."
        try:
            path.unlink()
        except OSError as error:
            raise InputError(f"Delete {path}, which does not fit the new model: {error.strerror}.") from error
    else:
        yield f"It takes unscaled data: do not use {path.name} with it." if path.exists() else ""


def _read_range(path: Path) -> bytes | None:
    """None unless there is a file like those written here: no other is replaced or removed unasked."""
    with suppress(OSError):
        if path.is_file() and (content := path.read_bytes()).startswith(_HEADER):
            return content
    return None


def _encode(model: Model, unit: float) -> bytes:
    offsets, widths = np.array(model.scaling.offsets), np.array(model.scaling.widths)
    lows, highs = offsets - widths, offsets + widths
    for machine in model.machines:
        points = dense(sample_vectors(machine))
        rounded = _as_svm_scale_prints(points * widths + offsets, lows, highs)
        error = np.abs(machine.values(rounded, Monitor()) - machine.values(points, Monitor())).max(initial=0)
        if error > HOPELESS_ERROR * unit:
            raise InputError(
                f"LIBSVM's svm-scale keeps too few digits for this model: f would change by {error:.1g}. "
                f"Train without scaling, or export as {INSTEAD}."
            )
    ends = enumerate(zip(lows.tolist(), highs.tolist(), strict=True), 1)
    return _HEADER + "".join(f"{index} {typed(low)} {typed(high)}\n" for index, (low, high) in ends).encode()


def _as_svm_scale_prints(x: Floats, lows: Floats, highs: Floats) -> Floats:
    """It leaves out a column whose ends are equal."""
    scaled = np.divide(2 * (x - lows), highs - lows, out=np.ones_like(x), where=highs > lows) - 1
    return np.array([float(f"{value:g}") for value in scaled.ravel().tolist()]).reshape(x.shape)
