"""The `.json` model."""

import math
from pathlib import Path
from typing import Any

import numpy as np

from formats import stored
from formats.stored import Record
from solver.dataset import MAX_CLASSES, MAX_ID
from solver.errors import InputError
from solver.kernels import Kernel
from solver.model import Machine, Model
from solver.settings import Settings

SUFFIX = ".json"
VERSION = 1


def encode_model(model: Model) -> bytes:
    kernel = model.machines[0].kernel
    content = {
        "features": model.features,
        "label": model.label_name,
        "has_names": model.has_names,
        "classes": model.classes,
        "scaling": stored.encode_scaling(model.scaling),
        "vocabulary": stored.encode_vocabulary(model.vocabulary),
        "kernel": {"name": kernel.name, "gamma": kernel.gamma, "degree": kernel.degree, "coef0": kernel.coef0},
        "C": None if math.inf in model.limits else model.limits,
        "intercept": model.intercept,
        "machines": [_encode_machine(machine, model.classes) for machine in model.machines],
    }
    return stored.encode("model", VERSION, content)


def _encode_machine(machine: Machine, classes: tuple[str, ...]) -> dict[str, Any]:
    return {
        "negative": classes[machine.negative],
        "positive": classes[machine.positive],
        "w": None if machine.w is None else machine.w.tolist(),
        "b": machine.b,
        "origin": machine.origin.tolist() if machine.origin.any() else None,
        "bias": machine.bias,
        "tie": machine.tie,
        "rows": machine.ids.tolist(),
        "coefficients": machine.coefficients.tolist(),
        "vectors": stored.encode_rows(machine.vectors),
    }


def read_model(path: Path) -> Model:
    return stored.read(path, "model", VERSION, _decode)


def _decode(record: Record) -> Model:
    features, classes, described = record.names("features"), record.names("classes"), record.record("kernel")
    kernel = Settings(
        described.get("name", str),
        gamma=described.number("gamma"),
        degree=described.get("degree", int),
        coef0=described.number("coef0"),
    ).kernel
    vocabulary = stored.decode_vocabulary(record)
    columns = len(vocabulary.words if vocabulary else features)
    machines = tuple(_decode_machine(entry, kernel, classes, columns) for entry in record.records("machines"))
    if not features or not machines or len(classes) > MAX_CLASSES:
        raise InputError(f"it needs a feature, a machine, and at most {MAX_CLASSES} classes.")
    limits = tuple(record.numbers("C", len(classes)).tolist()) if record.has("C") else (math.inf,) * len(classes)
    scaling = stored.decode_scaling(record.record("scaling"), len(features))
    return Model(
        classes,
        features,
        record.get("label", str),
        record.get("has_names", bool),
        scaling,
        machines,
        vocabulary,
        limits,
        record.get("intercept", bool),
    )


def _decode_machine(record: Record, kernel: Kernel, classes: tuple[str, ...], features: int) -> Machine:
    negative, positive = record.get("negative", str), record.get("positive", str)
    if negative not in classes or positive not in classes:
        raise InputError('a machine names a class that is not among "classes".')
    vectors = record.rows("vectors", features)
    return Machine(
        negative=classes.index(negative),
        positive=classes.index(positive),
        kernel=kernel,
        vectors=vectors,
        coefficients=record.numbers("coefficients", vectors.shape[0]),
        bias=record.number("bias"),
        origin=record.numbers("origin", features) if record.has("origin") else np.zeros(features),
        tie=record.number("tie"),
        ids=record.integers("rows", vectors.shape[0], 1, MAX_ID),
    )
