"""Everything that decides the solution, apart from the points."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from solver.arrays import Floats, Mask, Rows
from solver.data.dataset import Dataset
from solver.data.features import PLAIN
from solver.errors import InputError
from solver.kernels import KERNELS
from solver.kernels.custom import DEFAULT_MAP, Custom, parse_feature_map
from solver.kernels.functions import Kernel
from solver.parameters import EXTREME, Parameter, parameters_of
from solver.preprocessing.pipeline import Pipeline
from solver.rows import column_variances
from solver.svm.types import SVM_TYPES, SvmType
from solver.svm.types.base import C

CLASS_WEIGHT = replace(C, key="A class's weight", symbol="A class's weight")


def all_parameters() -> dict[str, Parameter[Any]]:
    """The parameters of every kernel and every type of SVM, by name."""
    return parameters_of([*KERNELS.values(), *SVM_TYPES.values()])


def has_one_default(name: str) -> bool:
    """Whether all that declare the parameter agree on its default. r is 1 for a polynomial, but 0 for a sigmoid."""
    owners = [*KERNELS.values(), *SVM_TYPES.values()]
    return len({owner.parameters[name].default for owner in owners if name in owner.parameters}) == 1


@dataclass(frozen=True)
class Settings:
    """A setting that does not apply keeps its value: C under a hard margin, or γ for the linear kernel.

    `values` has the parameters that are not at their default, by name. `columns` is None to train on all of them;
    `pipeline` always covers all. `class_weights` multiplies C for the classes that it names, unless `balanced` does.
    `feature_map` is the text of the custom kernel's φ.
    """

    kernel_name: str = "linear"
    svm_type_name: str = "c-svc"
    values: Mapping[str, float] = field(default_factory=dict)
    hard_margin: bool = False
    intercept: bool = True
    gamma_is_auto: bool = True
    class_weights: Mapping[str, float] = field(default_factory=dict)
    balanced: bool = False
    pipeline: Pipeline = field(default_factory=Pipeline)
    columns: tuple[int, ...] | None = None
    feature_map: str = DEFAULT_MAP

    def __post_init__(self) -> None:
        if self.svm_type_name not in SVM_TYPES:
            raise InputError(f"There is no type of SVM {self.svm_type_name!r}. The types are {', '.join(SVM_TYPES)}.")
        if self.kernel_name not in KERNELS:
            raise InputError(f"There is no kernel {self.kernel_name!r}. The kernels are {', '.join(KERNELS)}.")
        parse_feature_map(self.feature_map)
        object.__setattr__(self, "feature_map", " ".join(self.feature_map.split()))
        svm_type = SVM_TYPES[self.svm_type_name]
        if self.hard_margin and "hard_margin" not in svm_type.switches:
            raise InputError(f"{svm_type.title} has no hard margin.")
        if not self.intercept and "intercept" not in svm_type.switches:
            raise InputError(f"{svm_type.title} needs an intercept.")
        for weight in self.class_weights.values():
            CLASS_WEIGHT.check(weight)
        declared = all_parameters() | self.parameters
        chosen = {}
        for name, value in self.values.items():
            declared[name].check(value)
            # Leaving defaults out makes equal settings compare equal.
            if value != declared[name].default or not has_one_default(name):
                chosen[name] = declared[name].value_in(self.values)
        object.__setattr__(self, "values", chosen)

    @classmethod
    def of(cls, kernel_name: str = "linear", **named: Any) -> Self:
        """Settings from fields and parameters alike: `Settings.of("rbf", c=10, intercept=False)`."""
        return cls(kernel_name).changed(**named)

    @classmethod
    def of_type(cls, svm_type: type[SvmType]) -> Self:
        return cls(svm_type.default_kernel, svm_type.name)

    def changed(self, **named: Any) -> Self:
        """A copy with those fields and parameters replaced."""
        parameters = all_parameters()
        values = {name: value for name, value in named.items() if name in parameters}
        others = {name: value for name, value in named.items() if name not in parameters}
        return replace(self, values={**self.values, **values}, **others)

    @cached_property
    def svm_type(self) -> SvmType:
        return SVM_TYPES[self.svm_type_name](self.values, self.intercept)

    @cached_property
    def kernel(self) -> Kernel:
        kernel = KERNELS[self.kernel_name](self.values)
        return replace(kernel, feature_map=self.feature_map) if isinstance(kernel, Custom) else kernel

    @property
    def parameters(self) -> dict[str, Parameter[Any]]:
        """The parameters that apply: the kernel's, and then the SVM type's."""
        return {**KERNELS[self.kernel_name].parameters, **SVM_TYPES[self.svm_type_name].parameters}

    def __getitem__(self, name: str) -> float:
        """The value of a parameter, whether or not it applies."""
        parameter = self.parameters.get(name) or all_parameters()[name]
        value: float = parameter.value_in(self.values)
        return value

    @property
    def upper_bound(self) -> float:
        """The bound on α, before any weights. The types that take ν in place of C bound it by 1."""
        if self.hard_margin:
            return math.inf
        return self["c"] if "c" in self.svm_type.parameters else 1.0

    def with_type(self, name: str) -> Self:
        """The settings for another type of SVM, without what that type cannot have."""
        switches = SVM_TYPES[name].switches
        hard_margin = self.hard_margin and "hard_margin" in switches
        intercept = self.intercept or "intercept" not in switches
        return replace(self, svm_type_name=name, hard_margin=hard_margin, intercept=intercept)

    def with_chosen(self, name: str, value: float) -> Self:
        """The settings after a user has chosen a parameter's value."""
        if name == "c":
            return self.with_penalty(value)
        if name == "gamma":
            return self.with_gamma(value)
        return self.changed(**{name: value})

    def with_penalty(self, c: float) -> Self:
        """The settings with that C. An infinite one is the hard margin."""
        return replace(self, hard_margin=True) if c == math.inf else self.changed(hard_margin=False, c=c)

    def with_gamma(self, gamma: float) -> Self:
        """The settings with that γ, which no longer follows the data."""
        return self.changed(gamma=gamma, gamma_is_auto=False)

    def class_factors(self, dataset: Dataset) -> Floats:
        """The factor on C for each class. Balanced factors are n / (classes × the class's size)."""
        if "balanced" not in self.svm_type.switches:
            return np.ones(len(dataset.classes))
        if not self.balanced:
            return np.array([self.class_weights.get(name, 1.0) for name in dataset.classes])
        sizes = np.bincount(dataset.labels[~dataset.held_out], minlength=len(dataset.classes))
        return np.where(sizes > 0, sizes.sum() / np.maximum(np.count_nonzero(sizes) * sizes, 1), 1.0)

    def class_upper_bounds(self, dataset: Dataset) -> Floats:
        """Each class's own C."""
        return self.upper_bound * self.class_factors(dataset)

    def row_factors(self, dataset: Dataset) -> Floats:
        """The factor on C for each point: its class's, times its own weight."""
        factors = self.class_factors(dataset)[dataset.labels]
        return factors if dataset.weights is None or not self.svm_type.takes_row_weights else factors * dataset.weights

    @property
    def model_pipeline(self) -> Pipeline:
        """The pipeline of the columns that are trained on. Two chosen ones have no gaps filled."""
        return self.pipeline.of_columns(self.columns).without_filling() if self.columns else self.pipeline

    def skipped(self, dataset: Dataset) -> Mask:
        """The points that have a gap in the two chosen columns. Filling it would plot a point that nobody measured."""
        return dataset.gaps_in(self.columns) if self.columns else np.zeros(len(dataset), np.bool_)

    def with_skipped_held_out(self, dataset: Dataset) -> Dataset:
        """The dataset as training sees it."""
        if not (self.columns and dataset.fills_gaps):
            return dataset
        return replace(dataset, held_out=dataset.held_out | self.skipped(dataset))

    def model_features(self, dataset: Dataset) -> tuple[str, ...]:
        return tuple(dataset.features[k] for k in self.columns) if self.columns else dataset.features

    def input_names(self, dataset: Dataset) -> tuple[str, ...]:
        """What each of the model's inputs is."""
        features = self.model_features(dataset)
        types = [dataset.feature_types.get(name, PLAIN) for name in features]
        return self.model_pipeline.input_names(features, types)

    def model_columns(self, dataset: Dataset) -> Rows:
        """The columns that are trained on, in their original units."""
        return dataset.x[:, list(self.columns)] if self.columns else dataset.x

    def inputs(self, dataset: Dataset) -> Rows:
        """The points in the model's units."""
        if self.columns:
            return self.pipeline.of_columns(self.columns).apply(self.model_columns(dataset))
        return self.pipeline.apply(dataset.inputs)

    def why_undefined(self, dataset: Dataset) -> str:
        """Why the kernel has no value at some of the points, or "". Held-out ones count, as they are to be scored."""
        if self.kernel.is_continuous:
            return ""
        x = self.inputs(dataset)
        if reason := self.kernel.why_not_for(x.shape[1]):
            return reason
        ids = dataset.ids[~self.kernel.is_defined(x) & ~self.skipped(dataset)]
        if len(ids) == 0:
            return ""
        others = f" and {len(ids) - 1:,} more" if len(ids) > 1 else ""
        scaled = " φ takes the features after scaling." if self.pipeline.scaling.method != "none" else ""
        return f"φ has no finite value at point {ids[0]}{others}.{scaled}"

    def with_auto_gamma(self, dataset: Dataset) -> Self:
        """The settings with γ = 1 / Σ variances of the training points' columns, in the model's units."""
        total = float(column_variances(self.inputs(self.with_skipped_held_out(dataset).training)).sum())
        return self.changed(gamma=min(max(1 / total, 1 / EXTREME), EXTREME) if total > 0 else 1.0, gamma_is_auto=True)

    def in_new_units(self, dataset: Dataset) -> Self:
        """The settings after a change of scaling or columns: an automatic γ follows, and a chosen one stays."""
        return self.with_auto_gamma(dataset) if self.gamma_is_auto else self

    def fitted_to(self, dataset: Dataset, scaling: str | None = None) -> Self:
        """The settings with the pipeline fitted to the training points. By default it scales as it did."""
        training = dataset.training
        pipeline = Pipeline.fitted(training, scaling or self.pipeline.scaling.recipe)
        return replace(self, pipeline=pipeline).in_new_units(training)
