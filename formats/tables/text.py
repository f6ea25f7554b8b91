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
    is_guessed: bool = False

    @classmethod
    def from_bytes(cls, data: bytes, encoding: str | None = None) -> Self:
        """The text in that encoding, or else in the one that chardet finds."""
        if encoding:
            try:
                data.decode(encoding)
            except LookupError:
                raise InputError(f"There is no encoding “{encoding}”. Give one such as utf-8 or cp1252.") from None
            except ValueError:
                raise InputError(f"It is not text in the encoding {encoding}.") from None
            return cls(data, encoding)
        import chardet

        encoding = chardet.detect(data, max_bytes=len(data), prefer_superset=True)["encoding"]
        if encoding is None:
            raise InputError("The file does not hold text. Save the table as CSV, or name its --encoding.")
        return cls(data, encoding, is_guessed=True)

    @property
    def notes(self) -> tuple[str, ...]:
        """A sentence on the encoding, if it is a guess that could be wrong."""
        is_certain = not self.is_guessed or self.data.isascii() or self.encoding.lower().startswith("utf")
        return () if is_certain else (f"Guessed the encoding {self.encoding}. If names look wrong, choose another.",)

    def lines(self, newline: str | None = None) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, errors="replace", newline=newline)

    def filled_lines(self) -> Iterator[str]:
        return (line for line in self.lines() if not line.isspace())
