"""The features' types and the pipeline, as projects and models store them."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Annotated, Literal

from msgspec import Meta, Struct

from formats.native.arrays import Array, Number
from formats.native.stored import JsonObject
from solver.arrays import Floats
from solver.data.features import PLAIN, FeatureType
from solver.errors import InputError
from solver.parameters import EXTREME
from solver.preprocessing.gaps import GapFilling
from solver.preprocessing.indicators import GAP, Indicators
from solver.preprocessing.pipeline import Pipeline
from solver.preprocessing.scaling import Scaling
from solver.preprocessing.tfidf import Vocabulary

MAX_IDF = 1000

CategoryName = Annotated[str, Meta(min_length=1)]


class TypeEntry(Struct):
    categories: tuple[CategoryName, ...] = ()
    date_format: Literal["", "ymd", "dmy", "mdy"] = ""
    unit: str = ""
    gap_code: Number | None = None


class ScalingEntry(Struct):
    kind: str
    offsets: Array
    widths: Array
    spares_binary: bool = False


class VocabularyEntry(Struct):
    words: tuple[str, ...]
    idf: Array
    keeps_marks: bool = False


class PipelineEntries(Struct, kw_only=True):
    """These keys stand among a model's, and among a project's settings."""

    scaling: ScalingEntry
    vocabulary: VocabularyEntry | None = None
    medians: tuple[Number | None, ...] | None = None
    indicators: tuple[tuple[str | None, ...] | None, ...] | None = None


def encode_types(types: Mapping[str, FeatureType]) -> JsonObject:
    """Each type by its feature's name, with only the keys that say something."""
    plain = asdict(PLAIN)
    return {
        name: {key: value for key, value in asdict(each).items() if value != plain[key]} for name, each in types.items()
    }


def decode_types(entries: Mapping[str, TypeEntry], features: Sequence[str]) -> dict[str, FeatureType]:
    if entries and not set(entries) <= set(features):
        raise InputError('"feature_types" must go by the names in "features".')
    for name, entry in entries.items():
        if len(set(entry.categories)) < len(entry.categories) or (entry.categories and entry.date_format):
            raise InputError(f'the "categories" of “{name}” must be distinct, and no dates.')
    return {
        name: FeatureType(entry.categories, entry.date_format, entry.unit, entry.gap_code)
        for name, entry in entries.items()
    }


def encode_pipeline(pipeline: Pipeline, types: Sequence[FeatureType]) -> JsonObject:
    scaling = pipeline.scaling
    vocabulary = pipeline.vocabulary
    return {
        "medians": pipeline.filling.medians or None,
        "scaling": {
            "kind": scaling.method,
            "offsets": scaling.offsets,
            "widths": scaling.widths,
            "spares_binary": scaling.spares_binary,
        },
        "indicators": pipeline.indicators.categories(types) or None,
        "vocabulary": vocabulary
        and {"words": vocabulary.words, "idf": vocabulary.idf, "keeps_marks": vocabulary.keeps_marks},
    }


def decode_pipeline(entries: PipelineEntries, types: Sequence[FeatureType]) -> Pipeline:
    """`types` has one for each column of numbers or categories, and so none for texts."""
    return Pipeline(
        filling=_decode_filling(entries.medians or (), types),
        scaling=_decode_scaling(entries.scaling, types),
        indicators=_decode_indicators(entries.indicators or (), types),
        vocabulary=_decode_vocabulary(entries.vocabulary) if entries.vocabulary else None,
    )


def decode_weights(weights: Array | None, key: str, count: int) -> Floats | None:
    if weights is None:
        return None
    values = weights.floats(key, count)
    if ((values < 1 / EXTREME) | (values > EXTREME)).any():
        raise InputError(f'"{key}" must be from {1 / EXTREME:g} to {EXTREME:g}.')
    return values


def _decode_filling(medians: tuple[float | None, ...], types: Sequence[FeatureType]) -> GapFilling:
    if medians and [median is None for median in medians] != [each.is_category for each in types]:
        raise InputError('"medians" needs null for each category, and a number for each other feature.')
    return GapFilling(medians)


def _decode_scaling(entry: ScalingEntry, types: Sequence[FeatureType]) -> Scaling:
    count = 0 if entry.kind == "none" else len(types)
    offsets = entry.offsets.floats("offsets", count).tolist()
    widths = entry.widths.floats("widths", count).tolist()
    if any(
        each.is_category and (offset, width) != (0, 1)
        for each, offset, width in zip(types, offsets, widths, strict=False)
    ):
        raise InputError('a category is not scaled, so its "offsets" is 0 and its "widths" 1.')
    return Scaling(entry.kind, tuple(offsets), tuple(widths), entry.spares_binary)


def _decode_indicators(entries: Sequence[Sequence[str | None] | None], types: Sequence[FeatureType]) -> Indicators:
    is_category = [each.is_category for each in types]
    if not any(entries) and not any(is_category):
        return Indicators()
    if list(map(bool, entries)) != is_category:
        raise InputError('"indicators" needs a list for each feature with "categories", and null for each other.')
    codes: list[tuple[int, ...] | None] = []
    for names, each in zip(entries, types, strict=True):
        known = {None: GAP} | {name: code for code, name in enumerate(each.categories)}
        if names and not len(set(names).intersection(known)) == len(names):
            raise InputError('"indicators" must name each of its "categories" at most once, or null for a gap.')
        codes.append(tuple(known[name] for name in names) if names else None)
    return Indicators(tuple(codes))


def _decode_vocabulary(entry: VocabularyEntry) -> Vocabulary:
    idf = entry.idf.floats("idf", len(entry.words))
    if not entry.words or not 0 < idf.min() <= idf.max() < MAX_IDF:
        raise InputError('"vocabulary" needs words, each with a positive "idf".')
    return Vocabulary(entry.words, idf, entry.keeps_marks)
