"""Dates as people write them. `strptime` is no use here: its months follow the locale, which Qt changes."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import numpy as np

from solver.arrays import Floats
from solver.data.features import year_of

YEAR_FIRST = "ymd"
DAY_FIRST = "dmy"
MONTH_FIRST = "mdy"
ORDERS = YEAR_FIRST, DAY_FIRST, MONTH_FIRST

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:end]: number for number, name in enumerate(_MONTH_NAMES.split(), 1) for end in (3, 4, 9)}
_ISO = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_FIELD = r"([0-9]{1,4}|[a-z]{3,9})"
_TIME = r"[ ,]+([0-9]{1,2}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))? ?([ap]m)?"
_DATE = re.compile(rf"{_FIELD}([-/. ]|\. ){_FIELD}(?:(?:\2|, ){_FIELD})?(?:{_TIME})?")
_NEEDLESS = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? | (?:UTC|GMT)$", re.IGNORECASE)
# Two digits from this one on are a year of the 1900s, as in POSIX.
_PIVOT_YEAR = 69
_SAMPLE_SIZE = 50
_MIN_SHARE = 0.8


def date_orders(cells: Sequence[str]) -> tuple[str, ...]:
    """The orders of day, month and year that fit the cells best: none for other text, two if it is ambiguous."""
    sample = cells[:_SAMPLE_SIZE]
    orders = [order for order in ORDERS if np.isfinite(read_dates(sample, order)).sum() >= _MIN_SHARE * len(sample) > 0]
    if len(orders) < 2 or all(map(_ISO.match, sample)):
        return tuple(orders[:1])
    readings = {order: read_dates(cells, order) for order in orders}
    counts = {order: np.isfinite(years).sum() for order, years in readings.items()}
    first, *others = [order for order in orders if counts[order] == max(counts.values())]
    return first, *(order for order in others if not np.array_equal(readings[order], readings[first], equal_nan=True))


def read_dates(cells: Sequence[str], order: str) -> Floats:
    """Each cell as a year with a fraction, or NaN.

    A year of four digits in front, or a month's name, needs no order.
    """
    return np.array([_year(cell, order) for cell in cells], np.float64)


def _year(cell: str, order: str) -> float:
    cell = _NEEDLESS.sub("", cell)
    try:
        moment = datetime.fromisoformat(cell) if _ISO.match(cell) else _written(cell.lower(), order)
        return year_of(moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment)
    except ValueError, OverflowError:
        return math.nan


def _written(cell: str, order: str) -> datetime:
    match = _DATE.fullmatch(cell)
    if match is None:
        raise ValueError
    first, separator, second, third, hour, minute, seconds, half = match.groups("")
    year, month, day = _fields(first, second, third, order, has_dots="." in separator)
    if len(year) == 2:
        year = ("19" if int(year) >= _PIVOT_YEAR else "20") + year
    if len(year) != 4:
        raise ValueError
    hours = int(hour or 0) % 12 + (12 if half == "pm" else 0) if half else int(hour or 0)
    moment = datetime(int(year), _MONTHS.get(month) or int(month), int(day), hours, int(minute or 0))
    return moment + timedelta(seconds=float(seconds or 0))


def _fields(first: str, second: str, third: str, order: str, has_dots: bool) -> tuple[str, str, str]:
    """The year, the month and the day."""
    is_year_first = len(first) == 4 and first.isdecimal()
    if not third:
        if is_year_first and not has_dots:
            return first, second, "1"
        if first in _MONTHS and len(second) == 4:
            return second, first, "1"
    elif is_year_first:
        return first, second, third
    elif first in _MONTHS:
        return third, first, second
    elif second in _MONTHS:
        return third, second, first
    elif has_dots:
        # Dots put the day first. A version such as 1.2.10 is no date.
        if len(third) == 4 or len(first) == len(second) == 2:
            return third, second, first
    elif order != YEAR_FIRST:
        return (third, second, first) if order == DAY_FIRST else (third, first, second)
    raise ValueError
