"""`svmlab predict`."""

import sys
from argparse import Namespace

import numpy as np

from cli.fit import NO_MODEL
from formats.model_file import read_model
from formats.notation import one_line
from formats.opening import is_project
from formats.project_file import read_project
from formats.tables import feature_rows, read_table
from solver.monitor import Monitor
from solver.training import train


def predict(options: Namespace) -> int:
    if is_project(options.model):
        project = read_project(options.model)
        solution = train(project.dataset, project.settings)
        if solution.model is None:
            print(f"svmlab: {options.model.name} has no model ({solution.status}). {solution.reason}", file=sys.stderr)
            return NO_MODEL
        model = solution.model
    else:
        model = read_model(options.model)

    if is_project(options.file):
        x = read_project(options.file).dataset.columns_for(model.features, model.has_names)
    else:
        x = feature_rows(read_table(options.file), model.features, model.has_names, model.label_name)
    is_complete = np.isfinite(x).all(axis=1)
    predictions = np.full(len(x), len(model.classes))
    predictions[is_complete] = model.predict(x[is_complete], Monitor())
    lines = [f"{one_line(name)}\n" for name in (*model.classes, "NA")]
    sys.stdout.writelines(lines[index] for index in predictions.tolist())
    return 0
