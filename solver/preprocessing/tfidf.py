"""Text as tf-idf vectors: word counts times rarity, scaled to unit length and kept sparse."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from solver.arrays import Floats, Ints, Rows
from solver.errors import InputError

# Chinese and Japanese have no spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
# Of texts that are rebuilt from their vectors: the words in all, and how often a text's scarcest word may come.
MAX_REBUILT_WORDS = 50_000_000
MAX_SMALLEST_COUNT = 1000


@cache
def _word_pattern(with_marks: bool) -> re.Pattern[str]:
    letter = rf"[^\W{_UNSPACED}]"
    if not with_marks:
        return re.compile(rf"[{_UNSPACED}]|{letter}{{2,}}")
    # Python counts no combining mark as a letter, though Hindi and Thai write their vowels with them.
    marks = "".join(chr(code) for code in range(0x300, 0x1F000) if unicodedata.category(chr(code)) in ("Mn", "Mc"))
    return re.compile(rf"[{_UNSPACED}]|{letter}(?:{letter}|[{marks}])+")


def words_of(text: str, keeps_marks: bool = True) -> list[str]:
    lowered = unicodedata.normalize("NFC", text).lower()
    return _word_pattern(keeps_marks and not lowered.isascii()).findall(lowered)


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """`idf` holds each word's idf, 1 + ln((1 + n) / (1 + the number of texts that have it)).

    Unless it `keeps_marks`, a combining mark ends a word, as in the models that version 0.1.0 stored.
    """

    words: tuple[str, ...]
    idf: Floats
    keeps_marks: bool = True

    @classmethod
    def fitted(cls, texts: Sequence[str]) -> Self:
        having = Counter(word for text in texts for word in set(words_of(text)))
        if not having:
            raise InputError("The text column has no words of two or more letters.")
        words = tuple(sorted(having))
        return cls(words, 1 + np.log((1 + len(texts)) / (1 + np.array([having[word] for word in words]))))

    @cached_property
    def _indices(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    def texts_with(self, vectors: Rows) -> tuple[str, ...]:
        """Texts that have these vectors: each one's words as often as its vector says, in alphabetical order."""
        from scipy.sparse import csr_array

        sparse = csr_array(vectors).sorted_indices()
        texts = []
        room = MAX_REBUILT_WORDS
        for start, stop in pairwise(sparse.indptr.tolist()):
            columns = sparse.indices[start:stop]
            counts = _whole_multiple(sparse.data[start:stop] / self.idf[columns], room)
            room -= int(counts.sum())
            texts.append(" ".join(self.words[column] for column in np.repeat(columns, counts).tolist()))
        return tuple(texts)

    def apply(self, texts: Sequence[str]) -> Rows:
        """The texts' tf-idf vectors. Unknown words are left out."""
        from scipy.sparse import csr_array

        columns_of = self._indices
        columns = []
        ends = [0]
        for text in texts:
            columns += [columns_of[word] for word in words_of(text, self.keeps_marks) if word in columns_of]
            ends.append(len(columns))
        indices = np.array(columns, np.int32)
        vectors = csr_array((self.idf[indices], indices, np.array(ends, np.int32)), (len(texts), len(self.words)))
        vectors.sum_duplicates()
        rows = np.repeat(np.arange(len(texts)), np.diff(vectors.indptr))
        vectors.data /= np.sqrt(np.bincount(rows, vectors.data**2))[rows]
        return vectors


def _whole_multiple(shares: Floats, max_total: int) -> Ints:
    """The smallest whole numbers that stand to each other as the shares do."""
    smallest = shares.min(initial=np.inf)
    if smallest > 0 and shares.sum() <= max_total * smallest:
        for factor in range(1, MAX_SMALLEST_COUNT + 1):
            counts = factor * shares / smallest
            if np.allclose(counts, np.rint(counts), rtol=1e-10, atol=0) and counts.sum() <= max_total:
                return np.asarray(np.rint(counts), np.int64)
    raise InputError("A support vector of this model is not the tf-idf vector of any text.")
