"""A kernel from outside the source, with a parameter of its own, needs only its line in the registry."""

import json

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from cli.run import run
from core.text.captions import settings_caption
from formats.native.model_file import read_model
from formats.native.project_file import encode_project, read_project
from solver.errors import InputError
from solver.kernels import KERNELS
from solver.kernels.functions import Radial
from solver.parameters import Parameter, Scale
from tests.support.paths import SAMPLES


class RationalQuadratic(Radial):
    name = "rational"
    title = "Rational quadratic"
    formula = "(1 + γ ‖x − z‖² / a)⁻ᵃ"
    tail = Parameter("tail", "a", default=2.0, minimum=0.1, maximum=50, scale=Scale(0.5, 5, 45), help="100% new")

    def filler(self, b):
        return lambda a, out: np.power(1 + self.gamma * cdist(a, b, "sqeuclidean") / self.tail, -self.tail, out=out)


def two_point_alpha(tail):
    """Of a hard margin between points 2 apart, with γ = 1: 1 / (1 − K)."""
    return pytest.approx([1 / (1 - (1 + 4 / tail) ** -tail)] * 2)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(KERNELS, RationalQuadratic.name, RationalQuadratic)


def test_the_panel_has_its_slider_and_the_project_keeps_its_value(app, tmp_path):
    panel = app.window.settings
    slider = panel.parameters["tail"]
    app.show([(-1, 0), (1, 0)], [-1, 1])
    assert not slider.isVisible()
    app.choose(panel.kernel, list(KERNELS).index("rational"))
    app.type_into(panel.parameters["gamma"].field, "1")
    app.type_into(panel.parameters["c"].field, "inf")
    assert (slider.isVisible(), slider.field.text(), app.fit.alpha) == (True, "2", two_point_alpha(2))

    app.type_into(slider.field, "99")
    slider.slider.setValue(0)
    assert app.fit.alpha == two_point_alpha(0.5)
    assert settings_caption(app.settings) == "Rational quadratic kernel, γ = 1, a = 0.5, hard margin"

    (tmp_path / "a.svmlab").write_bytes(encode_project(app.document.project))
    assert json.loads((tmp_path / "a.svmlab").read_bytes())["settings"]["tail"] == 0.5
    assert read_project(tmp_path / "a.svmlab").settings == app.settings
    app.undo()
    assert app.settings["tail"] == 2


def test_the_command_line_has_its_option_and_the_model_keeps_its_value(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.csv").write_text("x1,x2,y\n-1,0,-1\n1,0,1\n")
    fit = ["fit", "two.csv", "--kernel", "rational", "--gamma", "1", "-C", "inf", "--json", "-o", "m.json"]
    assert run([*fit, "--tail", "3"]) == 0
    assert json.loads(capsys.readouterr().out)["machines"][0]["alpha"] == two_point_alpha(3)
    assert read_model(tmp_path / "m.json").kernel.tail == 3

    assert run([*fit, "--tail", "99"]) == 2
    assert "a (tail) must be a number from 0.1 to 50, not 99" in capsys.readouterr().err
    assert run([*fit, "-o", "m.onnx"]) == 2
    assert "has no Rational quadratic kernel" in capsys.readouterr().err
    assert run(["fit", "--help"]) == 0
    assert "a: 100% new (default: 2)" in capsys.readouterr().out


def test_a_file_may_lack_the_parameter_only_if_it_does_not_use_it(tmp_path):
    older = (SAMPLES / "version-1.svmlab").read_text("utf-8")
    assert read_project(SAMPLES / "version-1.svmlab").settings["tail"] == 2
    (tmp_path / "a.svmlab").write_text(older.replace('"linear"', '"rational"'), "utf-8")
    with pytest.raises(InputError, match='"tail" is missing'):
        read_project(tmp_path / "a.svmlab")
