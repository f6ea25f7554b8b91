"""Reads damaged files, each in a process of its own, and prints every outcome but success or a refusal.

python -m tests.formats.fuzzer FOLDER FIRST_SEED COUNT keeps the files that went wrong in the folder.
"""

import os
import random
import resource
import sys
import traceback
import warnings
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.plot.drawing import picture_of
from core.plot.framing import framed, plane_of, solution_chart, viewport_of
from formats.examples import example_groups
from formats.exports import EXPORTS
from formats.libsvm_reader import read_libsvm_model
from formats.native.lessons import read_lesson, shipped_lessons
from formats.native.model_file import encode_model, read_model
from formats.native.project_file import encode_project, read_project
from formats.opening import read_libsvm_project, read_model_project
from formats.scoring import predict_file
from formats.source import ImportProposal, Outcome, Reading
from formats.tables import GUESSED
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.training import load_compiled_code, train
from solver.svm.types import TASKS
from tests.support.mixed_table import as_csv, mixed_project, mixed_rows
from tests.support.mutations import mutated
from tests.support.paths import SAMPLES
from tests.support.scoring import score_file
from tests.support.valid_files import points, table_files

MAX_BYTES = 2 * 2**30
MAX_CPU_SECONDS = 10
LONGEST_MESSAGE = 3000
OUTCOMES = READ, REFUSED, FAULT = 0, 2, 3


class Fuzzer:
    def __init__(self, folder):
        self.folder = folder
        self.models = {}
        self.points = {}
        tables = table_files(*points()) | {path.name: path.read_bytes() for path in sorted(SAMPLES.glob("*/pets.*"))}
        tables["mixed.csv"] = as_csv(mixed_rows(20)).encode()
        projects = {}
        models = {}
        libsvm_models = {}
        examples = [each.load() for group in example_groups().values() for each in group]
        own_map = mixed_project().settings.changed(kernel_name="custom", feature_map="x1, √2*x1*x2, 1/(9+abs(x2))")
        for number, project in enumerate([mixed_project(), replace(mixed_project(), settings=own_map), *examples]):
            rows = np.arange(0, len(project.dataset), 1 + len(project.dataset) // 20)
            project = replace(project, dataset=project.dataset.subset(rows))
            solution = train(project.dataset, project.settings)
            projects[f"{number}.svmlab"] = encode_project(framed(project))
            if solution.model:
                models[f"{number}.json"] = encode_model(solution.model)
                self.points[f"{number}.json"] = folder / f"points-{number}.csv"
                EXPORTS[".csv"].encode(self.points[f"{number}.json"], project, solution).write()
                with suppress(InputError):
                    libsvm_models[f"{number}.model"] = EXPORTS[".model"].encode(folder / "m", project, solution).content
        tables["exported.csv"] = list(self.points.values())[-2].read_bytes()
        lessons = {path.name: path.read_bytes() for path in shipped_lessons().values()}
        for name, content in tables.items():
            (folder / name).write_bytes(content)
            project = Outcome.of(ImportProposal.read(Reading(folder / name)).source, "auto").project
            self.models[name] = train(project.dataset, project.settings).model
        uses = self.use_table, self.use_project, self.use_table, self.use_model, self.use_lesson, self.use_libsvm_model
        self.groups = list(zip(uses, (tables, projects, tables, models, lessons, libsvm_models), strict=True))

    def use_table(self, path, name):
        offer = ImportProposal.read(Reading(path))
        offer.source.table.preview(20, 20)
        for svm_type in TASKS.values():
            with suppress(InputError):
                encode_project(framed(Outcome.of(offer.for_type(svm_type).source, "auto").project))
        with suppress(InputError):
            score_file(self.models[name], path)

    def use_project(self, path, name):
        self.show_and_export(read_project(path), path.stem)

    def use_model(self, path, name):
        model = read_model(path)
        with suppress(InputError):
            predict_file(model, self.points[name], GUESSED, Monitor()).table(Monitor()).encode()
        self.show_and_export(read_model_project(path, Monitor()), path.stem)

    def use_libsvm_model(self, path, name):
        model = read_libsvm_model(path).model
        with suppress(InputError):
            predict_file(model, self.folder / "sparse.libsvm", GUESSED, Monitor(), True).table(Monitor()).encode()
        self.show_and_export(read_libsvm_project(path, Monitor())[0], path.stem)

    def use_lesson(self, path, name):
        for step in read_lesson(path).steps:
            encode_project(framed(step.project))

    def show_and_export(self, project, name):
        """A file that opens must not fail at the next step."""
        project = framed(project.with_two_classes())
        monitor = Monitor()
        solution = project.solve()
        chart = (
            solution_chart(solution, project.pair, None, monitor) if project.shows_margin_view else plane_of(project)
        )
        picture_of(solution, project.pair, chart, viewport_of(project, chart, 80, 60), None, monitor)
        for suffix, export in EXPORTS.items():
            with suppress(InputError):
                export.encode(self.folder / f"exported{suffix}", project, solution).write()

    def try_one(self, seed):
        rng = random.Random(seed)
        use, files = self.groups[seed % len(self.groups)]
        name = rng.choice(list(files))
        path = self.folder / f"{seed}-{name}"
        path.write_bytes(mutated(files[name], rng))
        if (child := os.fork()) == 0:
            os._exit(_outcome(use, path, name))
        outcome = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if outcome not in OUTCOMES:
            print(f"{path.name}: ended with the status {outcome}", flush=True)
        if outcome in (READ, REFUSED):
            path.unlink()
        return {READ: "read", REFUSED: "refused"}.get(outcome, "faults")


def _outcome(use, path, name):
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    warnings.simplefilter("error")
    try:
        use(path, name)
    except BaseException as error:
        if isinstance(error, InputError) and len(str(error)) < LONGEST_MESSAGE:
            return REFUSED
        own = [each for each in traceback.extract_tb(error.__traceback__) if "site-packages" not in each.filename]
        frames = " < ".join(f"{Path(each.filename).name}:{each.lineno}" for each in own[:-4:-1])
        print(f"{path.name}: {frames} {error!a:.150}", flush=True)
        return FAULT
    return READ


def main(folder, first, count):
    load_compiled_code()
    fuzzer = Fuzzer(folder)
    # Whatever is imported on first use is then there for every child.
    for use, files in fuzzer.groups:
        name, content = next(iter(files.items()))
        (folder / name).write_bytes(content)
        use(folder / name, name)
    outcomes = Counter(map(fuzzer.try_one, range(first, first + count)))
    print(dict(outcomes))
    return int(outcomes["faults"] > 0 or outcomes["read"] == 0 or outcomes["refused"] == 0)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3])))
