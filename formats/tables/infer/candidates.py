"""What else could be chosen from a table, and why it was not."""

from typing import NamedTuple

import numpy as np

from core.text.notation import decimal
from formats.tables.cells import is_word, mean_words
from formats.tables.column import Declared
from formats.tables.features import gap_code
from formats.tables.infer.choosing import Columns
from formats.tables.infer.guessing import one_hot_group
from formats.tables.infer.labels import count_classes
from formats.tables.infer.roles import Unused, first_texts, why_no_feature
from formats.tables.table import Table, list_names
from solver.data.features import MAX_CATEGORIES
from solver.rows import dense

_NAMES_IN_A_NOTE = 200


class ColumnOffer(NamedTuple):
    """`types` names the ways to read a column, by their value in `Columns.is_category`. The first is the guess."""

    types: dict[bool | None, str]
    unused: Unused | None = None
    has_gaps: bool = False


def column_offer(table: Table, index: int) -> ColumnOffer:
    """What a column can be read as, and why it is no feature by default."""
    if table.matrix and index < table.matrix.width:
        return ColumnOffer(
            {None: "number", True: "category"}, has_gaps=bool(np.isnan(dense(table.matrix.x)[:, index]).any())
        )
    column = table.columns[index]
    code = gap_code(column)
    types: dict[bool | None, str]
    if column.is_numeric and column.declared is not Declared.CATEGORY:
        number = f"number ({column.unit})" if column.unit else "number"
        types = {None: number}
        if code is not None:
            types = {None: f"number, {decimal(code, 7)} a gap", False: number}
        if count_classes(column) <= MAX_CATEGORIES:
            types[True] = "category"
    elif column.date_orders:
        types = {None: "date", True: "category"}
    elif len(column.present_numbers):
        types = {None: "category", False: "number"}
    else:
        types = {None: "category" if column.filled_count else ""}
    unused = why_no_feature(table, index)
    if unused in (Unused.NAMES, Unused.TOO_MANY):
        types[None] = "words"
    present = len(column.present_numbers) if column.is_numeric else column.filled_count
    return ColumnOffer(types, unused, present < len(column) or code is not None)


def text_candidates(table: Table) -> tuple[int, ...]:
    """The columns of words, as opposed to numbers, dates and gaps."""
    if table.is_sparse:
        return ()
    separate = range(table.matrix.width if table.matrix else 0, len(table.columns))
    return tuple(index for index in separate if mean_words(filter(is_word, first_texts(table.columns[index]))) >= 0.5)


def unused_columns(table: Table, columns: Columns) -> dict[int, Unused]:
    """Each column that is neither the label nor an input, with the reason."""
    used = {columns.label, *columns.inputs}
    group = () if columns.label is None else one_hot_group(table, columns.label)
    unused = {}
    for index in range(len(table.columns)):
        if index in used:
            continue
        if index == columns.weights:
            unused[index] = Unused.WEIGHTS
        elif index in group:
            unused[index] = Unused.PART_OF_LABEL
        else:
            reason = why_no_feature(table, index) or Unused.NOT_CHOSEN
            unused[index] = Unused.IDLE_WEIGHTS if reason is Unused.WEIGHTS else reason
        if unused[index] is Unused.EMPTY and not table.columns[index].is_named:
            del unused[index]
    return unused


def left_out_note(table: Table, unused: dict[int, Unused]) -> str:
    """One sentence on the columns that are no features and why, or "" if there are none."""
    groups: dict[Unused, list[str]] = {}
    for index, reason in unused.items():
        groups.setdefault(reason, []).append(table.names[index])
    parts = [f"{list_names(names, _NAMES_IN_A_NOTE)} ({reason.value})" for reason, names in groups.items()]
    return f"Not used as features: {'; '.join(parts)}." if parts else ""
