"""What `svmlab fit` prints."""

from typing import Any

from formats.explanations import decision_formula, notes, skipped_note
from formats.notation import counted, decimal, listed, typed
from solver.solution import PairSolution, Role, Solution

MOST_MACHINES_SHOWN = 6


def json_report(solution: Solution, skipped_rows: tuple[int, ...], test_accuracy: float | None) -> dict[str, Any]:
    dataset, settings = solution.dataset, solution.settings
    return {
        "status": solution.status,
        "reason": solution.reason or None,
        "rows": len(dataset),
        "skipped_rows": skipped_rows,
        "label": dataset.label_name,
        "features": dataset.features,
        "classes": dataset.classes,
        "scale": settings.scaling.kind,
        "gamma": settings.gamma if "gamma" in settings.kernel.parameters else None,
        "train_accuracy": solution.accuracy,
        "test_accuracy": test_accuracy,
        "seconds": solution.seconds,
        "machines": [_machine_report(solved, dataset.classes) for solved in solution.pairs if solution.model],
    }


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


def text_report(solution: Solution, skipped_rows: tuple[int, ...], test_accuracy: float | None) -> str:
    dataset, settings, kernel = solution.dataset, solution.settings, solution.settings.kernel
    parameters = [f"{name} = {decimal(getattr(kernel, name), 6)}" for name in kernel.parameters]
    margin = "hard margin" if settings.hard_margin else f"C = {typed(settings.c)}"
    lines = [
        ("Status", f"{solution.status}. {solution.reason}".removesuffix(". ")),
        ("Rows", f"{len(dataset):,}" + (f". {skipped_note(skipped_rows)}" if skipped_rows else "")),
        ("Label", f"{dataset.label_name} ({listed(dataset.classes)})"),
        ("Features", listed(dataset.features)),
        ("Scale", settings.scaling.kind),
        ("Settings", ", ".join([kernel.name, *parameters, margin] + ["no intercept"] * (not settings.intercept))),
    ]
    if solution.model:
        lines.append(("Accuracy", f"{solution.accuracy:.2%} on the training rows"))
        lines += [("", f"{test_accuracy:.3%} on the test rows")] if test_accuracy is not None else []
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
        ("", decision_formula(fit, solution.dataset, solution.settings.scaling.kind != "none")),
        ("Margin", f"{width}{counted(fit.support_count, 'support vector')}, {counted(solved.errors or 0, 'error')}"),
        ("Objective", ", ".join(f"{k} {decimal(v, digits)}" for k, (v, digits) in measures.items() if v is not None)),
        *(("Note", note) for note in notes(solved)),
    ]
