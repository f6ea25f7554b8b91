"""Points that are scored but never trained on."""

from dataclasses import replace

import numpy as np

from solver.arrays import Ints
from solver.data.copies import first_copies
from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.rows import like


def split(dataset: Dataset, share: float, seed: int) -> Dataset:
    """Hold out that share of each class, but always leave it a point to train on. A share of 0 holds out none.

    Copies of a row stay on one side.
    """
    if not 0 <= share < 1 or seed < 0:
        raise InputError(
            f"The share to hold out must be from 0 to below 1, and the seed 0 or more; not {share:g}, {seed}."
        )
    dataset = _own_points(dataset)
    held_out = np.zeros(len(dataset), np.bool_)
    copies = first_copies(dataset)
    order = _shuffled_firsts(copies, seed)
    sizes = np.bincount(copies)
    for label in range(len(dataset.classes)):
        rows = order[dataset.labels[order] == label]
        middles = sizes[rows].cumsum() - sizes[rows] / 2
        wanted = share * sizes[rows].sum()
        # The first row's copies are taken even if they are too many, or none might be.
        middles[:1] = 0.5
        held_out[rows[:-1]] = middles[:-1] <= wanted
    return replace(dataset, held_out=held_out[copies])


def fold_numbers(dataset: Dataset, folds: int, seed: int, by_class: bool = True) -> Ints:
    """Each point's fold. Each class is shuffled and dealt round, carrying on from where the last one stopped.

    Copies of a row are dealt together, and the most copied first.
    """
    copies = first_copies(dataset)
    order = _shuffled_firsts(copies, seed)
    strata = dataset.labels[order] if by_class else np.zeros(len(order))
    numbers = np.empty(len(dataset), np.int64)
    numbers[order[np.lexsort((-np.bincount(copies)[order], strata))]] = np.arange(len(order)) % folds
    return numbers[copies]


def stratified_sample(strata: np.ndarray, count: int) -> Ints:
    """About that many rows, by a seeded draw that keeps each stratum's share, and at least one row of each.

    A larger sample holds the smaller ones.
    """
    order = np.random.default_rng(0).permutation(len(strata))
    parts = (order[strata[order] == stratum] for stratum in np.unique(strata))
    share = count / max(len(strata), 1)
    return np.sort(np.concatenate([order[:0], *(part[: max(1, round(share * len(part)))] for part in parts)]))


def _shuffled_firsts(copies: Ints, seed: int) -> Ints:
    order = np.random.default_rng(seed).permutation(len(copies))
    return np.asarray(order[copies[order] == order])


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
