"""The `.json` model."""

import math
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from formats.native import stored
from formats.native.stored import Record
from solver.data.dataset import MAX_CLASSES, MAX_ID, Dataset
from solver.errors import InputError
from solver.svm.decision_function import DecisionFunction
from solver.svm.model import Model
from solver.svm.settings import Settings

SUFFIX = ".json"
VERSION = 2


def encode_model(model: Model) -> bytes:
    return stored.encode("model", VERSION, model_content(model))


def model_content(model: Model) -> dict[str, Any]:
    kernel = model.machines[0].kernel
    return {
        "kind": model.kind.name,
        "features": model.features,
        "label": model.label_name,
        "has_names": model.has_names,
        "classes": model.classes,
        "scaling": stored.encode_scaling(model.scaling),
        "vocabulary": stored.encode_vocabulary(model.vocabulary),
        "kernel": {"name": kernel.name, "gamma": kernel.gamma, "degree": kernel.degree, "coef0": kernel.coef0},
        "C": None if math.inf in model.limits else model.limits,
        **asdict(model.kind),
        "machines": [_encode_machine(machine, model.classes) for machine in model.machines],
    }


def _encode_machine(machine: DecisionFunction, classes: tuple[str, ...]) -> dict[str, Any]:
    return {
        **({"negative": classes[machine.negative], "positive": classes[machine.positive]} if classes else {}),
        "w": machine.w,
        "b": machine.b,
        "origin": machine.origin if machine.origin.any() else None,
        "bias": machine.bias,
        "tie": machine.tie,
        "rows": machine.ids,
        "coefficients": machine.coefficients,
        "vectors": stored.encode_rows(machine.vectors),
        **({} if machine.targets is None else {"targets": machine.targets}),
    }


def read_model(path: Path) -> Model:
    return stored.read(path, "model", VERSION, decode_model)


def decode_model(record: Record) -> Model:
    features = record.names("features")
    classes = record.names("classes")
    described = record.record("kernel")
    settings = Settings(
        described.get("name", str),
        gamma=described.number("gamma"),
        degree=described.get("degree", int),
        coef0=described.number("coef0"),
        intercept=record.get("intercept", bool),
        **stored.decode_kind(record),
    )
    kind = settings.kind
    vocabulary = stored.decode_vocabulary(record)
    columns = len(vocabulary.words if vocabulary else features)
    machines = tuple(_decode_machine(entry, settings, classes, columns) for entry in record.records("machines"))
    if not features or not machines or len(classes) > MAX_CLASSES:
        raise InputError(f"it needs a feature, a machine, and at most {MAX_CLASSES} classes.")
    if kind.has_classes and not 2 <= len(set(classes)) == len(classes):
        raise InputError("a classifier needs two or more distinct classes.")
    if not kind.has_classes and (len(machines) > 1 or classes != kind.outcome_names(Dataset())):
        raise InputError(f'a model of the kind "{kind.name}" has one machine, and no classes of its own.')
    if [(m.negative, m.positive) for m in machines] != sorted({(m.negative, m.positive) for m in machines}):
        raise InputError('"machines" must be in the order of their classes.')
    count = len(classes) if kind.has_classes else 1
    limits = tuple(record.numbers("C", count).tolist()) if record.has("C") else (math.inf,) * count
    scaling = stored.decode_scaling(record.record("scaling"), len(features))
    return Model(
        kind,
        classes,
        features,
        record.get("label", str),
        record.get("has_names", bool),
        scaling,
        machines,
        vocabulary,
        limits,
    )


def _decode_machine(record: Record, settings: Settings, classes: tuple[str, ...], features: int) -> DecisionFunction:
    names = [record.get(key, str) for key in ("negative", "positive")] if classes else []
    sides = [classes.index(name) for name in names if name in classes] if classes else [0, 1]
    if len(sides) < 2 or sides[0] >= sides[1]:
        raise InputError('a machine must name two of "classes", the earlier one as "negative".')
    vectors = record.rows("vectors", features)
    return DecisionFunction(
        negative=sides[0],
        positive=sides[1],
        kernel=settings.kernel,
        vectors=vectors,
        coefficients=record.numbers("coefficients", vectors.shape[0]),
        bias=record.number("bias"),
        origin=record.numbers("origin", features) if record.has("origin") else np.zeros(features),
        tie=record.number("tie"),
        ids=record.integers("rows", vectors.shape[0], 1, MAX_ID),
        targets=record.numbers("targets", vectors.shape[0]) if settings.kind.has_targets else None,
    )
