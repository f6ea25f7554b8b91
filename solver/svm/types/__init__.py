"""The types of SVM, all on the one QP. A new one is a file here and a line in SVM_TYPES."""

from solver.svm.types.base import SvmType
from solver.svm.types.classification import Classification
from solver.svm.types.novelty import Novelty
from solver.svm.types.nu_classification import NuClassification
from solver.svm.types.regression import Regression

SVM_TYPES: dict[str, type[SvmType]] = {
    svm_type.name: svm_type for svm_type in (Classification, NuClassification, Regression, Novelty)
}
# The first type for each task.
TASKS: dict[str, type[SvmType]] = {svm_type.task: svm_type for svm_type in (Classification, Regression, Novelty)}

__all__ = ["SVM_TYPES", "TASKS", "SvmType"]
