"""The kinds of SVM, all on the one QP. A new one is a file here and a line in KINDS."""

from solver.svm.types.base import Kind
from solver.svm.types.classification import Classification
from solver.svm.types.novelty import Novelty
from solver.svm.types.nu_classification import NuClassification
from solver.svm.types.regression import Regression

KINDS: dict[str, type[Kind]] = {kind.name: kind for kind in (Classification, NuClassification, Regression, Novelty)}
# The first kind for each task.
TASKS: dict[str, type[Kind]] = {kind.task: kind for kind in (Classification, Regression, Novelty)}

__all__ = ["KINDS", "TASKS", "Kind"]
