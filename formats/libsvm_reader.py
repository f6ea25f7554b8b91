"""Reads a `.model` file, as LIBSVM's svm-train writes it, into a Model that predicts as svm-predict does."""

import math
import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.text.notation import counted
from formats.exports import libsvm_range
from formats.exports.libsvm_model import KERNEL_TYPES
from formats.tables.infer.shapes import PRECOMPUTED
from formats.tables.matrix import LABEL_NAME, from_entries, numbered_names
from formats.tables.readers.libsvm import read_entries
from formats.tables.readers.reading import read_bytes
from formats.tables.text import Text
from solver.arrays import Floats, Ints, Rows
from solver.data.dataset import MAX_CLASSES, MAX_COORDINATE, Dataset
from solver.errors import InputError
from solver.kernels import KERNELS
from solver.kernels.functions import Kernel
from solver.parameters import parameters_of
from solver.preprocessing.pipeline import Pipeline
from solver.rows import picked
from solver.svm.decision_function import DecisionFunction
from solver.svm.model import Model
from solver.svm.settings import Settings

SUFFIX = ".model"

_SIGNATURE = "svm_type"
_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*svm_type\s+(?:c_svc|nu_svc|one_class|epsilon_svr|nu_svr)\s")
_START_BYTES = 64
# Σβ, relative to Σα. A file may have only six digits.
_MAX_IMBALANCE = 1e-4
# A ν-SVR is the ε-SVR of the tube that it found.
_SVM_TYPES = {"c_svc": "c-svc", "nu_svc": "nu-svc", "one_class": "one-class", "epsilon_svr": "svr", "nu_svr": "svr"}
_KERNEL_NAMES = {theirs: ours for ours, theirs in KERNEL_TYPES.items()}
_PROBABILITY_KEYS = {"probA", "probB", "prob_density_marks"}
_KEYS = {"svm_type", "kernel_type", "degree", "gamma", "coef0", "nr_class", "total_sv", "rho", "label", "nr_sv"}
_NUMBER = r"[-+]?+(?:[0-9]++\.?+[0-9]*+|\.[0-9]++)(?:[eE][-+]?+[0-9]++)?+"
_ENTRIES = rf"(?:\s++[0-9]++:{_NUMBER})*+"
_NOT_A_MODEL = (
    "It does not start with “svm_type”. Pickles, and the models of LIBLINEAR or other programs, are not read."
)

type _Header = dict[str, list[str]]
type _Lines = Iterator[tuple[int, str]]


class LibsvmModel(NamedTuple):
    """The model has no `upper_bounds` and no targets, which the file does not hold. `notes` are for the user.

    `has_points` is false where the vectors give f but cannot be training points, as when one of them is w.
    """

    model: Model
    has_points: bool
    notes: tuple[str, ...]


class _Support(NamedTuple):
    """`coefficients` has a row for each vector, and a column for each class but the vector's own."""

    vectors: Rows
    coefficients: Floats
    first_index: int


def is_libsvm_model(path: Path) -> bool:
    """By its suffix, or else by its first line, since svm-train writes to any name."""
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        # Looking into a pipe would use up its start.
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return _START.match(file.read(_START_BYTES)) is not None
    except OSError:
        return False


