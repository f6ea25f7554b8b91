"""What predicts, and what is exported."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats, Ints, Rows
from solver.data.dataset import Inputs
from solver.errors import InputError
from solver.kernels.functions import Kernel
from solver.monitor import Monitor
from solver.preprocessing.scaling import Scaling
from solver.preprocessing.tfidf import Vocabulary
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

    `upper_bounds`, each class's C, records how it was trained, and plays no part in predicting.
    """

    svm_type: SvmType
    classes: tuple[str, ...]
    features: tuple[str, ...]
    label_name: str
    has_names: bool
    scaling: Scaling
    machines: tuple[DecisionFunction, ...]
    vocabulary: Vocabulary | None = None
    upper_bounds: tuple[float, ...] = ()

    @property
    def support(self) -> Support:
        machines = self.machines
        ids, firsts = np.unique(np.concatenate([machine.ids for machine in machines]), return_index=True)
        vectors = stacked([machine.vectors for machine in machines])[firsts]
        labels = np.concatenate([np.where(m.coefficients > 0, m.positive, m.negative) for m in machines])[firsts]
        return Support(vectors, ids, labels, [np.searchsorted(ids, machine.ids) for machine in machines])

    @property
    def kernel(self) -> Kernel:
        return self.machines[0].kernel

    def decision_function(
        self, inputs: Inputs, monitor: Monitor, extra_lengths: Floats | None = None
    ) -> Iterator[Floats]:
        """Each machine's f at each row, or at each text if the model has a vocabulary. A tie is exactly 0.

        They come one machine at a time, since 30 classes have 435 of them.
        `extra_lengths` has each row's length along further columns, in which every training point is zero.
        """
        if isinstance(inputs, Sequence) and self.vocabulary:
            x = self.vocabulary.apply(inputs)
        elif isinstance(inputs, Sequence) or self.vocabulary:
            raise InputError("The model and the data do not match: one has text where the other has numbers.")
        else:
            x = self.scaling.apply(inputs)
        machines: Iterable[DecisionFunction] = self.machines
        if extra_lengths is not None:
            x = with_column(x, extra_lengths)
            machines = (machine.with_zero_column() for machine in self.machines)
        return (machine.values_with_ties(x, monitor) for machine in machines)

    def predict(self, inputs: Inputs, monitor: Monitor, extra_lengths: Floats | None = None) -> np.ndarray:
        """Each row's prediction: an index into `classes`, or with no classes a number."""
        return self.svm_type.predictions(self.machines, self.decision_function(inputs, monitor, extra_lengths))
