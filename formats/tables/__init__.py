"""Data files in: a file becomes a Table, and chosen columns of it become a Dataset."""

from formats.tables.extra_indices import extra_indices
from formats.tables.importing import Imported, build_dataset
from formats.tables.infer.candidates import text_candidates
from formats.tables.infer.choosing import Columns, choose_columns
from formats.tables.infer.labels import class_name
from formats.tables.matching import labelled_rows, matched_features, text_rows
from formats.tables.readers.reading import GUESSED, ReadOptions, read_pasted, read_table
from formats.tables.table import Table

__all__ = [
    "GUESSED",
    "Columns",
    "Imported",
    "ReadOptions",
    "Table",
    "build_dataset",
    "choose_columns",
    "class_name",
    "extra_indices",
    "labelled_rows",
    "matched_features",
    "read_pasted",
    "read_table",
    "text_candidates",
    "text_rows",
]
