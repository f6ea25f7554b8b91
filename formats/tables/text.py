"""A file's bytes as lines of text."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from solver.errors import InputError


@dataclass(frozen=True, eq=False)
class Text:
    """The bytes are kept and decoded as they are read, since a list of lines is several times their size."""

    data: bytes
    encoding: str

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
        if encoding is None:
            raise InputError("The file does not hold text. Save the table as CSV.")
        return cls(data, encoding)

    def lines(self, newline: str | None = None) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, errors="replace", newline=newline)

    def filled_lines(self) -> Iterator[str]:
        return (line for line in self.lines() if not line.isspace())
