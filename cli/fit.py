"""`svmlab fit`."""

import json
import sys
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from cli.report import json_report, text_report
from formats.atomic import write_atomically
from formats.explanations import skipped_note
from formats.exports import EXPORTS, Export
from formats.opening import is_project, open_file
from formats.project import Project
from formats.project_file import read_project
from formats.tables import labelled_rows, read_table
from solver.dataset import Dataset
from solver.errors import InputError
from solver.monitor import Monitor
from solver.training import load_compiled_code, train

NO_MODEL = 1
FIGURE_SUFFIXES = (".png",)


def fit(options: Namespace) -> int:
    outputs = [(path, _export_for(path, options)) for path in options.outputs]
    opened = open_file(options.file, options.label, options.features)
    project = _with_options(opened.project, options)
    held_out = _held_out(options.test, project.dataset) if options.test else None

    load_compiled_code()
    solution = train(project.dataset, project.settings)
    test_accuracy = solution.model.accuracy(held_out, Monitor()) if solution.model and held_out else None

    for path, export in outputs:
        if export.needs_model and solution.model is None:
            print(f"svmlab: {path} was not written, because there is no model.", file=sys.stderr)
        else:
            write_atomically(path, export.encode(project, solution))
    if options.json:
        print(json.dumps(json_report(solution, opened.skipped_rows, test_accuracy), ensure_ascii=False))
    else:
        print(text_report(solution, opened.skipped_rows, test_accuracy))
    return 0 if solution.model else NO_MODEL


def _with_options(project: Project, options: Namespace) -> Project:
    settings = project.settings
    if options.scale:
        rescaled = settings.fitted_to(project.dataset.x, options.scale)
        # A project's γ is its owner's choice, and stands while its units do.
        settings = settings if rescaled.scaling == settings.scaling else rescaled
    if options.c is not None:
        settings = settings.with_penalty(options.c)
    given = {name: getattr(options, name) for name in ("gamma", "degree", "coef0", "intercept")}
    given["kernel_name"] = options.kernel
    return replace(project, settings=replace(settings, **{k: v for k, v in given.items() if v is not None}))


def _held_out(path: Path, training: Dataset) -> Dataset:
    if is_project(path):
        dataset = read_project(path).dataset
        return replace(
            dataset, x=dataset.columns_for(training.features, training.has_names), features=training.features
        )
    imported = labelled_rows(read_table(path), training)
    if imported.skipped_rows:
        print(f"svmlab: {path.name}: {skipped_note(imported.skipped_rows)}", file=sys.stderr)
    return imported.dataset


def _export_for(path: Path, options: Namespace) -> Export:
    """Refuses a bad output before any time is spent on solving."""
    suffix = path.suffix.lower()
    for source in (options.file, options.test):
        if source and path.exists() and source.exists() and path.samefile(source):
            raise InputError(f"{path} is an input of this command; choose another name for the output.")
    if suffix in FIGURE_SUFFIXES:
        from gui.requirements import require_qt

        require_qt(on_screen=False)
        from gui.figure import headless_export

        return headless_export(options.size)
    if suffix not in EXPORTS:
        raise InputError(f"Cannot write {path.name}: the name must end in {', '.join([*EXPORTS, *FIGURE_SUFFIXES])}.")
    return EXPORTS[suffix]
