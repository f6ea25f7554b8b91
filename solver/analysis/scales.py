"""The sizes of C and γ that suit the points, round which grids and sliders are laid."""

from typing import NamedTuple

import numpy as np

from solver.data.dataset import Dataset
from solver.data.targets import target_size
from solver.svm.settings import Settings

MAX_SAMPLE = 2000
# With an automatic γ in this range, the points have the ordinary size that C = 1 is meant for.
ORDINARY_GAMMAS = 1 / 64, 16


class NaturalSizes(NamedTuple):
    """`gamma` is about the automatic one. `is_ordinary` says that the points are neither tiny nor huge."""

    c: float
    gamma: float
    is_ordinary: bool


def natural_sizes(dataset: Dataset, settings: Settings) -> NaturalSizes:
    """f is a sum of α K. So C goes with the size of the targets, and against that of a linear kernel's values."""
    rows = np.flatnonzero(~dataset.held_out)
    gamma = settings.with_auto_gamma(dataset.subset(rows[:: 1 + len(rows) // MAX_SAMPLE]))["gamma"]
    is_ordinary = ORDINARY_GAMMAS[0] <= gamma <= ORDINARY_GAMMAS[1]
    c = gamma if settings.kernel.is_linear and not is_ordinary else 1.0
    return NaturalSizes(c * target_size(dataset), gamma, is_ordinary)
