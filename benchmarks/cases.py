"""The problems on which the solver is timed."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from formats.tables import build_dataset, choose_columns, read_table
from solver.arrays import Rows
from solver.data.dataset import Dataset
from solver.data.generators import GENERATORS
from solver.rows import dense
from solver.svm.settings import Settings

NOISES = {"moons": 0.25, "circles": 0.3, "overlap": 0.9, "spirals": 0.2}
PENALTIES = (1, 1000)
DATA_FOLDER = Path(os.environ.get("SVMLAB_DATA", Path(__file__).parents[2] / "shared" / "data"))
# Each file, and its label column where that would not be guessed.
FILES = {"banana.dat": None, "svmguide1": None, "heart_scale": None, "winequality-red.csv": "quality"}
# Rows, features, classes and C.
WIDE_SHAPES = (5000, 100, 2, 30), (20_000, 20, 2, 1), (8000, 10, 2, 10), (3000, 500, 3, 3), (10_000, 50, 5, 3)
# The label, the rows to take, and C.
WIDE_FILES = {"letterdata.csv": ("letter", 10_000, 10), "spamTrain.mat": (None, 4000, 1)}


@dataclass(frozen=True)
class Case:
    data: str
    kernel: str
    dataset: Dataset
    settings: Settings

    def __str__(self) -> str:
        return f"{self.data}, {len(self.dataset):,} points, {self.kernel}, C = {self.settings['c']:g}"


def kernels(gamma: float = 1.0) -> dict[str, Settings]:
    return {
        "linear": Settings(),
        "cubic": Settings.of("poly", gamma=gamma),
        "wide RBF": Settings.of("rbf", gamma=gamma),
        "narrow RBF": Settings.of("rbf", gamma=20 * gamma),
    }


def _cases(data: str, dataset: Dataset, gamma: float) -> Iterator[Case]:
    for kernel, settings in kernels(gamma).items():
        for c in PENALTIES:
            yield Case(data, kernel, dataset, settings.with_penalty(c))


def shape(name: str, count: int, seed: int = 7) -> Dataset:
    return GENERATORS[name].make(count, NOISES[name], seed)


def generated(counts: tuple[int, ...] = (200, 2000, 20_000), seed: int = 7) -> Iterator[Case]:
    for count in counts:
        for name in NOISES:
            yield from _cases(name, shape(name, count, seed), 1.0)


def missing_files() -> list[str]:
    return [name for name in FILES if not (DATA_FOLDER / name).exists()]


def read(name: str, label: str | None) -> Dataset:
    table = read_table(DATA_FOLDER / name)
    return build_dataset(table, choose_columns(table, label)).dataset


def real() -> Iterator[Case]:
    """As z-scores, with γ = 1 / features for the cubic and the wide kernel."""
    from sklearn import datasets

    found = {Path(name).stem: read(name, label) for name, label in FILES.items() if name not in missing_files()}
    for name, load in (("digits", datasets.load_digits), ("breast cancer", datasets.load_breast_cancer)):
        found[name] = labelled(*load(return_X_y=True))
    for name, dataset in found.items():
        x = Settings().fitted_to(dataset, "standard").inputs(dataset)
        yield from _cases(name, replace(dataset, x=np.ascontiguousarray(x)), 1 / x.shape[1])


def labelled(x: Rows, labels: np.ndarray) -> Dataset:
    classes = tuple(map(str, range(labels.max() + 1)))
    features = tuple(f"x{k + 1}" for k in range(x.shape[1]))
    return Dataset(x, labels.astype(np.int64), np.arange(1, len(labels) + 1), classes, features)


def texts(count: int, words: int = 30_000, seed: int = 7) -> Dataset:
    """Tf-idf rows of made-up texts: words follow Zipf's law, each class favours some, and 3% of labels are wrong."""
    rng = np.random.default_rng(seed)
    labels = np.arange(count) % 2
    chances = np.exp(0.5 * rng.normal(size=(2, words))) / np.arange(5, words + 5)
    sums = np.cumsum(chances / chances.sum(axis=1, keepdims=True), axis=1)
    drawn = (np.searchsorted(sums[label], rng.random(rng.integers(20, 120))) for label in labels)
    written = tuple(" ".join(f"w{word}" for word in text) for text in drawn)
    dataset = replace(labelled(np.empty((count, 0)), labels ^ (rng.random(count) < 0.03)), texts=written)
    return labelled(Settings().fitted_to(dataset, "none").inputs(dataset), dataset.labels)


def clouds(count: int, features: int, seed: int = 7) -> Dataset:
    """Two Gaussian clouds whose centres are three deviations apart, sorted by class."""
    labels = (np.arange(count) >= count // 2).astype(np.int64)
    scatter = np.random.default_rng(seed).normal(size=(count, features))
    return labelled(scatter + (labels[:, None] - 0.5) * 3 / features**0.5, labels)


def many_features(seed: int = 7) -> Iterator[Case]:
    """RBF on z-scores, with γ = 1 / features. A generated class is two clusters, with 1% mislabelled."""
    from sklearn import datasets

    found = []
    for count, features, classes, c in WIDE_SHAPES:
        x, labels = datasets.make_classification(
            count, features, n_informative=min(features, 20), n_redundant=0, n_classes=classes, random_state=seed
        )
        found.append((f"clusters in {features:,} features, {classes} classes", labelled(x, labels), c))
    found.append(("digits", labelled(*datasets.load_digits(return_X_y=True)), 10))
    for name, (label, count, c) in WIDE_FILES.items():
        if (DATA_FOLDER / name).exists():
            found.append((Path(name).stem, read(name, label).subset(np.arange(count)), c))
    for name, dataset, c in found:
        x = np.ascontiguousarray(dense(Settings().fitted_to(dataset, "standard").inputs(dataset)))
        yield Case(name, "RBF", labelled(x, dataset.labels), Settings.of("rbf", gamma=1 / x.shape[1], c=c))
