"""The settings that the window starts a task with. The command line has fixed defaults."""

from dataclasses import replace

from core.project import Project
from solver.data.targets import target_size
from solver.svm.settings import EXTREME, Settings
from solver.svm.solution import Solution

USUAL_NU = 0.5


def sized_to_target(project: Project) -> Project:
    """C = 1 and ε = 0.1 suit targets of about 1, and would fit a flat line to prices."""
    if not project.kind.has_targets:
        return project
    size = float(f"{target_size(project.dataset):.1g}")
    return replace(project, settings=replace(project.settings, c=size, epsilon=size / 10))


def switched(
    project: Project, name: str, target: str | None, solution: Solution | None, left: Settings | None
) -> Project:
    """`solution` is the project's, and `left` the settings that the new task had when it was last in use."""
    after = project.with_kind(name, target)
    if after.dataset.target_name != project.dataset.target_name and (target or not left):
        after = sized_to_target(after)
    settings = after.settings
    kind = after.kind
    if kind.task != project.kind.task:
        if left:
            settings = replace(settings, kernel_name=left.kernel_name, c=left.c, nu=left.nu, epsilon=left.epsilon)
            settings = replace(settings, hard_margin=left.hard_margin and "hard_margin" in kind.parameters)
            settings = (
                settings.with_auto_gamma(after.dataset) if left.gamma_is_auto else settings.with_gamma(left.gamma)
            )
        elif not kind.has_targets:
            settings = replace(settings, c=Settings.c, nu=USUAL_NU if kind.has_classes else Settings.nu)
    elif kind.name != project.kind.name:
        settings = _as_the_same_classifier(settings, solution)
    return replace(after, settings=replace(settings, nu=min(settings.nu, kind.largest_nu(after.dataset))))


def _as_the_same_classifier(settings: Settings, solution: Solution | None) -> Settings:
    """Between C and ν. With several machines no one value serves all, and the largest is taken."""
    fits = [solved.fit for solved in solution.pairs if solved.fit and solved.fit.norm] if solution else []
    if "nu" in settings.kind.parameters:
        nu = max((float(fit.alpha.mean() / fit.alpha.max()) for fit in fits), default=USUAL_NU)
        return replace(settings, nu=nu)
    c = max((float(fit.limits[0]) for fit in fits), default=settings.c)
    return replace(settings, c=min(max(c, 1 / EXTREME), EXTREME))
