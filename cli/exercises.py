"""`svmlab exercises`."""

import json
from argparse import Namespace
from pathlib import Path
from typing import Any

from cli.outputs import document_content
from core.teaching.exercises import Exercise, exercises
from core.teaching.handouts import exercise_key, exercise_sheet, subtitle_of
from core.text.document import DOCUMENT_SUFFIXES
from formats.atomic import write_together
from solver.errors import InputError
from solver.monitor import Monitor


def make_exercises(options: Namespace) -> int:
    wanted = [(options.sheet, exercise_sheet), (options.solutions, exercise_key)]
    documents = [(path, write) for path, write in wanted if path]
    _check_paths([path for path, _ in documents], options.json)
    found = exercises(options.type, options.count, options.seed, Monitor())
    subtitle = subtitle_of(options.type, options.seed)
    if files := {path: document_content(path, write(found, subtitle), options.paper) for path, write in documents}:
        write_together(files)
    if options.json:
        print(json.dumps(list(map(_as_json, found))))
    return 0


def _check_paths(paths: list[Path], prints_json: bool) -> None:
    if not (paths or prints_json):
        raise InputError("Say where the exercises go: -o SHEET.pdf, --solutions KEY.pdf or --json.")
    for path in paths:
        if path.suffix.lower() not in DOCUMENT_SUFFIXES:
            raise InputError(f"Cannot write {path.name}: the name must end in {' or '.join(DOCUMENT_SUFFIXES)}.")
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("The sheet and its solutions need different names.")


def _as_json(exercise: Exercise) -> dict[str, Any]:
    working = exercise.working
    kernel = working.kernel
    return {
        "points": [[*map(int, x), int(sign)] for x, sign in zip(working.x, working.y, strict=True)],
        "C": None if working.is_hard else str(working.upper_bounds[0]),
        "kernel": {"name": kernel.name, **kernel.own_values},
        "alpha": list(map(str, working.alpha)),
        "w": list(map(str, working.w)) if kernel.is_linear else None,
        "b": str(working.b),
    }
