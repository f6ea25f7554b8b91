"""The words round the plots of a comparison. All are scored by the measure that suits the present settings."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from core.text.captions import differences, settings_caption
from core.text.notation import counted, decimal
from core.text.scores import MEASURE_TITLES, baseline_of, percent
from solver.analysis.grid import usual_measure
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.solution import Solution


class Scoring(NamedTuple):
    """What all the plots are scored by, and on which points."""

    measure: str
    held_out: bool

    @classmethod
    def of(cls, present: Solution) -> Self:
        has_measures = present.settings.svm_type.measures
        measure = usual_measure(present.dataset, present.settings) if has_measures else "outliers"
        return cls(measure, bool(present.rows_used(held_out=True).any()))


def titles_of(compared: Sequence[Settings]) -> list[str]:
    """What tells each from the others."""
    if len({settings.kernel_name for settings in compared}) == len(compared) > 2:
        return [settings.kernel.title for settings in compared]
    return [differences(settings, compared) or settings_caption(settings) for settings in compared]


def tile_phrases(solution: Solution, pair: tuple[int, int] | None, scoring: Scoring) -> list[str]:
    """The margin's width, the support vectors and the score; or else the status that says why there are none."""
    status = solution.status.replace("-", " ")
    if solution.model is None:
        return [f"no model: {status}"]
    solved = solution.of_classes(*pair) if pair else None
    fit = solved.fit if solved else None
    phrases = [] if solution.status is Status.OPTIMAL else [status]
    if fit and fit.margin_width and solution.settings.svm_type.has_classes:
        phrases = [", ".join([f"width {decimal(fit.margin_width, 3)}", *phrases])]
    elif fit and fit.is_flat:
        phrases = [", ".join(["w = 0", *phrases])]
    phrases.append(counted(fit.support_count if fit else len(solution.support_ids), "support vector"))
    measure = scoring.measure
    score = solution.scores(scoring.held_out).get(measure)
    return [*phrases, f"{MEASURE_TITLES.get(measure, measure)} {_score_text(score, measure)}"]


def baseline_note(solutions: Sequence[Solution], present: Solution, scoring: Scoring) -> str:
    """Which points the scores are on, with their baseline."""
    measure, held_out = scoring
    points = counted(int(present.rows_used(held_out).sum()), "held-out point" if held_out else "training point")
    scores = next(filter(None, (solution.scores(held_out) for solution in solutions)), None)
    whose = "Scores are of the vote of all pairs," if len(present.subproblems) > 1 else "Scores are"
    if not scores or not present.settings.svm_type.measures:
        return f"{whose} on the {points}."
    baseline = _score_text(baseline_of(scores, measure, present.class_sizes), measure)
    return f"{whose} on the {points}; their baseline is {baseline}."


def _score_text(score: float | None, measure: str) -> str:
    return decimal(score, 3) if measure == "rmse" and score is not None else percent(score)
