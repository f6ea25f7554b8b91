"""How another program's predictions differ from the exact ones."""

import numpy as np

from core.text.notation import counted, decimal
from formats.tables import class_name
from solver.svm.solution import Solution
from svmlab._messages import Comparison, Rival

# Relative to the targets' deviation. A solver that stops at a tolerance never gives the very same number.
REGRESSION_TOLERANCE = 1e-3


def compare(rival: Rival, solution: Solution, row_count: int) -> Comparison | None:
    """On the caller's rows, which leaves out those of a test file. None if there is no model."""
    if solution.model is None or solution.predictions is None:
        return None
    dataset = solution.dataset
    is_own = dataset.ids <= row_count
    rows = dataset.ids[is_own] - 1
    theirs = rival.predictions[rows]
    ours = solution.predictions[is_own]
    detail = ""
    if dataset.has_targets:
        distances = np.abs(ours - theirs.astype(np.float64))
        tolerance = REGRESSION_TOLERANCE * (float(dataset.outcomes.std()) or 1.0)
        differs = distances > tolerance
        detail = f" by more than {decimal(tolerance, 2)}. The largest difference is {decimal(distances.max(), 2)}"
    else:
        differs = _names(theirs) != np.array(solution.model.classes, object)[ours]
    count = int(differs.sum())
    subject = f"{count:,} of the {rival.name}'s {counted(len(rows), 'prediction')}"
    return Comparison(rows[differs], f"{subject} {'differs' if count == 1 else 'differ'} from the exact ones{detail}.")


def _names(labels: np.ndarray) -> np.ndarray:
    if labels.dtype.kind != "f":
        return labels.astype(object)
    values, indices = np.unique(labels, return_inverse=True)
    return np.array([class_name(repr(value)) for value in values.tolist()], object)[indices]
