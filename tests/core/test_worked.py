"""Worked solutions against derivations by hand, and exercises against the KKT conditions in exact fractions."""

from fractions import Fraction

import numpy as np
import pytest

from core.teaching.exercises import EXERCISE_TYPES, QUADRATIC, exercises
from core.teaching.tex import number, square_root
from core.teaching.worked import why_not_workable, worked_steps
from core.text.document import Display, Formula, Paragraph, plain_text, prose
from core.text.formulas import check_formulas
from solver.analysis.by_hand.dual_landscape import landscape
from solver.analysis.by_hand.working import Working
from solver.errors import InputError
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import DEFINITE_KERNELS, awkward_points, dataset_of, random_settings

HARD = Settings(hard_margin=True)
THREE = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]


def working_of(dataset, settings):
    (solved,) = train(dataset, settings).subproblems
    return Working.of(solved.subproblem, solved.fit, settings.intercept)


def written(working):
    """Each step's TeX, without what only sets it."""
    texts = {step.name: plain_text(step.blocks) for step in worked_steps(working)}
    for old, new in ((r"\alpha_", "a"), (r"\frac", ""), ("}{", "/"), ("{", ""), ("}", ""), (" ", "")):
        texts = {name: text.replace(old, new) for name, text in texts.items()}
    return texts


def test_three_points_match_the_derivation_by_hand():
    working = working_of(dataset_of(*THREE), HARD)
    steps = written(working)
    assert r"3w_1+3w_2+b\ge14w_1+3w_2+b\ge1-(w_1+w_2+b)\ge1" in steps["primal"]
    assert "-a1[3w_1+3w_2+b-1]-a2[4w_1+3w_2+b-1]-a3[-(w_1+w_2+b)-1]" in steps["lagrangian"]
    assert "a1(3,3)+a2(4,3)-a3(1,1)" in steps["stationarity"]
    assert "a1+a2-a3=0" in steps["stationarity"]
    assert working.gram.tolist() == [[18, 21, 6], [21, 25, 7], [6, 7, 2]]
    assert "a1+a2+a3-9a1^2-25/2a2^2-a3^2-21a1a2+6a1a3+7a2a3" in steps["dual"]
    assert steps["system"].splitlines()[1:] == ["18a1-6a3+b=1", "-6a1+2a3-b=1", "a1-a3=0"]
    assert steps["alpha"] == "a1=1/4a2=0a3=1/4b=-2"
    assert "=1/2x_1+1/2x_2-2" in steps["function"]
    assert "inexactarithmetic" in steps["kkt"]
    assert steps["kkt"].count("checkmark") == 3
    assert steps["margin"].endswith(r"=2\sqrt2\approx2.828")


def test_xor_matches_the_derivation_by_hand():
    working = working_of(dataset_of([(-1, 1), (1, -1), (1, 1), (-1, -1)], [1, 1, -1, -1]), QUADRATIC)
    steps = written(working)
    assert working.gram.tolist() == (1 + 8 * np.eye(4)).tolist()
    assert "-9/2a4^2-a1a2+a1a3+a1a4+a2a3+a2a4-a3a4" in steps["dual"]
    assert steps["system"].splitlines()[1] == "9a1+a2-a3-a4+b=1"
    assert steps["alpha"] == "a1=1/8a2=1/8a3=1/8a4=1/8b=0"
    assert steps["function"].endswith("=-x_1x_2")
    assert steps["margin"].endswith(r"=2\sqrt2\approx2.828")


@pytest.mark.parametrize("kernel", DEFINITE_KERNELS)
def test_any_few_points_are_worked_out_to_the_solvers_answer(kernel):
    rng = np.random.default_rng(0)
    for trial in range(40):
        dataset = awkward_points(rng, "snapped", int(rng.integers(2, 13)), int(rng.integers(1, 4)))
        settings = random_settings(rng, kernel, (0.01, 0.1, 1, 10, np.inf)).with_gamma(0.5)
        (solved,) = train(dataset, settings).subproblems
        if why_not_workable(solved):
            continue
        working = working_of(dataset, settings)
        assert working.is_optimal
        assert working.is_exact == (kernel in ("linear", "poly"))
        assert not working.is_exact or working.primal == working.dual
        assert [*map(float, working.margins), float(working.b)] == pytest.approx(
            [*solved.fit.margins, solved.fit.machine.b], abs=1e-6
        )
        steps = worked_steps(working)
        if trial < 2:
            check_formulas([block for step in steps for block in step.blocks])