def read_libsvm_model(path: Path) -> LibsvmModel:
    try:
        text = _decoded(read_bytes(path))
        lines = ((number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip())
        header = _read_header(lines)
        model, has_points = _read_model(header, lines)
    except InputError as error:
        raise InputError(f"Cannot open {path.name} as a LIBSVM model. {error}") from None
    return LibsvmModel(model, has_points, tuple(_notes(path, header, text)))


def _decoded(data: bytes) -> str:
    try:
        text = Text.from_bytes(data).lines().read()
    except InputError:
        raise InputError(_NOT_A_MODEL) from None
    if not text.lstrip().startswith(_SIGNATURE):
        raise InputError(_NOT_A_MODEL)
    return text


def _notes(path: Path, header: _Header, text: str) -> Iterator[str]:
    if (ranges := path.with_suffix(libsvm_range.SUFFIX)).exists():
        yield (
            f"{ranges.name} lies beside the model, and is not applied. If the model was trained on scaled rows, "
            f"scale new ones first: svm-scale -r {ranges.name} DATA."
        )
    if header.keys() & _PROBABILITY_KEYS:
        yield "The model's probability estimates are not used: it predicts as svm-predict does without -b 1."
    if not text[-1].isspace():
        yield "The last line has no line break after it, so the file may have been cut short."


def _read_header(lines: _Lines) -> _Header:
    header: _Header = {}
    for number, line in lines:
        if line == "SV":
            return header
        key, *words = line.split()
        if key not in _KEYS | _PROBABILITY_KEYS:
            raise InputError(f"Line {number} starts with “{key:.40}”, which is no part of a model's header.")
        if key in header:
            raise InputError(f"Line {number} gives “{key}” a second time.")
        header[key] = words
    raise InputError("It ends before the line “SV”, so it may have been cut short.")


def _words(header: _Header, key: str, count: int) -> list[str]:
    if key not in header:
        raise InputError(f"The line “{key}” is missing.")
    if len(header[key]) != count:
        raise InputError(f"“{key}” must have {counted(count, 'value')}, but has {len(header[key]):,}.")
    return header[key]


def _numbers(header: _Header, key: str, count: int) -> list[float]:
    words = _words(header, key, count)
    for word in words:
        if not re.fullmatch(_NUMBER, word) or abs(float(word)) > MAX_COORDINATE:
            raise InputError(f"“{key}” has “{word:.40}”, which is not a usable number.")
    return list(map(float, words))


def _integers(header: _Header, key: str, count: int) -> list[int]:
    numbers = _numbers(header, key, count)
    if not all(number.is_integer() for number in numbers):
        raise InputError(f"“{key}” takes only whole numbers.")
    return list(map(int, numbers))


def _choice(header: _Header, key: str, choices: dict[str, str]) -> str:
    (word,) = _words(header, key, 1)
    if word not in choices:
        raise InputError(f"“{key}” is “{word:.40}”, but must be one of {', '.join(choices)}.")
    return choices[word]


def _settings(header: _Header) -> Settings:
    if header.get("kernel_type") == ["precomputed"]:
        raise InputError(f"It was trained on {PRECOMPUTED}")
    kernel_name = _choice(header, "kernel_type", _KERNEL_NAMES)
    # As in a JSON model, each has a value. Only then does a saved project know the model for its own.
    values = {name: parameter.default for name, parameter in parameters_of(KERNELS.values()).items()}
    values |= {name: _numbers(header, name, 1)[0] for name in KERNELS[kernel_name].parameters}
    return Settings(kernel_name, _choice(header, "svm_type", _SVM_TYPES), values)


def _read_model(header: _Header, lines: _Lines) -> tuple[Model, bool]:
    settings = _settings(header)
    svm_type = settings.svm_type
    (class_count,) = _integers(header, "nr_class", 1)
    if not 2 <= class_count <= MAX_CLASSES:
        raise InputError(f"“nr_class” is {class_count:,}, but SVM Lab takes from 2 to {MAX_CLASSES} classes.")
    if class_count > 2 and not svm_type.has_classes:
        raise InputError("“nr_class” must be 2 in a model that is no classifier.")
    (total,) = _integers(header, "total_sv", 1)
    rho = _numbers(header, "rho", math.comb(class_count, 2))
    support = _read_support(lines, total, class_count - 1)
    if svm_type.has_classes:
        groups = _groups(_integers(header, "nr_sv", class_count), total)
        classes, machines = _classifier(_integers(header, "label", class_count), groups, settings.kernel, support, rho)
        has_points = _signs_agree(support.coefficients, groups) and all(map(_is_balanced, machines))
    else:
        classes = svm_type.outcome_names(Dataset())
        # To LIBSVM f = 0 is an outlier, and to us it is not.
        bias = math.nextafter(-rho[0], -math.inf) if classes else -rho[0]
        machines = (_machine((0, 1), settings.kernel, support.vectors, support.coefficients[:, 0], bias),)
        has_points = _is_balanced(machines[0]) if svm_type.has_targets else _are_shares(support.coefficients)
    model = Model(
        svm_type=svm_type,
        classes=classes,
        features=numbered_names(support.first_index, support.vectors.shape[1]),
        label_name=LABEL_NAME,
        has_names=False,
        pipeline=Pipeline(),
        machines=machines,
    )
    return model, has_points


def _signs_agree(coefficients: Floats, groups: Ints) -> bool:
    """Whether each vector pulls towards its own class. A ν-SVC with no margin can come out reversed."""
    is_against_later_class = np.arange(coefficients.shape[1]) >= groups[:, None]
    return bool((np.where(is_against_later_class, coefficients, -coefficients) >= 0).all())


def _is_balanced(machine: DecisionFunction) -> bool:
    return bool(abs(machine.coefficients.sum()) <= _MAX_IMBALANCE * np.abs(machine.coefficients).sum())


def _are_shares(coefficients: Floats) -> bool:
    return bool(((coefficients >= 0) & (coefficients <= 1)).all())


def _read_support(lines: _Lines, total: int, columns: int) -> _Support:
    pattern = re.compile(rf"({_NUMBER}(?:\s++{_NUMBER}){{{columns - 1}}})({_ENTRIES})")
    matches = {}
    for number, line in lines:
        if (match := pattern.fullmatch(line)) is None:
            raise InputError(f"Line {number} must have {counted(columns, 'coefficient')}, and then pairs like 3:0.5.")
        matches[number] = match
    if len(matches) != total:
        raise InputError(f"“total_sv” is {total:,}, but the file has {counted(len(matches), 'support vector')}.")
    coefficients = np.array([match[1].split() for match in matches.values()], np.float64).reshape(total, columns)
    values, rows, indices = read_entries([match[2] for match in matches.values()], first_row=0)
    is_faulty = (np.abs(coefficients) > MAX_COORDINATE).any(axis=1)
    is_faulty[rows[np.isnan(values)]] = True
    if is_faulty.any():
        raise InputError(f"Line {list(matches)[is_faulty.argmax()]} repeats an index, or has too large a number.")
    first = int(indices.min(initial=1))
    width = int(indices.max(initial=1)) + 1 - first
    return _Support(from_entries(values, rows, indices - first, (total, width)), coefficients, first)


def _classifier(
    labels: list[int], groups: Ints, kernel: Kernel, support: _Support, rho: list[float]
) -> tuple[tuple[str, ...], tuple[DecisionFunction, ...]]:
    """The classes and the machines. Many classes keep the file's order, since a tied vote goes to the earliest."""
    count = len(labels)
    if len(set(labels)) < count:
        raise InputError("“label” names a class twice.")
    if count == 2 and labels[0] > labels[1]:
        machine = _machine((0, 1), kernel, support.vectors, support.coefficients[:, 0], -rho[0])
        return (str(labels[1]), str(labels[0])), (machine,)
    machines = []
    for (i, j), threshold in zip(combinations(range(count), 2), rho, strict=True):
        towards_i = np.select([groups == i, groups == j], [support.coefficients[:, j - 1], support.coefficients[:, i]])
        # LIBSVM gives f = 0 to the later class, and we to the earlier.
        machines.append(_machine((i, j), kernel, support.vectors, -towards_i, math.nextafter(threshold, math.inf)))
    return tuple(map(str, labels)), tuple(machines)


def _groups(sizes: list[int], total: int) -> Ints:
    """Each support vector's class, as an index into the labels."""
    if min(sizes) < 0 or sum(sizes) != total:
        raise InputError("“nr_sv” must be counts that add up to “total_sv”.")
    return np.repeat(np.arange(len(sizes)), sizes)


def _machine(
    pair: tuple[int, int], kernel: Kernel, vectors: Rows, coefficients: Floats, bias: float
) -> DecisionFunction:
    rows = np.flatnonzero(coefficients)
    origin = np.zeros(vectors.shape[1])
    return DecisionFunction(*pair, kernel, picked(vectors, rows), coefficients[rows], bias, origin, ids=rows + 1)
