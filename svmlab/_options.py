"""The keywords of `fit`, `show` and `save`, and the command line's options that they stand for."""

import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypedDict

from svmlab._messages import Arguments


class Options(TypedDict, total=False):
    task: Literal["classify", "regress", "novelty"]
    kernel: Literal["linear", "poly", "rbf", "laplacian", "sigmoid", "custom"]
    feature_map: str
    C: float
    gamma: float
    degree: int
    coef0: float
    nu: float
    epsilon: float
    intercept: bool
    scale: Literal["auto", "none", "standard", "minmax"]
    balanced: bool
    weight: Mapping[Any, float]
    features: Sequence[str]
    exclude: Sequence[str]
    categories: Sequence[str]
    numbers: Sequence[str]
    text: str
    gaps: Literal["fill", "skip"]
    hold_out: float
    seed: int
    test: str | os.PathLike[str]


class SaveOptions(TypedDict, total=False):
    size: tuple[int, int]
    dpi: int
    theme: Literal["light", "dark"]
    transparent: bool
    legend: bool
    caption: bool
    pair: tuple[Any, Any]
    lens: str
    worksheet: bool
    paper: Literal["a4", "letter"]
    force: bool
    title: str
    note: Mapping[int, str]
    animate: str
    frames: int


_COLUMN_LISTS = ("features", "exclude", "categories", "numbers")
_ON_BY_DEFAULT = ("intercept", "legend")
_OFF_BY_DEFAULT = ("balanced", "transparent", "caption", "worksheet", "force")
_REPEATED = ("weight", "note")
_PATHS = ("test", "o")
_SEPARATORS = {"size": "x", "pair": ","}


def check_keywords(options: Mapping[str, object], known: Collection[str]) -> None:
    for name in options:
        if name not in known:
            raise TypeError(f"There is no option {name!r}. The options are {', '.join(known)}.")


def arguments_of(options: Mapping[str, Any]) -> Arguments:
    """None stands for an option's default."""
    arguments = Arguments([], {})
    for name, value in options.items():
        if value is None:
            continue
        if name in _COLUMN_LISTS:
            arguments.columns[name] = [value] if isinstance(value, str) else list(map(str, value))
        else:
            arguments.words.extend(_words(name, value))
    return arguments


def _words(name: str, value: Any) -> list[str]:
    option = f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"
    if name in _ON_BY_DEFAULT:
        return [] if value else [f"--no-{name}"]
    if name in _OFF_BY_DEFAULT:
        return [option] if value else []
    if name in _REPEATED and isinstance(value, Mapping):
        return [f"{option}={key}={each}" for key, each in value.items()]
    if name in _PATHS:
        value = Path(value).absolute()  # the worker keeps the folder that it was started in
    elif name in _SEPARATORS and isinstance(value, tuple | list):
        value = _SEPARATORS[name].join(map(str, value))
    return [f"{option}={value}"]
