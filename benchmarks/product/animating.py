"""Animations of 200 points in 40 frames: exported from the window, and as a whole command."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.product.commands import seconds_for
from benchmarks.product.window import opened_window, wait_until
from benchmarks.timing import heading, milliseconds
from core.animation.limits import ANIMATION_SUFFIXES, DEFAULT_SIZE
from core.animation.sweep import Sweep
from core.project import Project
from formats.native.project_file import encode_project
from gui.animations.files import AnimationFile
from gui.animations.lenses import LiftAnimation, StepsAnimation
from gui.animations.sweep import SweepAnimation
from gui.plot.figures.options import Figure
from solver.data.generators import GENERATORS
from solver.svm.settings import Settings

ANIMATIONS = {"C=0.1:100": SweepAnimation(Sweep("c", 0.1, 100)), "steps": StepsAnimation(), "lift": LiftAnimation()}


def table() -> Iterator[list[str]]:
    project = Project(GENERATORS["moons"].make(200, 0.3, 1), Settings("rbf"))
    yield from heading("`--animate`", "File", "From the window, s", "Longest stall, ms", "Whole command, s", "MB")
    with tempfile.TemporaryDirectory() as folder, opened_window() as window:
        source = Path(folder, "moons.svmlab")
        source.write_bytes(encode_project(project))
        for name, animation in ANIMATIONS.items():
            for suffix in ANIMATION_SUFFIXES:
                path = Path(folder, "moons" + suffix)
                make = partial(AnimationFile(animation, suffix, Figure(DEFAULT_SIZE)).output, path, project)
                started = time.perf_counter()
                stall = wait_until(lambda: not window.tasks.running, partial(window.exporting.write, path, make))
                in_window = time.perf_counter() - started
                as_command = seconds_for("fit", source, "--animate", name, "-o", path)
                times = f"{in_window:.1f}", milliseconds(stall), f"{as_command:.1f}"
                yield [f"`{name}`", f"`{suffix}`", *times, f"{path.stat().st_size / 1e6:.2f}"]
