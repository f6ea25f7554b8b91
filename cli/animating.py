"""The files that --animate asks for. Qt is loaded only for those."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from core.animation.limits import ANIMATION_SUFFIXES, DEFAULT_FRAMES, DEFAULT_SIZE, check_size
from core.animation.sweep import Sweep
from core.project import Project
from formats.exports.base import Export, Output
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.solution import Solution

if TYPE_CHECKING:
    from gui.animations.files import AnimationFile

# A sweep of one of these selects its own type of classifier, as its option does.
CLASSIFIERS = {"c": "c-svc", "nu": "nu-svc"}


class ProgressLine(Monitor):
    """Shows the share that is done, on a terminal."""

    def advance(self, share: float) -> None:
        super().advance(share)
        self.show(f"Animating: {self.share:.0%}")

    def show(self, text: str) -> None:
        if sys.stderr.isatty():
            print(f"{text:<20}", end="\r", file=sys.stderr)


def check_animation(options: Namespace) -> None:
    """Refuse options that do not go together."""
    paths = _animated(options)
    if paths and options.animate is None:
        raise InputError(f"{paths[0].name} is an animation. Say of what, as in --animate C=0.1:100.")
    if not paths and (options.animate or options.frames is not None):
        raise InputError("--animate and --frames need an output whose name ends in .gif or .html.")
    if paths and options.transparent:
        raise InputError("An animation cannot be --transparent.")
    if paths and (options.lens or options.worksheet):
        raise InputError("--animate does not go with --lens or --worksheet.")
    if paths:
        check_size(_size(options), _frame_count(options))


def check_animated_project(options: Namespace, project: Project) -> None:
    """Refuse too many points, or what does not apply to them, before any time is spent on solving."""
    for path in _animated(options):
        _file(path.suffix.lower(), options, project.view.title).check(_with_swept_type(project, options))


def animation_export(suffix: str, options: Namespace, title: str) -> Export:
    file = _file(suffix, options, title)

    def encode(path: Path, project: Project, solution: Solution) -> Output:
        progress = ProgressLine()
        try:
            return file.output(path, _with_swept_type(project, options), progress)
        finally:
            progress.show("")

    return Export("Animation", encode)


def _file(suffix: str, options: Namespace, title: str) -> AnimationFile:
    from gui.app.requirements import require_qt

    require_qt(on_screen=False)
    from gui.animations.files import AnimationFile
    from gui.animations.lenses import LiftAnimation, StepsAnimation
    from gui.animations.sweep import SweepAnimation
    from gui.plot.figures.files import start_without_a_window
    from gui.plot.figures.options import Figure
    from gui.theme import THEMES

    start_without_a_window()
    wanted = options.animate
    lenses = {"steps": StepsAnimation(), "lift": LiftAnimation()}
    animation = SweepAnimation(wanted) if isinstance(wanted, Sweep) else lenses[wanted]
    figure = Figure(_size(options), theme=THEMES[options.theme], legend=options.legend, title=title)
    return AnimationFile(animation, suffix, figure, _frame_count(options))


def _with_swept_type(project: Project, options: Namespace) -> Project:
    wanted = options.animate
    if isinstance(wanted, Sweep) and wanted.name in CLASSIFIERS and project.svm_type.has_classes:
        return project.with_type(CLASSIFIERS[wanted.name])
    return project


def _animated(options: Namespace) -> list[Path]:
    return [path for path in options.outputs if path.suffix.lower() in ANIMATION_SUFFIXES]


def _size(options: Namespace) -> tuple[int, int]:
    size: tuple[int, int] = options.size or DEFAULT_SIZE
    return size


def _frame_count(options: Namespace) -> int:
    return DEFAULT_FRAMES if options.frames is None else int(options.frames)
