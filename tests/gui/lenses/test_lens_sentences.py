"""The lenses' sentences hold for the settings in use."""

import pytest

from solver.svm.settings import Settings
from tests.support.lenses import open_lens, words

THREE = [(0,), (1,), (2,)], [1, -1, 1]
QUADRATIC = Settings.of("poly", hard_margin=True, degree=2)


@pytest.mark.parametrize(("r", "coordinates"), [(1, "(1, √2 x₁, x₁²)"), (2, "(2, 2 x₁, x₁²)")])
def test_lift_names_the_constant_of_a_polynomial_map(app, r, coordinates):
    app.show(*THREE, QUADRATIC.changed(coef0=r))
    open_lens(app, "lift")
    assert coordinates in words(app)


def test_lift_gives_an_indefinite_kernel_no_feature_space(app):
    app.show(*THREE, Settings("sigmoid"))
    open_lens(app, "lift")
    assert "no feature space" in words(app)


@pytest.mark.parametrize("lens", ["lift", "perceptron"])
def test_with_no_intercept_only_a_boundary_through_the_origin_is_ruled_out(app, lens):
    app.show([(1, 1), (2, 2)], [1, -1], Settings(hard_margin=True, intercept=False))
    open_lens(app, lens)
    assert "through the origin separates" in words(app)
