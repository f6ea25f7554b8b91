"""A table that was read, and the choices that made points of it: enough to choose again without the file."""

from dataclasses import dataclass, replace
from pathlib import Path

from formats.explanations import skipped_note
from formats.notation import counted
from formats.opening import project_for
from formats.project import Project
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
from solver.errors import InputError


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
        inputs = f"the words of “{dataset.features[0]}”" if dataset.texts else counted(len(dataset.features), "feature")
        classes = counted(len(dataset.classes), "class")
        sentences = [
            f"{counted(len(dataset), 'row')}, {inputs}, {classes} in “{dataset.label_name}”.",
            skipped_note(imported.skipped_rows) if imported.skipped_rows else "",
            left_out_note(self.table, self.columns),
        ]
        return " ".join(filter(None, sentences))


@dataclass(frozen=True)
class Offer:
    """A table with its first guess, and the columns that can be inputs. Slow to make, so made on a worker."""

    source: Source
    numbers: tuple[int, ...]
    texts: tuple[int, ...]

    @classmethod
    def of(cls, table: Table, path: Path | None, source: Source | None = None) -> "Offer":
        numbers, texts = ((), ()) if table.is_sparse else (feature_candidates(table), text_candidates(table))
        if source is None:
            try:
                columns = choose_columns(table)
            except InputError:
                if len(table.names) < 2:
                    raise
                last = len(table.names) - 1
                columns = Columns(last, tuple(place for place in numbers if place != last))
            source = Source(table, path, columns)
        return cls(source, numbers, texts)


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
        project = project_for(imported.dataset, "auto" if imported.dataset.texts else scaling)
        return cls(source, project, source.summary(imported), everything.dataset.classes)
