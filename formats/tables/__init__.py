"""Data files in: a file becomes a Table, and chosen columns of it become a Dataset."""

from formats.tables.choosing import Columns, choose_columns
from formats.tables.importing import Imported, build_dataset
from formats.tables.labels import class_name
from formats.tables.matching import feature_rows, labelled_rows
from formats.tables.reading import read_table
from formats.tables.table import Table

__all__ = [
    "Columns",
    "Imported",
    "Table",
    "build_dataset",
    "choose_columns",
    "class_name",
    "feature_rows",
    "labelled_rows",
    "read_table",
]
