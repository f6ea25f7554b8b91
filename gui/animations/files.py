"""An animation as a GIF or a web page."""

from dataclasses import dataclass, replace
from pathlib import Path

from core.animation.limits import DEFAULT_FRAMES, PAGE, check_point_count, check_size
from core.project import Project
from formats.exports.base import Output
from gui.animations.base import Animation
from gui.animations.film import Film, why_no_film
from gui.plot.figures.options import Figure
from solver.errors import InputError
from solver.monitor import Monitor

# A frame is seen in passing, and often on a phone.
TEXT_SIZE = 1.2
PAINTING_SHARE = 0.7


@dataclass(frozen=True)
class AnimationFile:
    """All that the file depends on, apart from the project. Of the figure it takes the size, look, legend and title."""

    animation: Animation
    suffix: str
    figure: Figure
    frame_count: int = DEFAULT_FRAMES

    def check(self, project: Project) -> None:
        """Refuse what is past a limit or does not apply, without solving."""
        check_size(self.figure.size, self.frame_count)
        check_point_count(self.suffix, len(project.dataset))
        if reason := why_no_film(self.animation, project):
            raise InputError(f"{self.animation.title} cannot be played. {reason}")

    def film(self, project: Project, monitor: Monitor) -> Film:
        self.check(project)
        figure = replace(self.figure, text_size=TEXT_SIZE, caption=False, banner=True)
        if self.suffix == PAGE:
            figure = replace(figure, title="", banner=False)  # the page has them as text
        film = Film(self.animation, figure, project, self.frame_count, monitor)
        check_point_count(self.suffix, len(film.shots[0].project.dataset))  # an eraser's drag began with more
        return film

    def output(self, path: Path, project: Project, monitor: Monitor) -> Output:
        """Make the file, and write nothing. The monitor's share follows the work."""
        # Pillow would slow every launch.
        from formats.animations.gif import gif_bytes
        from formats.animations.page import page_bytes

        film = self.film(project, monitor)
        stills = []
        for still in film.stills(range(len(film.shots)), monitor, with_spots=self.suffix == PAGE):
            stills.append(still)
            monitor.advance(PAINTING_SHARE / len(film.shots))
        milliseconds = self.animation.milliseconds
        share = 1 - PAINTING_SHARE
        if self.suffix == PAGE:
            title = self.figure.title.strip() or self.animation.title
            return Output(path, page_bytes(stills, milliseconds, title, vars(self.figure.theme), monitor, share))
        return Output(path, gif_bytes([still.pixels for still in stills], milliseconds, monitor, share))
