"""The `.svmlab` file."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from core.class_style import ClassStyle
from core.plot.viewport import Bounds
from core.project import Project, View
from formats.native import stored
from formats.native.model_file import decode_model, model_content
from formats.native.stored import Record
from solver.data.dataset import MAX_CLASSES, MAX_ID, Dataset
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.reopening import solution_of
from solver.svm.settings import Settings

SUFFIX = ".svmlab"
VERSION = 3


def encode_project(project: Project) -> bytes:
    opened = project.standing_solution
    content = {
        "settings": _encode_settings(project.settings),
        "view": {**vars(project.view), "layers": dict(project.view.layers)},
        "styles": [{"slot": style.slot, "colour": style.colour} for style in project.styles],
        "data": _encode_dataset(project.dataset),
        "model": model_content(opened.model) if opened and opened.model else None,
    }
    return stored.encode("project", VERSION, content)


def read_project(path: Path) -> Project:
    return stored.read(path, "project", VERSION, _decode)


def _decode(record: Record) -> Project:
    dataset = _decode_dataset(record.record("data"))
    settings = _decode_settings(record.record("settings"), dataset)
    if settings.kind.has_targets != (dataset.targets is not None):
        raise InputError('"targets" and the kind "svr" go together.')
    styles = tuple(map(_decode_style, record.records("styles")))
    if len({style.slot for style in styles}) != len(styles) or len(styles) not in (0, len(dataset.classes)):
        raise InputError('"styles" must be empty, or have a different slot for each class.')
    project = Project(dataset, settings, _decode_view(record.record("view")), styles)
    return _with_model(project, record.record("model")) if record.has("model") else project


def _with_model(project: Project, record: Record) -> Project:
    """As in the window, the model stands only while the points and settings are its own: a script may edit them."""
    solution = solution_of(decode_model(record), Monitor())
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
        **({"x": stored.encode_rows(dataset.x)} if dataset.texts is None else {"texts": dataset.texts}),
    }


def _decode_dataset(record: Record) -> Dataset:
    features = record.names("features")
    classes = record.names("classes")
    if not features or not 1 <= len(set(classes)) == len(classes) <= MAX_CLASSES:
        raise InputError(f"it needs a feature, and from 1 to {MAX_CLASSES} distinct classes.")
    texts = record.names("texts") if record.has("texts") else None
    x = record.rows("x", len(features)) if texts is None else np.empty((len(texts), 0))
    ids = record.integers("ids", x.shape[0], 1, MAX_ID)
    last_id = record.get("last_id", int)
    if (np.diff(ids) <= 0).any() or last_id > MAX_ID:
        raise InputError(f'"ids" must ascend, and stay below {MAX_ID}.')
    first_test, last_test = record.integers("test_file_ids", 2, 0, MAX_ID).tolist()
    return Dataset(
        x=x,
        labels=record.integers("labels", len(ids), 0, len(classes) - 1),
        ids=ids,
        classes=classes,
        features=features,
        label_name=record.get("label", str),
        has_names=record.get("has_names", bool),
        last_id=last_id,
        texts=texts,
        held_out=np.isin(ids, record.integers("held_out", -1, 1, MAX_ID)),
        test_file_ids=(first_test, last_test),
        targets=record.numbers("targets", len(ids)) if record.has("targets") else None,
        target_name=record.get("target", str) if record.has("targets") else "",
    )


def _encode_settings(settings: Settings) -> dict[str, Any]:
    return {
        "kind": settings.kind_name,
        "nu": settings.nu,
        "epsilon": settings.epsilon,
        "kernel": settings.kernel_name,
        "hard_margin": settings.hard_margin,
        "C": settings.c,
        "gamma": settings.gamma,
        "gamma_is_auto": settings.gamma_is_auto,
        "degree": settings.degree,
        "coef0": settings.coef0,
        "intercept": settings.intercept,
        "balanced": settings.balanced,
        "class_weights": dict(settings.class_weights),
        "columns": settings.columns,
        "scaling": stored.encode_scaling(settings.scaling),
        "vocabulary": stored.encode_vocabulary(settings.vocabulary),
    }


def _decode_settings(record: Record, dataset: Dataset) -> Settings:
    weights = record.record("class_weights")
    vocabulary = stored.decode_vocabulary(record)
    if (vocabulary is None) != (dataset.texts is None):
        raise InputError('"texts" and "vocabulary" go together.')
    return Settings(
        kernel_name=record.get("kernel", str),
        hard_margin=record.get("hard_margin", bool),
        c=record.number("C"),
        gamma=record.number("gamma"),
        gamma_is_auto=record.get("gamma_is_auto", bool),
        degree=record.get("degree", int),
        coef0=record.number("coef0") if record.has("coef0") else None,
        intercept=record.get("intercept", bool),
        balanced=record.get("balanced", bool),
        class_weights={name: weights.number(name) for name in weights.values},
        columns=_two_places(record, "columns", dataset.x.shape[1]) if record.has("columns") else None,
        scaling=stored.decode_scaling(record.record("scaling"), dataset.x.shape[1]),
        vocabulary=vocabulary,
        **stored.decode_kind(record),
    )


def _decode_view(record: Record) -> View:
    bounds = Bounds(*record.numbers("bounds", 4).tolist()) if record.has("bounds") else None
    if bounds and not bounds.is_usable:
        raise InputError('"bounds" must be left, right, bottom and top of a region.')
    layers = record.record("layers")
    return View(
        bounds=bounds,
        layers={name: layers.get(name, bool) for name in layers.values},
        snap=record.get("snap", bool),
        equal_axes=record.get("equal_axes", bool),
        margin_view=record.get("margin_view", bool),
        axes=_two_places(record, "axes", MAX_ID),
        anchor=tuple(record.numbers("anchor", -1).tolist()),
        pair=_two_places(record, "pair", MAX_CLASSES) if record.has("pair") else None,
    )


def _decode_style(record: Record) -> ClassStyle:
    slot = record.get("slot", int)
    colour = record.get("colour", str) if record.has("colour") else None
    if slot < 0 or not (colour is None or re.fullmatch(r"#[0-9a-fA-F]{6}", colour)):
        raise InputError('a style needs a "slot" of 0 or more, and a "colour" that is null or like "#0072b2".')
    return ClassStyle(slot, colour)


def _two_places(record: Record, key: str, count: int) -> tuple[int, int]:
    first, second = record.integers(key, 2, 0, count - 1).tolist()
    if first == second:
        raise InputError(f'"{key}" must be two different numbers.')
    return first, second
