"""The scikit-learn call that trains the same model, for the exported script's docstring."""

import math
import textwrap
from collections.abc import Iterator

import numpy as np

from formats.exports.base import model_of
from formats.exports.machines import needs_cells
from solver.arrays import EPSILON
from solver.kernels.functions import Gaussian
from solver.rows import dense, squared_lengths
from solver.svm.fit import Fit, Subproblem
from solver.svm.solution import Solution
from solver.svm.types.base import NU

_BUILT_IN_KERNELS = ("linear", "poly", "rbf", "sigmoid")
# The estimator, and what it learns from besides X.
_ESTIMATORS = {
    "c-svc": ("SVC", " and their class names y"),
    "nu-svc": ("NuSVC", " and their class names y"),
    "svr": ("SVR", " and their targets y"),
    "one-class": ("OneClassSVM", ""),
}
_SCALERS = {"standard": "StandardScaler()", "minmax": "MinMaxScaler((-1, 1))"}

# LIBSVM, which scikit-learn runs, caches kernel values in float32.
_CACHE_ROUNDING = float(np.finfo(np.float32).eps)
_MAX_CACHED = float(np.finfo(np.float32).max)
# Errors in f, relative to its size: one that is worth avoiding, and one that makes another model.
_NOTICEABLE_ERROR = 1e-3
_LARGE_ERROR = 1e-2
_USUAL_TOLERANCE_DIGITS = 6
# At the largest ν, LIBSVM has no free α to find ρ from. This share less gives it one.
_NU_SHORTFALL = 1e-9
_LINE_LENGTH = 110

_CENTRED = "The columns are centred first. That leaves f as it is, and keeps the digits that their offset would cost."
_ROUNDED = (
    "It keeps kernel values in 32 bits, which is too few for this model: f may be far off, "
    "or the call may never finish. Scaled features help, as does a smaller C or a larger nu."
)
_LARGE_TARGETS = "The targets are too large for its tolerance, so it may never finish. Subtract their mean from y."
_INDEFINITE = "This kernel is not positive semi-definite, so it may stop at another solution."
_NOT_FIXED = "The points do not fix {}, and it may choose another value that is just as good."


def equivalent_call(solution: Solution) -> str:
    """The scikit-learn code that trains the model, with any caveats.

    It uses the script's own `scale`, since a scaler fitted anew would differ once points have been edited.
    """
    settings = solution.settings
    estimator, learned = _ESTIMATORS[settings.svm_type_name]
    if _has_row_weights(solution):
        learned += ", with their row_weights"
    has_other_nu = NU.value_in(model_of(solution).svm_type.values) != settings["nu"]
    if has_other_nu or not all(solved.fit for solved in solution.subproblems):
        return "This model was opened without its training rows, so there is no scikit-learn call that trains it."
    if not settings.intercept:
        return f"scikit-learn has no equivalent: this model fixes b = 0, and {estimator} always fits b."
    if settings.svm_type_name == "nu-svc" and any(len(fit.machine.coefficients) == 0 for _, fit in _fits(solution)):
        return "scikit-learn has no equivalent: at this nu there is no margin, and NuSVC divides by its width."
    is_centred = _gains_by_centring(solution)
    caveats = list(_caveats(solution, is_centred))
    if caveats:
        opening = f"scikit-learn may not give the same model. Its nearest call, on the training rows X{learned}:"
    else:
        opening = f"To train the same model with scikit-learn, on the training rows X{learned}:"
    code = [f"    {line}" for line in _code(solution, is_centred)]
    remarks = [textwrap.fill(remark, _LINE_LENGTH) for remark in (*caveats, *_remarks(solution, is_centred))]
    return "\n".join([opening, "", *code, "", *remarks]).rstrip()


