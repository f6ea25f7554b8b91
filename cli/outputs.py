"""The files that -o asks for."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path

from cli.animating import animation_export, check_animation
from cli.arguments import FIGURE_SUFFIXES
from core.about import MAX_DPI, MIN_DPI
from core.animation.limits import ANIMATION_SUFFIXES
from core.project import Project
from core.teaching.handouts import worked_document
from core.text.document import DOCUMENT_SUFFIXES, Section
from formats.exports import EXPORTS
from formats.exports.base import Export, Output
from formats.exports.latex_document import encode_document
from solver.analysis.grid import Search
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.solution import Solution


def check_outputs(options: Namespace) -> None:
    """Refuse a bad one before any time is spent on solving."""
    check_animation(options)
    for path in options.outputs:
        export_for(path, options)


def write_outputs(options: Namespace, project: Project, solution: Solution, search: Search | None = None) -> None:
    """Write the files that -o names.

    Every file is made before any is written, so a refusal changes none. `search` is for a figure of it.
    """
    made = []
    for path in options.outputs:
        export = export_for(path, options, project.view.title, (solution, search) if search else None)
        if export.needs_model and solution.model is None:
            print(f"svmlab: {path} was not written, because there is no model.", file=sys.stderr)
        else:
            made.append(export.encode(path, project, solution))
    for output in made:
        _check_companions(output, options)
    for output in made:
        output.write()
        if output.note:
            print(f"svmlab: {output.note}", file=sys.stderr)


def _check_companions(output: Output, options: Namespace) -> None:
    for path in output.companions:
        _check_is_no_input(path, options)
        if any(path.resolve() == named.resolve() for named in options.outputs):
            raise InputError(f"{path} goes with {output.path.name}, so it cannot be an output of its own.")
    if not options.force and (clashes := output.clashes()):
        raise InputError(
            f"Nothing was written: {output.path.name} comes with {clashes[0]}, which exists and holds something else. "
            "Choose another name, or add --force to replace it."
        )


def _check_is_no_input(path: Path, options: Namespace) -> None:
    for source in (options.file, options.test):
        if source and path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"{path} is an input of this command; choose another name for the output.")


def export_for(path: Path, options: Namespace, title: str = "", tuned: tuple[Solution, Search] | None = None) -> Export:
    suffix = path.suffix.lower()
    _check_is_no_input(path, options)
    if options.lens == "worked" and suffix in DOCUMENT_SUFFIXES:
        return Export("Worked solution", partial(_worked_output, options.paper), needs_model=True)
    if suffix in FIGURE_SUFFIXES:
        return _figure_export(suffix, options, title, tuned)
    if suffix in ANIMATION_SUFFIXES:
        return animation_export(suffix, options, title)
    if suffix not in EXPORTS:
        suffixes = ", ".join([*EXPORTS, *FIGURE_SUFFIXES, *ANIMATION_SUFFIXES])
        raise InputError(f"Cannot write {path.name}: the name must end in {suffixes}.")
    return EXPORTS[suffix]


def document_content(path: Path, sections: Iterable[Section], paper: str) -> bytes:
    """The document as PDF or LaTeX, by the path's suffix. Only the first needs Qt."""
    if path.suffix.lower() == ".tex":
        return encode_document(sections, paper)
    from gui.app.requirements import require_qt

    require_qt(on_screen=False)
    from gui.documents.printing import document_bytes
    from gui.plot.figures.files import start_without_a_window

    start_without_a_window()
    return document_bytes(path, sections, paper, Monitor())


def _worked_output(paper: str, path: Path, project: Project, solution: Solution) -> Output:
    return Output(path, document_content(path, worked_document(project, solution), paper))


def _figure_export(suffix: str, options: Namespace, title: str, tuned: tuple[Solution, Search] | None) -> Export:
    from gui.app.requirements import require_qt

    require_qt(on_screen=False)
    from gui.lenses import LENSES
    from gui.lenses.tune import Tuned, TuneLens
    from gui.plot.figures.files import figure_export, start_without_a_window
    from gui.plot.figures.options import Figure
    from gui.theme import THEMES

    if options.lens and options.lens not in LENSES:
        raise InputError(f"There is no lens “{options.lens}”. The lenses are {', '.join(LENSES)}.")
    if not MIN_DPI <= options.dpi <= MAX_DPI:
        raise InputError(f"--dpi must be from {MIN_DPI} to {MAX_DPI}.")
    lens = LENSES.get(options.lens)
    earlier_result = None
    if isinstance(lens, TuneLens):
        lens = lens.configured({name: getattr(options, name) for name in ("folds", "seed") if name in options})
        if tuned:
            lens = replace(lens, measure=tuned[1].plan.measure)
            earlier_result = Tuned.of(*tuned)
    start_without_a_window()
    theme = THEMES[options.theme].transparent if options.transparent else THEMES[options.theme]
    figure = Figure(
        options.size or Figure.size,
        options.dpi,
        theme=theme,
        legend=options.legend,
        caption=options.caption,
        title=title,
        lens=lens,
        earlier_result=earlier_result,
    )
    return figure_export(suffix, figure, options.worksheet)
