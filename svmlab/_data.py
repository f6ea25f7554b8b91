"""From the caller's arrays, lists and DataFrames to plain columns, and from class names back to its labels."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, Self

import numpy as np

from svmlab._messages import Array, Data, InputError, Series

_NUMBER_KINDS = "biuf"
# How Python, NumPy and pandas print their missing values.
_MISSING = {"None", "nan", "NaT", "<NA>"}
_MAX_EXACT_INTEGER = 2**53


def is_sparse(x: Any) -> bool:
    return hasattr(x, "tocoo")


def is_frame(x: Any) -> bool:
    """Whether it has named columns, as a DataFrame or a dict has. A pandas Series has `items` too."""
    return hasattr(x, "items") and not is_sparse(x) and getattr(x, "ndim", 2) == 2


def as_array(values: Any, what: str) -> Array:
    if isinstance(values, np.ma.MaskedArray):
        filler = np.nan if values.dtype.kind == "f" else np.array(None)
        return np.where(np.ma.getmaskarray(values), filler, values.data)
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"The rows of {what} differ in length.") from None
    if array.dtype.kind == "c":
        raise InputError(f"{what} has complex numbers.")
    # In a list with words, NumPy would turn NaN into one too.
    return np.asarray(values, object) if array.dtype.kind == "U" else array


def data_of(x: Any) -> Data:
    if is_sparse(x):
        _check_shape(x.shape)
        if x.dtype.kind not in _NUMBER_KINDS:
            raise InputError("A sparse X must hold real numbers.")
        return Data(x.tocoo(), x.shape, None)
    if is_frame(x):
        return _frame_data(list(x.items()))
    array = as_array(x, "X")
    if array.dtype.names:
        return _frame_data([(name, array[name]) for name in array.dtype.names])
    if array.ndim == 1 and isinstance(name := getattr(x, "name", None), str):
        return _frame_data([(name, x)])
    if array.ndim == 1:
        array = array[:, None]
    _check_shape(array.shape)
    if array.dtype.kind in _NUMBER_KINDS:
        return Data(array, array.shape, None)
    return _frame_data(list(enumerate(array.T)))


def _check_shape(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or 0 in shape:
        raise InputError(f"X must have a row for each point and a column for each feature, but its shape is {shape}.")


def _frame_data(items: Sequence[tuple[object, Any]]) -> Data:
    columns = [feature_of(str(name), values) for name, values in items]
    lengths = {len(column.values) for column in columns}
    if len(lengths) > 1:
        raise InputError("The columns of X differ in length.")
    shape = max(lengths, default=0), len(columns)
    _check_shape(shape)
    # A DataFrame that was given no names counts its columns from 0.
    has_names = [name for name, _ in items] != list(range(len(items)))
    return Data(columns, shape, tuple(column.name for column in columns) if has_names else None)


def as_column(values: Any, what: str) -> Array:
    array = as_array(values, what)
    if array.shape[1:] not in ((), (1,)) or array.ndim == 0:
        raise InputError(f"{what} must have one value for each row, but its shape is {array.shape}.")
    return array.ravel()


def feature_of(name: str, values: Any) -> Series:
    array = as_column(values, f"The column “{name}”")
    is_category = str(getattr(values, "dtype", "")) == "category"
    if array.dtype.kind in _NUMBER_KINDS:
        return Series(name, array.astype(np.float64), is_category)
    if array.dtype.kind == "m":
        return Series(name, array / np.timedelta64(1, "s"), is_category)
    return Series(name, _words(map(_cell, array)), is_category)


def _cell(value: object) -> object:
    """A truth value or a duration is the same number among other objects as in an array of its own type."""
    if isinstance(value, str):
        return value
    if isinstance(value, timedelta):
        return value.total_seconds()
    return int(value) if isinstance(value, bool | np.bool) else value


def label_values(array: Array) -> Array:
    """Numbers, or else words: also for True and False, and for integers that a float would round."""
    is_rounded = array.dtype.kind in "iu" and np.abs(array).max(initial=0) >= _MAX_EXACT_INTEGER
    return array.astype(np.float64) if array.dtype.kind in "iuf" and not is_rounded else _words(array)


def _words(values: Iterable[object]) -> Array:
    try:
        return np.array([_word(value) for value in values], np.dtypes.StringDType())
    except UnicodeEncodeError as error:
        raise InputError(f"The text {error.object!a:.60} is not valid Unicode.") from None


def _word(value: object) -> str:
    if isinstance(value, str):
        return value
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return "" if text in _MISSING else text


@dataclass(frozen=True, eq=False)
class Labels:
    """The caller's `y`. The program names each class by a string, and this gives the caller's own value back."""

    dtype: np.dtype[Any]
    by_word: dict[str, Any]

    @classmethod
    def of(cls, y: Array, sent: Array) -> Self:
        if sent.dtype.kind == "f":
            return cls(y.dtype, {})
        return cls(y.dtype, dict(zip(sent.tolist(), y, strict=True)))

    def named(self, names: Iterable[str]) -> Array:
        values = [self._value(name) for name in names]
        fits_dtype = all(isinstance(value, self.dtype.type) for value in values)
        return np.fromiter(values, self.dtype if fits_dtype and self.dtype.kind in _NUMBER_KINDS else object)

    def _value(self, name: str) -> Any:
        """A class that was added in the window may be no value of that type."""
        if name in self.by_word or self.dtype.kind not in "iuf":
            return self.by_word.get(name, name)
        try:
            return self.dtype.type(name)
        except ValueError, OverflowError:
            return name


NO_LABELS = Labels(np.dtype(object), {})
