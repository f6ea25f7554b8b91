"""The problems that the exports' tests share."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from core.project import Project
from formats.examples import example_groups
from formats.exports import EXPORTS
from formats.tables import build_dataset, choose_columns
from solver.data.dataset import Dataset, sorted_classes
from solver.kernels import KERNELS
from solver.rows import dense
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import dataset_of

NAMES = ("=1+1", "<b>a&b", "50%_$", '"""', "two\nlines", "好瓜", "@x", "+x", "-x", "'=x", "\\N{a}~^#", "NA", "[a]; b")
MESSAGES = example_groups()["Data sets"][2].load()
TEXTBOOK = Project(dataset_of([[3, 3], [4, 3], [1, 1]], [1, 1, -1]), Settings(hard_margin=True))


def blobs(classes=("-1", "1"), count=60, columns=2, offset=0.0):
    rng = np.random.default_rng(len(classes))
    labels = np.arange(count) % len(classes)
    x = 1.5 * rng.normal(size=(len(classes), columns))[labels] + rng.normal(size=(count, columns)) + offset
    features = tuple(f"x{k + 1}" for k in range(columns))
    return Dataset(x, labels, np.arange(1, count + 1), sorted_classes(classes), features, has_names=True)


def project_of(dataset, kernel="linear", scaling="none", **settings):
    return Project(dataset, Settings.of(kernel, **settings).fitted_to(dataset, scaling))


def export(project, path):
    """The solution, and the note."""
    solution = train(project.dataset, project.settings)
    output = EXPORTS[path.suffix].encode(path, project, solution)
    output.write()
    return solution, output.note


def _models():
    two = blobs()
    four = blobs("abcd", columns=3)
    constant = replace(four, x=four.x * [1, 0, 30] + 0.1)
    sparse = blobs("abc", columns=150)
    sparse = replace(sparse, x=csr_array(sparse.x * (np.random.default_rng(0).random(sparse.x.shape) < 0.1)))
    duplicate_rows = dataset_of([[1, 2], [1, 2], [3, 0], [3, 0]], [1, -1, 1, -1])
    for kernel in (name for name in KERNELS if name != "custom"):
        for scaling in ("none", "standard", "minmax"):
            yield f"{kernel}, {scaling}, two classes", project_of(two, kernel, scaling)
            yield f"{kernel}, {scaling}, four classes", project_of(constant, kernel, scaling)
        yield f"{kernel}, one feature", project_of(blobs(columns=1), kernel, "standard")
        yield f"{kernel}, no intercept", project_of(four, kernel, intercept=False)
        yield f"{kernel}, sparse", project_of(sparse, kernel)
        yield f"{kernel}, w = 0", project_of(duplicate_rows, kernel)
        yield f"{kernel}, scaled timestamps", project_of(blobs("abc", offset=1.7e9), kernel, "standard")
    for kernel in ("linear", "rbf", "laplacian"):
        yield f"{kernel}, timestamps", project_of(blobs(offset=1.7e9), kernel)
        yield f"{kernel}, timestamps, three classes", project_of(blobs("abc", offset=1.7e9), kernel)
    same_place = replace(four, x=np.where(four.labels[:, None] < 2, 0.0, four.x))
    yield "one pair has w = 0", project_of(same_place, "rbf")
    yield "a class is all held out", project_of(replace(four, held_out=four.labels == 1), "rbf")
    yield "two of four classes are trained", project_of(replace(four, held_out=four.labels % 2 == 0))
    yield "chosen columns", project_of(four, "rbf", "standard", columns=(2, 0))
    yield "weights", project_of(four, "rbf", class_weights={"b": 5.0})
    yield "poly with r < 0", project_of(two, "poly", coef0=-0.5, degree=2)
    yield "numbered classes", project_of(blobs(("-3", "0", "10")))
    yield "awkward names", project_of(replace(blobs(NAMES, columns=len(NAMES)), features=NAMES))


MODELS = dict(_models())


def opened(table, **choices):
    return build_dataset(table, choose_columns(table, **choices)).dataset


def assert_same(found, wanted):
    for name in ("features", "label_name", "classes", "texts"):
        assert getattr(found, name) == getattr(wanted, name)
    for name in ("x", "labels", "held_out"):
        assert np.array_equal(getattr(found, name), dense(getattr(wanted, name)))
