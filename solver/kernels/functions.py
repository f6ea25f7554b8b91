"""What a kernel is, and the standard ones."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement
from typing import ClassVar, Self

import numpy as np

from solver.arrays import Floats, Ints, Mask, Rows
from solver.compiled import compiled
from solver.kernels.lattice import lattice_sums
from solver.kernels.radial import radial_filler
from solver.monitor import Monitor
from solver.parameters import EXTREME, Parameter, Parameterised, Scale
from solver.rows import products, squared_lengths

# A polynomial with no more monomials than this is worked with as an explicit w.
FEW_FEATURES = 128

Filler = Callable[[Rows, Floats], object]


GAMMA = Parameter(
    "gamma",
    "γ",
    default=1.0,
    minimum=1 / EXTREME,
    maximum=EXTREME,
    scale=Scale(-3, 3, 600, is_logarithmic=True),
    help="The kernel's scale. A larger γ bends f more sharply",
    about_range=f"positive, from {1 / EXTREME:g} to {EXTREME:g}",
    about_default="1 / the sum of the columns' variances, after scaling",
)
DEGREE = Parameter(
    "degree",
    "d",
    default=3,
    minimum=1,
    maximum=20,
    scale=Scale(1, 10, 9),
    help="The degree of f, as a polynomial",
    title="Degree d",
)
COEF0 = Parameter(
    "coef0",
    "r",
    default=1.0,
    minimum=-EXTREME,
    maximum=EXTREME,
    scale=Scale(-3, 3, 60),
    help="The kernel's constant. With r = 0 a polynomial has only its highest terms",
    about_default="1, and 0 for sigmoid",
)


class Kernel(Parameterised, ABC):
    """A function K(x, z) of two points. Points are rows: `a` is (m, d), `b` is (n, d)."""

    name: ClassVar[str]
    title: ClassVar[str]
    formula: ClassVar[str]
    is_linear: ClassVar[bool] = False
    # True if distinct points are linearly independent in feature space, so that any labelling is separable.
    is_strictly_definite: ClassVar[bool] = False
    # False if f may jump, or have no value in places.
    is_continuous: ClassVar[bool] = True

    @property
    def is_psd(self) -> bool:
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

    def with_unit_scale(self) -> Self:
        """A kernel that separates the same sets of points, with the numbers that are kindest to float64."""
        return self

    def why_not_for(self, inputs: int) -> str:
        """Why the kernel cannot take points with that many inputs, or ""."""
        return ""

    def is_defined(self, a: Rows) -> Mask:
        """The rows at which the kernel has a value."""
        return np.ones(a.shape[0], np.bool_)

    @abstractmethod
    def filler(self, b: Rows) -> Filler:
        """A function that takes rows `a` and an (m, n) array in row order, and writes K(a, b) into it."""

    def matrix(self, a: Rows, b: Rows) -> Floats:
        values = np.empty((a.shape[0], b.shape[0]))
        self.filler(b)(a, values)
        return values

    @abstractmethod
    def lengths(self, a: Rows) -> Floats:
        """‖φ(a)‖. For an indefinite kernel, a stand-in that gives the size of its values."""

    def features(self, a: Rows, limit: int = FEW_FEATURES) -> Rows | None:
        """φ(a), with K = φφᵀ, if there is a short one."""
        return None

    def monomials(self, inputs: int) -> list[tuple[float, tuple[int, ...]]]:
        """Each of `features` as a factor, and the columns that it multiplies together."""
        return []

    def quick_sums(self, a: Rows, b: Rows, coefficients: Floats, monitor: Monitor) -> Floats | None:
        """K(a, b) @ coefficients, to the rounding of the largest terms, if there is a way that does not form K."""
        return None

    def axis_factors(self, a: Rows, b: Rows) -> Floats | None:
        """K on some of the columns, if K is the product of its values on any split of them."""
        return None


class Linear(Kernel):
    name = "linear"
    title = "Linear"
    formula = "x · z"
    is_linear = True

    @property
    def spans_shifts(self) -> bool:
        return True

    @property
    def polynomial_degree(self) -> int:
        return 1

    def filler(self, b: Rows) -> Filler:
        return lambda a, values: products(a, b, values)

    def lengths(self, a: Rows) -> Floats:
        return np.sqrt(squared_lengths(a))

    def features(self, a: Rows, limit: int = FEW_FEATURES) -> Rows:
        return a

    def monomials(self, inputs: int) -> list[tuple[float, tuple[int, ...]]]:
        return [(1.0, (column,)) for column in range(inputs)]


class Polynomial(Kernel):
    name = "poly"
    title = "Polynomial"
    formula = "(γ x · z + r)ᵈ"
    gamma = GAMMA
    degree = DEGREE
    coef0 = COEF0

    @property
    def is_psd(self) -> bool:
        return self.coef0 >= 0

    @property
    def spans_shifts(self) -> bool:
        return self.coef0 > 0

    @property
    def polynomial_degree(self) -> int:
        return self.degree

    def with_unit_scale(self) -> Self:
        return self.with_values(gamma=1.0, coef0=float(np.sign(self.coef0)))

    def filler(self, b: Rows) -> Filler:
        return lambda a, values: _raise(products(a, b, values).ravel(), self.gamma, self.coef0, self.degree)

    def lengths(self, a: Rows) -> Floats:
        return np.power(self.gamma * squared_lengths(a) + abs(self.coef0), self.degree / 2)

    def features(self, a: Rows, limit: int = FEW_FEATURES) -> Rows | None:
        if not self.is_psd or not isinstance(a, np.ndarray):
            return None
        if math.comb(a.shape[1] + self.degree - (self.coef0 == 0), self.degree) > limit:
            return None
        factors, choices = self._recipe(a.shape[1])
        inputs = np.empty((a.shape[1] + 1, len(a)))
        inputs[:-1] = a.T
        inputs[-1] = 1.0
        features = factors[:, None] * inputs[choices[0]]
        for choice in choices[1:]:
            features *= inputs[choice]
        return np.asarray(features.T)

    @lru_cache(maxsize=16)  # noqa: B019
    def _recipe(self, inputs: int) -> tuple[Floats, Ints]:
        """The monomials' factors, and their columns as (degree, monomials). One past the last column means 1."""
        factors, columns = zip(*self.monomials(inputs), strict=True)
        return np.array(factors), np.array([own + (inputs,) * (self.degree - len(own)) for own in columns]).T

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
    """A function of the distance alone, which is 1 at 0."""

    gamma = GAMMA
    is_strictly_definite = True

    def lengths(self, a: Rows) -> Floats:
        return np.ones(a.shape[0])


