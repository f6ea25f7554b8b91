"""`svmlab fit`."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from cli.arguments import FIGURE_SUFFIXES
from cli.report import json_report, text_report
from formats.about import LEAST_DPI, MOST_DPI
from formats.exports import EXPORTS
from formats.exports.base import Export
from formats.opening import is_project, project_for, read_test_points, test_file_note
from formats.project import Project
from formats.project_file import read_project
from formats.tables import build_dataset, choose_columns, class_name, read_table
from formats.tables.labels import class_key
from solver.errors import InputError
from solver.holding_out import split, with_test_points
from solver.training import load_compiled_code, train

NO_MODEL = 1


def fit(options: Namespace) -> int:
    outputs = [(path, _export_for(path, options)) for path in options.outputs]
    project, skipped_rows = _open(options)
    project = _with_pair(_with_settings(_with_held_out(project, options), options), options)

    load_compiled_code()
    solution = train(project.dataset, project.settings)

    for path, export in outputs:
        if export.needs_model and solution.model is None:
            print(f"svmlab: {path} was not written, because there is no model.", file=sys.stderr)
        elif note := export.write(path, project, solution):
            print(f"svmlab: {note}", file=sys.stderr)
    if options.json:
        print(json.dumps(json_report(solution, skipped_rows), ensure_ascii=False))
    else:
        print(text_report(solution, skipped_rows))
    return 0 if solution.model else NO_MODEL


def _open(options: Namespace) -> tuple[Project, tuple[int, ...]]:
    if not is_project(options.file):
        table = read_table(options.file, options.sheet)
        imported = build_dataset(table, choose_columns(table, options.label, options.features, options.text))
        return project_for(imported.dataset, options.scale or "auto"), imported.skipped_rows
    if options.label or options.features or options.text or options.sheet:
        raise InputError(
            "A project's columns are already chosen: --label, --features, --text and --sheet are for tables."
        )
    project = read_project(options.file)
    if options.scale:
        project = replace(project, settings=project.settings.fitted_to(project.dataset, options.scale))
    return project, ()


def _with_held_out(project: Project, options: Namespace) -> Project:
    if options.hold_out is not None:
        return project.with_held_out(split(project.dataset, options.hold_out, options.seed))
    if options.test is None:
        return project
    test = read_test_points(options.test, project.dataset)
    if note := test_file_note(test, project.dataset):
        print(f"svmlab: {options.test.name}: {note}", file=sys.stderr)
    return project.with_held_out(with_test_points(project.dataset, test.dataset))


def _with_settings(project: Project, options: Namespace) -> Project:
    settings = project.settings
    if options.c is not None:
        settings = settings.with_penalty(options.c)
    if options.gamma is not None:
        settings = settings.with_gamma(options.gamma)
    if options.weights:
        weights = {_find_class(name, project): weight for name, weight in options.weights}
        settings = replace(settings, class_weights=weights, balanced=False)
    names = "kernel_name", "degree", "coef0", "intercept", "balanced"
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    return replace(project, settings=replace(settings, **given))


def _with_pair(project: Project, options: Namespace) -> Project:
    """A lens needs a pair of classes, and takes the first unless one is given."""
    pair = project.pair or (project.dataset.trained_labels[:2] if options.lens else None)
    if options.pair:
        pair = tuple({project.dataset.classes.index(_find_class(name, project)) for name in options.pair.split(",")})
        if len(pair) != 2:
            raise InputError("--pair takes two different classes, with a comma between.")
    return (
        project
        if pair is None or pair == project.pair
        else replace(project, view=replace(project.view, pair=(pair[0], pair[1])))
    )


def _find_class(typed: str, project: Project) -> str:
    classes = {class_key(name): name for name in project.dataset.classes}
    if (key := class_key(class_name(typed))) not in classes:
        raise InputError(f"There is no class “{typed}”. The classes are {', '.join(classes.values())}.")
    return classes[key]


def _export_for(path: Path, options: Namespace) -> Export:
    """Refuses a bad output before any time is spent on solving."""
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
    start_without_a_window()
    theme = THEMES[options.theme].transparent if options.transparent else THEMES[options.theme]
    figure = Figure(
        options.size,
        options.dpi,
        theme=theme,
        legend=options.legend,
        caption=options.caption,
        lens=LENSES.get(options.lens),
    )
    return figure_export(suffix, figure, options.worksheet)
