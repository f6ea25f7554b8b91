"""Breaks a document into lines of boxes, and paints them. A box is a word, a formula or a drawing."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from PySide6.QtSvg import QSvgRenderer

from core.text.document import Block, Diagram, Display, Formula, Heading, Inline, Paragraph, Table
from core.text.formulas import INK, set_formula
from gui.documents.diagram import ROOM, paint_diagram
from gui.theme import pen, plot_font

# In units of the type's size. The formulas' typeface is smaller for its size than the interface's.
FORMULA_SIZE = 1.16
HEADING_SIZES = 1.5, 1.2, 1.0
LEADING = 0.2
BLOCK_GAP = 0.5
INDENT = 1.0
LIST_GAP = 2.2
CELL_GAP = 1.3
MAX_RENDERERS = 2000


class Box(NamedTuple):
    """`paint` draws in a colour, from the left end of the baseline. `space` follows it, and a line may break there."""

    width: float
    ascent: float
    descent: float
    paint: Callable[[QPainter, str], None]
    ids: tuple[int, ...] = ()
    space: float | None = None


class Line(NamedTuple):
    """`boxes` has each one's left edge. A line that is too wide is shrunk by `scale`."""

    height: float
    baseline: float
    boxes: Sequence[tuple[float, Box]]
    scale: float = 1.0
    keeps_with_next: bool = False


def lay_out(blocks: Sequence[Block], width: float, size: int) -> list[Line]:
    """`size` is the type's, in pixels."""
    lines: list[Line] = []
    for block in blocks:
        if own := _lines_of(block, width, size):
            gap = BLOCK_GAP * size * (2 if isinstance(block, Heading) else 1) if lines else 0
            lines += [own[0]._replace(height=own[0].height + gap, baseline=own[0].baseline + gap), *own[1:]]
    return lines


def height_of(lines: Sequence[Line]) -> float:
    return sum(line.height for line in lines)


def placed(lines: Sequence[Line]) -> Iterator[tuple[QRectF, Box, float]]:
    """Each box with its rectangle and its scale."""
    top = 0.0
    for line in lines:
        for left, box in line.boxes:
            width, ascent, descent = (line.scale * length for length in (box.width, box.ascent, box.descent))
            yield QRectF(line.scale * left, top + line.baseline - ascent, width, ascent + descent), box, line.scale
        top += line.height


def paint_lines(
    painter: QPainter, lines: Sequence[Line], colour: str, lit: Collection[int] = (), light: QColor | None = None
) -> None:
    """Paint from the origin down. A box that is about all the `lit` points stands on that light."""
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    for rect, box, scale in placed(lines):
        if light and lit and all(point in box.ids for point in lit):
            painter.fillRect(rect.adjusted(0, -2, 0, 2), light)
        painter.save()
        painter.translate(rect.left(), rect.top() + scale * box.ascent)
        painter.scale(scale, scale)
        box.paint(painter, colour)
        painter.restore()


def _lines_of(block: Block, width: float, size: int) -> list[Line]:
    if isinstance(block, Heading):
        font = _font(round(HEADING_SIZES[block.level] * size), is_bold=True)
        return [line._replace(keeps_with_next=True) for line in _wrapped(_words(block.text, font), width, size)]
    if isinstance(block, Paragraph):
        lines = _wrapped(_inline_boxes(block.parts, size), width, size)
        introduces = isinstance(last := block.parts[-1], str) and last.endswith(":")
        return [line._replace(keeps_with_next=introduces) for line in lines]
    if isinstance(block, Display):
        space = LIST_GAP * size if block.is_list else 0.0
        boxes = [_formula(part, size, is_display=True)._replace(space=space) for part in block.parts]
        return _wrapped(boxes, width, size, INDENT * size)
    return _table(block, width, size) if isinstance(block, Table) else [_diagram(block, size)]


