"""The search for C and γ on svmguide1, against scikit-learn's GridSearchCV with the same grid and folds."""

import time
from collections.abc import Iterator
from dataclasses import replace

from benchmarks.cases import missing_files, read
from benchmarks.timing import heading, median_seconds
from solver.analysis.grid import Plan, Search
from solver.analysis.tuning import searches
from solver.data.splits import fold_numbers
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.training import load_compiled_code


def table() -> Iterator[list[str]]:
    from sklearn.model_selection import GridSearchCV, PredefinedSplit
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import MinMaxScaler
    from sklearn.svm import SVC

    yield from heading("Search", "Ours, s", "GridSearchCV, 2 jobs, s", "Ratio", "Best accuracy: ours / theirs")
    if "svmguide1" in missing_files():
        yield ["svmguide1: not found, so skipped", *[""] * 4]
        return
    load_compiled_code()
    dataset = read("svmguide1", None)
    found: list[Search] = []
    settings = Settings("rbf").fitted_to(dataset, "minmax")
    plan = replace(Plan.of(dataset, settings), growing=frozenset())
    ours = median_seconds(lambda: found.extend(searches(dataset, settings, Search(plan), Monitor())), 4)

    folds = PredefinedSplit(fold_numbers(dataset, plan.folds, plan.seed, by_class=True))
    grid = {"svc__C": plan.values, "svc__gamma": plan.gammas}
    peer = GridSearchCV(make_pipeline(MinMaxScaler((-1, 1)), SVC()), grid, cv=folds, n_jobs=2, refit=False)
    started = time.perf_counter()
    peer.fit(dataset.x, dataset.labels)
    theirs = time.perf_counter() - started
    best = max(cell.scores["accuracy"] or 0 for cell in found[-1].cells.values())
    search = f"svmguide1, {len(plan.values)} × {len(plan.gammas)} cells, {plan.folds} folds"
    yield [search, f"{ours:.2f}", f"{theirs:.1f}", f"{theirs / ours:.1f}×", f"{best:.4f} / {peer.best_score_:.4f}"]
