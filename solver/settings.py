"""Everything that decides the solution, apart from the points."""

import math
from dataclasses import dataclass, field, replace
from typing import Self

from solver.arrays import Floats
from solver.errors import InputError
from solver.kernels import KERNELS, Kernel
from solver.transforms import Scaling, column_variances

MAX_DEGREE = 20
# C, γ and |r| stay within this factor of 1, which keeps their products clear of overflow.
EXTREME = 1e50


@dataclass(frozen=True)
class Settings:
    """A setting that does not apply keeps its value: C under a hard margin, or γ for the linear kernel.

    `coef0` is None for the kernel's own default.
    """

    kernel_name: str = "linear"
    hard_margin: bool = False
    c: float = 1.0
    gamma: float = 1.0
    degree: int = 3
    coef0: float | None = None
    intercept: bool = True
    scaling: Scaling = field(default_factory=Scaling)

    def __post_init__(self) -> None:
        if self.kernel_name not in KERNELS:
            raise InputError(f"There is no kernel {self.kernel_name!r}. The kernels are {', '.join(KERNELS)}.")
        for name, value in (("C", self.c), ("γ (gamma)", self.gamma)):
            if not 1 / EXTREME <= value <= EXTREME:
                raise InputError(f"{name} must be positive, from {1 / EXTREME:g} to {EXTREME:g}, not {value:g}.")
        if not 1 <= self.degree <= MAX_DEGREE:
            raise InputError(f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {self.degree}.")
        if not abs(self.coef0 or 0) <= EXTREME:
            raise InputError(f"r (coef0) must be a number from −{EXTREME:g} to {EXTREME:g}, not {self.coef0}.")

    @property
    def kernel(self) -> Kernel:
        kind = KERNELS[self.kernel_name]
        return kind(self.gamma, self.degree, kind.default_coef0 if self.coef0 is None else self.coef0)

    @property
    def alpha_limit(self) -> float:
        return math.inf if self.hard_margin else self.c

    def with_penalty(self, c: float) -> Self:
        """An infinite C is the hard margin."""
        return replace(self, hard_margin=True) if c == math.inf else replace(self, hard_margin=False, c=c)

    def with_auto_gamma(self, x: Floats) -> Self:
        """γ = 1 / Σ variances of the scaled columns."""
        total = float(column_variances(self.scaling.apply(x)).sum())
        return replace(self, gamma=min(max(1 / total, 1 / EXTREME), EXTREME) if total > 0 else 1.0)

    def fitted_to(self, x: Floats, scaling: str = "auto") -> Self:
        """With the scaling and the γ that suit new data."""
        return replace(self, scaling=Scaling.fitted(scaling, x)).with_auto_gamma(x)
