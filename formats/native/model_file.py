"""The `.json` model."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct, field

from formats.native import stored
from formats.native.arrays import Array, Number, StoredRows, encode_rows
from formats.native.entries import decode_parameters, encode_parameters, require_parameters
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
from solver.data.dataset import MAX_CLASSES, MAX_ID, Dataset
from solver.data.features import PLAIN
from solver.errors import InputError
from solver.kernels import KERNELS
from solver.kernels.custom import Custom
from solver.kernels.functions import Kernel
from solver.parameters import Parameter, parameters_of
from solver.rows import complete_rows
from solver.svm.decision_function import DecisionFunction
from solver.svm.model import Model
from solver.svm.settings import Settings
from solver.svm.types import SVM_TYPES
from solver.svm.types.base import C

SUFFIX = ".json"
VERSION = 3


class KernelEntry(Struct):
    """Its parameters stand beside the name."""

    name: str
    feature_map: str | None = None


class MachineEntry(Struct):
    bias: Number
    tie: Number
    rows: Array
    coefficients: Array
    vectors: StoredRows
    negative: str | None = None
    positive: str | None = None
    origin: Array | None = None
    targets: Array | None = None


class ModelFile(PipelineEntries):
    """The SVM type's parameters stand among these keys. Version 1 knew only C-SVC, and has no `kind`."""

    features: tuple[str, ...]
    label: str
    has_names: bool
    classes: tuple[str, ...]
    kernel: KernelEntry
    intercept: bool
    machines: list[MachineEntry]
    kind: str | None = None
    feature_types: dict[str, TypeEntry] = field(default_factory=dict)
    support_weights: Array | None = None
    name: str = ""
    upper_bounds: Array | None = field(default=None, name="C")


def encode_model(model: Model) -> bytes:
    return stored.encode("model", VERSION, model_content(model))


def model_content(model: Model) -> JsonObject:
    """The model's keys, without the file's format and version."""
    model = model.with_trained_categories()
    return {
        "kind": model.svm_type.name,
        "features": model.features,
        "label": model.label_name,
        "name": model.name_title,
        "has_names": model.has_names,
        "classes": model.classes,
        "feature_types": encode_types(model.feature_types),
        **encode_pipeline(model.pipeline, model.types),
        "kernel": _encode_kernel(model.kernel),
        "C": None if math.inf in model.upper_bounds else model.upper_bounds,
        "support_weights": model.support_weights,
        "intercept": model.svm_type.intercept,
        **encode_parameters(_type_parameters(), model.svm_type.values),
        "machines": [_encode_machine(machine, model.classes) for machine in model.machines],
    }


def _encode_kernel(kernel: Kernel) -> JsonObject:
    parameters = parameters_of(KERNELS.values()) | dict(kernel.parameters)
    return {
        "name": kernel.name,
        **{each.key: each.value_in(kernel.values) for each in parameters.values()},
        **({"feature_map": kernel.feature_map} if isinstance(kernel, Custom) else {}),
    }


def _type_parameters() -> list[Parameter[Any]]:
    """All but C, whose key has a value for each class."""
    return [each for each in parameters_of(SVM_TYPES.values()).values() if each is not C]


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
        "vectors": encode_rows(machine.vectors),
        **({} if machine.targets is None else {"targets": machine.targets}),
    }


def read_model(path: Path) -> Model:
    return stored.read(path, "model", VERSION, decode_model)


def decode_model(content: JsonObject) -> Model:
    file = checked(content, ModelFile)
    settings = _decode_settings(file, content)
    svm_type = settings.svm_type
    classes = file.classes
    feature_types = decode_types(file.feature_types, () if file.vocabulary else file.features)
    types = [] if file.vocabulary else [feature_types.get(name, PLAIN) for name in file.features]
    pipeline = decode_pipeline(file, types)
    width = len(pipeline.input_names(file.features, types))
    if reason := settings.kernel.why_not_for(width):
        raise InputError(reason)
    machines = tuple(_decode_machine(entry, settings, classes, width) for entry in file.machines)
    if not file.features or not machines or len(classes) > MAX_CLASSES:
        raise InputError(f"it needs a feature, a machine, and at most {MAX_CLASSES} classes.")
    if svm_type.has_classes and not 2 <= len(set(classes)) == len(classes):
        raise InputError("a classifier needs two or more distinct classes.")
    if not svm_type.has_classes and (len(machines) > 1 or classes != svm_type.outcome_names(Dataset())):
        raise InputError(f'a model of the kind "{svm_type.name}" has one machine, and no classes of its own.')
    pairs = [(machine.negative, machine.positive) for machine in machines]
    if pairs != sorted(set(pairs)):
        raise InputError('"machines" must be in the order of their classes.')
    count = len(classes) if svm_type.has_classes else 1
    upper_bounds = np.full(count, math.inf) if file.upper_bounds is None else file.upper_bounds.floats("C", count)
    model = Model(
        svm_type=svm_type,
        classes=classes,
        features=file.features,
        label_name=file.label,
        has_names=file.has_names,
        pipeline=pipeline,
        machines=machines,
        upper_bounds=tuple(upper_bounds.tolist()),
        feature_types=feature_types,
        name_title=file.name,
    )
    weights = decode_weights(file.support_weights, "support_weights", len(model.support_ids))
    return replace(model, support_weights=weights)


def _decode_settings(file: ModelFile, content: JsonObject) -> Settings:
    values = decode_parameters(parameters_of(KERNELS.values()).values(), content["kernel"])
    values |= decode_parameters(_type_parameters(), content)
    settings = Settings(file.kernel.name, file.kind or Settings.svm_type_name, values, intercept=file.intercept)
    if isinstance(settings.kernel, Custom):
        if file.kernel.feature_map is None:
            raise InputError('"feature_map" is missing.')
        settings = replace(settings, feature_map=file.kernel.feature_map)
    require_parameters(settings.kernel.parameters.values(), content["kernel"])
    require_parameters([each for each in settings.svm_type.parameters.values() if each is not C], content)
    return settings


def _decode_machine(entry: MachineEntry, settings: Settings, classes: tuple[str, ...], width: int) -> DecisionFunction:
    sides = [0, 1]
    if classes:
        sides = [classes.index(name) for name in (entry.negative, entry.positive) if name in classes]
    if len(sides) < 2 or sides[0] >= sides[1]:
        raise InputError('a machine must name two of "classes", the earlier one as "negative".')
    vectors = entry.vectors.rows("vectors", width)
    if not complete_rows(vectors).all():
        raise InputError('"vectors" holds something that is not a number.')
    if not settings.kernel.is_defined(vectors).all():
        raise InputError('φ has no finite value at one of the "vectors".')
    count = vectors.shape[0]
    targets = None
    if settings.svm_type.has_targets:
        if entry.targets is None:
            raise InputError('a machine of the kind "svr" needs "targets".')
        targets = entry.targets.floats("targets", count)
    return DecisionFunction(
        negative=sides[0],
        positive=sides[1],
        kernel=settings.kernel,
        vectors=vectors,
        coefficients=entry.coefficients.floats("coefficients", count),
        bias=entry.bias,
        origin=np.zeros(width) if entry.origin is None else entry.origin.floats("origin", width),
        tie=entry.tie,
        ids=entry.rows.integers("rows", count, 1, MAX_ID),
        targets=targets,
    )
