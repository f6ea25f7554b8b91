"""The scaling and an automatic γ stay fixed under edits, unless what was removed had set them."""

import numpy as np

from solver.arrays import Mask, Rows
from solver.data.dataset import Dataset
from solver.rows import column_variances
from solver.svm.settings import Settings

# Further off than this factor, they are fitted again.
MAX_DRIFT = 2.0


def refitted(settings: Settings, before: Dataset, after: Dataset) -> Settings:
    """The settings for the points after a removal: fitted afresh if it left them too far off, and else unchanged.

    Settings that earlier edits had already left behind are not blamed on a removal that changes little.
    """
    if after.has_texts or not (settings.pipeline.scaling.widths or settings.gamma_is_auto):
        return settings
    varies = _varies(settings.model_columns(after.training))
    if not varies.any():
        return settings
    fresh = settings.fitted_to(after)
    if _drift(settings, fresh, varies) <= MAX_DRIFT:
        return settings
    earlier = settings.fitted_to(before)
    was_off_already = _drift(settings, earlier, varies) > MAX_DRIFT
    return settings if was_off_already and _drift(earlier, fresh, varies) <= MAX_DRIFT else fresh


def _varies(x: Rows) -> Mask:
    if not isinstance(x, np.ndarray):
        return np.asarray(column_variances(x) > 0)
    return np.asarray(np.fmax.reduce(x, initial=-np.inf) > np.fmin.reduce(x, initial=np.inf))


def _drift(one: Settings, other: Settings, columns: np.ndarray) -> float:
    """The largest factor between the two γ, or between the two widths of one of those columns."""
    ratios = np.array([one["gamma"] / other["gamma"]])
    if one.pipeline.scaling.widths:
        ratios = np.append(
            ratios, np.divide(one.model_pipeline.scaling.widths, other.model_pipeline.scaling.widths)[columns]
        )
    return float(max(ratios.max(), 1 / ratios.min()))