def _code(solution: Solution, is_centred: bool) -> Iterator[str]:
    settings = solution.settings
    estimator, learned = _ESTIMATORS[settings.svm_type_name]
    svm = f"{estimator}({', '.join(_arguments(solution))})"
    if is_centred:
        yield "from sklearn.pipeline import make_pipeline"
        yield "from sklearn.preprocessing import StandardScaler"
        svm = f"make_pipeline(StandardScaler(with_std=False), {svm})"
    yield f"from sklearn.svm import {estimator}"
    inputs = ["scale(X)" if settings.pipeline.scaling.widths or needs_cells(model_of(solution)) else "X"]
    if learned:
        inputs.append("y")
    factors = ["np.asarray(row_weights)"] if _has_row_weights(solution) else []
    if weights := _class_weights(solution):
        # As class_weight, scikit-learn 1.9 refuses a name such as "-1".
        yield f"weights = {weights}"
        factors.append("[weights[str(name)] for name in y]")
    if factors:
        keyword = f"{estimator.lower()}__sample_weight" if is_centred else "sample_weight"
        inputs.append(f"{keyword}={' * '.join(factors)}")
    yield f"svm = {svm}.fit({', '.join(inputs)})"


def _arguments(solution: Solution) -> Iterator[str]:
    settings = solution.settings
    kernel = settings.kernel
    taken = settings.svm_type.parameters
    if kernel.name in _BUILT_IN_KERNELS:
        yield f'kernel="{kernel.name}"'
        yield from (f"{name}={value}" for name, value in kernel.own_values.items())
    else:
        yield "kernel=kernel"
    if settings.hard_margin:
        yield "C=np.inf"
    elif "c" in taken:
        yield f"C={settings['c']}"
        if settings.balanced and "balanced" in settings.svm_type.switches:
            yield 'class_weight="balanced"'
    if "nu" in taken:
        yield f"nu={settings['nu'] * (1 - _NU_SHORTFALL) if _has_largest_nu(solution) else settings['nu']}"
    if "epsilon" in taken:
        yield f"epsilon={settings['epsilon']}"
    if len(solution.subproblems) > 1:
        yield 'decision_function_shape="ovo"'
    yield f"tol=1e-{_tolerance_digits(solution)}"


def _has_row_weights(solution: Solution) -> bool:
    return model_of(solution).support_weights is not None and not solution.settings.hard_margin


def _class_weights(solution: Solution) -> str:
    """The code of the weights that were chosen for the classes; empty if they play no part."""
    settings = solution.settings
    weights = settings.class_factors(solution.dataset)
    if settings.balanced or settings.hard_margin or (weights == 1).all():
        return ""
    entries = [f"CLASSES[{label}]: {weights[label]}" for label in solution.dataset.trained_labels]
    return f"{{{', '.join(entries)}}}"


def _tolerance_digits(solution: Solution) -> int:
    """LIBSVM's tolerance is absolute, so a small f needs a smaller one. Its ν-SVC solves for f / C."""
    is_divided = solution.settings.svm_type_name == "nu-svc"
    size = min(fit.f_scale / fit.upper_bounds.max() if is_divided else fit.f_scale for _, fit in _fits(solution))
    return _USUAL_TOLERANCE_DIGITS + max(0, math.floor(-math.log10(size)))


def _caveats(solution: Solution, is_centred: bool) -> Iterator[str]:
    """Why scikit-learn may give another model."""
    settings = solution.settings
    if not settings.kernel.is_psd:
        yield _INDEFINITE
    if _rounding_error(solution, is_centred) > _LARGE_ERROR:
        yield _ROUNDED
    points = solution.dataset.training
    if points.has_targets and 8 * EPSILON * np.abs(points.outcomes).max() > 10.0 ** -_tolerance_digits(solution):
        yield _LARGE_TARGETS
    fits = [fit for _, fit in _fits(solution)]
    if settings.svm_type_name == "nu-svc" and not all(map(_fixes_both_margins, fits)):
        yield _NOT_FIXED.format("b and the size of f")
    elif settings.svm_type_name != "nu-svc" and any(map(_has_open_b, fits)):
        yield _NOT_FIXED.format("b")


