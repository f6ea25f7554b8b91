"""A dataset's columns as people read them, so that what lists or writes them need not ask what they hold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from solver.arrays import Floats, Ints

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
    """Classes, or texts. `codes` has each point's index into `words`."""

    name: str
    codes: Ints
    words: Sequence[str]

    def cells(self, spell_numbers: NumberSpeller, spell_word: WordSpeller) -> list[str]:
        """Each point's word as text."""
        return list(np.array(list(map(spell_word, self.words)), object)[self.codes])


DataColumn = NumberColumn | WordColumn
