"""The settings that a task starts with."""

from dataclasses import replace

from core.project import Project
from solver.data.targets import target_size
from solver.parameters import EXTREME, parameters_of
from solver.svm.settings import Settings
from solver.svm.solution import Solution
from solver.svm.types import SVM_TYPES
from solver.svm.types.base import NU, C

USUAL_NU = 0.5


def sized_to_target(project: Project) -> Project:
    """C = 1 and ε = 0.1 suit targets of about 1, and would fit a flat line to prices."""
    if not project.svm_type.has_targets:
        return project
    size = float(f"{target_size(project.dataset):.1g}")
    return replace(project, settings=project.settings.changed(c=size, epsilon=size / 10))


def switched(
    project: Project, name: str, target: str | None, solution: Solution | None, left: Settings | None
) -> Project:
    """The project with another type of SVM, or another target.

    `solution` is the project's, and `left` the settings that the new task had when it was last in use.
    """
    after = project.with_type(name, target)
    if after.dataset.target_name != project.dataset.target_name and (target or not left):
        after = sized_to_target(after)
    settings = after.settings
    svm_type = after.svm_type
    if svm_type.task != project.svm_type.task:
        if left:
            settings = _as_left(after, left)
        elif not svm_type.has_targets:
            settings = settings.changed(c=C.default, nu=USUAL_NU if svm_type.has_classes else NU.default)
    elif svm_type.name != project.svm_type.name:
        settings = _as_the_same_classifier(settings, solution)
    nu = min(settings["nu"], svm_type.largest_nu(after.dataset))
    return replace(after, settings=settings.changed(nu=nu))


def _as_left(project: Project, left: Settings) -> Settings:
    values = {name: left[name] for name in parameters_of(SVM_TYPES.values())}
    hard_margin = left.hard_margin and "hard_margin" in project.svm_type.switches
    settings = project.settings.changed(kernel_name=left.kernel_name, hard_margin=hard_margin, **values)
    return settings.with_auto_gamma(project.dataset) if left.gamma_is_auto else settings.with_gamma(left["gamma"])


def _as_the_same_classifier(settings: Settings, solution: Solution | None) -> Settings:
    """Between C and ν. With several machines no one value serves all, and the largest is taken."""
    fits = [solved.fit for solved in solution.subproblems if solved.fit and solved.fit.norm] if solution else []
    if "nu" in settings.svm_type.parameters:
        nu = max((float(fit.alpha.mean() / fit.alpha.max()) for fit in fits), default=USUAL_NU)
        return settings.changed(nu=nu)
    c = max((float(fit.upper_bounds[0]) for fit in fits), default=settings["c"])
    return settings.changed(c=min(max(c, 1 / EXTREME), EXTREME))