def test_with_more_points_it_works_on_the_support_vectors_and_says_so():
    far = [(5 + k, 5) for k in range(12)]
    working = working_of(dataset_of(THREE[0] + far, THREE[1] + [1] * 12), HARD)
    assert (working.ids.tolist(), working.is_exact) == ([1, 3], True)
    assert "the13otherpoints" in written(working)["primal"]
    crowd = awkward_points(np.random.default_rng(0), "overlap", 200)
    assert "at most 16 support vectors" in why_not_workable(train(crowd, Settings()).subproblems[0])


@pytest.mark.parametrize("settings", [HARD, Settings.of(c=0.1), Settings.of(c=0.3, intercept=False)])
@pytest.mark.parametrize("count", [2, 3])
def test_the_duals_maximum_tops_its_feasible_set(settings, count):
    dual = landscape(working_of(dataset_of(THREE[0][-count:], THREE[1][-count:]), settings))
    nodes = np.stack(np.meshgrid(*[np.linspace(0, dual.reach, len(dual.values))] * len(dual.ids)), axis=-1)
    corners = dual.feasible.reshape(len(dual.feasible), -1)
    is_feasible = (nodes <= corners.max(axis=0)).all(axis=-1) & (nodes.sum(axis=-1) <= corners.sum(axis=1).max())
    assert 0.95 * dual.maximum < dual.values[is_feasible].max() <= dual.maximum + 1e-12


@pytest.mark.parametrize(("name", "count"), [("hard", 500), ("soft", 250), ("kernel", 250)])
def test_exercises_are_distinct_varied_and_check_in_exact_fractions(name, count):
    """The check uses nothing of the working but its answer."""
    seen = set()
    shapes = set()
    supports = set()
    for exercise in exercises(name, count, 1, Monitor()):
        dataset = exercise.project.dataset
        x = dataset.x.astype(int).astype(object)
        y = (2 * dataset.labels - 1).astype(object)
        alpha = exercise.working.alpha
        b = exercise.working.b
        c = exercise.project.settings.upper_bound
        gram = (x @ x.T + 1) ** 2 if name == "kernel" else x @ x.T
        margins = y * (gram @ (alpha * y) + b)
        assert 4 <= len(x) == len(set(map(tuple, x))) <= 8
        assert (x == dataset.x).all()
        assert all(isinstance(each, Fraction) and each.denominator <= 20 for each in (*alpha, b))
        assert alpha @ y == 0
        # Strict inequalities and a regular system on the free points make α and b unique.
        for own, margin in zip(alpha, margins, strict=True):
            assert margin > 1 if own == 0 else margin < 1 if own == c else margin == 1 and 0 < own < c
        free = np.flatnonzero(margins == 1)
        system = np.pad(gram[np.ix_(free, free)].astype(float), (0, 1), constant_values=1)
        system[-1, -1] = 0
        assert np.linalg.matrix_rank(system) == len(free) + 1
        assert (name == "soft") == any(margins < 1)
        seen.add(frozenset(map(tuple, np.column_stack([x, y]))))
        shapes.add(tuple(exercise.working.w))
        supports.add(np.count_nonzero(alpha))
    assert (len(seen), supports) == (count, set(EXERCISE_TYPES[name].support_counts))
    assert len(shapes) > 20


def test_a_seed_gives_the_same_exercises_and_another_gives_others():
    def points(count, seed):
        return [each.project.dataset.x.tolist() for each in exercises("soft", count, seed, Monitor())]

    assert points(5, 3)[:2] == points(2, 3) != points(2, 4)


def test_numbers_as_tex():
    values = Fraction(-1, 3), Fraction(137, 100), Fraction(1, 10**7 + 1), 0.5, 3
    assert list(map(number, values)) == [r"-\frac{1}{3}", "1.37", r"1 \cdot 10^{-7}", "0.5", "3"]
    assert square_root(Fraction(4, 9)) == r"= \frac{2}{3}"


def test_prose_has_paragraphs_and_tex_in_any_of_its_delimiters():
    one, display, two, three = prose("5\\$ and $\\frac{1}{2}$ \\[\\epsilon\\] \\(x\\)\n\n<b>")
    assert plain_text([one]) == "5$ and \\frac{1}{2} "
    assert display == Display((Formula("\\epsilon"),))
    assert (plain_text([two]).strip(), three) == ("x", Paragraph(("<b>",)))
    check_formulas([one, display])


@pytest.mark.parametrize(("text", "cause"), [("$x", "not closed"), (r"$\foo$", r"\\foo"), (r"$\frac{1$", "complete")])
def test_wrong_tex_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        check_formulas(prose(text))
