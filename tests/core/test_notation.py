import math

import pytest

from core.text.notation import decimal, exact, shortened, told_apart
from core.text.typesetting import typeset


@pytest.mark.parametrize(
    ("value", "precision", "text"),
    [
        (0.25 + 1e-16, 1e-15, "1/4"),
        (-10 / 3, 1e-15, "−10/3"),
        (37 / 144, 1e-15, "37/144"),
        (2 - 1e-14, 1e-15, "2"),
        (0.01, 1e-15, "0.01"),
        (0.33333, 1e-15, "0.3333"),
        (1 / 3, 1e-4, "0.3333"),
        (1e-14, 1e-13, "1e−14"),
        (math.inf, 1e-15, "∞"),
    ],
)
def test_a_fraction_is_shown_only_where_it_matches(value, precision, text):
    assert exact(value, precision) == text


@pytest.mark.parametrize(("value", "text"), [(-0.0, "0"), (123456.7, "123457"), (2e10, "2e10"), (-1.5e-7, "−1.5e−7")])
def test_decimal(value, text):
    assert decimal(value) == text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a<b & \\$5", "a&lt;b &amp; $5"),
        ("$x_1^2$", "<i>x</i><sub>1</sub><sup>2</sup>"),
        ("$\\alpha_{ij}<max-1$", "<i>α</i><sub><i>ij</i></sub>&lt;max−1"),
    ],
)
def test_typesetting(text, html):
    assert typeset(text) == html


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        (["bill_length_mm", "bill_depth_mm", "mass"], ["…length…", "…depth…", "mass"]),
        (["temperature_in_kelvin", "humidity_in_percent"], ["temp…lvin", "humi…cent"]),
        (["measurementAinside", "measurementBinside"], ["…A…", "…B…"]),
        (["the same long name", "the same long name"], ["the …name", "the …name"]),
    ],
)
def test_shortened_names_can_be_told_apart(names, wanted):
    assert told_apart(names, lambda name: shortened(name, 9)) == wanted
