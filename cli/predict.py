"""`svmlab predict`."""

import sys
from argparse import Namespace

from cli.fit import NO_MODEL
from cli.inputs import read_options
from formats.exports import EXPORTS
from formats.libsvm_reader import is_libsvm_model, read_libsvm_model
from formats.native.model_file import read_model
from formats.native.project_file import read_project
from formats.opening import is_model, is_project
from formats.scoring import predict_file
from solver.errors import InputError
from solver.monitor import Monitor


def predict(options: Namespace) -> int:
    uses_all_columns = None
    if is_project(options.model):
        project = read_project(options.model)
        solution = project.solve()
        if solution.model is None:
            print(f"svmlab: {options.model.name} has no model ({solution.status}). {solution.reason}", file=sys.stderr)
            return NO_MODEL
        model = solution.model
        uses_all_columns = False if project.settings.columns else None
    elif is_libsvm_model(options.model):
        model, _, notes = read_libsvm_model(options.model)
        uses_all_columns = True
        sys.stderr.writelines(f"svmlab: {options.model.name}: {note}\n" for note in notes)
    elif options.model.suffix.lower() in EXPORTS and not is_model(options.model):
        raise InputError(
            f"{options.model.name} is for other programs. MODEL must be a project, or a JSON or LIBSVM model."
        )
    else:
        model = read_model(options.model)

    predictions = predict_file(model, options.file, read_options(options), Monitor(), uses_all_columns)
    for note in predictions.notes:
        print(f"svmlab: {options.file.name}: {note}", file=sys.stderr)
    sys.stdout.write(predictions.table(Monitor()) if options.csv else predictions.lines())
    return 0
