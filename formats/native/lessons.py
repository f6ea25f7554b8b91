"""Guided tours, stored as data: the `.svmlesson` file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct

from core.about import RESOURCES
from core.plot.viewport import Bounds
from core.project import Project, View
from core.teaching.goals import parse_goal
from core.teaching.lesson import Lesson, Step
from core.teaching.lesson_numbers import filled_in
from core.text.document import prose
from core.text.formulas import check_formulas
from formats.examples import example_groups, listed_points
from formats.native import project_file, stored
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
VERSION = 2
FOLDER = RESOURCES / "lessons"
MAX_STEPS = 100
MAX_TEXT_LENGTH = 2000
MAX_PROJECT_BYTES = 5_000_000
PANEL_PARTS = "details", "weights", "confusion"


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
    project: JsonObject | None = None
    bounds: tuple[Number, Number, Number, Number] | None = None
    hide_answer: bool | None = None
    goal: dict[str, Number | str] | None = None
    success: str | None = None
    show: tuple[str, ...] | None = None
    select: tuple[Annotated[int, Meta(ge=1, le=MAX_POINTS)], ...] | None = None


class LessonFile(Struct):
    """Each step is checked apart, so that a message can give its number."""

    title: str
    steps: list[JsonObject]


def shipped_lessons() -> dict[str, Path]:
    """The files of the built-in lessons, by title, in their order."""
    paths = sorted(FOLDER.glob(f"*{SUFFIX}"))
    return {stored.read(path, "lesson", VERSION, _title): path for path in paths}


def read_lesson(path: Path) -> Lesson:
    return stored.read(path, "lesson", VERSION, _decode)


def check_words(texts: Sequence[str], checks_formulas: bool = True) -> None:
    """Refuse a step's texts if they are too long, or hold a formula or a [[number]] that is wrong."""
    if sum(map(len, texts)) > MAX_TEXT_LENGTH:
        raise InputError(f"the text is longer than {MAX_TEXT_LENGTH:,} characters.")
    for text in texts:
        blocks = prose(filled_in(text, None))
        if checks_formulas:
            check_formulas(blocks)


def project_entry(project: Project) -> JsonObject:
    """A whole project, as a step holds it."""
    content = b"" if len(project.dataset) > MAX_POINTS // MAX_STEPS else project_file.encode_project(project)
    if not 0 < len(content) <= MAX_PROJECT_BYTES:
        raise InputError(f"A step can hold {MAX_POINTS // MAX_STEPS:,} points, in {MAX_PROJECT_BYTES // 10**6} MB.")
    return dict(json.loads(content))


def with_step(path: Path, step: JsonObject) -> tuple[bytes, int]:
    """The lesson at that path, or a new one named after it, with one more step; and how many it then has."""
    content: JsonObject = {"title": path.stem, "steps": []}
    if path.exists():
        content = stored.read(
            path, "lesson", VERSION, lambda found: {**found, "steps": checked(found, LessonFile).steps}
        )
    content = {
        "title": content["title"],
        "steps": [*content["steps"], {key: each for key, each in step.items() if each}],
    }
    try:
        _decode({**content, "version": VERSION})
    except InputError as error:
        raise InputError(f"The step cannot be added to {path.name}: {error}") from None
    return stored.encode("lesson", VERSION, content), len(content["steps"])


def _title(content: JsonObject) -> str:
    return checked(content, LessonFile).title


def _decode(content: JsonObject) -> Lesson:
    file = checked(content, LessonFile)
    if not 1 <= len(file.steps) <= MAX_STEPS:
        raise InputError(f"it needs from 1 to {MAX_STEPS} steps.")
    steps: list[Step] = []
    for number, step in enumerate(file.steps, 1):
        try:
            steps.append(_decode_step(step, steps[-1].project if steps else Project(), content["version"]))
        except InputError as error:
            raise InputError(f"in step {number}, {error}") from None
    return Lesson(file.title, tuple(steps))


def _decode_step(content: JsonObject, before: Project, version: int) -> Step:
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
    words = entry.text, entry.task or "", entry.success or ""
    # Version 1 took any text as a formula, and such a one is shown as it was written.
    check_words(words, checks_formulas=version > 1)
    if unknown := set(entry.show or ()).difference(PANEL_PARTS):
        raise InputError(f'"show" takes {", ".join(PANEL_PARTS)}, and not “{min(unknown)}”.')
    return Step(
        text=words[0],
        task=words[1],
        project=replace(project, view=_view(project.view, entry)),
        lens=entry.lens,
        lens_settings=entry.lens_settings or {},
        selection=entry.select or (),
        goal=parse_goal(entry.goal or {}),
        success=words[2],
        shown=entry.show or (),
    )


def _view(view: View, entry: StepEntry) -> View:
    """Only a step that holds a whole project keeps the layers and switches that came with its points."""
    own = view if entry.project else View()
    bounds = Bounds(*entry.bounds) if entry.bounds else view.bounds
    if bounds and not bounds.is_usable:
        raise InputError('"bounds" must be the left, right, bottom and top of a region.')
    return replace(
        view,
        bounds=bounds,
        layers={**own.layers, **(entry.layers or {})},
        equal_axes=own.equal_axes if entry.equal_axes is None else entry.equal_axes,
        hides_answer=own.hides_answer if entry.hide_answer is None else entry.hide_answer,
    )


def _new_points(entry: StepEntry, svm_type: SvmType) -> Project | None:
    if entry.project is not None:
        if checked(entry.project, stored.Header, "project").version > project_file.VERSION:
            raise InputError("the project is from a newer SVM Lab. Update the program to open it.")
        return project_file.decode_project(entry.project)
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
