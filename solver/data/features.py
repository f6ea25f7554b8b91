"""What a feature's numbers stand for, where they are not plain measurements.

A category is stored as its index, a date as a year with a fraction, and a gap as NaN.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self

MAX_CATEGORIES = 1000
DAYS_PER_YEAR = 365.2425
EPOCH = datetime(1970, 1, 1)
_YEAR = timedelta(DAYS_PER_YEAR)


@dataclass(frozen=True)
class FeatureType:
    """How a column's cells were read, and so how another file's must be.

    `date_format` is the order of day, month and year: ymd, dmy or mdy. `unit` is what followed each number, and
    `gap_code` a number such as −999 that stood for a gap. Categories are only ever appended, so an index keeps its
    meaning.
    """

    categories: tuple[str, ...] = ()
    date_format: str = ""
    unit: str = ""
    gap_code: float | None = None

    @property
    def is_category(self) -> bool:
        return bool(self.categories)

    @property
    def is_date(self) -> bool:
        return bool(self.date_format)

    def with_categories(self, names: Iterable[str]) -> Self:
        """The type with any of those categories that it lacks."""
        return replace(self, categories=tuple(dict.fromkeys([*self.categories, *names])))


PLAIN = FeatureType()


def year_of(moment: datetime) -> float:
    """A moment as a number: 1970, plus the mean years since that one began."""
    return EPOCH.year + (moment - EPOCH) / _YEAR


def date_text(year: float) -> str:
    """The moment that a number stands for, in ISO 8601, to the millisecond."""
    try:
        moment = EPOCH + timedelta(milliseconds=round((year - EPOCH.year) * _YEAR.total_seconds() * 1000))
    except OverflowError:
        return repr(year)
    return moment.isoformat(" ", "milliseconds").removesuffix(".000").removesuffix(" 00:00:00")
