"""The settings that a comparison sets side by side."""

import math
from collections.abc import Sequence
from dataclasses import replace

from core.pins import MAX_PINS
from core.project import Project
from solver.analysis.scales import natural_sizes
from solver.kernels import KERNELS
from solver.kernels.custom import Custom
from solver.svm.settings import Settings, all_parameters

MAX_COMPARED = MAX_PINS + 1
# C and γ are these multiples of the size that suits the points.
USUAL_VALUES = {"c": (0.01, 0.1, 1, 100), "gamma": (0.1, 1, 10, 100), "nu": (0.05, 0.2, 0.4, 0.6)}


def penalty_of(settings: Settings) -> str:
    """The parameter that prices slack."""
    return "c" if "c" in settings.svm_type.parameters else "nu"


def unit_of(name: str, project: Project, earlier: float | None) -> float:
    """A power of ten that suits the parameter. An earlier one stays while it is near, so that a drag keeps it."""
    if name == "nu":
        return 1.0
    size: float = getattr(natural_sizes(project.dataset, project.settings), name)
    if earlier and 0.1 < size / earlier < 10:
        return earlier
    return float(f"1e{round(math.log10(size))}")


def usual_values(name: str, unit: float) -> tuple[float, ...]:
    factors = USUAL_VALUES[name]
    unit = all_parameters()[name].clip_size(unit, factors[0], factors[-1])
    return tuple(float(f"{factor * unit:.1g}") for factor in factors)


def swept(settings: Settings, name: str, values: Sequence[float]) -> list[Settings]:
    """The settings at each value. A kernel that has no γ to sweep gives way to RBF."""
    base = settings if name in settings.parameters else replace(settings, kernel_name="rbf")
    return [base.with_chosen(name, value) for value in values]


def with_each_kernel(settings: Settings) -> list[Settings]:
    """A typed feature map takes part only while it is in use."""
    names = [name for name, kernel in KERNELS.items() if kernel is not Custom or name == settings.kernel_name]
    return [replace(settings, kernel_name=name) for name in names[:MAX_COMPARED]]


def pinned_settings(project: Project) -> list[Settings]:
    """The pins' settings and the present ones, each once."""
    distinct: list[Settings] = []
    for settings in (*(pin.settings for pin in project.pins), project.settings):
        if settings not in distinct:
            distinct.append(settings)
    return distinct
