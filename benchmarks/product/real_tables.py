"""Our default held-out score on real tables, beside that of a plain scikit-learn pipeline on the same rows.

The pipeline reads each file with other libraries, and is told which columns are ids and names. We get only the label.
"""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.io import arff, loadmat
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.datasets import load_svmlight_file
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR

from benchmarks.cases import DATA_FOLDER
from benchmarks.timing import heading
from cli.arguments import command_parser
from cli.inputs import open_input

KERNELS = "linear", "rbf"
SHARE = 0.25
# A small table is split more often, until about this many rows have been scored.
SCORED_ROWS = 4000
MAX_SPLITS = 50


class RealTable(NamedTuple):
    """`ids` are left out of the pipeline alone, and `excluded`, which give the label away, of both."""

    label: str
    read: Callable[[Path], Any] = pd.read_csv
    ids: tuple[str, ...] = ()
    excluded: tuple[str, ...] = ()
    is_regression: bool = False


def _numbered(frame: Any) -> Any:
    return frame.set_axis([f"x{k + 1}" for k in range(frame.shape[1])], axis=1)


def _headless(path: Path, separator: str = ",") -> Any:
    return _numbered(pd.read_csv(path, sep=separator, header=None, na_values="?", comment="@"))


def _arff(path: Path) -> Any:
    frame = pd.DataFrame(arff.loadarff(str(path))[0])
    return frame.map(lambda cell: cell.decode() if isinstance(cell, bytes) else cell)


def _matlab(path: Path, suffix: str = "") -> Any:
    variables: Any = loadmat(str(path), spmatrix=False)
    return _numbered(pd.DataFrame(variables[f"X{suffix}"])).assign(y=variables[f"y{suffix}"].ravel())


def _libsvm(path: Path) -> Any:
    x, y = load_svmlight_file(str(path))
    return _numbered(pd.DataFrame(x.toarray())).assign(y=y)


def _keel(path: Path) -> Any:
    return _headless(path).set_axis(["At1", "At2", "Class"], axis=1)


_SPACED = RealTable("x3", partial(_headless, separator=r"\s+"))
_RIPLEY = RealTable("yc", partial(pd.read_csv, sep=r"\s+"))
_WITH_ROW_NAMES = partial(pd.read_csv, index_col=0)
TABLES = {
    "banana.dat": RealTable("Class", _keel),
    "cell_samples.csv": RealTable("Class", partial(pd.read_csv, na_values="?"), ("ID",)),
    "credit-g.arff": RealTable("class", _arff),
    "Default.csv": RealTable("default", _WITH_ROW_NAMES),
    "drug200.csv": RealTable("Drug"),
    "Ericksen.csv": RealTable("city", _WITH_ROW_NAMES),
    "esl_mixture_rownames.csv": RealTable("y", _WITH_ROW_NAMES),
    "ex6data1.mat": RealTable("y", _matlab),
    "ex6data3.mat": RealTable("y", _matlab),
    "heart_disease.tab": RealTable(
        "diameter narrowing", partial(pd.read_csv, sep="\t", skiprows=[1, 2], na_values="?")
    ),
    "heart_scale": RealTable("y", _libsvm),
    "horse-colic.csv": RealTable("x24", _headless, ("x3",), ("x23", "x25", "x26", "x27", "x28")),
    "iris.2D.arff": RealTable("class", _arff),
    "iris.data": RealTable("x5", _headless),
    "Iris_kaggle.csv": RealTable("Species", _WITH_ROW_NAMES),
    "labor.arff": RealTable("class", _arff),
    "letterdata.csv": RealTable("letter"),
    "mcycle_rownames.csv": RealTable("accel", _WITH_ROW_NAMES, is_regression=True),
    "mushrooms_letters.csv": RealTable("type"),
    "OJ.csv": RealTable("Purchase", _WITH_ROW_NAMES),
    "penguins.csv": RealTable("species"),
    "readxl_datasets.xlsx": RealTable("Species", pd.read_excel),
    "Social_Network_Ads.csv": RealTable("Purchased", _WITH_ROW_NAMES),
    "spamTest.mat": RealTable("y", partial(_matlab, suffix="test")),
    "spamTrain.mat": RealTable("y", _matlab),
    "svmguide1": RealTable("y", _libsvm),
    "svmguide1.t": RealTable("y", _libsvm),
    "synth.te": _RIPLEY,
    "synth.tr": _RIPLEY,
    "testSet.txt": _SPACED,
    "testSetRBF.txt": _SPACED,
    "testSetRBF2.txt": _SPACED,
    "titanic_train.csv": RealTable("Survived", _WITH_ROW_NAMES, ("Name", "Ticket", "Cabin")),
    "watermelon3.0.xlsx": RealTable("Label", pd.read_excel),
    "watermelon3_0_utf8bom.csv": RealTable("好瓜", _WITH_ROW_NAMES),
    "watermelon3_0a_gbk.csv": RealTable("好瓜", partial(_WITH_ROW_NAMES, encoding="gbk")),
    "winequality-red.csv": RealTable("quality", partial(pd.read_csv, sep=";")),
}


def table() -> Iterator[list[str]]:
    yield from heading("Table", "Rows", "Splits", "Linear: ours / pipeline, %", "RBF: ours / pipeline, %")
    for name, about in TABLES.items():
        path = DATA_FOLDER / name
        if not path.exists():
            yield [f"{name} is not in {DATA_FOLDER}", "skipped"]
            continue
        frame = about.read(path).drop(columns=[*about.ids, *about.excluded])
        seeds = range(min(MAX_SPLITS, 1 + int(SCORED_ROWS / (SHARE * len(frame)))))
        cells = []
        for kernel in KERNELS:
            ours, theirs = zip(*(_scores(path, about, frame, kernel, seed) for seed in seeds), strict=True)
            cells.append(f"{100 * statistics.mean(ours):.1f} / {100 * statistics.mean(theirs):.1f}")
        yield [name + (" (R²)" if about.is_regression else ""), f"{len(frame):,}", str(len(seeds)), *cells]


def _scores(path: Path, about: RealTable, frame: Any, kernel: str, seed: int) -> tuple[float, float]:
    arguments = [
        "fit",
        str(path),
        f"--label={about.label}",
        f"--kernel={kernel}",
        f"--hold-out={SHARE}",
        f"--seed={seed}",
    ]
    if about.excluded:
        arguments.append(f"--exclude={','.join(about.excluded)}")
    if about.is_regression:
        arguments.append("--task=regress")
    solution = open_input(command_parser().parse_args(arguments)).project.solve()
    ours = solution.scores(held_out=True)["r2" if about.is_regression else "accuracy"]
    # Rows that we skip are the pipeline's to train on.
    is_held_out = np.isin(np.arange(1, len(frame) + 1), solution.dataset.ids[solution.dataset.held_out])
    x = frame.drop(columns=about.label)
    y = frame[about.label]
    pipeline = plain_pipeline((SVR if about.is_regression else SVC)(kernel=kernel)).fit(
        x[~is_held_out], y[~is_held_out]
    )
    return ours or 0.0, float(pipeline.score(x[is_held_out], y[is_held_out]))


def plain_pipeline(svm: object) -> Any:
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (OneHotEncoder(handle_unknown="ignore", sparse_output=False), make_column_selector(dtype_exclude="number")),
    )
    return make_pipeline(columns, svm)
