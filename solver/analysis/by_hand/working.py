"""A small C-SVC solved as on paper, in exact fractions where the inputs are rational.

The solver says which α are 0, free or at C. The free ones and b then follow from a linear system, which is solved in
rational arithmetic, and the answer counts as exact only if every KKT condition holds in that arithmetic.
"""

import math
from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from typing import Self

import numpy as np

from solver.analysis.leave_one_out import matters
from solver.arrays import Ints, Mask
from solver.kernels.functions import Kernel, Polynomial
from solver.rows import dense
from solver.svm.fit import Fit, Subproblem

MAX_POINTS = 12
# Without the other points, this many support vectors can still be written out.
MAX_SUPPORT_VECTORS = 16
# An input is rational if it is the nearest float to a fraction with at most this denominator.
MAX_DENOMINATOR = 1_000_000
MAX_RATIONAL = 1e12
MAX_EXACT_FEATURES = 100
# How nearly a condition must hold in floating point.
TOLERANCE = 1e-6

Number = Fraction | float
# An array of Numbers.
Numbers = np.ndarray


@dataclass(frozen=True, eq=False)
class Working:
    """The arrays follow `ids`, and hold Fractions if `is_exact`. `omitted` counts further points, whose α is 0.

    `margins` are y·f. `b_range` has the optimal values of b, whose middle is `b`.
    """

    ids: Ints
    x: Numbers
    y: Ints
    upper_bounds: Numbers
    kernel: Kernel
    intercept: bool
    gram: Numbers
    alpha: Numbers
    b: Number
    b_range: tuple[Number, Number]
    margins: Numbers
    omitted: int = 0
    is_exact: bool = False

    @classmethod
    def of(cls, subproblem: Subproblem, fit: Fit, intercept: bool) -> Working:
        rows = np.flatnonzero(rows_to_work_on(fit))
        x = dense(subproblem.x[rows])
        kernel = fit.machine.kernel
        rounded = cls(
            ids=subproblem.ids[rows],
            x=x,
            y=subproblem.signs[rows].astype(np.int64),
            upper_bounds=subproblem.upper_bounds[rows],
            kernel=kernel,
            intercept=intercept,
            gram=kernel.matrix(x, x),
            alpha=fit.alpha[rows],
            b=fit.machine.b,
            b_range=fit.b_range,
            margins=fit.margins[rows],
            omitted=len(fit.alpha) - len(rows),
        )
        exact = rounded._in_fractions()
        return exact if exact and exact.is_optimal else rounded

    @property
    def is_hard(self) -> bool:
        return bool(self.upper_bounds[0] == math.inf)

    @cached_property
    def is_at_c(self) -> Mask:
        return np.asarray(self.alpha == self.upper_bounds, np.bool_)

    @cached_property
    def is_free(self) -> Mask:
        return np.asarray((self.alpha != 0) & ~self.is_at_c, np.bool_)

    @cached_property
    def signed_gram(self) -> Numbers:
        """yᵢ yⱼ Kᵢⱼ."""
        return np.asarray(self.gram * np.outer(self.y, self.y))

    @cached_property
    def slack(self) -> Numbers:
        return np.array([max(1 - margin, 0) for margin in self.margins], self.margins.dtype)

    @cached_property
    def w(self) -> Numbers:
        """Σ αyx, which is w for the linear kernel."""
        return np.asarray((self.alpha * self.y) @ self.x)

    @cached_property
    def squared_norm(self) -> Number:
        value: Number = self.w @ self.w if self.kernel.is_linear else self.alpha @ self.signed_gram @ self.alpha
        return value

    @property
    def dual(self) -> Number:
        value: Number = self.alpha.sum() - self.squared_norm / 2
        return value

    @property
    def primal(self) -> Number:
        value: Number = self.squared_norm / 2 + (0 if self.is_hard else self.upper_bounds @ self.slack)
        return value

    @cached_property
    def system(self) -> tuple[Numbers, Numbers]:
        """The matrix and right side of y·f = 1 at each free point, and Σαy = 0. The unknowns are their α, and b."""
        free = self.is_free
        known = np.where(self.is_at_c, self.alpha, 0)
        matrix = self.signed_gram[np.ix_(free, free)]
        right = 1 - (self.signed_gram @ known)[free]
        if not self.intercept:
            return matrix, right
        y = self.y[free].astype(matrix.dtype)
        matrix = np.vstack([np.column_stack([matrix, y]), np.append(y, 0)])
        return matrix, np.append(right, -(known @ self.y))

    @cached_property
    def conditions_hold(self) -> list[bool]:
        """For each point: 0 ≤ α ≤ C; y·f ≥ 1 unless α = C; and y·f ≤ 1 unless α = 0."""
        room = 0 if self.is_exact else TOLERANCE
        return [
            bool(0 <= alpha <= bound and (alpha == bound or margin >= 1 - room) and (alpha == 0 or margin <= 1 + room))
            for alpha, bound, margin in zip(self.alpha, self.upper_bounds, self.margins, strict=True)
        ]

    @property
    def is_optimal(self) -> bool:
        room = 0 if self.is_exact else TOLERANCE * self.alpha.max()
        return all(self.conditions_hold) and not (self.intercept and abs(self.alpha @ self.y) > room)

    @cached_property
    def polynomial(self) -> dict[tuple[int, ...], Number]:
        """f − b for a polynomial kernel: the factor of each product of columns. Any constant is under ()."""
        assert isinstance(self.kernel, Polynomial)
        degree = self.kernel.degree
        gamma, coef0 = (rational(each) if self.is_exact else each for each in (self.kernel.gamma, self.kernel.coef0))
        assert gamma is not None and coef0 is not None
        factors = {}
        for size in range(degree, -1, -1):
            for columns in combinations_with_replacement(range(self.x.shape[1]), size):
                repeats = [*Counter(columns).values(), degree - size]
                orders = math.factorial(degree) // math.prod(map(math.factorial, repeats))
                total = (self.alpha * self.y) @ self.x[:, list(columns)].prod(axis=1)
                factors[columns] = orders * gamma**size * coef0 ** (degree - size) * total
        return factors

    def _in_fractions(self) -> Self | None:
        """With the same points at 0, free and at C. None unless all the inputs are rational."""
        x = _rationals(self.x) if self.x.shape[1] <= MAX_EXACT_FEATURES else None
        upper_bounds = self.upper_bounds.astype(object) if self.is_hard else _rationals(self.upper_bounds)
        gram = None if x is None else _rational_gram(self.kernel, x)
        if x is None or gram is None or upper_bounds is None:
            return None
        alpha = np.full(len(x), Fraction(0), object)
        alpha[self.is_at_c] = upper_bounds[self.is_at_c]
        # Only a placeholder, strictly between the bounds.
        alpha[self.is_free] = [min(bound, Fraction(1)) / 2 for bound in upper_bounds[self.is_free]]
        posed = replace(self, x=x, upper_bounds=upper_bounds, gram=gram, alpha=alpha, is_exact=True)
        unknowns = _shortest_solution(*posed.system)
        alpha = alpha.copy()
        alpha[self.is_free] = unknowns[: self.is_free.sum()]
        sums = posed.signed_gram @ alpha
        low = high = unknowns[-1] if self.intercept else Fraction(0)
        if self.intercept and not self.is_free.any():
            # A point is on its margin at this b, and its case allows only one side of that.
            edges = self.y * (1 - sums)
            is_floor = (self.y > 0) != self.is_at_c
            low = max(edges[is_floor])
            high = min(edges[~is_floor])
        b = (low + high) / Fraction(2)
        return replace(posed, alpha=alpha, b=b, b_range=(low, high), margins=sums + self.y.astype(object) * b)


