"""Data files in: a file becomes a Table, and chosen columns of it become a Dataset."""

from formats.tables.extra_indices import extra_indices
from formats.tables.importing import Imported, build_dataset
from formats.tables.infer.candidates import feature_candidates, left_out_note, text_candidates
from formats.tables.infer.choosing import Columns, choose_columns
from formats.tables.infer.labels import class_name
from formats.tables.matching import feature_rows, labelled_rows, text_rows
from formats.tables.matrix import complete_rows
from formats.tables.readers.reading import read_pasted, read_table
from formats.tables.table import Table

__all__ = [
    "Columns",
    "Imported",
    "Table",
    "build_dataset",
    "choose_columns",
    "class_name",
    "complete_rows",
    "extra_indices",
    "feature_candidates",
    "feature_rows",
    "labelled_rows",
    "left_out_note",
    "read_pasted",
    "read_table",
    "text_candidates",
    "text_rows",
]
