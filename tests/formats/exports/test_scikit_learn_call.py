"""The scikit-learn call in an exported script's docstring is run, and gives the script's own f or says why not."""

import runpy
import textwrap
from dataclasses import replace

import numpy as np
import pytest

from solver.data.splits import split
from solver.rows import dense
from tests.support.cases import dataset_of
from tests.support.export_cases import MODELS, TEXTBOOK, blobs, export, project_of

SAME = "To train the same model with scikit-learn"
SVM_TYPES = ("c-svc", "nu-svc", "svr", "one-class")
KERNELS = ("linear", "poly", "rbf", "laplacian")
UNEVEN = blobs(count=90).without(np.arange(0, 60, 2))


def problem(svm_type, kernel="linear", scaling="none", points=UNEVEN, **settings):
    if svm_type == "svr":
        noise = np.random.default_rng(0).normal(size=len(points))
        points = replace(points, targets=points.labels + 0.3 * noise, target_name="t")
    return project_of(points, kernel, scaling, svm_type_name=svm_type, **{"nu": 0.47, **settings})


def with_first_column(offset, spread):
    return replace(UNEVEN, x=UNEVEN.x * [spread, 1] + [offset, 0])


def exported(project, folder):
    export(project, folder / "m.py")
    return runpy.run_path(str(folder / "m.py"))


def run_call(script, project):
    """The fitted estimator, and the training rows that it took."""
    points = project.dataset.training
    x = dense(points.x)[:, project.settings.columns or slice(None)]
    y = np.array(points.classes)[points.labels] if points.targets is None else points.targets
    code = "\n".join(line for line in script["__doc__"].splitlines() if line.startswith("    "))
    # Without a limit, a call that cannot converge would hang the tests.
    code = code.replace("tol=", "max_iter=2_000_000, tol=")
    names = {**script, "X": x, "y": y}
    exec(textwrap.dedent(code), names)
    return names["svm"], x


def both_values(script, project):
    """The script's f and scikit-learn's, with its sign as the docstring gives it."""
    svm, x = run_call(script, project)
    decide = svm.predict if project.svm_type.has_targets else svm.decision_function
    sign = -1 if "decision values are -f" in script["__doc__"] else 1
    return script["decision_function"](x), sign * decide(script["scale"](x))


def check_same(project, folder):
    script = exported(project, folder)
    assert SAME in script["__doc__"]
    ours, theirs = both_values(script, project)
    np.testing.assert_allclose(theirs, ours, rtol=0, atol=1e-3 * (np.abs(ours).max() or 1))
    return script["__doc__"]


def test_the_textbook_call(tmp_path):
    assert '    svm = SVC(kernel="linear", C=np.inf, tol=1e-6).fit(X, y)\n' in check_same(TEXTBOOK, tmp_path)


@pytest.mark.parametrize("scaling", ["none", "standard", "minmax"])
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("svm_type", SVM_TYPES)
def test_each_kind_kernel_and_scaling(svm_type, kernel, scaling, tmp_path):
    assert "pipeline" not in check_same(problem(svm_type, kernel, scaling), tmp_path)


@pytest.mark.parametrize(
    "project",
    [
        problem("c-svc", "rbf", class_weights={"1": 3.0}),
        problem("c-svc", points=with_first_column(2000, 10), class_weights={"1": 3.0}),
        problem("c-svc", "rbf", balanced=True),
        problem("c-svc", "rbf", points=split(UNEVEN, 0.3, 0), balanced=True),
        problem("c-svc", "laplacian", hard_margin=True, balanced=True),
        problem("nu-svc", "rbf", points=blobs("abcd"), class_weights={"b": 3.0}),
        problem("c-svc", "poly", degree=2, coef0=0.0, c=10.0),
        problem("svr", "rbf", epsilon=0.0),
        *(MODELS[name] for name in ("weights", "chosen columns", "a class is all held out", "rbf, sparse")),
        *(MODELS[name] for name in ("rbf, standard, four classes", "awkward names", "numbered classes")),
    ],
)
def test_weights_classes_and_columns(project, tmp_path):
    check_same(project, tmp_path)


