"""How large a data file may be."""

from solver.errors import InputError

MAX_MEGABYTES = 200
MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000_000
MAX_VALUES = 50_000_000


def max_bytes() -> int:
    return MAX_MEGABYTES * 1_000_000


def check_bytes(count: int, what: str = "The file") -> None:
    if count > max_bytes():
        raise InputError(f"{what} is larger than {MAX_MEGABYTES} MB, which is the limit.")


def check_unpacked_bytes(count: int) -> None:
    check_bytes(count, "Unpacked, the file")


def check_size(rows: int, columns: int, stored: int | None = None) -> None:
    """Refuse a table that is too large. `stored` counts the values of sparse data, whose zeros cost nothing."""
    if rows > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows, which is the limit. Use a sample of them.")
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has more than {MAX_COLUMNS:,} columns, which is the limit.")
    if (rows * columns if stored is None else stored) > MAX_VALUES:
        raise InputError(f"The table has more than {MAX_VALUES:,} values, which is the limit. Use a part of it.")
