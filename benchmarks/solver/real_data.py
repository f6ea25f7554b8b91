"""Cold training on real data. The files are looked for in the folder that SVMLAB_DATA names."""

from collections.abc import Iterator

from benchmarks.cases import DATA_FOLDER, missing_files, real
from benchmarks.solver.training import compared


def table() -> Iterator[list[str]]:
    yield from compared(real(), target=1.5)
    for name in missing_files():
        yield [f"{name} is not in {DATA_FOLDER}", "skipped"]
