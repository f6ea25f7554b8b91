"""What `svmlab fit` prints, and the parts that `tune` shares."""

import math
from itertools import zip_longest
from typing import Any

from cli.inputs import Opened
from core.project import Project
from core.text.captions import settings_caption
from core.text.explanations import decision_formula, notes
from core.text.notation import counted, decimal, listed, one_line, shortened
from core.text.scores import percent, weakness_of
from core.text.wording import WORDINGS
from solver.svm.fit import Fit, Role, Subproblem, SubproblemSolution
from solver.svm.model import Model
from solver.svm.solution import Solution

MAX_MACHINES_SHOWN = 6
MAX_CLASS_LENGTH = 30


Lines = list[tuple[str, str]]


def json_report(solution: Solution, opened: Opened) -> dict[str, Any]:
    settings = solution.settings
    model = solution.model
    return {
        **data_report(solution, opened),
        "gamma": settings["gamma"] if "gamma" in settings.kernel.parameters else None,
        "inputs": solution.input_names if settings.model_pipeline.indicators.codes else None,
        **score_report(solution),
        "seconds": solution.seconds,
        "machines": _machine_reports(solution.subproblems, model) if model else [],
    }


def data_report(solution: Solution, opened: Opened) -> dict[str, Any]:
    dataset = solution.dataset
    settings = solution.settings
    return {
        "status": solution.status,
        "reason": solution.reason or None,
        "task": settings.svm_type.task,
        "rows": int(solution.rows_used(held_out=False).sum()),
        "skipped_rows": opened.skipped_rows,
        "label": dataset.outcome_name or None,
        "features": settings.model_features(dataset),
        "unused_columns": [*opened.unused_columns, *_unplotted(solution)],
        "classes": _trained_classes(solution),
        "scale": settings.pipeline.scaling.method,
        "notes": opened.notes,
    }


def _unplotted(solution: Solution) -> list[str]:
    """The features that a project leaves out, by training on two."""
    used = set(solution.settings.model_features(solution.dataset))
    return [name for name in solution.dataset.features if name not in used]


def score_report(solution: Solution) -> dict[str, Any]:
    parts = {"train": solution.scores(held_out=False), "test": solution.scores(held_out=True)}
    names = dict.fromkeys(["accuracy", "baseline", "balanced_accuracy", *parts["train"]])
    report: dict[str, Any] = {f"{part}_{name}": scores.get(name) for part, scores in parts.items() for name in names}
    if solution.settings.svm_type.has_classes:
        report |= {"train_by_class": _by_class(solution, False), "test_by_class": _by_class(solution, True)}
    return report


def _by_class(solution: Solution, held_out: bool) -> list[dict[str, Any]] | None:
    confusion = solution.confusion(held_out)
    if confusion is None:
        return None
    shares = {"precision": confusion.precision, "recall": confusion.recall, "f1": confusion.f1}
    return [
        {"class": name, "rows": int(confusion.sizes[label])}
        | {key: None if math.isnan(values[label]) else float(values[label]) for key, values in shares.items()}
        for label, name in enumerate(solution.dataset.classes)
        if not math.isnan(confusion.f1[label])
    ]


def weakness_notes(project: Project, solution: Solution) -> list[str]:
    if project.is_opened_model(solution):
        return ["The rows are the support vectors of a stored model, so its scores on them mean little."]
    weakness = weakness_of(solution)
    if weakness is None:
        return []
    return [weakness.text + (" --balanced makes each class count as much." if weakness.needs_balance else "")]


def _trained_classes(solution: Solution) -> list[str]:
    dataset = solution.dataset
    return [dataset.classes[label] for label in dataset.trained_labels if solution.settings.svm_type.has_classes]


def _machine_reports(subproblems: tuple[SubproblemSolution, ...], model: Model) -> list[dict[str, Any]]:
    return [
        {
            "negative": model.classes[machine.negative] if model.classes else None,
            "positive": model.classes[machine.positive] if model.classes else None,
            "w": None if machine.w is None else machine.w.tolist(),
            "b": machine.b,
            **(_fit_report(solved.subproblem, solved.fit, model) if solved.fit else {"rows": []}),
        }
        for machine, solved in zip(model.machines, subproblems, strict=True)
    ]


