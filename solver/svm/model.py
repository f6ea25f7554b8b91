"""What predicts, and what is exported."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats, Ints, Rows
from solver.errors import InputError
from solver.monitor import Monitor
from solver.preprocessing.scaling import Scaling
from solver.preprocessing.tfidf import Vocabulary
from solver.rows import stacked
from solver.svm.decision_function import DecisionFunction, with_column
from solver.svm.types import Kind


@dataclass(frozen=True, eq=False)
class Support:
    """Every support vector once, with its id and class. `places` has each machine's rows of `vectors`."""

    vectors: Rows
    ids: Ints
    labels: Ints
    places: list[Ints]


@dataclass(frozen=True, eq=False)
class Model:
    """One machine for each pair of classes. It takes rows in the data's original units.

    `limits`, each class's C, records how it was trained, and plays no part in predicting.
    """

    kind: Kind
    classes: tuple[str, ...]
    features: tuple[str, ...]
    label_name: str
    has_names: bool
    scaling: Scaling
    machines: tuple[DecisionFunction, ...]
    vocabulary: Vocabulary | None = None
    limits: tuple[float, ...] = ()

    @property
    def support(self) -> Support:
        machines = self.machines
        ids, firsts = np.unique(np.concatenate([machine.ids for machine in machines]), return_index=True)
        vectors = stacked([machine.vectors for machine in machines])[firsts]
        labels = np.concatenate([np.where(m.coefficients > 0, m.positive, m.negative) for m in machines])[firsts]
        return Support(vectors, ids, labels, [np.searchsorted(ids, machine.ids) for machine in machines])

    def predict(self, rows: Rows | Sequence[str], monitor: Monitor, extra_lengths: Floats | None = None) -> np.ndarray:
        """For each row, or each text if the model has a vocabulary: an index into `classes`, or with none a number.

        `extra_lengths` has each row's length along further columns, in which every training point is zero.
        """
        if isinstance(rows, Sequence) != (self.vocabulary is not None):
            raise InputError("The model and the data do not match: one has text where the other has numbers.")
        if isinstance(rows, Sequence):
            assert self.vocabulary is not None
            x = self.vocabulary.apply(rows)
        else:
            x = self.scaling.apply(rows)
        machines: Iterable[DecisionFunction] = self.machines
        if extra_lengths is not None:
            x = with_column(x, extra_lengths)
            machines = (machine.with_zero_column() for machine in self.machines)
        values = (machine.settle_ties(machine.values(x, monitor)) for machine in machines)
        return self.kind.predictions(self.machines, values)
