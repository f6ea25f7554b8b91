"""Typing a feature map into the window."""

from dataclasses import replace

import numpy as np
import pytest

from core.plot.viewport import Bounds
from core.project import Project, View
from gui.lenses import LENSES
from solver.kernels import KERNELS
from solver.svm.settings import Settings
from tests.support.cases import dataset_of
from tests.support.driver import SQUARE
from tests.support.lenses import labels_on, open_lens, words

CUSTOM = list(KERNELS).index("custom")
RIGHT_HALF = [(1, 1), (0.5, -1), (2, 2), (3, -2), (0.25, 0), (3.5, 1)]
SIGNS = [1, 1, -1, -1, 1, -1]


def own(feature_map, **named):
    return Settings.of("custom", feature_map=feature_map, **named)


def formula(app):
    app.settle()
    return app.window.solution.formula.text().replace("\xa0", " ")


def picture(app):
    app.settle()
    return app.canvas.state().picture


def test_a_typed_map_is_solved_lifted_and_undone(app):
    panel = app.window.settings
    field = panel.feature_map.field
    app.show([(-1,), (1,), (3,)], [-1, 1, -1], Settings(hard_margin=True))
    assert not field.isVisible()
    app.choose(panel.kernel, CUSTOM)
    assert (field.isVisible(), field.text()) == (True, "x, x^2")

    app.type_into(field, "x1, x1*(2-x1)")
    assert formula(app) == "f(x) = (1/2)x₁(2 − x₁) + 1/2"
    assert {"x₁", "x₁(2 − x₁)"} <= set(labels_on(open_lens(app, "lift").plots[0]))
    assert "(x₁, x₁(2 − x₁))" in words(app)
    app.undo()
    assert field.text() == app.settings.feature_map == "x, x^2"


def test_a_refused_map_stays_to_be_corrected(app):
    field = app.window.settings.feature_map.field
    app.show(RIGHT_HALF, SIGNS, own("x1, x2"))
    app.type_into(field, "x1, <b>")
    app.document.set("Change C", c=5)
    assert (field.text(), field.property("styleClass"), app.settings.feature_map) == ("x1, <b>", "refused", "x1, x2")
    assert "“&lt;” at character 5" in field.toolTip()
    app.type_into(field, "x1, x3")
    app.settle()
    assert field.property("styleClass") == ""
    assert app.window.notice.text.text() == "φ uses x3, but the model has only 2 features."


def test_the_panel_says_which_columns_are_meant(app):
    dataset = replace(dataset_of(RIGHT_HALF, SIGNS), features=("<i>age", "height"))
    app.open(Project(dataset, own("x1^2").fitted_to(dataset, "standard")))
    assert app.window.settings.feature_map.legend.text() == "x1 = <i>age, x2 = height; φ takes z-scores"
    assert "<i>age′²" in formula(app)


@pytest.mark.parametrize("left", [-4, -3.987])
def test_a_pole_is_no_boundary(app, left):
    app.show(RIGHT_HALF, SIGNS, own("1/x1", hard_margin=True), bounds=Bounds(left, 4, -4, 4))
    # f = 4/x₁ − 3
    for level, place in ((1.0, 1), (0.0, 4 / 3), (-1.0, 2)):
        assert np.concatenate(picture(app).curves[level])[:, 0] == pytest.approx(place, abs=0.01)


def test_nothing_is_drawn_or_predicted_where_the_map_has_no_value(app):
    app.show(RIGHT_HALF, SIGNS, own("sqrt(x1)", hard_margin=True))
    assert np.concatenate(picture(app).curves[0.0])[:, 0] == pytest.approx((0.5 + 0.5**0.5) ** 2, abs=0.01)
    app.only_layers("regions")
    shaded = app.image()
    app.only_layers()
    is_tinted = (shaded != app.image()).any(axis=2)
    assert [is_tinted[app.at(xy).y(), app.at(xy).x()] for xy in ((-2, 0.3), (2.5, 0.3))] == [False, True]
    open_lens(app, "probe", at=(-2.0, 0.0))
    assert "no finite value here" in words(app)
    app.click((2.7, -3))
    assert "no finite value here" not in words(app)


def test_a_fitted_curve_breaks_at_a_pole(app):
    dataset = dataset_of([(-2,), (-1,), (1,), (2,)], [1, 1, 1, 1])
    dataset = replace(dataset, targets=1 / dataset.x[:, 0], target_name="t")
    app.open(Project(dataset, own("1/x", svm_type_name="svr"), View(Bounds(-3.987, 4, -4, 4))))
    assert [set(np.sign(piece[:, 0])) for piece in picture(app).curves[0.0]] == [{-1}, {1}]


@pytest.mark.parametrize("feature_map", ["1/x1, sqrt(x1)", "1/(x1-1)"])
@pytest.mark.parametrize("kind", ["c-svc", "vote", "one-class", "svr"])
@pytest.mark.parametrize("columns", [1, 2])
def test_every_lens_bears_a_map_with_holes(app, feature_map, kind, columns):
    dataset = dataset_of(np.array(RIGHT_HALF)[:, :columns], SIGNS)
    if kind == "vote":
        dataset = replace(dataset, classes=("a", "b", "c"), labels=np.array([0, 1, 2, 2, 1, 0]))
    if kind == "svr":
        dataset = replace(dataset, targets=dataset.x[:, 0] ** 2, target_name="t")
    app.open(Project(dataset, own(feature_map, svm_type_name=kind.replace("vote", "c-svc")), View(SQUARE)))
    app.move((-2, 1))
    app.window.interaction.select(np.array([1]))
    for name, lens in LENSES.items():
        for mode in lens.modes or [None]:
            open_lens(app, name, **({"mode": mode} if mode else {}))
            assert "nan" not in words(app).split()
            app.image()