def rows_to_work_on(fit: Fit) -> Mask:
    """All of a few points, and of more only those that the solution depends on."""
    return np.ones(len(fit.alpha), np.bool_) if len(fit.alpha) <= MAX_POINTS else matters(fit)


def rational(value: float) -> Fraction | None:
    """The simple fraction that the float stands for, if there is one."""
    if not abs(value) <= MAX_RATIONAL:
        return None
    fraction = Fraction(value).limit_denominator(MAX_DENOMINATOR)
    return fraction if float(fraction) == value else None


def _rationals(values: np.ndarray) -> Numbers | None:
    fractions = [rational(value) for value in values.ravel().tolist()]
    return None if None in fractions else np.array(fractions, object).reshape(values.shape)


def _rational_gram(kernel: Kernel, x: Numbers) -> Numbers | None:
    if kernel.is_linear:
        return np.asarray(x @ x.T)
    if not isinstance(kernel, Polynomial):
        return None
    gamma = rational(kernel.gamma)
    coef0 = rational(kernel.coef0)
    return None if gamma is None or coef0 is None else np.asarray((x @ x.T * gamma + coef0) ** kernel.degree)


def _shortest_solution(matrix: Numbers, right: Numbers) -> Numbers:
    """The z of least norm with matrix·z = right, by Gauss–Jordan elimination. The matrix is symmetric.

    That z is matrix·u for any u with matrix²·u = right. It is the α that the solver picks where there are many.
    """
    rows = np.column_stack([matrix @ matrix, right]) * Fraction(1)
    # The square is positive semi-definite, so a zero pivot has only zeros beside it.
    pivots = []
    for column in range(len(rows)):
        if pivot := rows[column, column]:
            row = rows[column] / pivot
            rows -= np.outer(rows[:, column], row)
            rows[column] = row
            pivots.append(column)
    return np.asarray(matrix[:, pivots] @ rows[pivots, -1])
