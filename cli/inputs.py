"""From a command's file and options to a Project."""

import sys
from argparse import Namespace
from dataclasses import replace

from core.project import Project
from formats.native.project_file import read_project
from formats.opening import is_project, project_for, read_test_points, test_file_note
from formats.tables import build_dataset, choose_columns, class_name, read_table
from formats.tables.infer.labels import class_key
from solver.data.splits import split, with_test_points
from solver.errors import InputError
from solver.parameters import parameters_of
from solver.svm.settings import Settings, all_parameters
from solver.svm.types import SVM_TYPES, TASKS, SvmType
from solver.svm.types.nu_classification import NuClassification


def project_of(options: Namespace) -> tuple[Project, tuple[int, ...]]:
    """The project that the file and the options describe, with the rows that were skipped."""
    project, skipped_rows = _open(options)
    return _with_pair(_with_settings(_with_held_out(project, options), options), options), skipped_rows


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
    if refused:
        raise InputError(f"{refused[0]} does not apply to {svm_type.title[0].lower()}{svm_type.title[1:]}.")
    return svm_type


def _open(options: Namespace) -> tuple[Project, tuple[int, ...]]:
    if not is_project(options.file):
        table = read_table(options.file, options.sheet)
        svm_type = _type_for(options, TASKS["classify"])
        imported = build_dataset(table, choose_columns(table, options.label, options.features, options.text, svm_type))
        return project_for(imported.dataset, options.scale or "auto", Settings.of_type(svm_type)), imported.skipped_rows
    project = read_project(options.file)
    svm_type = _type_for(options, type(project.svm_type))
    if options.features or options.text or options.sheet or (options.label and not svm_type.has_targets):
        raise InputError(
            "A project's columns are already chosen: --label, --features, --text and --sheet are for tables."
        )
    project = project.with_type(svm_type.name, options.label)
    if options.scale:
        project = replace(project, settings=project.settings.fitted_to(project.dataset, options.scale))
    return project, ()


def _with_held_out(project: Project, options: Namespace) -> Project:
    if options.hold_out is not None:
        return project.with_held_out(split(project.dataset, options.hold_out, options.seed))
    if options.test is None:
        return project
    settings = replace(project.settings, kernel_name=options.kernel_name or project.settings.kernel_name)
    uses_all_columns = None if is_project(options.file) else not options.features
    test = read_test_points(options.test, project.dataset, project.svm_type, settings, uses_all_columns)
    if note := test_file_note(test, project.dataset, project.svm_type):
        print(f"svmlab: {options.test.name}: {note}", file=sys.stderr)
    return project.with_held_out(with_test_points(project.dataset, test.dataset))


def _with_settings(project: Project, options: Namespace) -> Project:
    settings = project.settings
    for name in all_parameters():
        if (value := getattr(options, name)) is not None:
            settings = settings.with_chosen(name, value)
    if options.weights:
        weights = {_find_class(name, project): weight for name, weight in options.weights}
        settings = replace(settings, class_weights=weights, balanced=False)
    names = "kernel_name", "intercept", "balanced"
    given = {name: value for name in names if (value := getattr(options, name)) is not None}
    return replace(project, settings=replace(settings, **given))


def _with_pair(project: Project, options: Namespace) -> Project:
    """Every lens but Tune needs a pair of classes, and takes the first unless one is given."""
    pair = project.pair or (project.dataset.trained_labels[:2] if options.lens not in (None, "tune") else None)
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
    classes = {class_key(name): name for name in project.dataset.classes}
    if (key := class_key(class_name(typed))) not in classes:
        raise InputError(f"There is no class “{typed}”. The classes are {', '.join(classes.values())}.")
    return classes[key]
