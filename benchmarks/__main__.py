"""Prints the tables of docs/performance.md. Name some of them to run only those."""

import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks import dragging, features, launching, lenses, loading, training

TABLES = {
    module.__name__.split(".")[-1]: module.table
    for module in (training, dragging, lenses, launching, loading, features)
}

for name in sys.argv[1:] or TABLES:
    for cells in TABLES[name]():
        print("|", " | ".join(cells), "|", flush=True)
    print()
