"""A dataset's columns as people read them, so that what lists or writes them need not ask what they hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats, Ints
from solver.data.features import FeatureType, date_text

NumberSpeller = Callable[[Floats], list[str]]
WordSpeller = Callable[[str], str]


@dataclass(frozen=True, eq=False)
class NumberColumn:
    name: str
    values: Floats

    def cells(self, spell_numbers: NumberSpeller, spell_word: WordSpeller) -> list[str]:
        """Each point's value as text."""
        return spell_numbers(self.values)


@dataclass(frozen=True, eq=False)
class WordColumn:
    """Classes, categories, dates or texts. `codes` has each point's index into `words`, or −1 for a gap."""

    name: str
    codes: Ints
    words: Sequence[str]

    def cells(self, spell_numbers: NumberSpeller, spell_word: WordSpeller) -> list[str]:
        """Each point's word as text."""
        return list(np.array([*map(spell_word, self.words), ""], object)[self.codes])


DataColumn = NumberColumn | WordColumn


def feature_column(name: str, values: Floats, feature_type: FeatureType) -> DataColumn:
    """A feature as it was in its file."""
    is_gap = np.isnan(values)
    if feature_type.is_category:
        return WordColumn(name, np.where(is_gap, -1, values).astype(np.int64), feature_type.categories)
    if feature_type.is_date:
        years, codes = np.unique(values, return_inverse=True)
        return WordColumn(name, np.where(is_gap, -1, codes), list(map(date_text, years[~np.isnan(years)].tolist())))
    return NumberColumn(name, values)
