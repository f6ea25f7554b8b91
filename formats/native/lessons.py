"""Guided tours, stored as data: the `.svmlesson` file."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from core.about import RESOURCES
from core.lesson_numbers import filled_in
from core.project import Project
from core.text.typesetting import typeset
from formats.examples import example_groups, listed_points
from formats.native import stored
from formats.native.stored import Record
from formats.opening import project_for
from solver.data.generators import GENERATORS, MAX_POINTS
from solver.errors import InputError
from solver.preprocessing.scaling import SCALINGS
from solver.svm.settings import Settings

SUFFIX = ".svmlesson"
VERSION = 1
FOLDER = RESOURCES / "lessons"
MAX_STEPS = 100
LONGEST_TEXT = 2000

STEP_KEYS = {
    "text",
    "task",
    "points",
    "features",
    "generate",
    "example",
    "settings",
    "lens",
    "lens_settings",
    "layers",
    "equal_axes",
    "select",
}
SETTING_NAMES = {"kernel": "kernel_name", "hard_margin": "hard_margin", "degree": "degree", "intercept": "intercept"}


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
    """By title, in their order."""
    paths = sorted(FOLDER.glob(f"*{SUFFIX}"))
    return {stored.read(path, "lesson", VERSION, lambda record: record.get("title", str)): path for path in paths}


def read_lesson(path: Path) -> Lesson:
    return stored.read(path, "lesson", VERSION, _decode)


def _decode(record: Record) -> Lesson:
    entries = record.records("steps")
    steps = list[Step]()
    if not 1 <= len(entries) <= MAX_STEPS:
        raise InputError(f"it needs from 1 to {MAX_STEPS} steps.")
    for number, entry in enumerate(entries, 1):
        try:
            steps.append(_decode_step(entry, steps[-1].project if steps else Project()))
        except InputError as error:
            raise InputError(f"in step {number}, {error}") from None
    return Lesson(record.get("title", str), tuple(steps))


def _decode_step(record: Record, before: Project) -> Step:
    """The points and settings carry over from the step before, unless this one brings points of its own."""
    _refuse_unknown(record, STEP_KEYS)
    settings = record.record("settings") if record.has("settings") else Record({})
    kind_name = settings.get("kind", str) if settings.has("kind") else None
    project = _new_points(record, Settings(kind_name=kind_name or Settings.kind_name)) or before
    project = _with_settings(project.with_kind(kind_name) if kind_name else project, settings)
    layers = record.record("layers") if record.has("layers") else Record({})
    equal_axes = record.get("equal_axes", bool) if record.has("equal_axes") else True
    switched = {name: layers.get(name, bool) for name in layers.values}
    project = replace(project, view=replace(project.view, layers=switched, equal_axes=equal_axes))
    text = record.get("text", str)
    task = record.get("task", str) if record.has("task") else ""
    if len(text + task) > LONGEST_TEXT:
        raise InputError(f"the text is longer than {LONGEST_TEXT:,} characters.")
    for words in (text, task):
        typeset(filled_in(words, None))
    return Step(
        text=text,
        task=task,
        project=project,
        lens=record.get("lens", str) if record.has("lens") else None,
        lens_settings=record.record("lens_settings").values if record.has("lens_settings") else {},
        selection=tuple(record.integers("select", -1, 1, MAX_POINTS).tolist()) if record.has("select") else (),
    )


def _new_points(record: Record, settings: Settings) -> Project | None:
    if record.has("example"):
        examples = {example.title: example for group in example_groups().values() for example in group}
        if (title := record.get("example", str)) not in examples:
            raise InputError(f"there is no example “{title}”. Give its title as the Examples menu has it.")
        return examples[title].load()
    if record.has("generate"):
        wish = record.record("generate")
        generator = GENERATORS.get(wish.get("shape", str))
        count = wish.get("points", int)
        noise = wish.number("noise")
        seed = wish.get("seed", int)
        if generator is None or not 2 <= count <= MAX_POINTS // MAX_STEPS or seed < 0:
            raise InputError(
                f'"generate" needs a shape ({", ".join(GENERATORS)}), '
                f"2 to {MAX_POINTS // MAX_STEPS:,} points and a seed of 0 or more."
            )
        return project_for(generator.make(count, noise, seed), "none")
    if not record.has("points"):
        return None
    table = (
        record.numbers("points", -1, -1) if record.get("points", list) else np.empty((0, 2 + settings.kind.has_classes))
    )
    features = record.names("features") if record.has("features") else ()
    project = project_for(listed_points(table, settings.kind, features), "none", Settings.of_kind(type(settings.kind)))
    return replace(project, view=replace(project.view, snap=True))


def _with_settings(project: Project, record: Record) -> Project:
    _refuse_unknown(record, {*SETTING_NAMES, "C", "gamma", "coef0", "nu", "epsilon", "scaling", "kind"})
    settings = project.settings
    if record.has("scaling"):
        if (kind := record.get("scaling", str)) not in SCALINGS:
            raise InputError(f'"scaling" must be one of {", ".join(SCALINGS)}.')
        settings = settings.fitted_to(project.dataset, kind)
    if record.has("C"):
        settings = settings.with_penalty(record.number("C"))
    if record.has("gamma"):
        settings = settings.with_gamma(record.number("gamma"))
    given: dict[str, Any] = {name: record.number(name) for name in ("coef0", "nu", "epsilon") if record.has(name)}
    given |= {
        name: record.get(key, type(getattr(settings, name))) for key, name in SETTING_NAMES.items() if record.has(key)
    }
    return replace(project, settings=replace(settings, **given))


def _refuse_unknown(record: Record, known: set[str]) -> None:
    if unknown := sorted(set(record.values) - known):
        raise InputError(f'"{unknown[0]}" is not one of {", ".join(sorted(known))}.')
