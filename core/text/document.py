"""A document of prose, formulas, tables and diagrams, as values. The window, PDF and LaTeX each set it in their way."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.plot.viewport import Bounds
from solver.arrays import Floats
from solver.errors import InputError

PAPERS = ("a4", "letter")
DOCUMENT_SUFFIXES = (".pdf", ".tex")
# In points, at most.
DIAGRAM_SIDE = 162
GRID_SQUARE = 24
_PART = re.compile(
    r"\\\$|\$\$(?P<display>.+?)\$\$|\\\[(?P<bracketed>.+?)\\\]|\\\((?P<round>.+?)\\\)|\$(?P<inline>(?:\\.|[^$\\])*)\$|\$",
    re.DOTALL,
)


class Formula(NamedTuple):
    """TeX, and the ids of the points that it is about."""

    tex: str
    ids: tuple[int, ...] = ()


# A str is plain text, whatever it holds.
Inline = str | Formula


@dataclass(frozen=True)
class Heading:
    """Level 0 is the document's title."""

    text: str
    level: int = 1


@dataclass(frozen=True)
class Paragraph:
    parts: tuple[Inline, ...]


@dataclass(frozen=True)
class Display:
    """A formula on lines of its own, which break between its parts. Those of a list are separate formulas."""

    parts: tuple[Formula, ...]
    is_list: bool = False


@dataclass(frozen=True)
class Table:
    """The first row and the first column are headings."""

    rows: tuple[tuple[Inline, ...], ...]


class DiagramPoint(NamedTuple):
    xy: tuple[float, float]
    name: str
    is_filled: bool
    is_ringed: bool = False


@dataclass(frozen=True, eq=False)
class Diagram:
    """Points on squared paper, with a line every `step`. It is in black and white, for print."""

    bounds: Bounds
    step: float
    points: tuple[DiagramPoint, ...]
    curves: tuple[Floats, ...] = ()
    dashed_curves: tuple[Floats, ...] = ()

    @property
    def size(self) -> tuple[float, float]:
        """In points."""
        width, height = self.on_paper(np.array([self.bounds.right, self.bounds.top])).tolist()
        return width, height

    def on_paper(self, xy: Floats) -> Floats:
        """Coordinates as points from the bottom left corner."""
        left, right, bottom, top = self.bounds
        scale = min(DIAGRAM_SIDE / max(right - left, top - bottom), GRID_SQUARE / self.step)
        return np.asarray(scale * (xy - np.array([left, bottom])))

    def grid_lines(self) -> Iterator[tuple[int, float, float]]:
        """For each line: the axis that it crosses, where in points, and at which value."""
        for axis, (low, high) in enumerate((self.bounds[:2], self.bounds[2:])):
            for multiple in range(round(low / self.step), round(high / self.step) + 1):
                value = multiple * self.step
                yield axis, float(self.on_paper(np.full(2, value))[axis]), value


Block = Heading | Paragraph | Display | Table | Diagram


class Section(NamedTuple):
    """A page does not break inside one that `stays_together`."""

    blocks: Sequence[Block]
    stays_together: bool = False


def prose(text: str) -> list[Block]:
    """Read text with formulas in TeX's delimiters. A blank line starts a paragraph, and `\\$` is a dollar sign."""
    blocks: list[Block] = []
    parts: list[Inline] = []

    def end_paragraph() -> None:
        if any(isinstance(part, Formula) or part.strip() for part in parts):
            blocks.append(Paragraph(tuple(parts)))
        parts.clear()

    def add_words(words: str) -> None:
        first, *further = re.split(r"\n\s*\n", words)
        parts.append(first)
        for paragraph in further:
            end_paragraph()
            parts.append(paragraph)

    position = 0
    for match in _PART.finditer(text):
        add_words(text[position : match.start()])
        position = match.end()
        if match[0] == "$":
            raise InputError(f"a formula is not closed with $ in “{text:.60}”.")
        if match.lastgroup is None:
            parts.append("$")
        elif match.lastgroup in ("inline", "round"):
            parts.append(Formula(match[match.lastgroup]))
        else:
            end_paragraph()
            blocks.append(Display((Formula(match[match.lastgroup]),)))
    add_words(text[position:])
    end_paragraph()
    return blocks


def formulas_in(blocks: Sequence[Block]) -> Iterator[tuple[Formula, bool]]:
    """Each formula, and whether it is displayed."""
    for block in blocks:
        for part in _parts_of(block):
            if isinstance(part, Formula):
                yield part, isinstance(block, Display)


def plain_text(blocks: Sequence[Block]) -> str:
    """The words, with formulas as their TeX, for a screen reader."""
    lines = []
    for block in blocks:
        between = "" if isinstance(block, Paragraph) else " "
        lines.append(between.join(part if isinstance(part, str) else part.tex for part in _parts_of(block)))
    return "\n".join(lines)


def _parts_of(block: Block) -> Sequence[Inline]:
    if isinstance(block, Table):
        return [cell for row in block.rows for cell in row]
    if isinstance(block, Heading):
        return [block.text]
    return () if isinstance(block, Diagram) else block.parts