@pytest.mark.parametrize(("offset", "spread"), [(2000, 10), (1.7e9, 1)], ids=["years", "timestamps"])
@pytest.mark.parametrize("kernel", ["linear", "rbf", "laplacian"])
@pytest.mark.parametrize("svm_type", SVM_TYPES)
def test_a_column_with_a_large_offset(svm_type, kernel, offset, spread, tmp_path):
    project = problem(svm_type, kernel, points=with_first_column(offset, spread))
    if (svm_type, kernel) == ("one-class", "linear"):
        assert "pipeline" not in exported(project, tmp_path)["__doc__"]  # its answer depends on the origin
    else:
        check_same(project, tmp_path)


@pytest.mark.parametrize("svm_type", SVM_TYPES)
def test_scaled_timestamps(svm_type, tmp_path):
    check_same(problem(svm_type, "rbf", "standard", with_first_column(1.7e9, 1e7)), tmp_path)


@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("svm_type", ["nu-svc", "one-class"])
def test_the_largest_nu(svm_type, kernel, tmp_path):
    project = problem(svm_type, kernel, points=blobs())
    check_same(replace(project, settings=project.settings.changed(nu=1.0)), tmp_path)


@pytest.mark.parametrize("points", [UNEVEN, blobs("abc").without(np.arange(0, 30, 3))], ids=["two", "three"])
def test_the_largest_nu_of_uneven_classes(points, tmp_path):
    largest = problem("nu-svc").svm_type.largest_nu(points)
    check_same(problem("nu-svc", "laplacian", points=points, nu=largest), tmp_path)


def test_a_small_f_gets_a_smaller_tolerance(tmp_path):
    points = problem("svr").dataset
    tiny = replace(points, targets=1e-7 * points.targets)
    check_same(project_of(tiny, "rbf", svm_type_name="svr", c=1e-7, epsilon=1e-8), tmp_path)


def test_classes_that_sort_otherwise_as_text(tmp_path):
    project = problem("c-svc", "rbf", points=blobs(("2", "10")), class_weights={"10": 3.0})
    script = exported(project, tmp_path)
    assert "sorts the class names as text" in script["__doc__"]
    ours, theirs = both_values(script, project)
    np.testing.assert_allclose(theirs, -ours, atol=1e-3)


def test_an_open_intercept_is_told_and_is_the_only_difference(tmp_path):
    project = project_of(dataset_of([[0, 0], [1, 0], [3, 1], [7, 0]], [-1, -1, 1, 1]), c=0.01)
    script = exported(project, tmp_path)
    assert SAME not in script["__doc__"]
    assert "do not fix b" in script["__doc__"]
    ours, theirs = both_values(script, project)
    assert np.ptp(ours - theirs) < 1e-6


@pytest.mark.parametrize(
    ("project", "reason"),
    [
        (problem("c-svc", points=with_first_column(1.7e9, 1e4)), "32 bits"),
        (problem("c-svc", "poly", points=with_first_column(2000, 10), degree=2), "32 bits"),
        (problem("one-class", "poly", points=with_first_column(1.7e9, 1)), "32 bits"),
        (project_of(replace(UNEVEN, targets=1.7e12 + UNEVEN.x[:, 0]), svm_type_name="svr"), "targets are too large"),
        (problem("c-svc", "sigmoid"), "not positive semi-definite"),
        (problem("c-svc", "poly", coef0=-0.5), "not positive semi-definite"),
        (problem("c-svc", intercept=False), "no equivalent"),
        (problem("nu-svc", points=MODELS["linear, w = 0"].dataset), "no equivalent"),
    ],
)
def test_it_does_not_claim_what_scikit_learn_cannot_do(project, reason, tmp_path):
    told = " ".join(exported(project, tmp_path)["__doc__"].split())
    assert SAME not in told
    assert reason in told


def test_a_mild_sigmoid_kernel_gives_the_same_w(tmp_path):
    project = problem("c-svc", "sigmoid", "standard", gamma=0.01, gamma_is_auto=False, c=10.0)
    ours, theirs = both_values(exported(project, tmp_path), project)
    assert np.ptp(ours - theirs) < 1e-3
