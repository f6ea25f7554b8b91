"""The animations that the window offers."""

from collections.abc import Sequence
from typing import Any

from core.animation.sweep import SWEPT, Sweep
from core.project import Project
from gui.animations.base import Animation
from gui.animations.drag import DragAnimation
from gui.animations.lenses import LiftAnimation, StepsAnimation
from gui.animations.sweep import SweepAnimation
from gui.lenses.base import Lens
from gui.lenses.lift import LiftLens
from gui.lenses.steps import StepsLens
from gui.state.history import Content


def animations_for(project: Project, open_lens: Lens[Any] | None, drag: Sequence[Content]) -> list[Animation]:
    """That of the open lens comes first."""
    names = [name for name in SWEPT if name in project.settings.parameters]
    sweeps = [SweepAnimation(Sweep.suiting(name, project)) for name in names]
    if isinstance(open_lens, LiftLens):
        return [LiftAnimation(open_lens), StepsAnimation(), *sweeps, DragAnimation(drag)]
    lenses = [StepsAnimation(), LiftAnimation()]
    in_order = [*lenses, *sweeps] if isinstance(open_lens, StepsLens) else [*sweeps, *lenses]
    return [*in_order, DragAnimation(drag)]
