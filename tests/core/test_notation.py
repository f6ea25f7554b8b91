import math

import pytest

from core.text.notation import decimal, exact, exact_fraction, shortened, signed_sum, told_apart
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


def test_a_fraction_before_a_name_has_brackets():
    text = signed_sum([(-0.5, "x₁"), (2, "x₂"), (1, "x₃"), (-1 / 3, "")], 1e-15)
    assert text.replace("\xa0", " ") == "−(1/2)x₁ + 2 x₂ + x₃ − 1/3"


def test_a_stored_number_is_a_fraction_only_if_that_is_exact_and_shorter():
    values = 1 / 3, -22 / 7, 0.5, 0.333333333333333, math.inf, math.nan
    assert list(map(exact_fraction, values)) == ["1/3", "-22/7", "", "", "", ""]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a<b & \\$5", "a&lt;b &amp; $5"),
        ("$x_1^2$", "<i>x</i><sub>1</sub><sup>2</sup>"),
        ("$α_{ij}<max-1$", "<i>α</i><sub><i>ij</i></sub>&lt;max−1"),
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
