"""The files that -o asks for."""

import sys
from argparse import Namespace
from pathlib import Path

from cli.arguments import FIGURE_SUFFIXES
from formats.about import LEAST_DPI, MOST_DPI
from formats.exports import EXPORTS
from formats.exports.base import Export
from formats.project import Project
from solver.errors import InputError
from solver.solution import Solution

Outputs = list[tuple[Path, Export]]


def outputs_of(options: Namespace) -> Outputs:
    """Refuses a bad one before any time is spent on solving."""
    return [(path, _export_for(path, options)) for path in options.outputs]


def write_outputs(outputs: Outputs, project: Project, solution: Solution) -> None:
    for path, export in outputs:
        if export.needs_model and solution.model is None:
            print(f"svmlab: {path} was not written, because there is no model.", file=sys.stderr)
        elif note := export.write(path, project, solution):
            print(f"svmlab: {note}", file=sys.stderr)


def _export_for(path: Path, options: Namespace) -> Export:
    suffix = path.suffix.lower()
    for source in (options.file, options.test):
        if source and path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"{path} is an input of this command; choose another name for the output.")
    if suffix in FIGURE_SUFFIXES:
        return _figure_export(suffix, options)
    if suffix not in EXPORTS:
        raise InputError(f"Cannot write {path.name}: the name must end in {', '.join([*EXPORTS, *FIGURE_SUFFIXES])}.")
    return EXPORTS[suffix]


def _figure_export(suffix: str, options: Namespace) -> Export:
    from gui.requirements import require_qt

    require_qt(on_screen=False)
    from gui.figure.files import figure_export, start_without_a_window
    from gui.figure.layout import Figure
    from gui.lenses import LENSES
    from gui.theme import THEMES

    if options.lens and options.lens not in LENSES:
        raise InputError(f"There is no lens “{options.lens}”. The lenses are {', '.join(LENSES)}.")
    if not LEAST_DPI <= options.dpi <= MOST_DPI:
        raise InputError(f"--dpi must be from {LEAST_DPI} to {MOST_DPI}.")
    lens = LENSES.get(options.lens)
    if lens and lens.name == "tune":
        lens = lens.configured({name: getattr(options, name) for name in ("folds", "seed") if name in options})
    start_without_a_window()
    theme = THEMES[options.theme].transparent if options.transparent else THEMES[options.theme]
    figure = Figure(
        options.size,
        options.dpi,
        theme=theme,
        legend=options.legend,
        caption=options.caption,
        lens=lens,
    )
    return figure_export(suffix, figure, options.worksheet)
