"""Rows that are copies of each other. Scoring a model on a copy of a training row tests only its memory."""

import numpy as np

from solver.arrays import Floats, Ints
from solver.data.dataset import Dataset
from solver.rows import row_hashes_of

# Rows repeat by chance if each would have this many equals even with its columns drawn apart,
CHANCE_EQUALS = 0.25
# and if there are few different rows, or over this share of them comes with several outcomes.
FEW_ROWS = 30
MAX_CONFLICTING = 0.1
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def first_copies(dataset: Dataset) -> Ints:
    """For each row, the first one with the same inputs and outcome.

    In a table of a few categories every row has equals, and those are no copies. Each row is then its own first.
    """
    own = np.arange(len(dataset))
    inputs = _input_codes(dataset)
    _, firsts, groups = np.unique(
        _hashes(np.column_stack([inputs, dataset.outcomes])), return_index=True, return_inverse=True
    )
    if len(firsts) == len(dataset):
        return own
    _, distinct = np.unique(_hashes(inputs), return_index=True)
    has_conflicts = len(firsts) > (1 + MAX_CONFLICTING) * len(distinct)
    if (len(distinct) < FEW_ROWS or has_conflicts) and _chance_equals(inputs[distinct]) > CHANCE_EQUALS:
        return own
    copies = firsts[groups]
    # A class that is all one row could not be on both sides of a split.
    is_alone = np.bincount(dataset.labels[firsts], minlength=len(dataset.classes))[dataset.labels] == 1
    return np.where(is_alone, own, copies)


def _input_codes(dataset: Dataset) -> Floats:
    if not dataset.has_texts:
        return row_hashes_of(dataset.x)
    codes: dict[str, int] = {}
    return np.array([codes.setdefault(dataset.text_of(row), len(codes)) for row in range(len(dataset))], float)[:, None]


def _hashes(x: Floats) -> np.ndarray:
    hashes = np.zeros(len(x), np.uint64)
    for column in x.T:
        # Every gap must have the same bits, as must 0 and −0.
        hashes ^= np.where(np.isnan(column), np.inf, column + 0.0).view(np.uint64)
        for _ in range(2):
            hashes ^= hashes >> np.uint64(32)
            hashes *= _MIXER
    return hashes


def _chance_equals(distinct: Floats) -> float:
    """How many of these rows a new one would equal, if each of its values came from another of them."""
    expected = float(len(distinct))
    for column in distinct.T:
        if expected > CHANCE_EQUALS:
            expected *= float(((np.unique(column, return_counts=True)[1] / len(column)) ** 2).sum())
    return expected
