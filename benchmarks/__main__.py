"""Prints the tables behind docs/performance.md. Name some of them to run only those."""

import sys

import svmlab

svmlab.limit_blas_threads()

from benchmarks.product import (
    animating,
    calls,
    commands,
    comparing,
    dragging,
    features,
    launching,
    lenses,
    loading,
    probing,
    real_tables,
)
from benchmarks.solver import (
    field,
    leaving_out,
    limits,
    linear,
    many_features,
    real_data,
    resolving,
    svm_types,
    training,
    tuning,
)

SOLVER = training, many_features, real_data, linear, resolving, svm_types, tuning, leaving_out, field, limits
PRODUCT = dragging, lenses, comparing, probing, launching, loading, features, commands, calls, real_tables, animating
TABLES = {module.__name__.split(".")[-1]: module.table for module in SOLVER + PRODUCT}

for name in sys.argv[1:] or TABLES:
    for cells in TABLES[name]():
        print(f"| {' | '.join(cells)} |" if cells else "", flush=True)
    print()
