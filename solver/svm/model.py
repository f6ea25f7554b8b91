"""What predicts, and what is exported."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Mask, Rows
from solver.data.dataset import Inputs, count_rows
from solver.data.features import PLAIN, FeatureType
from solver.kernels.functions import Kernel
from solver.monitor import Monitor
from solver.preprocessing.indicators import GAP, Indicators
from solver.preprocessing.pipeline import Pipeline
from solver.rows import stacked
from solver.svm.decision_function import DecisionFunction, with_column
from solver.svm.types import SvmType


@dataclass(frozen=True, eq=False)
class Support:
    """Every support vector once, with its id and class. `indices` has each machine's rows of `vectors`."""

    vectors: Rows
    ids: Ints
    labels: Ints
    indices: list[Ints]


@dataclass(frozen=True, eq=False)
class Model:
    """One machine for each pair of classes. It takes rows in the data's original units.

    `upper_bounds`, each class's C, and `support_weights`, which follow `support_ids`, record how it was trained.
    They play no part in predicting. `name_title` heads the column that names the rows, if there was one.
    """

    svm_type: SvmType
    classes: tuple[str, ...]
    features: tuple[str, ...]
    label_name: str
    has_names: bool
    pipeline: Pipeline
    machines: tuple[DecisionFunction, ...]
    upper_bounds: tuple[float, ...] = ()
    feature_types: Mapping[str, FeatureType] = field(default_factory=dict)
    support_weights: Floats | None = None
    name_title: str = ""

    @property
    def types(self) -> list[FeatureType]:
        """Each feature's type."""
        return [self.feature_types.get(name, PLAIN) for name in self.features]

    @property
    def input_names(self) -> tuple[str, ...]:
        """What each of a linear model's weights multiplies."""
        return self.pipeline.input_names(self.features, self.types)

    @property
    def width(self) -> int:
        """How many inputs the kernel sees."""
        return len(self.machines[0].origin)

    def with_trained_categories(self) -> Self:
        """The same model without the categories that only other rows have. It takes rows in its own, new codes."""
        indicators = self.pipeline.indicators
        if not indicators.codes:
            return self
        types = dict(self.feature_types)
        codes: list[tuple[int, ...] | None] = []
        for feature, names in zip(self.features, indicators.categories(self.types), strict=True):
            if names is None:
                codes.append(None)
                continue
            trained = tuple(filter(None, names)) or types[feature].categories[:1]
            types[feature] = replace(types[feature], categories=trained)
            numbers = count()
            codes.append(tuple(next(numbers) if name else GAP for name in names))
        return replace(self, feature_types=types, pipeline=replace(self.pipeline, indicators=Indicators(tuple(codes))))

    @property
    def support_ids(self) -> Ints:
        return np.unique(np.concatenate([machine.ids for machine in self.machines]))

    @property
    def support(self) -> Support:
        machines = self.machines
        ids, firsts = np.unique(np.concatenate([machine.ids for machine in machines]), return_index=True)
        vectors = stacked([machine.vectors for machine in machines])[firsts, :]
        labels = np.concatenate([np.where(m.coefficients > 0, m.positive, m.negative) for m in machines])[firsts]
        return Support(vectors, ids, labels, [np.searchsorted(ids, machine.ids) for machine in machines])

    @property
    def kernel(self) -> Kernel:
        return self.machines[0].kernel

    def is_defined(self, inputs: Inputs) -> Mask:
        """The rows at which f has a value. What `predict` gives for another means nothing."""
        if self.kernel.is_continuous:
            return np.ones(count_rows(inputs), np.bool_)
        return self.kernel.is_defined(self.pipeline.apply(inputs))

    def decision_function(
        self, inputs: Inputs, monitor: Monitor, extra_lengths: Floats | None = None
    ) -> Iterator[Floats]:
        """Each machine's f at each row, or at each text if the model has a vocabulary. A tie is exactly 0.

        They come one machine at a time, since 30 classes have 435 of them.
        `extra_lengths` has each row's length along further columns, in which every training point is zero.
        """
        x = self.pipeline.apply(inputs)
        machines: Iterable[DecisionFunction] = self.machines
        if extra_lengths is not None:
            x = with_column(x, extra_lengths)
            machines = (machine.with_zero_column() for machine in self.machines)
        return (machine.values_with_ties(x, monitor) for machine in machines)

    def predict(self, inputs: Inputs, monitor: Monitor, extra_lengths: Floats | None = None) -> np.ndarray:
        """Each row's prediction: an index into `classes`, or with no classes a number."""
        return self.svm_type.predictions(self.machines, self.decision_function(inputs, monitor, extra_lengths))
