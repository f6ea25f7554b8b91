"""The scikit-learn call that trains the same model, for the exported script's docstring."""

from solver.solution import Solution

_BUILT_IN_KERNELS = ("linear", "poly", "rbf", "sigmoid")
# The estimator, and what it learns from besides X.
_ESTIMATORS = {
    "c-svc": ("SVC", " and their class names y"),
    "nu-svc": ("NuSVC", " and their class names y"),
    "svr": ("SVR", " and their targets y"),
    "one-class": ("OneClassSVM", ""),
}
_SCALERS = {"standard": "StandardScaler()", "minmax": "MinMaxScaler((-1, 1))"}


def equivalent_call(solution: Solution) -> str:
    """It uses the script's own `scale`, since a scaler fitted anew would differ once points have been edited."""
    settings, kernel = solution.settings, solution.settings.kernel
    (estimator, learned), taken = _ESTIMATORS[settings.kind_name], settings.kind.parameters
    if not settings.intercept:
        return f"scikit-learn has no equivalent: this model fixes b = 0, and {estimator} always fits b."
    arguments, remarks = [], []
    if kernel.name in _BUILT_IN_KERNELS:
        arguments += [f'kernel="{kernel.name}"', *(f"{name}={getattr(kernel, name)}" for name in kernel.parameters)]
    else:
        arguments.append("kernel=kernel")
        remarks.append("`kernel` is the function below. scikit-learn's laplacian_kernel differs: it uses the L1 norm.")
    if settings.hard_margin:
        arguments.append("C=np.inf")
        remarks.append("C = inf is the hard margin. SVC never finishes if the classes cannot be separated.")
    elif "c" in taken:
        arguments += [f"C={settings.c}", *(_class_weight(solution) if "balanced" in taken else ())]
    arguments += [f"{name}={getattr(settings, name)}" for name in ("nu", "epsilon") if name in taken]
    inputs = ("scale(X)" if settings.scaling.widths else "X") + ", y" * bool(learned)
    if scaler := _SCALERS.get(settings.scaling.kind):
        remarks.append(f"`scale` does the work of {scaler}, with the numbers that this model was trained with.")
    if not kernel.is_definite:
        remarks.append(f"This kernel is not positive semi-definite, so {estimator} may stop at another solution.")
    return "\n".join(
        [
            f"To train the same model with scikit-learn, on the training rows X{learned}:",
            "",
            f"    from sklearn.svm import {estimator}",
            f"    svm = {estimator}({', '.join(arguments)}, tol=1e-6).fit({inputs})",
            "",
            *remarks,
        ]
    ).rstrip()


def _class_weight(solution: Solution) -> list[str]:
    if solution.settings.balanced:
        return ['class_weight="balanced"']
    weights = solution.settings.weights(solution.dataset)
    entries = [f"CLASSES[{label}]: {weights[label]}" for label in solution.dataset.trained_labels]
    return [f"class_weight={{{', '.join(entries)}}}"] if (weights != 1).any() else []
