"""The `.svmlab` file."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct, field

from core.about import MAX_TITLE_LENGTH
from core.class_style import ClassStyle
from core.pins import MAX_PINS, Pin, meaning_of
from core.plot.viewport import Bounds
from core.project import MAX_NOTE_LENGTH, Project, View
from core.text.notation import one_line
from formats.native import stored
from formats.native.arrays import Array, Number, StoredRows, encode_rows
from formats.native.entries import decode_parameters, encode_parameters, require_parameters
from formats.native.model_file import decode_model, model_content
from formats.native.pipeline_entries import (
    PipelineEntries,
    TypeEntry,
    decode_pipeline,
    decode_types,
    decode_weights,
    encode_pipeline,
    encode_types,
)
from formats.native.stored import JsonObject, checked
from solver.data.dataset import MAX_CLASSES, MAX_ID, Dataset, Inputs, count_rows
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.reopening import solution_of
from solver.svm.settings import Settings, all_parameters

SUFFIX = ".svmlab"
VERSION = 4


class SettingsEntry(PipelineEntries):
    """The parameters stand among these keys. Version 1 knew only C-SVC, and has no `kind`."""

    kernel: str
    hard_margin: bool
    gamma_is_auto: bool
    intercept: bool
    balanced: bool
    class_weights: dict[str, Number]
    kind: str | None = None
    columns: Array | None = None
    feature_map: str = Settings.feature_map


class PinEntry(Struct):
    settings: JsonObject
    model: JsonObject
    pair: Array | None


class ViewEntry(Struct):
    layers: dict[str, bool]
    snap: bool
    equal_axes: bool
    margin_view: bool
    axes: Array
    anchor: tuple[Number, ...]
    bounds: tuple[Number, Number, Number, Number] | None = None
    pair: Array | None = None
    hides_answer: bool = False
    pins: Annotated[tuple[PinEntry, ...], Meta(max_length=MAX_PINS)] = ()
    title: Annotated[str, Meta(max_length=MAX_TITLE_LENGTH)] = ""


class StyleEntry(Struct):
    slot: Annotated[int, Meta(ge=0)]
    colour: str | None = None


class NoteEntry(Struct):
    id: Annotated[int, Meta(ge=1, le=MAX_ID)]
    text: Annotated[str, Meta(max_length=MAX_NOTE_LENGTH)]


class DataEntry(Struct):
    features: tuple[str, ...]
    label: str
    has_names: bool
    classes: tuple[str, ...]
    last_id: Annotated[int, Meta(le=MAX_ID)]
    ids: Array
    labels: Array
    test_file_ids: Array
    held_out: Array
    x: StoredRows | None = None
    texts: tuple[str, ...] | None = None
    target: str | None = None
    targets: Array | None = None
    feature_types: dict[str, TypeEntry] = field(default_factory=dict)
    fills_gaps: bool = False
    name: str = ""
    names: tuple[str, ...] | None = None
    weight: str = ""
    weights: Array | None = None


class ProjectFile(Struct):
    settings: SettingsEntry
    view: ViewEntry
    styles: list[StyleEntry]
    data: DataEntry
    notes: list[NoteEntry] = field(default_factory=list)


def encode_project(project: Project) -> bytes:
    opened = project.standing_solution
    content = {
        "settings": _encode_settings(project.settings, project.dataset),
        "view": {**vars(project.view), "layers": dict(project.view.layers), "pins": _encode_pins(project)},
        "styles": [{"slot": style.slot, "colour": style.colour} for style in project.styles],
        "notes": [{"id": int(project.dataset.ids[row]), "text": text} for row, text in project.notes_by_row.items()],
        "data": _encode_dataset(project.dataset),
        "model": model_content(opened.model) if opened and opened.model else None,
    }
    return stored.encode("project", VERSION, content)


def read_project(path: Path) -> Project:
    return stored.read(path, "project", VERSION, decode_project)


def decode_project(content: JsonObject) -> Project:
    file = checked(content, ProjectFile)
    dataset = _decode_dataset(file.data)
    settings = _decode_settings(file.settings, content["settings"], dataset)
    styles = tuple(map(_decode_style, file.styles))
    if len({style.slot for style in styles}) != len(styles) or len(styles) not in (0, len(dataset.classes)):
        raise InputError('"styles" must be empty, or have a different slot for each class.')
    pins = tuple(_decode_pin(entry, dataset) for entry in file.view.pins)
    view = replace(_decode_view(file.view), pins=pins)
    project = Project(dataset, settings, view, styles, point_notes=_decode_notes(file.notes, dataset))
    return project if content.get("model") is None else _with_model(project, content["model"])


def _with_model(project: Project, content: JsonObject) -> Project:
    """As in the window, the model stands only while the points and settings are its own: a script may edit them."""
    solution = solution_of(decode_model(content), Monitor())
    reopened = replace(project, dataset=solution.dataset, settings=solution.settings)
    return replace(reopened, stored=solution) if encode_project(reopened) == encode_project(project) else project


def _encode_dataset(dataset: Dataset) -> dict[str, Any]:
    return {
        "features": dataset.features,
        "label": dataset.label_name,
        "has_names": dataset.has_names,
        "classes": dataset.classes,
        "last_id": dataset.last_id,
        "ids": dataset.ids,
        "labels": dataset.labels,
        "test_file_ids": dataset.test_file_ids,
        "held_out": dataset.ids[dataset.held_out],
        "target": dataset.target_name or None,
        "targets": dataset.targets,
        "name": dataset.name_title,
        "names": dataset.names,
        "weight": dataset.weight_title,
        "weights": dataset.weights,
        "feature_types": encode_types(dataset.feature_types),
        "fills_gaps": dataset.fills_gaps,
        **({"texts": dataset.texts} if dataset.has_texts else {"x": encode_rows(dataset.x)}),
    }


def _decode_dataset(entry: DataEntry) -> Dataset:
    classes = entry.classes
    if not entry.features or not 1 <= len(set(classes)) == len(classes) <= MAX_CLASSES:
        raise InputError(f"it needs a feature, and from 1 to {MAX_CLASSES} distinct classes.")
    inputs: Inputs
    if entry.texts is not None:
        inputs = entry.texts
    elif entry.x is not None:
        inputs = entry.x.rows("x", len(entry.features))
    else:
        raise InputError('"data" needs "x" or "texts".')
    if entry.targets is not None and entry.target is None:
        raise InputError('"targets" needs its name, as "target".')
    ids = entry.ids.integers("ids", count_rows(inputs), 1, MAX_ID)
    if (np.diff(ids) <= 0).any():
        raise InputError('"ids" must ascend.')
    first_test, last_test = entry.test_file_ids.integers("test_file_ids", 2, 0, MAX_ID).tolist()
    if entry.names is not None and len(entry.names) != len(ids):
        raise InputError('"names" has the wrong size.')
    dataset = Dataset.of_inputs(
        inputs,
        labels=entry.labels.integers("labels", len(ids), 0, len(classes) - 1),
        ids=ids,
        classes=classes,
        features=entry.features,
        label_name=entry.label,
        has_names=entry.has_names,
        last_id=entry.last_id,
        held_out=np.isin(ids, entry.held_out.integers("held_out", -1, 1, MAX_ID)),
        test_file_ids=(first_test, last_test),
        targets=None if entry.targets is None else entry.targets.floats("targets", len(ids)),
        target_name="" if entry.targets is None else entry.target,
        feature_types=decode_types(entry.feature_types, entry.features),
        fills_gaps=entry.fills_gaps,
        names=None if entry.names is None else np.array(entry.names, object),
        name_title=entry.name,
        weights=decode_weights(entry.weights, "weights", len(ids)),
        weight_title=entry.weight,
    )
    _check_types(dataset)
    return dataset


def _check_types(dataset: Dataset) -> None:
    if (dataset.feature_types or dataset.fills_gaps) and not dataset.has_coordinates:
        raise InputError('"feature_types" and "fills_gaps" are for a list of rows.')
    for name, each in dataset.feature_types.items():
        codes = dataset.column(dataset.features.index(name))
        if each.is_category and not (np.isin(codes, np.arange(len(each.categories))) | np.isnan(codes)).all():
            raise InputError(f'"x" must give “{name}” as an index into its "categories".')


def _encode_settings(settings: Settings, dataset: Dataset) -> JsonObject:
    return {
        "kind": settings.svm_type_name,
        "kernel": settings.kernel_name,
        "feature_map": settings.feature_map,
        **encode_parameters(all_parameters().values(), settings.values),
        "gamma_is_auto": settings.gamma_is_auto,
        "hard_margin": settings.hard_margin,
        "intercept": settings.intercept,
        "balanced": settings.balanced,
        "class_weights": dict(settings.class_weights),
        "columns": settings.columns,
        **encode_pipeline(settings.pipeline, dataset.types),
    }


def _decode_settings(entry: SettingsEntry, content: JsonObject, dataset: Dataset) -> Settings:
    if (entry.vocabulary is not None) != dataset.has_texts:
        raise InputError('"texts" and "vocabulary" go together.')
    width = dataset.x.shape[1]
    settings = Settings(
        kernel_name=entry.kernel,
        feature_map=entry.feature_map,
        svm_type_name=entry.kind or Settings.svm_type_name,
        values=decode_parameters(all_parameters().values(), content),
        hard_margin=entry.hard_margin,
        gamma_is_auto=entry.gamma_is_auto,
        intercept=entry.intercept,
        balanced=entry.balanced,
        class_weights=entry.class_weights,
        columns=None if entry.columns is None else _two_indices(entry.columns, "columns", width),
        pipeline=decode_pipeline(entry, dataset.types[:width]),
    )
    if dataset.fills_gaps != settings.pipeline.fills_gaps:
        raise InputError('"fills_gaps" and "medians" go together.')
    if not all(column in dataset.numeric_features for column in settings.columns or ()):
        raise InputError('"columns" must be columns of numbers, in a list of rows.')
    require_parameters(settings.parameters.values(), content)
    if settings.svm_type.has_targets != dataset.has_targets:
        raise InputError('"targets" and the kind "svr" go together.')
    return settings


def _decode_view(entry: ViewEntry) -> View:
    bounds = Bounds(*entry.bounds) if entry.bounds else None
    if bounds and not bounds.is_usable:
        raise InputError('"bounds" must be left, right, bottom and top of a region.')
    return View(
        bounds=bounds,
        layers=entry.layers,
        snap=entry.snap,
        equal_axes=entry.equal_axes,
        margin_view=entry.margin_view,
        hides_answer=entry.hides_answer,
        title=entry.title,
        axes=_two_indices(entry.axes, "axes", MAX_ID),
        anchor=entry.anchor,
        pair=None if entry.pair is None else _two_indices(entry.pair, "pair", MAX_CLASSES),
    )


def _encode_pins(project: Project) -> list[JsonObject]:
    return [
        {"settings": _encode_settings(pin.settings, project.dataset), "model": model_content(model), "pair": pin.pair}
        for pin in project.pins
        if (model := pin.solution.model)
    ]


def _decode_pin(entry: PinEntry, dataset: Dataset) -> Pin:
    settings = _decode_settings(checked(entry.settings, SettingsEntry, "pins"), entry.settings, dataset)
    solution = solution_of(decode_model(entry.model), Monitor())
    pair = None if entry.pair is None else _two_indices(entry.pair, "pair", MAX_CLASSES)
    return Pin(settings, solution, pair, meaning_of(dataset, settings))


def _decode_style(entry: StyleEntry) -> ClassStyle:
    if entry.colour is not None and not re.fullmatch(r"#[0-9a-fA-F]{6}", entry.colour):
        raise InputError('a style\'s "colour" must be null, or like "#0072b2".')
    return ClassStyle(entry.slot, entry.colour)


def _decode_notes(entries: list[NoteEntry], dataset: Dataset) -> dict[int, str]:
    """A script may have removed a point. Its note goes too, or a later point with that id would get it."""
    notes = {entry.id: one_line(entry.text).strip() for entry in entries}
    present = dataset.ids[dataset.rows_of(np.array(list(notes), np.int64))]
    return {point: notes[point] for point in present.tolist() if notes[point]}


def _two_indices(array: Array, key: str, count: int) -> tuple[int, int]:
    first, second = array.integers(key, 2, 0, count - 1).tolist()
    if first == second:
        raise InputError(f'"{key}" must be two different numbers.')
    return first, second
