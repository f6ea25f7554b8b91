"""All that is done to the user's columns before the kernel sees them. It is fitted on training rows, and then fixed."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from solver.arrays import Rows
from solver.data.dataset import Dataset, Inputs
from solver.data.features import FeatureType
from solver.errors import InputError
from solver.preprocessing.gaps import GapFilling
from solver.preprocessing.indicators import Indicators
from solver.preprocessing.scaling import Scaling
from solver.preprocessing.tfidf import Vocabulary

GAP_NAME = "(gap)"


@dataclass(frozen=True)
class Pipeline:
    """For a table: fill gaps, scale the numbers, and turn categories into indicators. For texts: tf-idf.

    Each step is in terms of the user's columns. What comes out are the model's inputs.
    """

    filling: GapFilling = field(default_factory=GapFilling)
    scaling: Scaling = field(default_factory=Scaling)
    indicators: Indicators = field(default_factory=Indicators)
    vocabulary: Vocabulary | None = None

    @classmethod
    def fitted(cls, training: Dataset, scaling: str) -> Self:
        """Fit every step to those points. `scaling` is a method that `Scaling.fitted` takes."""
        x = training.inputs
        if isinstance(x, Sequence):
            if scaling not in ("none", "auto"):
                raise InputError("Word vectors already have unit length, and take no further scaling.")
            return cls(vocabulary=Vocabulary.fitted(x))
        if not isinstance(x, np.ndarray):
            return cls(scaling=Scaling.fitted(scaling, x))
        is_category = [each.is_category for each in training.types]
        filling = GapFilling.fitted(x, is_category) if training.fills_gaps else GapFilling()
        return cls(filling, Scaling.fitted(scaling, filling.apply(x), is_category), Indicators.fitted(x, is_category))

    @property
    def fills_gaps(self) -> bool:
        return bool(self.filling.medians)

    def of_columns(self, columns: Sequence[int]) -> Self:
        """The pipeline of those columns alone."""
        return replace(
            self,
            filling=self.filling.of_columns(columns),
            scaling=self.scaling.of_columns(columns),
            indicators=self.indicators.of_columns(columns),
        )

    def without_filling(self) -> Self:
        return replace(self, filling=GapFilling())

    def apply(self, inputs: Inputs) -> Rows:
        """Rows or texts in the model's units."""
        if isinstance(inputs, Sequence) and self.vocabulary:
            return self.vocabulary.apply(inputs)
        if isinstance(inputs, Sequence) or self.vocabulary:
            raise InputError("The model and the data do not match: one has text where the other has numbers.")
        for step in (self.filling, self.scaling, self.indicators):
            inputs = step.apply(inputs)
        return inputs

    def undo(self, x: Rows) -> Inputs:
        """Rows or texts that `apply` turns into these. A filled gap stays filled."""
        if self.vocabulary:
            return self.vocabulary.texts_with(x)
        return self.scaling.undo(self.indicators.undo(x))

    @cached_property
    def input_scaling(self) -> Scaling:
        """The scaling as one of the model's inputs, indicators included."""
        if not self.indicators.codes:
            return self.scaling
        widths = self.indicators.widths
        return self.scaling.of_columns(np.repeat(np.arange(len(widths)), widths).tolist())

    def input_names(self, features: Sequence[str], types: Sequence[FeatureType]) -> tuple[str, ...]:
        """What each of the model's inputs is: a word, a feature, or a category such as `Sex = male`."""
        if self.vocabulary:
            return self.vocabulary.words
        if not self.indicators.codes:
            return tuple(features)
        names = []
        for feature, categories in zip(features, self.indicators.categories(types), strict=True):
            names += [f"{feature} = {name or GAP_NAME}" for name in categories] if categories else [feature]
        return tuple(names)
