"""The scaling and an automatic γ stay fixed under edits, unless what was removed had set them."""

import numpy as np

from solver.data.dataset import Dataset
from solver.rows import column_variances
from solver.svm.settings import Settings

# Further off than this factor, they are fitted again.
MAX_DRIFT = 2.0


def refitted(settings: Settings, before: Dataset, after: Dataset) -> Settings:
    """The settings for the points after a removal: fitted afresh if it left them too far off, and else unchanged.

    Settings that earlier edits had already left behind are not blamed on a removal that changes little.
    """
    if after.has_texts or not (settings.scaling.widths or settings.gamma_is_auto):
        return settings
    varies = column_variances(settings.model_columns(after.training)) > 0
    if not varies.any():
        return settings
    fresh = settings.fitted_to(after, settings.scaling.method)
    if _drift(settings, fresh, varies) <= MAX_DRIFT:
        return settings
    earlier = settings.fitted_to(before, settings.scaling.method)
    was_off_already = _drift(settings, earlier, varies) > MAX_DRIFT
    return settings if was_off_already and _drift(earlier, fresh, varies) <= MAX_DRIFT else fresh


def _drift(one: Settings, other: Settings, columns: np.ndarray) -> float:
    """The largest factor between the two γ, or between the two widths of one of those columns."""
    ratios = np.array([one["gamma"] / other["gamma"]])
    if one.scaling.widths:
        ratios = np.append(ratios, np.divide(one.model_scaling.widths, other.model_scaling.widths)[columns])
    return float(max(ratios.max(), 1 / ratios.min()))
