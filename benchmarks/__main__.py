"""Prints the tables of docs/performance.md. Name some of them to run only those."""

import os
import sys

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from benchmarks import dragging, loading, training

TABLES = {"training": training.table, "dragging": dragging.table, "loading": loading.table}

for name in sys.argv[1:] or TABLES:
    for cells in TABLES[name]():
        print("|", " | ".join(cells), "|", flush=True)
    print()
