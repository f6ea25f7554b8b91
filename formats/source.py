"""A table that was read, and the choices that made points of it: enough to choose again without the file."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, Self

from core.project import Project
from core.switching import sized_to_target
from core.text.explanations import scaling_notes, target_size_notes
from core.text.notation import counted
from formats.opening import project_for
from formats.tables import (
    GUESSED,
    Columns,
    Imported,
    ReadOptions,
    Table,
    build_dataset,
    choose_columns,
    read_pasted,
    read_table,
    text_candidates,
)
from formats.tables.infer.candidates import ColumnOffer, column_offer
from formats.tables.infer.labels import is_quantity
from formats.tables.infer.roles import why_no_feature
from formats.tables.infer.shapes import refuse_samples_in_columns
from solver.data.dataset import Dataset
from solver.errors import InputError
from solver.svm.settings import Settings
from solver.svm.types import TASKS, SvmType


class Reading(NamedTuple):
    """Where a table comes from, which is a file or pasted text, and how it is read."""

    content: Path | str
    options: ReadOptions = GUESSED

    def table(self) -> Table:
        if isinstance(self.content, Path):
            return read_table(self.content, self.options)
        return read_pasted(self.content, self.options)


@dataclass(frozen=True)
class Source:
    """`classes` is None for all of them."""

    table: Table
    reading: Reading
    columns: Columns
    classes: frozenset[str] | None = None

    def build(self) -> Imported:
        return build_dataset(self.table, self.columns, self.classes)


@dataclass(frozen=True)
class ImportProposal:
    """A table with its first guess, and what else can be chosen. Slow to make, so made on a worker."""

    source: Source
    offers: tuple[ColumnOffer, ...]
    texts: tuple[int, ...]

    @classmethod
    def read(cls, reading: Reading) -> Self:
        table = reading.table()
        return cls.of(Source(table, reading, _first_guess(table)))

    @classmethod
    def of(cls, source: Source) -> Self:
        table = source.table
        indices = range(0 if table.is_sparse else len(table.names))
        return cls(source, tuple(column_offer(table, index) for index in indices), text_candidates(table))

    @property
    def is_evident(self) -> bool:
        """Whether it can be imported without asking. Nothing in a table says that a regression is wanted."""
        columns = self.source.columns
        is_at_end = columns.label in (0, len(self.source.table.names) - 1, self.source.table.declared_label)
        return not columns.candidates and (is_at_end or not columns.svm_type.has_targets)

    @property
    def has_gaps(self) -> bool:
        return any(offer.has_gaps for offer in self.offers)

    def for_type(self, svm_type: type[SvmType]) -> Self:
        try:
            columns = choose_columns(self.source.table, svm_type=svm_type)
        except InputError:
            columns = replace(self.source.columns, svm_type=svm_type, guess=None)
        columns = replace(columns, is_category=self.source.columns.is_category)
        return replace(self, source=replace(self.source, columns=columns, classes=None))


def _first_guess(table: Table) -> Columns:
    """Classes if there are any; else a quantity to regress on; else the points alone."""
    last = len(table.names) - 1
    try:
        columns = choose_columns(table, svm_type=TASKS["classify" if last else "novelty"])
    except InputError:
        if not last:
            raise
        refuse_samples_in_columns(table)
        return Columns(last, tuple(index for index in range(last) if why_no_feature(table, index) is None))
    if columns.label is not None and is_quantity(table.columns[columns.label]) and not table.declared_inputs:
        with suppress(InputError):
            return choose_columns(table, svm_type=TASKS["regress"])
    return columns


@dataclass(frozen=True)
class Outcome:
    """What a source's choices give. `all_classes` includes those that were left out."""

    source: Source
    project: Project
    summary: str
    notes: tuple[str, ...]
    all_classes: tuple[str, ...]

    @classmethod
    def of(cls, source: Source, scaling: str) -> Self:
        svm_type = source.columns.svm_type
        everything = replace(source, classes=None).build()
        imported = everything if source.classes is None else source.build()
        dataset = imported.dataset
        project = project_for(dataset, "auto" if dataset.has_texts else scaling, Settings.of_type(svm_type))
        project = sized_to_target(project)
        notes = [*imported.notes, *scaling_notes(project.settings)]
        if svm_type.has_targets:
            notes += target_size_notes(project.settings)
        classes = everything.dataset.classes if svm_type.has_classes else ()
        return cls(source, project, _summary(dataset, svm_type), tuple(notes), classes)


def _summary(dataset: Dataset, svm_type: type[SvmType]) -> str:
    inputs = f"the words of “{dataset.features[0]}”" if dataset.has_texts else counted(len(dataset.features), "feature")
    outcome = ""
    if svm_type.needs_label:
        what = "the target" if svm_type.has_targets else counted(len(dataset.classes), "class")
        outcome = f", {what} in “{dataset.outcome_name}”"
    return f"{counted(len(dataset), 'row')}, {inputs}{outcome}."
