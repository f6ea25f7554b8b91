"""Prints the tables of docs/performance.md. Name some of them to run only those."""

import sys

import svmlab

svmlab.limit_blas_threads()

from benchmarks.product import commands, dragging, features, launching, lenses, loading, real_tables
from benchmarks.solver import field, limits, linear, real_data, resolving, svm_types, training, tuning

SOLVER = training, real_data, linear, resolving, svm_types, tuning, field, limits
PRODUCT = dragging, lenses, launching, loading, features, commands, real_tables
TABLES = {module.__name__.split(".")[-1]: module.table for module in SOLVER + PRODUCT}

for name in sys.argv[1:] or TABLES:
    for cells in TABLES[name]():
        print(f"| {' | '.join(cells)} |" if cells else "", flush=True)
    print()