class Gaussian(Radial):
    name = "rbf"
    title = "RBF (Gaussian)"
    formula = "exp(−γ ‖x − z‖²)"

    def filler(self, b: Rows) -> Filler:
        return radial_filler(b, self.gamma, is_squared=True)

    def quick_sums(self, a: Rows, b: Rows, coefficients: Floats, monitor: Monitor) -> Floats | None:
        if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
            return lattice_sums(self.gamma, a, b, coefficients, monitor)
        return None

    def axis_factors(self, a: Rows, b: Rows) -> Floats:
        return self.matrix(a, b)


class Laplacian(Radial):
    name = "laplacian"
    title = "Laplacian"
    formula = "exp(−γ ‖x − z‖)"

    def filler(self, b: Rows) -> Filler:
        return radial_filler(b, self.gamma, is_squared=False)


class Sigmoid(Kernel):
    name = "sigmoid"
    title = "Sigmoid"
    formula = "tanh(γ x · z + r)"
    gamma = GAMMA
    coef0 = replace(COEF0, default=0.0)

    @property
    def is_psd(self) -> bool:
        return False

    def filler(self, b: Rows) -> Filler:
        return lambda a, values: np.tanh(self.gamma * products(a, b, values) + self.coef0, out=values)

    def lengths(self, a: Rows) -> Floats:
        return np.sqrt(np.tanh(self.gamma * squared_lengths(a) + abs(self.coef0)))


@compiled
def _raise(values: Floats, gamma: float, coef0: float, degree: int) -> None:
    """value ← (γ value + r)ᵈ, for d < 32. A fixed number of squarings lets the loop vectorise."""
    for k in range(len(values)):
        square = gamma * values[k] + coef0
        power = 1.0
        for bit in range(5):
            power *= square if degree >> bit & 1 else 1.0
            square *= square
        values[k] = power
