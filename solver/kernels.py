"""The kernels. A new one is a class here and a line in KERNELS."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import ClassVar

import numpy as np

from solver.arrays import EPSILON, Floats, Rows
from solver.compiled import compiled
from solver.rows import products, squared_lengths

# A polynomial with no more monomials than this is worked with as an explicit w.
FEW_FEATURES = 128


@dataclass(frozen=True)
class Kernel(ABC):
    """Points are rows: `a` is (m, d), `b` is (n, d)."""

    gamma: float = 1.0
    degree: int = 3
    coef0: float = 1.0

    name: ClassVar[str]
    title: ClassVar[str]
    formula: ClassVar[str]
    parameters: ClassVar[tuple[str, ...]] = ()
    default_coef0: ClassVar[float] = 1.0
    is_linear: ClassVar[bool] = False
    # True if distinct points are linearly independent in feature space, so that any labelling is separable.
    is_strictly_definite: ClassVar[bool] = False

    @property
    def is_definite(self) -> bool:
        """Whether the kernel is positive semi-definite."""
        return True

    @property
    def spans_shifts(self) -> bool:
        """Whether, given an intercept, moving all points alike leaves the possible boundaries as they are."""
        return False

    @property
    def polynomial_degree(self) -> int | None:
        """The degree of f, if it is a polynomial."""
        return None

    @abstractmethod
    def matrix(self, a: Rows, b: Rows) -> Floats: ...

    @abstractmethod
    def lengths(self, a: Rows) -> Floats:
        """‖φ(a)‖. For an indefinite kernel, a stand-in that gives the size of its values."""

    def features(self, a: Rows, limit: int = FEW_FEATURES) -> Rows | None:
        """φ(a), with K = φφᵀ, if there is a short one."""
        return None

    def monomials(self, inputs: int) -> list[tuple[float, tuple[int, ...]]]:
        """Each of `features` as a factor, and the columns that it multiplies together."""
        return []

    def axis_factors(self, a: Rows, b: Rows) -> Floats | None:
        """K on some of the columns, if K is the product of its values on any split of them."""
        return None


class Linear(Kernel):
    name, title, formula = "linear", "Linear", "x · z"
    is_linear = True

    @property
    def spans_shifts(self) -> bool:
        return True

    @property
    def polynomial_degree(self) -> int:
        return 1

    def matrix(self, a: Rows, b: Rows) -> Floats:
        return products(a, b)

    def lengths(self, a: Rows) -> Floats:
        return np.sqrt(squared_lengths(a))

    def features(self, a: Rows, limit: int = FEW_FEATURES) -> Rows:
        return a

    def monomials(self, inputs: int) -> list[tuple[float, tuple[int, ...]]]:
        return [(1.0, (column,)) for column in range(inputs)]


class Polynomial(Kernel):
    name, title, formula = "poly", "Polynomial", "(γ x · z + r)ᵈ"
    parameters = ("gamma", "degree", "coef0")

    @property
    def is_definite(self) -> bool:
        return self.coef0 >= 0

    @property
    def spans_shifts(self) -> bool:
        return self.coef0 > 0

    @property
    def polynomial_degree(self) -> int:
        return self.degree

    def matrix(self, a: Rows, b: Rows) -> Floats:
        base = self.gamma * products(a, b) + self.coef0
        power = base.copy()
        for _ in range(self.degree - 1):  # several times quicker than pow
            power *= base
        return power

    def lengths(self, a: Rows) -> Floats:
        return np.power(self.gamma * squared_lengths(a) + abs(self.coef0), self.degree / 2)

    def features(self, a: Rows, limit: int = FEW_FEATURES) -> Rows | None:
        if not self.is_definite or not isinstance(a, np.ndarray):
            return None
        if math.comb(a.shape[1] + self.degree - (self.coef0 == 0), self.degree) > limit:
            return None
        monomials = self.monomials(a.shape[1])
        features = np.empty((len(monomials), len(a)))
        for feature, (factor, columns) in zip(features, monomials, strict=True):
            feature[:] = factor
            for column in columns:
                feature *= a[:, column]
        return features.T

    def monomials(self, inputs: int) -> list[tuple[float, tuple[int, ...]]]:
        # The constant √r counts as one more input, after the real ones.
        found = []
        for choice in combinations_with_replacement(range(inputs + (self.coef0 > 0)), self.degree):
            orders = math.factorial(self.degree) // math.prod(map(math.factorial, Counter(choice).values()))
            columns = tuple(column for column in choice if column < inputs)
            roots = np.sqrt([orders, *[self.gamma] * len(columns), *[self.coef0] * (self.degree - len(columns))])
            found.append((float(roots.prod()), columns))
        return sorted(found, key=lambda monomial: -len(monomial[1]))


class Radial(Kernel):
    parameters = ("gamma",)
    is_strictly_definite = True

    def lengths(self, a: Rows) -> Floats:
        return np.ones(a.shape[0])


class Gaussian(Radial):
    name, title, formula = "rbf", "RBF (Gaussian)", "exp(−γ ‖x − z‖²)"

    def matrix(self, a: Rows, b: Rows) -> Floats:
        exponents = _scaled_distances(a, b, -self.gamma, squared=True)
        return np.exp(exponents, out=exponents)

    def axis_factors(self, a: Rows, b: Rows) -> Floats:
        return self.matrix(a, b)


class Laplacian(Radial):
    name, title, formula = "laplacian", "Laplacian", "exp(−γ ‖x − z‖)"

    def matrix(self, a: Rows, b: Rows) -> Floats:
        exponents = _scaled_distances(a, b, -self.gamma, squared=False)
        return np.exp(exponents, out=exponents)


class Sigmoid(Kernel):
    name, title, formula = "sigmoid", "Sigmoid", "tanh(γ x · z + r)"
    parameters = ("gamma", "coef0")
    default_coef0 = 0.0

    @property
    def is_definite(self) -> bool:
        return False

    def matrix(self, a: Rows, b: Rows) -> Floats:
        return np.tanh(self.gamma * products(a, b) + self.coef0)

    def lengths(self, a: Rows) -> Floats:
        return np.sqrt(np.tanh(self.gamma * squared_lengths(a) + abs(self.coef0)))


KERNELS: dict[str, type[Kernel]] = {kind.name: kind for kind in (Linear, Polynomial, Gaussian, Laplacian, Sigmoid)}


def _scaled_distances(a: Rows, b: Rows, factor: float, squared: bool) -> Floats:
    """Dense rows use differences, so that an offset costs no digits. Sparse rows have no offset."""
    if not (isinstance(a, np.ndarray) and isinstance(b, np.ndarray)):
        sums = squared_lengths(a)[:, None] + squared_lengths(b)
        squares = sums - 2 * products(a, b)
        squares[squares <= 16 * EPSILON * sums] = 0
        return factor * (squares if squared else np.sqrt(squares))
    distances = np.empty((len(a), len(b)))
    # Copies give the compiled loop one signature, whatever the layout of the arguments.
    _fill_distances(np.array(a, order="C"), np.array(b.T, order="C"), float(factor), squared, distances)
    return distances


@compiled
def _fill_distances(points: Floats, columns: Floats, factor: float, squared: bool, distances: Floats) -> None:
    for i in range(len(points)):
        row = distances[i]
        for j in range(len(row)):
            row[j] = 0.0
        for k in range(len(columns)):
            coordinate, column = points[i, k], columns[k]
            for j in range(len(row)):
                row[j] += (coordinate - column[j]) * (coordinate - column[j])
        for j in range(len(row)):
            row[j] = factor * (row[j] if squared else np.sqrt(row[j]))
