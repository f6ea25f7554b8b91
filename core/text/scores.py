"""Scores in words, and the verdict on a model that is of little use."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from core.text.notation import class_title, decimal, listed, power_of_two, shortened
from solver.analysis.grid import Plan, Search
from solver.svm.scores import UNEVEN, imbalance
from solver.svm.settings import all_parameters
from solver.svm.solution import Solution

MEASURE_TITLES = {
    "accuracy": "accuracy",
    "balanced_accuracy": "balanced accuracy",
    "f1": "F1",
    "auc": "ROC area",
    "rmse": "RMSE",
}
MAX_NAME_LENGTH = 24
# Fewer held-out points than this say too little to condemn a model.
MIN_HELD_OUT = 20
# Below this imbalance, balanced weights would change next to nothing.
NEARLY_EVEN = 1.25
POOR_RECALL = 0.5


def percent(share: float | None) -> str:
    """A share to a tenth of a per cent. 100% and 0% are never the result of rounding."""
    if share is None or np.isnan(share):
        return "–"
    return f"{100 * share:.0f}%" if share in (0, 1) else f"{min(max(100 * share, 0.1), 99.9):.1f}%"


def score_text(value: float | None, measure: str) -> str:
    if value is None:
        return "–"
    return f"{value:.2%}" if measure in ("accuracy", "balanced_accuracy") else decimal(value)


def score_with_baseline(scores: Mapping[str, float | None], measure: str, class_sizes: np.ndarray) -> str:
    baseline = score_text(baseline_of(scores, measure, class_sizes), measure)
    return f"{MEASURE_TITLES[measure]} {score_text(scores[measure], measure)} (baseline {baseline})"


def baseline_of(scores: Mapping[str, float | None], measure: str, class_sizes: np.ndarray) -> float | None:
    """That measure for a model that always says the commonest class, or the mean."""
    sizes = class_sizes[class_sizes > 0]
    if measure == "balanced_accuracy":
        return 1 / len(sizes)
    if measure == "f1":
        return 0.0 if len(sizes) == 2 else float(2 * sizes.max() / (sizes.max() + sizes.sum()) / len(sizes))
    return 0.5 if measure == "auc" else scores.get("baseline")


class Weakness(NamedTuple):
    """A sentence on what is wrong with a model, and whether balanced class weights could help."""

    text: str
    needs_balance: bool = False


def weakness_of(solution: Solution) -> Weakness | None:
    """What makes a model of little use, however exact it is; None if nothing does."""
    settings = solution.settings
    if not settings.svm_type.measures or not solution.scores(held_out=False):
        return None
    parts = [False, True] if solution.rows_used(held_out=True).sum() >= MIN_HELD_OUT else [False]
    if not settings.svm_type.has_classes:
        return next(filter(None, (_regression_weakness(solution, held_out) for held_out in parts)), None)
    ratio = imbalance(solution.dataset.labels[solution.rows_used(held_out=False)])
    takes_weights = "balanced" in settings.svm_type.switches and not settings.hard_margin
    has_row_weights = solution.dataset.weights is not None and settings.svm_type.takes_row_weights
    is_weighted = has_row_weights or (takes_weights and (settings.balanced or bool(settings.class_weights)))
    texts = [_unnamed_classes(solution), *(_no_better(solution, held_out, is_weighted) for held_out in parts)]
    if ratio >= UNEVEN and not is_weighted:
        texts.append(_missed_class(solution, parts[-1]))
    text = next(filter(None, texts), "")
    return Weakness(text, takes_weights and not settings.balanced and ratio >= NEARLY_EVEN) if text else None


def _regression_weakness(solution: Solution, held_out: bool) -> Weakness | None:
    scores = solution.scores(held_out)
    error = scores["rmse"] or 0
    baseline = scores["baseline"] or 0
    if not 0 < baseline <= error:
        return None
    return Weakness(
        f"On the {_part(held_out)} points this model is no better than always saying the mean: "
        f"its RMSE is {decimal(error)}, against {decimal(baseline)}."
    )


def _unnamed_classes(solution: Solution) -> str:
    confusion = solution.confusion(held_out=False)
    assert confusion is not None
    times_named = confusion.counts.sum(axis=0)
    if np.count_nonzero(times_named) == 1:
        only = _name(solution, int(times_named.argmax()))
        return f"This model says {only} for every training point, which alone scores {percent(confusion.accuracy)}."
    unnamed = [_name(solution, label) for label in np.flatnonzero((times_named == 0) & (confusion.sizes > 0)).tolist()]
    return f"This model says {listed(unnamed, 4)} for none of the training points." if unnamed else ""


def _no_better(solution: Solution, held_out: bool, is_weighted: bool) -> str:
    """Weights give up accuracy on purpose, so such a model is judged by its balanced accuracy."""
    scores = solution.scores(held_out)
    confusion = solution.confusion(held_out)
    assert confusion is not None
    measure = "balanced_accuracy" if is_weighted else "accuracy"
    score = scores[measure] or 0
    baseline = baseline_of(scores, measure, confusion.sizes) or 0
    if score > baseline or baseline == 1:
        return ""
    return (
        f"On the {_part(held_out)} points this model is no better than always saying the commonest class: "
        f"its {MEASURE_TITLES[measure]} is {percent(score)}, against {percent(baseline)}."
    )


def _missed_class(solution: Solution, held_out: bool) -> str:
    confusion = solution.confusion(held_out)
    assert confusion is not None
    recalls = np.where(np.isin(np.arange(len(confusion.sizes)), solution.dataset.trained_labels), confusion.recall, 1)
    label = int(np.nan_to_num(recalls, nan=1).argmin())
    if not recalls[label] < POOR_RECALL:
        return ""
    return (
        f"This model finds only {percent(recalls[label])} of the {_part(held_out)} points of {_name(solution, label)}."
    )


def _part(held_out: bool) -> str:
    return "held-out" if held_out else "training"


def _name(solution: Solution, label: int) -> str:
    return f"“{shortened(class_title(solution.dataset.classes, label), MAX_NAME_LENGTH)}”"


def edge_note(search: Search) -> str:
    """A warning that the grid may be too small, or ""."""
    parameters = all_parameters()
    ends = [f"{'largest' if end > 0 else 'smallest'} {parameters[name].symbol}" for name, end in search.edges.items()]
    return f"The best cell has the grid's {' and '.join(ends)}, so one beyond may be better still." if ends else ""


def axis_names(plan: Plan) -> list[str]:
    """The grid's values of C or ν, as text."""
    return [decimal(value, 3) if plan.parameter == "nu" else power_of_two(value) for value in plan.values]
