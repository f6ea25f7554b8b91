"""The entries that projects, models and lessons have in common: parameters, scaling and a vocabulary."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from formats.native.arrays import Array, Number
from formats.native.stored import JsonObject, checked
from solver.errors import InputError
from solver.parameters import Parameter
from solver.preprocessing.scaling import Scaling
from solver.preprocessing.tfidf import Vocabulary
from solver.svm.settings import has_one_default

MAX_IDF = 1000


class ScalingEntry(Struct):
    kind: str
    offsets: Array
    widths: Array

    def decoded(self, features: int) -> Scaling:
        count = 0 if self.kind == "none" else features
        offsets = self.offsets.floats("offsets", count)
        widths = self.widths.floats("widths", count)
        return Scaling(self.kind, tuple(offsets.tolist()), tuple(widths.tolist()))


class VocabularyEntry(Struct):
    words: tuple[str, ...]
    idf: Array

    def decoded(self) -> Vocabulary:
        idf = self.idf.floats("idf", len(self.words))
        if not self.words or not 0 < idf.min() <= idf.max() < MAX_IDF:
            raise InputError('"vocabulary" needs words, each with a positive "idf".')
        return Vocabulary(self.words, idf)


def encode_scaling(scaling: Scaling) -> JsonObject:
    return {"kind": scaling.method, "offsets": scaling.offsets, "widths": scaling.widths}


def encode_vocabulary(vocabulary: Vocabulary | None) -> JsonObject | None:
    return None if vocabulary is None else {"words": vocabulary.words, "idf": vocabulary.idf}


def encode_parameters(parameters: Iterable[Parameter[Any]], values: Mapping[str, float]) -> JsonObject:
    """Each parameter's value by its key. One that is left to the kernel's own default is null."""
    return {
        each.key: each.value_in(values) if each.name in values or has_one_default(each.name) else None
        for each in parameters
    }


def decode_parameters(parameters: Iterable[Parameter[Any]], content: JsonObject) -> dict[str, float]:
    """The values that the object has for those parameters, by name."""
    number: Any = Number
    given = [each for each in parameters if content.get(each.key) is not None]
    return {each.name: checked(content[each.key], number, each.key) for each in given}


def require_parameters(parameters: Iterable[Parameter[Any]], content: JsonObject) -> None:
    """Refuse an object that lacks one. It may lack others, which a later kernel or SVM type has brought."""
    for each in parameters:
        if content.get(each.key) is None and has_one_default(each.name):
            raise InputError(f'"{each.key}" is missing.')