def _fit_report(subproblem: Subproblem, fit: Fit, model: Model) -> dict[str, Any]:
    role_names = [role.name.lower() for role in Role]
    return {
        "b_range": [end if math.isfinite(end) else None for end in fit.b_range],
        "margin_width": fit.margin_width if model.svm_type.has_classes else None,
        "primal": fit.primal,
        "dual": fit.dual,
        "gap": fit.gap,
        "alpha_is_unique": fit.alpha_is_unique,
        "rows": subproblem.ids.tolist(),
        "alpha": fit.alpha.tolist(),
        "coefficient": fit.signed_alpha.tolist(),
        "decision": fit.decision.tolist(),
        "slack": fit.slack.tolist(),
        "role": [role_names[role] for role in fit.roles.tolist()],
    }


def text_report(solution: Solution, opened: Opened) -> str:
    lines = [*data_lines(solution), *score_lines(solution), *note_lines(opened)]
    if solution.model:
        lines.append(("Time", f"{decimal(1000 * solution.seconds, 3)} ms"))
        for solved in solution.subproblems[:MAX_MACHINES_SHOWN]:
            lines += [("", ""), *_machine_lines(solved, solution)]
        if (more := len(solution.subproblems) - MAX_MACHINES_SHOWN) > 0:
            lines += [("", ""), ("", f"--json lists the other {counted(more, 'machine')}.")]
    return aligned(lines)


def aligned(lines: Lines) -> str:
    return "\n".join(f"{title:<10}{text}".rstrip() for title, text in lines).replace("\N{NO-BREAK SPACE}", " ")


def data_lines(solution: Solution) -> Lines:
    dataset = solution.dataset
    settings = solution.settings
    svm_type = solution.settings.svm_type
    words = f" ({counted(len(settings.pipeline.vocabulary.words), 'word')})" if settings.pipeline.vocabulary else ""
    about_label = "" if svm_type.needs_label else " (not used)"
    if svm_type.has_classes:
        about_label = f" ({listed(_trained_classes(solution))})"
    return [
        ("Status", f"{solution.status}. {solution.reason}".removesuffix(". ")),
        ("Rows", f"{solution.rows_used(held_out=False).sum():,}"),
        *([("Label", dataset.outcome_name + about_label)] if dataset.outcome_name else []),
        ("Features", listed(settings.model_features(dataset)) + words),
        ("Scale", settings.pipeline.scaling.method),
        ("Settings", f"{svm_type.title}: {settings_caption(settings)}"),
    ]


def note_lines(opened: Opened) -> Lines:
    return [("Note", note) for note in opened.notes]


def score_lines(solution: Solution) -> Lines:
    wording = WORDINGS[solution.settings.svm_type_name]
    lines = []
    for title, held_out in (("Training", False), ("Held out", True)):
        if scores := solution.scores(held_out):
            rows = counted(int(solution.rows_used(held_out).sum()), "row")
            lines.append((title, f"{wording.score_sentence(scores)} on {rows}"))
            lines += _class_lines(_by_class(solution, held_out) or [])
    return lines


def _class_lines(by_class: list[dict[str, Any]]) -> Lines:
    names = [shortened(one_line(entry["class"]), MAX_CLASS_LENGTH) for entry in by_class]
    width = max(map(len, names), default=0)
    lines = []
    for name, entry in zip(names, by_class, strict=True):
        shares = "  ".join(f"{title} {percent(entry[title.lower()]):>5}" for title in ("precision", "recall", "F1"))
        lines.append(("", f"  {name:<{width}}  {shares}  {counted(entry['rows'], 'row')}"))
    return lines


def _machine_lines(solved: SubproblemSolution, solution: Solution) -> Lines:
    subproblem = solved.subproblem
    fit = solved.fit
    classes = solution.dataset.classes
    sides = []
    if solution.settings.svm_type.has_classes:
        sides.append(f"{classes[subproblem.positive]} (f > 0) against {classes[subproblem.negative]}")
    if fit is None:
        return list(zip_longest(["Machine"], [*sides, solved.reason], fillvalue=""))
    wording = WORDINGS[solution.settings.svm_type_name]
    measures = {"primal": (fit.primal, 10), "dual": (fit.dual, 10), "gap": (fit.gap, 2)}
    texts = [*sides, decision_formula(fit, solution)]
    texts.append(", ".join(f"{title} {text}" for title, text in wording.figures(solved, fit, solution).items()))
    return [
        *zip_longest(["Machine"], texts, fillvalue=""),
        ("Objective", ", ".join(f"{k} {decimal(v, digits)}" for k, (v, digits) in measures.items() if v is not None)),
        *(("Note", note) for note in (*wording.remarks(fit, solution), *notes(solved, wording))),
    ]
