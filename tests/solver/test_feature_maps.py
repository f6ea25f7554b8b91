"""Typed feature maps: the grammar, and the kernel in every task."""

import math
import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from core.text.explanations import decision_formula
from core.text.feature_maps import map_text
from solver.data.generators import GENERATORS
from solver.errors import InputError
from solver.kernels.custom import Custom
from solver.monitor import Monitor
from solver.svm.fit import Status
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import dataset_of

SQUARES = "x1^2, x2^2, √2*x1*x2"
MOONS = GENERATORS["moons"].make(40, 0.3, 1)
POINT = np.array([[3.0, 4.0]])


def own(feature_map, **named):
    return Settings.of("custom", feature_map=feature_map, **named)


def formula(solution):
    return decision_formula(solution.subproblems[0].fit, solution).replace("\xa0", " ")


@pytest.mark.parametrize(
    ("text", "values", "shown"),
    [
        ("x1, x1*(2-x1)", [3, -3], "(x₁, x₁(2 − x₁))"),
        ("(x₁², X_2**2, √2x1x2)", [9, 16, 12 * math.sqrt(2)], "(x₁², x₂², √2 x₁ x₂)"),
        ("-x1^2, (-x1)^2, 2^x1^2, x2^-1", [-9, 9, 512, 0.25], "(−x₁², (−x₁)², 2^(x₁²), x₂^(−1))"),
        (
            "x1-x2-1, x1-(x2-1), x2/2/2, x2/(2x1)",
            [-2, 0, 1, 2 / 3],
            "(x₁ − x₂ − 1, x₁ − (x₂ − 1), (x₂/2)/2, x₂/(2 x₁))",
        ),
        ("(x1+1)(x2−1), x1·2, 1e-1x2, (1/2)x2", [12, 6, 0.4, 2], "((x₁ + 1)(x₂ − 1), x₁ · 2, 0.1 x₂, (1/2) x₂)"),
        ("√(x1²+x2²), 2exp(0), cos(pi x1), abs(-x1)", [5, 2, -1, 3], "(√(x₁² + x₂²), 2 exp(0), cos(π x₁), abs(−x₁))"),
    ],
)
def test_a_map_is_read_and_written_as_in_a_textbook(text, values, shown):
    kernel = own(text).kernel
    assert kernel.features(POINT)[0] == pytest.approx(values)
    assert map_text(kernel) == shown
    assert own(shown).kernel.features(POINT)[0] == pytest.approx(values)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" ", "needs its coordinates"),
        ("x1, y", "“y” at character 5 is not known"),
        ("__import__('os')", "“__import__” at character 1 is not known"),
        ("x1 +", "missing at the end"),
        ("x1,, x2", "“,” at character 4 needs a number or a feature"),
        ("x1*(2-x1", "“(” at character 4 is not closed"),
        ("x1)", "“)” at character 3 closes no bracket"),
        ("x1 2", "“2” at character 4 needs a sign"),
        ("1/2x1", "“x1” at character 4 could be above or below the line"),
        ("0,5*x1", "decimal comma"),
        ("sin x1", "“sin” at character 1 needs brackets"),
        ("x0", "count from x1"),
        ("1e999x1", "too large"),
        ("x1, x2/0", "Coordinate 2 of φ has no finite value"),
        ("1, 2", "must use a feature"),
        ("(" * 30 + "x1" + ")" * 30, "nested more than 20 deep"),
        ("x1+" * 200, "longer than 300"),
        ("x," * 40 + "x", "at most 32 coordinates"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        own(text)


@given(st.lists(st.sampled_from([*"+-*/^√(),.² 02xe\ud800", "x1", "x2", "exp(", "9e99"]), max_size=12).map("".join))
def test_any_text_is_refused_or_has_values(text):
    try:
        kernel = own(text).kernel
    except InputError as error:
        str(error).encode()
        return
    map_text(kernel)
    if not kernel.why_not_for(2):
        assert not np.isinf(kernel.matrix(POINT, POINT)).any()


@pytest.mark.parametrize("kind", ["c-svc", "nu-svc", "svr", "one-class"])
def test_the_squares_give_the_same_solution_as_the_quadratic_kernel(kind):
    dataset = replace(MOONS, targets=MOONS.x[:, 0] ** 2, target_name="t") if kind == "svr" else MOONS
    common = {"svm_type_name": kind, "nu": 0.9}
    typed = train(dataset, own(SQUARES, **common))
    usual = train(dataset, Settings.of("poly", degree=2, gamma=1, coef0=0, **common))
    assert typed.status is usual.status is Status.OPTIMAL
    ours, theirs = (each.subproblems[0].fit for each in (typed, usual))
    assert ours.alpha == pytest.approx(theirs.alpha, abs=1e-9)
    assert ours.machine.values(POINT, Monitor()) == pytest.approx(theirs.machine.values(POINT, Monitor()))


def test_f_is_written_in_the_users_coordinates():
    line = dataset_of([[-1], [1], [3]], [-1, 1, -1])
    assert formula(train(line, own("x, x*(2-x)", hard_margin=True))) == "f(x) = (1/2)x₁(2 − x₁) + 1/2"
    xor = dataset_of([[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1])
    assert formula(train(xor, own(SQUARES, hard_margin=True))) == "f(x) = x₁ x₂"


def test_an_edited_map_is_another_kernel():
    assert own("x1,  x2 ").kernel == Custom(feature_map="x1, x2") != own("x1, x2^2").kernel
    assert own("x1").changed(kernel_name="rbf").kernel == Settings("rbf").kernel
    warm = train(MOONS, own(SQUARES), train(MOONS, own("x1, x2")))
    assert warm.subproblems[0].fit.decision == pytest.approx(train(MOONS, own(SQUARES)).subproblems[0].fit.decision)


def test_sparse_rows_give_the_same_f():
    fits = [train(each, own("x2, x1^3")).subproblems[0].fit for each in (MOONS, replace(MOONS, x=csr_array(MOONS.x)))]
    assert fits[0].decision == pytest.approx(fits[1].decision)


@pytest.mark.parametrize("text", ["x1^2", "0*x1", "x1, x1*(9-x1)-x1*(9-x1)", "cos(x1)"])
def test_inseparable_in_feature_space_is_proved(text):
    dataset = dataset_of([[-2], [1], [2]], [-1, 1, -1] if text.startswith("x1,") else [-1, 1, 1])
    assert train(dataset, own(text, hard_margin=True)).status is Status.NOT_SEPARABLE


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("1/x1", "φ has no finite value at point 2."),
        ("√(x1-1/2)", "φ has no finite value at point 1 and 1 more."),
        ("exp(999x1)", "φ has no finite value at point 3."),
        ("x3", "φ uses x3, but the model has only 2 features."),
        ("x^2", "φ uses x, but the model has 2 features. Write x1, x2, … to say which."),
    ],
)
def test_a_map_that_does_not_suit_the_points_has_a_reason(text, reason):
    solution = train(dataset_of([[-1, 0], [0, 0], [1, 1]], [-1, 1, 1]), own(text))
    assert (solution.status, solution.reason, solution.model) == (Status.UNDEFINED, reason, None)