def _font(size: int, is_bold: bool = False) -> QFont:
    font = plot_font(size)
    font.setBold(is_bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # or a word's width would change with the scale
    return font


def _words(text: str, font: QFont) -> list[Box]:
    """A space at the start makes an empty word, which carries it."""
    metrics = QFontMetricsF(font)
    boxes = []
    for word, space in re.findall(r"([^ \t\n]+|^)([ \t\n]*)", text):
        paint = partial(_paint_word, word, font)
        gap = metrics.horizontalAdvance(" ") if space else None
        boxes.append(Box(metrics.horizontalAdvance(word), metrics.ascent(), metrics.descent(), paint, space=gap))
    return boxes


def _paint_word(word: str, font: QFont, painter: QPainter, colour: str) -> None:
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(QPointF(), word)


def _inline_boxes(parts: Sequence[Inline], size: int) -> list[Box]:
    boxes = []
    for part in parts:
        boxes += [_formula(part, size, is_display=False)] if isinstance(part, Formula) else _words(part, _font(size))
    return boxes


def _formula(formula: Formula, size: int, is_display: bool) -> Box:
    """One that cannot be set is shown as it was written."""
    picture = set_formula(formula.tex, is_display)
    if not picture.svg:
        font = _font(size)
        metrics = QFontMetricsF(font)
        return Box(
            metrics.horizontalAdvance(formula.tex),
            metrics.ascent(),
            metrics.descent(),
            partial(_paint_word, formula.tex, font),
        )
    width, ascent, descent = (FORMULA_SIZE * size * length for length in picture[1:4])

    def paint(painter: QPainter, colour: str) -> None:
        _renderer(picture.svg, colour).render(painter, QRectF(0, -ascent, width, ascent + descent))

    return Box(width, ascent, descent, paint, formula.ids)


@lru_cache(MAX_RENDERERS)
def _renderer(svg: str, colour: str) -> QSvgRenderer:
    return QSvgRenderer(QByteArray(svg.replace(INK, colour).encode()))


def _wrapped(boxes: Sequence[Box], width: float, size: int, indent: float = 0.0) -> list[Line]:
    rows: list[list[tuple[float, Box]]] = [[]]
    left = indent
    for run in _unbreakable_runs(boxes):
        run_width = sum(box.width for box in run)
        if rows[-1] and left + run_width > width:
            rows.append([])
            left = indent
        if left == indent and run_width == 0:
            continue
        for box in run:
            rows[-1].append((left, box))
            left += box.width + (box.space or 0)
    return [_line(row, width, size) for row in rows if row]


def _unbreakable_runs(boxes: Sequence[Box]) -> Iterator[Sequence[Box]]:
    start = 0
    for end, box in enumerate(boxes, 1):
        if box.space is not None or end == len(boxes):
            yield boxes[start:end]
            start = end


def _line(row: Sequence[tuple[float, Box]], width: float, size: int, used: float = 0.0) -> Line:
    scale = min(1.0, width / max(used, 1.0, *(left + box.width for left, box in row)))
    ascent = max(0.8 * size, *(box.ascent for _, box in row)) + LEADING * size / 2
    descent = max(0.2 * size, *(box.descent for _, box in row)) + LEADING * size / 2
    return Line(scale * (ascent + descent), scale * ascent, row, scale)


def _table(table: Table, width: float, size: int) -> list[Line]:
    """Cells stand to the right of their columns. A rule runs under the first row, and one after the first column."""
    cells = [[_inline_boxes([cell], size) for cell in row] for row in table.rows]
    rights = [INDENT * size - CELL_GAP * size]
    for column in zip(*cells, strict=True):
        rights.append(rights[-1] + CELL_GAP * size + max(map(_run_width, column)))
    lines: list[Line] = []
    for row in cells:
        boxes = []
        for cell, right in zip(row, rights[1:], strict=True):
            left = right - _run_width(cell)
            for box in cell:
                boxes.append((left, box))
                left += box.width + (box.space or 0)
        line = _line(boxes, width, size, rights[-1])
        above = line.baseline / line.scale + 1
        below = (line.height - line.baseline) / line.scale + 1
        divide = rights[1] + CELL_GAP * size / 2
        rules = [QLineF(divide, -above, divide, below)]
        if not lines:
            rules.append(QLineF(INDENT * size, below, rights[-1], below))
        ruled = [*boxes, (0.0, Box(0, 0, 0, partial(_paint_rules, rules)))]
        lines.append(
            Line(line.height + 2 * line.scale, line.baseline + line.scale, ruled, line.scale, keeps_with_next=True)
        )
    return [*lines[:-1], lines[-1]._replace(keeps_with_next=False)]


def _run_width(boxes: Sequence[Box]) -> float:
    return sum(box.width + (box.space or 0) for box in boxes)


def _paint_rules(rules: list[QLineF], painter: QPainter, colour: str) -> None:
    painter.setPen(pen(colour, 0.6, 0.6))
    painter.drawLines(rules)


def _diagram(diagram: Diagram, size: int) -> Line:
    width, height = diagram.size
    box = Box(width, height + ROOM / 2, ROOM, partial(paint_diagram, diagram, _font(round(0.85 * size))))
    return Line(box.ascent + box.descent, box.ascent, [(ROOM + INDENT * size, box)])
