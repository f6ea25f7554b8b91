"""Guided tours, stored as data: the `.svmlesson` file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from core.about import RESOURCES
from core.project import Project
from core.teaching.lesson_numbers import filled_in
from core.text.typesetting import typeset
from formats.examples import example_groups, listed_points
from formats.native import stored
from formats.native.arrays import Array, Number
from formats.native.entries import decode_parameters
from formats.native.stored import JsonObject, checked
from formats.opening import project_for
from solver.data.generators import GENERATORS, MAX_POINTS
from solver.errors import InputError
from solver.preprocessing.scaling import SCALINGS
from solver.svm.settings import Settings, all_parameters
from solver.svm.types import SvmType

SUFFIX = ".svmlesson"
VERSION = 1
FOLDER = RESOURCES / "lessons"
MAX_STEPS = 100
MAX_TEXT_LENGTH = 2000


class GenerateEntry(Struct):
    shape: str
    points: int
    noise: Number
    seed: int


class SettingsEntry(Struct):
    """Any parameter may stand among these keys."""

    kind: str | None = None
    kernel: str | None = None
    feature_map: str | None = None
    hard_margin: bool | None = None
    intercept: bool | None = None
    scaling: str | None = None


class StepEntry(Struct):
    text: str
    task: str | None = None
    points: Array | None = None
    features: tuple[str, ...] | None = None
    generate: GenerateEntry | None = None
    example: str | None = None
    settings: JsonObject | None = None
    lens: str | None = None
    lens_settings: JsonObject | None = None
    layers: dict[str, bool] | None = None
    equal_axes: bool | None = None
    select: tuple[Annotated[int, Meta(ge=1, le=MAX_POINTS)], ...] | None = None


class LessonFile(Struct):
    """Each step is checked apart, so that a message can give its number."""

    title: str
    steps: list[JsonObject]


@dataclass(frozen=True)
class Step:
    """`text` and `task` may hold $formulas$ and [[numbers]]."""

    text: str
    task: str
    project: Project
    lens: str | None = None
    lens_settings: Mapping[str, object] = field(default_factory=dict)
    selection: tuple[int, ...] = ()


@dataclass(frozen=True)
class Lesson:
    title: str
    steps: tuple[Step, ...]


def shipped_lessons() -> dict[str, Path]:
    """The files of the built-in lessons, by title, in their order."""
    paths = sorted(FOLDER.glob(f"*{SUFFIX}"))
    return {stored.read(path, "lesson", VERSION, _title): path for path in paths}


def read_lesson(path: Path) -> Lesson:
    return stored.read(path, "lesson", VERSION, _decode)


def _title(content: JsonObject) -> str:
    return checked(content, LessonFile).title


def _decode(content: JsonObject) -> Lesson:
    file = checked(content, LessonFile)
    if not 1 <= len(file.steps) <= MAX_STEPS:
        raise InputError(f"it needs from 1 to {MAX_STEPS} steps.")
    steps: list[Step] = []
    for number, step in enumerate(file.steps, 1):
        try:
            steps.append(_decode_step(step, steps[-1].project if steps else Project()))
        except InputError as error:
            raise InputError(f"in step {number}, {error}") from None
    return Lesson(file.title, tuple(steps))


def _decode_step(content: JsonObject, before: Project) -> Step:
    """The points and settings carry over from the step before, unless this one brings points of its own."""
    _refuse_unknown(content, StepEntry.__struct_fields__)
    entry = checked(content, StepEntry)
    given = entry.settings or {}
    parameters = all_parameters().values()
    _refuse_unknown(given, (*SettingsEntry.__struct_fields__, *(each.key for each in parameters)))
    settings = checked(given, SettingsEntry, "settings")
    svm_type = Settings(svm_type_name=settings.kind or Settings.svm_type_name).svm_type
    project = _new_points(entry, svm_type) or before
    if settings.kind:
        project = project.with_type(settings.kind)
    project = _with_settings(project, settings, decode_parameters(parameters, given))
    view = replace(project.view, layers=entry.layers or {}, equal_axes=entry.equal_axes is not False)
    task = entry.task or ""
    if len(entry.text + task) > MAX_TEXT_LENGTH:
        raise InputError(f"the text is longer than {MAX_TEXT_LENGTH:,} characters.")
    for words in (entry.text, task):
        typeset(filled_in(words, None))
    return Step(
        text=entry.text,
        task=task,
        project=replace(project, view=view),
        lens=entry.lens,
        lens_settings=entry.lens_settings or {},
        selection=entry.select or (),
    )


def _new_points(entry: StepEntry, svm_type: SvmType) -> Project | None:
    if entry.example is not None:
        examples = {example.title: example for group in example_groups().values() for example in group}
        if entry.example not in examples:
            raise InputError(f"there is no example “{entry.example}”. Give its title as the Examples menu has it.")
        return examples[entry.example].load()
    if wish := entry.generate:
        if wish.shape not in GENERATORS or not 2 <= wish.points <= MAX_POINTS // MAX_STEPS or wish.seed < 0:
            raise InputError(
                f'"generate" needs a shape ({", ".join(GENERATORS)}), '
                f"2 to {MAX_POINTS // MAX_STEPS:,} points and a seed of 0 or more."
            )
        return project_for(GENERATORS[wish.shape].make(wish.points, wish.noise, wish.seed), "none")
    if entry.points is None:
        return None
    table = np.empty((0, 3 if svm_type.has_classes else 2))
    if len(entry.points):
        table = entry.points.floats("points", -1, -1)
    points = listed_points(table, svm_type, entry.features or ())
    project = project_for(points, "none", Settings.of_type(type(svm_type)))
    return replace(project, view=replace(project.view, snap=True))


def _with_settings(project: Project, entry: SettingsEntry, values: Mapping[str, float]) -> Project:
    settings = project.settings
    if entry.scaling is not None:
        if entry.scaling not in SCALINGS:
            raise InputError(f'"scaling" must be one of {", ".join(SCALINGS)}.')
        settings = settings.fitted_to(project.dataset, entry.scaling)
    for name, value in values.items():
        settings = settings.with_chosen(name, value)
    switches = {
        "kernel_name": entry.kernel,
        "feature_map": entry.feature_map,
        "hard_margin": entry.hard_margin,
        "intercept": entry.intercept,
    }
    given = {name: value for name, value in switches.items() if value is not None}
    return replace(project, settings=settings.changed(**given))


def _refuse_unknown(content: JsonObject, known: tuple[str, ...]) -> None:
    if unknown := sorted(set(content).difference(known)):
        raise InputError(f'"{unknown[0]}" is not one of {", ".join(sorted(known))}.')
