"""The kernel of a feature map that the user types: K(x, z) = φ(x) · φ(z)."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from solver.arrays import Floats, Mask, Rows
from solver.errors import InputError
from solver.expressions.parsing import parse_list
from solver.expressions.tree import Expression, Variable, evaluate, factored, variables_in
from solver.kernels.functions import FEW_FEATURES, Filler, Kernel
from solver.rows import dense, products, squared_lengths

DEFAULT_MAP = "x1, x2, x1^2 + x2^2"
DEFAULT_MAP_OF_ONE = "x, x^2"
MAX_COORDINATES = 32
# A larger coordinate counts as infinite, which keeps products of two clear of overflow.
LARGEST = 1e100


@lru_cache(maxsize=64)
def parse_feature_map(text: str) -> tuple[Expression, ...]:
    """The coordinates of φ."""
    if not text.strip():
        raise InputError(f"φ needs its coordinates, with commas between, such as {DEFAULT_MAP}.")
    try:
        coordinates = parse_list(text)
    except InputError as error:
        raise InputError(f"Cannot read φ. {error}") from None
    if len(coordinates) > MAX_COORDINATES:
        raise InputError(f"φ can have at most {MAX_COORDINATES} coordinates.")
    if not any(map(variables_in, coordinates)):
        raise InputError("φ must use a feature, such as x1.")
    for number, coordinate in enumerate(coordinates, 1):
        if not math.isfinite(factored(coordinate)[0]):
            raise InputError(f"Coordinate {number} of φ has no finite value anywhere.")
    return coordinates


@dataclass(frozen=True, eq=False)
class Custom(Kernel):
    """x1, x2, … in the `feature_map` are the model's inputs. Where φ is not finite, all of it is NaN, and so is f."""

    feature_map: str = DEFAULT_MAP

    name = "custom"
    title = "Your own φ"
    formula = "φ(x) · φ(z)"
    is_continuous = False

    @property
    def coordinates(self) -> tuple[Expression, ...]:
        return parse_feature_map(self.feature_map)

    @property
    def columns(self) -> list[int]:
        """The inputs that φ uses."""
        return sorted({variable.column for variable in _variables(self.feature_map)})

    def why_not_for(self, inputs: int) -> str:
        features = "one feature" if inputs == 1 else f"{inputs:,} features"
        if self.columns[-1] >= inputs:
            return f"φ uses x{self.columns[-1] + 1}, but the model has only {features}."
        if inputs > 1 and any(variable.is_bare for variable in _variables(self.feature_map)):
            return f"φ uses x, but the model has {features}. Write x1, x2, … to say which."
        return ""

    def is_defined(self, a: Rows) -> Mask:
        return ~np.isnan(self.features(a)[:, 0])

    def filler(self, b: Rows) -> Filler:
        lifted = self.features(b)
        return lambda a, values: products(self.features(a), lifted, values)

    def lengths(self, a: Rows) -> Floats:
        return np.nan_to_num(np.sqrt(squared_lengths(self.features(a))), nan=np.inf)

    def features(self, a: Rows, limit: int = FEW_FEATURES) -> Floats:
        used = self.columns
        columns = dict(zip(used, dense(a[:, used]).T, strict=True))
        lifted = np.empty((len(self.coordinates), a.shape[0]))
        for row, coordinate in zip(lifted, self.coordinates, strict=True):
            row[:] = evaluate(coordinate, columns)
        lifted[:, ~(np.abs(lifted) <= LARGEST).all(axis=0)] = np.nan
        return lifted.T

    def monomials(self, inputs: int) -> list[tuple[float, tuple[int, ...]]]:
        """Each coordinate's constant factor. What it multiplies is no column, but the rest of that coordinate."""
        parts = map(factored, self.coordinates)
        return [(factor, (index,) if rest else ()) for index, (factor, rest) in enumerate(parts)]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Custom) and self.feature_map == other.feature_map

    def __hash__(self) -> int:
        return hash(self.feature_map)


@lru_cache(maxsize=64)
def _variables(feature_map: str) -> frozenset[Variable]:
    return frozenset().union(*map(variables_in, parse_feature_map(feature_map)))
