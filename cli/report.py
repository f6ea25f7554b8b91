"""What `svmlab fit` prints."""

from typing import Any

from formats.explanations import decision_formula, notes, skipped_note
from formats.notation import counted, decimal, listed, typed
from solver.dataset import Dataset
from solver.fit import PairSolution, Role
from solver.solution import Solution

MOST_MACHINES_SHOWN = 6


def json_report(solution: Solution, skipped_rows: tuple[int, ...]) -> dict[str, Any]:
    dataset, settings = solution.dataset, solution.settings
    return {
        "status": solution.status,
        "reason": solution.reason or None,
        "rows": int((~dataset.held_out).sum()),
        "skipped_rows": skipped_rows,
        "label": dataset.label_name,
        "features": settings.model_features(dataset),
        "classes": _trained_classes(dataset),
        "scale": settings.scaling.kind,
        "gamma": settings.gamma if "gamma" in settings.kernel.parameters else None,
        "train_accuracy": solution.accuracy(held_out=False),
        "test_accuracy": solution.accuracy(held_out=True),
        "seconds": solution.seconds,
        "machines": [_machine_report(solved, dataset.classes) for solved in solution.pairs if solution.model],
    }


def _trained_classes(dataset: Dataset) -> list[str]:
    return [dataset.classes[label] for label in dataset.trained_labels]


def _machine_report(solved: PairSolution, classes: tuple[str, ...]) -> dict[str, Any]:
    pair, fit = solved.pair, solved.fit
    assert fit is not None
    role_names = [role.name.lower() for role in Role]
    return {
        "negative": classes[pair.negative],
        "positive": classes[pair.positive],
        "w": None if fit.machine.w is None else fit.machine.w.tolist(),
        "b": fit.machine.b,
        "b_range": fit.b_range,
        "margin_width": fit.margin_width,
        "primal": fit.primal,
        "dual": fit.dual,
        "gap": fit.gap,
        "alpha_is_unique": fit.alpha_is_unique,
        "rows": pair.ids.tolist(),
        "alpha": fit.alpha.tolist(),
        "decision": fit.decision.tolist(),
        "slack": fit.slack.tolist(),
        "role": [role_names[role] for role in fit.roles.tolist()],
    }


def text_report(solution: Solution, skipped_rows: tuple[int, ...]) -> str:
    dataset, settings, kernel = solution.dataset, solution.settings, solution.settings.kernel
    parameters = [f"{name} = {decimal(getattr(kernel, name), 6)}" for name in kernel.parameters]
    margin = "hard margin" if settings.hard_margin else f"C = {typed(settings.c)}"
    words = f" ({counted(len(settings.vocabulary.words), 'word')})" if settings.vocabulary else ""
    lines = [
        ("Status", f"{solution.status}. {solution.reason}".removesuffix(". ")),
        ("Rows", f"{(~dataset.held_out).sum():,}" + (f". {skipped_note(skipped_rows)}" if skipped_rows else "")),
        ("Label", f"{dataset.label_name} ({listed(_trained_classes(dataset))})"),
        ("Features", listed(settings.model_features(dataset)) + words),
        ("Scale", settings.scaling.kind),
        ("Settings", ", ".join([kernel.name, *parameters, margin] + ["no intercept"] * (not settings.intercept))),
    ]
    if solution.model:
        lines.append(("Accuracy", f"{solution.accuracy(held_out=False):.2%} on the training rows"))
        if dataset.held_out.any():
            held_out = counted(int(dataset.held_out.sum()), "held-out row")
            lines.append(("", f"{solution.accuracy(held_out=True):.3%} on {held_out}"))
        lines.append(("Time", f"{decimal(1000 * solution.seconds, 3)} ms"))
        for solved in solution.pairs[:MOST_MACHINES_SHOWN]:
            lines += [("", ""), *_machine_lines(solved, solution)]
        if (more := len(solution.pairs) - MOST_MACHINES_SHOWN) > 0:
            lines += [("", ""), ("", f"--json lists the other {counted(more, 'machine')}.")]
    return "\n".join(f"{title:<10}{text}".rstrip() for title, text in lines).replace("\N{NO-BREAK SPACE}", " ")


def _machine_lines(solved: PairSolution, solution: Solution) -> list[tuple[str, str]]:
    pair, fit, classes = solved.pair, solved.fit, solution.dataset.classes
    assert fit is not None
    measures = {"primal": (fit.primal, 10), "dual": (fit.dual, 10), "gap": (fit.gap, 2)}
    width = "" if fit.margin_width is None else f"width {decimal(fit.margin_width, 6)}, "
    return [
        ("Machine", f"{classes[pair.positive]} (f > 0) against {classes[pair.negative]}"),
        ("", decision_formula(fit, solution)),
        ("Margin", f"{width}{counted(fit.support_count, 'support vector')}, {counted(solved.errors or 0, 'error')}"),
        ("Objective", ", ".join(f"{k} {decimal(v, digits)}" for k, (v, digits) in measures.items() if v is not None)),
        *(("Note", note) for note in notes(solved)),
    ]