def _has_open_b(fit: Fit) -> bool:
    low, high = fit.b_range
    return math.isfinite(low) and high - low > _NOTICEABLE_ERROR * fit.f_scale


def _fixes_both_margins(fit: Fit) -> bool:
    """A free α fixes its class's margin. With every α at its upper bound, both programs take the narrowest."""
    is_full = fit.alpha == fit.upper_bounds
    is_free = (fit.alpha > 0) & ~is_full
    return all(is_free[side].any() or is_full[side].all() for side in (fit.signs < 0, fit.signs > 0))


def _remarks(solution: Solution, is_centred: bool) -> Iterator[str]:
    settings = solution.settings
    if settings.kernel.name not in _BUILT_IN_KERNELS:
        yield "`kernel` is the function below, and takes arrays. scikit-learn's laplacian_kernel uses the L1 norm."
    if settings.hard_margin:
        yield "C = inf is the hard margin. SVC never finishes if the classes cannot be separated."
    if _has_largest_nu(solution):
        yield "nu is a trace below this model's, which is the largest possible: scikit-learn fails at exactly that."
    if needs_cells(model_of(solution)) or settings.pipeline.scaling.spares_binary:
        yield "`scale` does the work of a ColumnTransformer, with the numbers that this model was trained with."
    elif scaler := _SCALERS.get(settings.pipeline.scaling.method):
        yield f"`scale` does the work of {scaler}, with the numbers that this model was trained with."
    if is_centred:
        yield _CENTRED
    if len(solution.subproblems) > 1:
        yield "With more than two classes, scikit-learn's decision values are -f."
    names = [solution.dataset.classes[label] for label in solution.dataset.trained_labels]
    if settings.svm_type.has_classes and names != sorted(names):
        yield "scikit-learn sorts the class names as text, so the signs and order of its f, and its tied votes, differ."


def _has_largest_nu(solution: Solution) -> bool:
    svm_type = solution.settings.svm_type
    return "nu" in svm_type.parameters and solution.settings["nu"] > svm_type.largest_nu(solution.dataset) * (
        1 - _NU_SHORTFALL
    )


def _gains_by_centring(solution: Solution) -> bool:
    settings = solution.settings
    ignores_shifts = isinstance(settings.kernel, Gaussian) or (
        settings.kernel.is_linear and settings.svm_type.sums_to_zero
    )
    if not ignores_shifts or not solution.dataset.has_coordinates:
        return False
    error = _rounding_error(solution, is_centred=False)
    return error > max(_NOTICEABLE_ERROR, 2 * _rounding_error(solution, is_centred=True))


def _rounding_error(solution: Solution, is_centred: bool) -> float:
    """About how far LIBSVM's rounding of kernel values moves f, relative to its size."""
    settings = solution.settings
    x = settings.inputs(settings.with_skipped_held_out(solution.dataset).training)
    centre = np.asarray(x.mean(axis=0)) if is_centred else np.zeros(x.shape[1])
    errors = []
    for subproblem, fit in _fits(solution):
        points = dense(subproblem.x) - centre if is_centred else subproblem.x
        lengths = settings.kernel.lengths(points)
        if lengths.max() ** 2 > _MAX_CACHED:
            return math.inf
        rounding = _CACHE_ROUNDING
        if isinstance(settings.kernel, Gaussian):
            # It finds a squared distance as x·x + z·z − 2 x·z.
            rounding += 2 * EPSILON * settings["gamma"] * float(squared_lengths(points).max())
        errors.append(rounding * float(lengths.max() * np.linalg.norm(fit.alpha * lengths)) / fit.f_scale)
    return max(errors)


def _fits(solution: Solution) -> list[tuple[Subproblem, Fit]]:
    return [(solved.subproblem, solved.fit) for solved in solution.subproblems if solved.fit]
