"""The `.svmlab` file."""

from pathlib import Path

import numpy as np

from formats import stored
from formats.project import Project, View
from formats.stored import Record
from solver.analysis.viewport import Bounds
from solver.dataset import MAX_CLASSES, Dataset
from solver.errors import InputError
from solver.settings import Settings

SUFFIX = ".svmlab"
VERSION = 1
MAX_ID = 2**53


def encode_project(project: Project) -> bytes:
    dataset, settings, view = project.dataset, project.settings, project.view
    content = {
        "settings": {
            "kernel": settings.kernel_name,
            "hard_margin": settings.hard_margin,
            "C": settings.c,
            "gamma": settings.gamma,
            "degree": settings.degree,
            "coef0": settings.coef0,
            "intercept": settings.intercept,
            "scaling": stored.encode_scaling(settings.scaling),
        },
        "view": {"bounds": view.bounds, "layers": dict(view.layers), "snap": view.snap, "equal_axes": view.equal_axes},
        "data": {
            "features": dataset.features,
            "label": dataset.label_name,
            "has_names": dataset.has_names,
            "classes": dataset.classes,
            "last_id": dataset.last_id,
            "ids": dataset.ids.tolist(),
            "labels": dataset.labels.tolist(),
            "x": dataset.x.tolist(),
        },
    }
    return stored.encode("project", VERSION, content)


def read_project(path: Path) -> Project:
    return stored.read(path, "project", VERSION, _decode)


def _decode(record: Record) -> Project:
    dataset = _decode_dataset(record.record("data"))
    settings = _decode_settings(record.record("settings"), len(dataset.features))
    return Project(dataset, settings, _decode_view(record.record("view")))


def _decode_dataset(record: Record) -> Dataset:
    features, classes = record.names("features"), record.names("classes")
    if not features or not 1 <= len(set(classes)) == len(classes) <= MAX_CLASSES:
        raise InputError(f"it needs a feature, and from 1 to {MAX_CLASSES} distinct classes.")
    x = record.numbers("x", -1, len(features))
    ids, last_id = record.integers("ids", len(x), 1, MAX_ID), record.get("last_id", int)
    if (np.diff(ids) <= 0).any() or last_id > MAX_ID:
        raise InputError(f'"ids" must ascend, and stay below {MAX_ID}.')
    labels = record.integers("labels", len(x), 0, len(classes) - 1)
    return Dataset(x, labels, ids, classes, features, record.get("label", str), record.get("has_names", bool), last_id)


def _decode_settings(record: Record, features: int) -> Settings:
    return Settings(
        kernel_name=record.get("kernel", str),
        hard_margin=record.get("hard_margin", bool),
        c=record.number("C"),
        gamma=record.number("gamma"),
        degree=record.get("degree", int),
        coef0=record.number("coef0") if record.has("coef0") else None,
        intercept=record.get("intercept", bool),
        scaling=stored.decode_scaling(record.record("scaling"), features),
    )


def _decode_view(record: Record) -> View:
    bounds = Bounds(*record.numbers("bounds", 4).tolist()) if record.has("bounds") else None
    if bounds and not bounds.is_usable:
        raise InputError('"bounds" must be left, right, bottom and top of a region.')
    layers = record.record("layers")
    switched = {name: layers.get(name, bool) for name in layers.values}
    return View(bounds, switched, record.get("snap", bool), record.get("equal_axes", bool))
