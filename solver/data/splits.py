"""Points that are scored but never trained on."""

from dataclasses import replace

import numpy as np

from solver.arrays import Ints
from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.rows import like


def split(dataset: Dataset, share: float, seed: int) -> Dataset:
    """Hold out that share of each class, but always leave it a point to train on. A share of 0 holds out none."""
    if not 0 <= share < 1 or seed < 0:
        raise InputError(
            f"The share to hold out must be from 0 to below 1, and the seed 0 or more; not {share:g}, {seed}."
        )
    dataset = _own_points(dataset)
    held_out = np.zeros(len(dataset), np.bool_)
    order = np.random.default_rng(seed).permutation(len(dataset))
    for label in range(len(dataset.classes)):
        rows = order[dataset.labels[order] == label]
        held_out[rows[: min(int(share * len(rows) + 0.5), len(rows) - 1)]] = True
    return replace(dataset, held_out=held_out)


def with_test_points(dataset: Dataset, test: Dataset) -> Dataset:
    """Add another file's points as held out. A class that only they have is added too, and is never predicted.

    So is a feature that only they have, which is zero in the other points.
    """
    dataset = _own_points(dataset)
    if len(test.features) > len(dataset.features):
        dataset = _with_features_of(dataset, test)
    ids = dataset.last_id + 1, dataset.last_id + len(test)
    dataset = replace(dataset, test_file_ids=ids, feature_types={**dataset.feature_types, **test.feature_types})
    joined = dataset.with_classes([*dataset.classes, *(name for name in test.classes if name not in dataset.classes)])
    labels = np.array([joined.classes.index(name) for name in test.classes])[test.labels]
    return joined.with_added(test.inputs, labels, held_out=True, targets=test.targets, names=test.names)


def _with_features_of(dataset: Dataset, test: Dataset) -> Dataset:
    """The test points' features hold the dataset's in one run, and settle whether the rows are sparse."""
    from scipy.sparse import csr_array

    own = csr_array(dataset.x)
    start = test.features.index(dataset.features[0])
    x = csr_array((own.data, own.indices + start, own.indptr), shape=(len(dataset), len(test.features)))
    return replace(dataset, x=like(x, test.x), features=test.features)


def _own_points(dataset: Dataset) -> Dataset:
    """With an earlier split undone, and an earlier test file's points gone: those must never become training points."""
    first, last = dataset.test_file_ids
    own = dataset.without(np.flatnonzero((dataset.ids >= first) & (dataset.ids <= last))) if last else dataset
    return replace(own, held_out=np.zeros(len(own), np.bool_), test_file_ids=(0, 0))


def confusion(labels: Ints, predictions: Ints, classes: int) -> Ints:
    """Counts, with the true class down and the predicted one across."""
    return np.bincount(labels * classes + predictions, minlength=classes**2).reshape(classes, classes)
