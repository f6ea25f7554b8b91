import math

import pytest

from core.text.numbers import parse_number, parse_numbers
from solver.errors import InputError


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e-3", 0.001),
        ("0,5", 0.5),
        ("0,125", 0.125),
        ("1.234", 1.234),
        (".5", 0.5),
        ("+2.", 2),
        ("1/4", 0.25),
        ("-1,5 / 3", -0.5),
        (" −2.5e−1 ", -0.25),
        ("１２．５", 12.5),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1\u00a0234,5", 1234.5),
        ("1,000,000", 1e6),
        ("1/√2", 1 / math.sqrt(2)),
        ("√2/2", math.sqrt(2) / 2),
        ("−2√3", -2 * math.sqrt(3)),
        ("sqrt(2)", math.sqrt(2)),
        ("0,5√2,25", 0.75),
        ("(1 + √5)/2", (1 + math.sqrt(5)) / 2),
        ("2^-5", 1 / 32),
        ("10²", 100),
        ("inf", math.inf),
        ("∞", math.inf),
        ("-Infinity", -math.inf),
    ],
)
def test_reads_what_people_type(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "nan",
        "1/0",
        "1_0",
        "1/2/3",
        "1/",
        "1 2",
        "1,2,3",
        "2024-03-01",
        "√-1",
        "1/√0",
        "1/2√3",
        "√x",
        "2.o",
        "0x10",
        "-",
    ],
)
def test_refuses_what_is_not_a_number(text):
    with pytest.raises(InputError, match="number"):
        parse_number(text)


def test_does_not_guess_between_thousands_and_decimals():
    with pytest.raises(InputError, match=r"“1,234” could mean 1\.234 or 1234"):
        parse_number("1,234")
    with pytest.raises(InputError, match=r"“1,234” could mean"):
        parse_number("√1,234")


@pytest.mark.parametrize(
    "text", ["1/√4 1/sqrt(4)", "(1/sqrt(4), 0.5)", "[0,25√4; (1)/(2)]", "(1/2) (1/2)", "1/√4,1/√4"]
)
def test_a_list_may_hold_roots(text):
    assert parse_numbers(text, 2) == (0.5, 0.5)
