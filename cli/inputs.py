"""From a command's file and options to a Project."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

from cli.arguments import PLAYED_LENSES
from core.project import Project
from core.switching import sized_to_target
from core.text.explanations import scaling_notes, target_size_notes
from formats.native.project_file import read_project
from formats.opening import is_project, project_for, project_notes, read_test_points, test_file_notes
from formats.tables import ReadOptions, Table, build_dataset, choose_columns, class_name, read_table
from formats.tables.infer.choosing import refuse_uncertain_label
from formats.tables.infer.labels import class_key
from solver.data.splits import split, with_test_points
from solver.errors import InputError
from solver.kernels.custom import Custom
from solver.parameters import parameters_of
from solver.svm.settings import Settings, all_parameters
from solver.svm.types import SVM_TYPES, TASKS, SvmType
from solver.svm.types.nu_classification import NuClassification

TABLE_OPTIONS = ("features", "exclude", "categories", "numbers", "text", "gaps", "row_weights", "sheet")


@dataclass(frozen=True)
class Opened:
    """A project, with what the report says of how it was made."""

    project: Project
    skipped_rows: tuple[int, ...] = ()
    unused_columns: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def then(self, project: Project, notes: Iterable[str] = ()) -> Self:
        return replace(self, project=project, notes=(*self.notes, *notes))


def open_input(options: Namespace, table: Table | None = None) -> Opened:
    """The project that the file and the options describe. `table` stands in for the file."""
    opened = _open_project(options) if is_project(options.file) else _open_table(options, table)
    opened = _with_held_out(opened, options)
    if not is_project(options.file):
        opened = _fitted(opened, options)
    return opened.then(with_view(_with_settings(opened.project, options), options))


def with_view(project: Project, options: Namespace) -> Project:
    """The project as the outputs are to show it."""
    project = _with_pair(project, options)
    project = replace(project, view=replace(project.view, hides_answer=False))
    project = _with_words(project, options)
    if options.worksheet and project.has_many_machines and not is_project(options.file):
        project = replace(project, view=replace(project.view, margin_view=False))  # only a slice makes one
    return project


def read_options(options: Namespace) -> ReadOptions:
    return ReadOptions(options.sheet, None if options.header is None else options.header == "yes", options.encoding)


def _type_for(options: Namespace, so_far: type[SvmType]) -> type[SvmType]:
    """ν and C each select their own type of classifier."""
    svm_type = so_far if options.task in (None, so_far.task) else TASKS[options.task]
    if svm_type.has_classes and (options.nu is not None or options.c is not None):
        svm_type = TASKS[svm_type.task] if options.nu is None else NuClassification
    refused = []
    for name, parameter in parameters_of(SVM_TYPES.values()).items():
        if getattr(options, name) is not None and name not in svm_type.parameters:
            refused.append(parameter.option)
    if "balanced" not in svm_type.switches and (options.balanced or options.weights):
        refused.append("--balanced" if options.balanced else "--weight")
    if options.row_weights and "c" not in svm_type.parameters:
        refused.append("--row-weights")
    if refused:
        raise InputError(f"{refused[0]} does not apply to {svm_type.title[0].lower()}{svm_type.title[1:]}.")
    return svm_type


def _open_table(options: Namespace, table: Table | None) -> Opened:
    table = table or read_table(options.file, read_options(options))
    svm_type = _type_for(options, TASKS["classify"])
    columns = choose_columns(
        table,
        options.label,
        options.features,
        options.text,
        svm_type,
        exclude=options.exclude or (),
        categories=options.categories or (),
        numbers=options.numbers or (),
        weights=options.row_weights,
    )
    refuse_uncertain_label(table, columns)
    imported = build_dataset(table, replace(columns, fills_gaps=options.gaps and options.gaps == "fill"))
    project = project_for(imported.dataset, options.scale or "auto", Settings.of_type(svm_type))
    return Opened(project, imported.skipped_rows, imported.unused_columns, imported.notes)


def _open_project(options: Namespace) -> Opened:
    saved = read_project(options.file)
    svm_type = _type_for(options, type(saved.svm_type))
    refused = [name for name in TABLE_OPTIONS if getattr(options, name)]
    if options.label and not svm_type.has_targets:
        refused.append("label")
    if not options.test:
        refused += [name for name in ("header", "encoding") if getattr(options, name)]
    if refused:
        raise InputError(f"A project's columns are already chosen: --{refused[0].replace('_', '-')} is for tables.")
    project = saved.with_type(svm_type.name, options.label)
    if options.scale:
        project = replace(project, settings=project.settings.fitted_to(project.dataset, options.scale))
    opened = Opened(project, notes=project_notes(project))
    return opened if project.dataset.target_name == saved.dataset.target_name else _sized(opened, options)


def _fitted(opened: Opened, options: Namespace) -> Opened:
    """What is automatic is decided here, when the training rows are known."""
    project = opened.project
    if options.scale in (None, "auto"):
        if options.hold_out is not None:
            project = replace(project, settings=project.settings.fitted_to(project.dataset, "auto"))
        opened = opened.then(project, scaling_notes(project.settings))
    return _sized(opened, options)


def _sized(opened: Opened, options: Namespace) -> Opened:
    if not opened.project.svm_type.has_targets:
        return opened
    project = sized_to_target(opened.project)
    left_open = [name for name in ("c", "epsilon") if getattr(options, name) is None]
    if options.command == "tune" and "c" in left_open:
        left_open.remove("c")
    return opened.then(project, target_size_notes(project.settings, left_open))


def _with_held_out(opened: Opened, options: Namespace) -> Opened:
    project = opened.project
    if options.hold_out is not None:
        return opened.then(project.with_held_out(split(project.dataset, options.hold_out, options.seed)))
    if options.test is None:
        return opened
    settings = replace(project.settings, kernel_name=_kernel_name(options, project.settings))
    uses_all_columns = None if is_project(options.file) else not (options.features or options.exclude)
    reading = read_options(options)._replace(sheet=None)
    test = read_test_points(options.test, project.dataset, project.svm_type, settings, uses_all_columns, reading)
    notes = [f"{options.test.name}: {note}" for note in test_file_notes(test, project.dataset, project.svm_type)]
    # A report that goes to a file or a program may never be read.
    if options.json or not sys.stdout.isatty():
        sys.stderr.writelines(f"svmlab: {note}\n" for note in notes)
    return opened.then(project.with_held_out(with_test_points(project.dataset, test.dataset)), notes)


def _with_settings(project: Project, options: Namespace) -> Project:
    settings = project.settings
    for name in all_parameters():
        if (value := getattr(options, name)) is not None:
            settings = settings.with_chosen(name, value)
    if options.weights:
        weights = {_find_class(name, project): weight for name, weight in options.weights}
        settings = replace(settings, class_weights=weights, balanced=False)
    settings = replace(settings, kernel_name=_kernel_name(options, settings))
    names = "feature_map", "intercept", "balanced"
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    return replace(project, settings=replace(settings, **given))


def _kernel_name(options: Namespace, so_far: Settings) -> str:
    """A feature map selects its kernel."""
    if options.feature_map is None:
        return str(options.kernel_name or so_far.kernel_name)
    if options.kernel_name not in (None, Custom.name):
        raise InputError(f"--feature-map does not apply to --kernel {options.kernel_name}.")
    return Custom.name


def _with_words(project: Project, options: Namespace) -> Project:
    if options.title is not None:
        project = replace(project, view=replace(project.view, title=options.title))
    for row_number, text in options.point_notes:
        if row_number not in project.dataset.ids:
            raise InputError(f"--note: there is no point from row {row_number}.")
        project = project.with_note(row_number, text)
    return project


def _with_pair(project: Project, options: Namespace) -> Project:
    """A lens that looks at one machine takes the first pair of classes, unless one is given."""
    lens = options.animate if options.animate in PLAYED_LENSES else options.lens
    takes_the_vote = lens in (None, "tune", "probe", "leave-out", "compare")
    pair = project.pair or (None if takes_the_vote else project.dataset.trained_labels[:2])
    if options.pair and not project.svm_type.has_classes:
        raise InputError("--pair is for classification.")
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
    if typed in project.dataset.classes:
        return typed
    classes = {class_key(name): name for name in project.dataset.classes}
    if (key := class_key(class_name(typed))) not in classes:
        raise InputError(f"There is no class “{typed}”. The classes are {', '.join(project.dataset.classes)}.")
    return classes[key]
