"""A table that was read, and the choices that made points of it: enough to choose again without the file."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from core.project import Project
from core.switching import sized_to_target
from core.text.explanations import skipped_note
from core.text.notation import counted
from formats.opening import project_for
from formats.tables import (
    Columns,
    Imported,
    Table,
    build_dataset,
    choose_columns,
    feature_candidates,
    left_out_note,
    text_candidates,
)
from formats.tables.infer.guessing import named_label
from formats.tables.infer.labels import is_quantity
from solver.errors import InputError
from solver.svm.settings import Settings
from solver.svm.types import TASKS, SvmType


@dataclass(frozen=True)
class Source:
    """`path` is None for pasted cells, and `classes` is None for all of them."""

    table: Table
    path: Path | None
    columns: Columns
    classes: frozenset[str] | None = None

    def build(self) -> Imported:
        return build_dataset(self.table, self.columns, self.classes)

    def summary(self, imported: Imported) -> str:
        dataset = imported.dataset
        inputs = (
            f"the words of “{dataset.features[0]}”" if dataset.has_texts else counted(len(dataset.features), "feature")
        )
        outcome = ""
        if self.columns.svm_type.needs_label:
            what = "the target" if self.columns.svm_type.has_targets else counted(len(dataset.classes), "class")
            outcome = f", {what} in “{dataset.outcome_name}”"
        sentences = [
            f"{counted(len(dataset), 'row')}, {inputs}{outcome}.",
            skipped_note(imported.skipped_rows) if imported.skipped_rows else "",
            left_out_note(self.table, self.columns),
        ]
        return " ".join(filter(None, sentences))


@dataclass(frozen=True)
class ImportProposal:
    """A table with its first guess, and the columns that can be inputs. Slow to make, so made on a worker."""

    source: Source
    numbers: tuple[int, ...]
    texts: tuple[int, ...]

    @classmethod
    def of(cls, table: Table, path: Path | None, source: Source | None = None) -> "ImportProposal":
        numbers, texts = ((), ()) if table.is_sparse else (feature_candidates(table), text_candidates(table))
        return cls(source or Source(table, path, _first_guess(table, numbers)), numbers, texts)

    @property
    def is_evident(self) -> bool:
        """A label from the middle of the table, with no name to say so, is as likely to be a count of rooms."""
        table = self.source.table
        label = self.source.columns.label
        if label is None or label in (0, len(table.names) - 1, table.declared_label):
            return True
        return not table.columns[label].is_numeric or label == named_label(table, range(len(table.names)))

    def for_type(self, svm_type: type[SvmType]) -> "ImportProposal":
        try:
            columns = choose_columns(self.source.table, svm_type=svm_type)
        except InputError:
            columns = replace(self.source.columns, svm_type=svm_type)
        return replace(self, source=replace(self.source, columns=columns, classes=None))


def _first_guess(table: Table, numbers: tuple[int, ...]) -> Columns:
    """Classes if there are any; else a quantity to regress on; else the points alone."""
    last = len(table.names) - 1
    try:
        columns = choose_columns(table, svm_type=TASKS["classify" if last else "novelty"])
    except InputError:
        if not last:
            raise
        return Columns(last, tuple(index for index in numbers if index != last))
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
    all_classes: tuple[str, ...]

    @classmethod
    def of(cls, source: Source, scaling: str) -> "Outcome":
        everything = replace(source, classes=None).build()
        imported = everything if source.classes is None else source.build()
        project = project_for(
            imported.dataset,
            "auto" if imported.dataset.has_texts else scaling,
            Settings.of_type(source.columns.svm_type),
        )
        classes = everything.dataset.classes if source.columns.svm_type.has_classes else ()
        return cls(source, sized_to_target(project), source.summary(imported), classes)
