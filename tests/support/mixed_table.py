"""A table with something of everything that a pipeline deals with."""

import csv
import io
from dataclasses import replace

import numpy as np

from formats.source import ImportProposal, Outcome, Reading
from formats.tables import choose_columns
from solver.svm.types import TASKS

HEADER = ["name", "age", "sex", "town", "depth", "seen", "pulse", "sample_weight", "cost", "class"]
FEATURES = ("age", "sex", "town", "depth", "seen", "pulse")
TOWNS = ["Ayr", "Zürich", "=1+1", "<b>a, b"]


def mixed_rows(count=60, seed=0):
    rng = np.random.default_rng(seed)
    rows = []
    for row in range(count):
        age, depth, pulse, noise = rng.normal([40, 5, 80, 0], [10, 2, 9, 1]).round(1).tolist()
        sex, town, day = rng.integers([2, 4, 700]).tolist()
        cost = round(age / 10 + 2 * sex + town + noise, 2)
        rows.append(
            [
                f"Row {seed}.{row}",
                "" if row % 7 == 3 else str(age),
                ["female", "male"][sex],
                "NA" if row % 9 == 4 else TOWNS[town],
                f"{depth} mm",
                str(np.datetime64("2023-01-01") + np.timedelta64(day, "D")),
                "-999" if row % 11 == 5 else str(pulse),
                str(1 + row % 3),
                str(cost),
                "low" if cost < 5.5 else "mid" if cost < 7.5 else "high",
            ]
        )
    return rows


def as_csv(rows, header=HEADER):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows([header, *rows])
    return text.getvalue()


def mixed_project(task="classify", fills_gaps=None, features=FEATURES, **settings):
    source = ImportProposal.read(Reading(as_csv(mixed_rows()))).source
    label = "cost" if task == "regress" else "class"
    columns = choose_columns(source.table, label, features, svm_type=TASKS[task])
    project = Outcome.of(replace(source, columns=replace(columns, fills_gaps=fills_gaps)), "auto").project
    return replace(project, settings=project.settings.changed(**settings))
