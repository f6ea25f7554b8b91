"""Everything that decides the solution, apart from the points."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from solver.arrays import Floats, Rows
from solver.data.dataset import MAX_COORDINATE, Dataset
from solver.errors import InputError
from solver.kernels.functions import KERNELS, Kernel
from solver.preprocessing.scaling import Scaling
from solver.preprocessing.tfidf import Vocabulary
from solver.rows import column_variances
from solver.svm.types import KINDS, Kind

MAX_DEGREE = 20
# C, γ and |r| stay within this factor of 1, which keeps their products clear of overflow.
EXTREME = 1e50


@dataclass(frozen=True)
class Settings:
    """A setting that does not apply keeps its value: C under a hard margin, or γ for the linear kernel.

    `coef0` is None for the kernel's own default. `columns` is None to train on all of them; `scaling` always
    covers all. `class_weights` multiplies C for the classes that it names, unless `balanced` does.
    """

    kernel_name: str = "linear"
    hard_margin: bool = False
    c: float = 1.0
    gamma: float = 1.0
    degree: int = 3
    coef0: float | None = None
    intercept: bool = True
    scaling: Scaling = field(default_factory=Scaling)
    gamma_is_auto: bool = True
    columns: tuple[int, ...] | None = None
    vocabulary: Vocabulary | None = None
    class_weights: Mapping[str, float] = field(default_factory=dict)
    balanced: bool = False
    kind_name: str = "c-svc"
    nu: float = 0.1
    epsilon: float = 0.1

    def __post_init__(self) -> None:
        if self.kind_name not in KINDS:
            raise InputError(f"There is no kind of SVM {self.kind_name!r}. The kinds are {', '.join(KINDS)}.")
        kind = KINDS[self.kind_name]
        if self.hard_margin and "hard_margin" not in kind.parameters:
            raise InputError(f"{kind.title} has no hard margin.")
        if not self.intercept and "intercept" not in kind.parameters:
            raise InputError(f"{kind.title} needs an intercept.")
        if not 1 / EXTREME <= self.nu <= 1:
            raise InputError(f"ν (nu) must be above 0 and at most 1, not {self.nu:g}.")
        if not 0 <= self.epsilon <= MAX_COORDINATE:
            raise InputError(f"ε (epsilon) must be from 0 to {MAX_COORDINATE:g}, not {self.epsilon:g}.")
        if self.kernel_name not in KERNELS:
            raise InputError(f"There is no kernel {self.kernel_name!r}. The kernels are {', '.join(KERNELS)}.")
        weights = (("A class's weight", weight) for weight in self.class_weights.values())
        for name, value in (("C", self.c), ("γ (gamma)", self.gamma), *weights):
            if not 1 / EXTREME <= value <= EXTREME:
                raise InputError(f"{name} must be positive, from {1 / EXTREME:g} to {EXTREME:g}, not {value:g}.")
        if not 1 <= self.degree <= MAX_DEGREE:
            raise InputError(f"The degree must be a whole number from 1 to {MAX_DEGREE}, not {self.degree}.")
        if not abs(self.coef0 or 0) <= EXTREME:
            raise InputError(f"r (coef0) must be a number from −{EXTREME:g} to {EXTREME:g}, not {self.coef0}.")

    @classmethod
    def of_kind(cls, kind: type[Kind]) -> Self:
        return cls(kind.default_kernel, kind_name=kind.name)

    @cached_property
    def kind(self) -> Kind:
        return KINDS[self.kind_name](self.intercept, self.nu, self.epsilon)

    @cached_property
    def kernel(self) -> Kernel:
        kind = KERNELS[self.kernel_name]
        return kind(self.gamma, self.degree, kind.default_coef0 if self.coef0 is None else self.coef0)

    @property
    def alpha_limit(self) -> float:
        """The kinds that take ν in place of C bound α by 1."""
        return math.inf if self.hard_margin else self.c if "c" in self.kind.parameters else 1.0

    def with_kind(self, name: str) -> Self:
        """Without what that kind cannot have."""
        parameters = KINDS[name].parameters
        hard_margin = self.hard_margin and "hard_margin" in parameters
        intercept = "intercept" not in parameters
        return replace(self, kind_name=name, hard_margin=hard_margin, intercept=intercept or self.intercept)

    def with_penalty(self, c: float) -> Self:
        """An infinite C is the hard margin."""
        return replace(self, hard_margin=True) if c == math.inf else replace(self, hard_margin=False, c=c)

    def with_gamma(self, gamma: float) -> Self:
        return replace(self, gamma=gamma, gamma_is_auto=False)

    def weights(self, dataset: Dataset) -> Floats:
        """The factor on C for each class. Balanced factors are n / (classes × the class's size)."""
        if "balanced" not in self.kind.parameters:
            return np.ones(len(dataset.classes))
        if not self.balanced:
            return np.array([self.class_weights.get(name, 1.0) for name in dataset.classes])
        sizes = np.bincount(dataset.labels[~dataset.held_out], minlength=len(dataset.classes))
        return np.where(sizes > 0, sizes.sum() / np.maximum(np.count_nonzero(sizes) * sizes, 1), 1.0)

    def class_limits(self, dataset: Dataset) -> Floats:
        """Each class's own C."""
        return self.alpha_limit * self.weights(dataset)

    @property
    def model_scaling(self) -> Scaling:
        return self.scaling.of_columns(self.columns) if self.columns else self.scaling

    def model_features(self, dataset: Dataset) -> tuple[str, ...]:
        return tuple(dataset.features[k] for k in self.columns) if self.columns else dataset.features

    def model_columns(self, dataset: Dataset) -> Rows:
        """The columns that are trained on, in their original units."""
        return dataset.x[:, list(self.columns)] if self.columns else dataset.x

    def inputs(self, dataset: Dataset) -> Rows:
        """The points in the model's units."""
        if self.vocabulary and dataset.texts is not None:
            return self.vocabulary.apply(dataset.texts)
        return self.model_scaling.apply(self.model_columns(dataset))

    def with_auto_gamma(self, dataset: Dataset) -> Self:
        """γ = 1 / Σ variances of the training points' columns, in the model's units."""
        total = float(column_variances(self.inputs(dataset.training)).sum())
        return replace(self, gamma=min(max(1 / total, 1 / EXTREME), EXTREME) if total > 0 else 1.0, gamma_is_auto=True)

    def in_new_units(self, dataset: Dataset) -> Self:
        """After a change of scaling or columns: an automatic γ follows, and a chosen one stays."""
        return self.with_auto_gamma(dataset) if self.gamma_is_auto else self

    def fitted_to(self, dataset: Dataset, scaling: str) -> Self:
        """With that kind of scaling, or the vocabulary, fitted to the training points."""
        training = dataset.training
        if training.texts is None:
            return replace(self, scaling=Scaling.fitted(scaling, training.x), vocabulary=None).in_new_units(training)
        if scaling not in ("none", "auto"):
            raise InputError("Word vectors already have unit length, and take no further scaling.")
        return replace(self, scaling=Scaling(), vocabulary=Vocabulary.fitted(training.texts)).in_new_units(training)
