"""A document of prose and mathematics as a LaTeX file."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from core.text.document import Block, Diagram, Display, Formula, Heading, Inline, Paragraph, Section, Table
from core.text.notation import tick_text
from formats.exports.latex_notation import escaped, latex_file
from solver.arrays import Floats

HEADINGS = "section", "subsection", "subsubsection"
# In points.
DASH = 3.0
DOT_SPACING = 0.3


def encode_document(sections: Iterable[Section], paper: str) -> bytes:
    return latex_file("document.tex", paper=paper, body="\n\n".join(map(_section, sections))).encode()


def _section(section: Section) -> str:
    text = "\n\n".join(map(_block, section.blocks))
    if not section.stays_together:
        return text
    return f"\\bigskip\n\\begin{{minipage}}{{\\linewidth}}\\setlength\\parskip{{5pt}}\n{text}\n\\end{{minipage}}"


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return f"\\{HEADINGS[block.level]}*{{{escaped(block.text)}}}"
    if isinstance(block, Paragraph):
        return "".join(map(_inline, block.parts))
    if isinstance(block, Display):
        between = "\\qquad\n" if block.is_list else "%\n"
        terms = between.join(f"\\term{{{part.tex}}}" for part in block.parts)
        return f"\\begin{{terms}}\n{terms}\n\\end{{terms}}"
    return _table(block) if isinstance(block, Table) else "\n".join(_picture(block))


def _inline(part: Inline) -> str:
    return f"${part.tex}$" if isinstance(part, Formula) else escaped(part)


def _table(table: Table) -> str:
    heading, *rows = (" & ".join(map(_inline, row)) + r" \\" for row in table.rows)
    lines = [f"\\fitted{{\\begin{{tabular}}{{r|{'r' * (len(table.rows[0]) - 1)}}}", heading, r"\hline", *rows]
    return "\n".join([*lines, r"\end{tabular}}"])


def _picture(diagram: Diagram) -> Iterator[str]:
    """In LaTeX's own picture environment, whose unit is a point here."""
    width, height = diagram.size
    yield f"\\begin{{picture}}({width + 30:.0f},{height + 26:.0f})(-24,-18)\\footnotesize"
    for axis, offset, value in diagram.grid_lines():
        colour = f"\\color[gray]{{{0.8 if value else 0.3}}}"
        tick = _inline(Formula(tick_text(value).replace("−", "-")))
        start = f"0,{offset:.1f}" if axis else f"{offset:.1f},0"
        line = f"\\line(1,0){{{width:.1f}}}" if axis else f"\\line(0,1){{{height:.1f}}}"
        beside, side = (f"-4,{offset:.1f}", "r") if axis else (f"{offset:.1f},-4", "t")
        yield f"\\put({start}){{{colour}{line}}}\\put({beside}){{\\makebox(0,0)[{side}]{{{tick}}}}}"
    for curve in diagram.dashed_curves:
        dashes = _evenly_spaced(diagram.on_paper(curve))
        yield from (_segment(start, end) for start, end in zip(dashes[::2], dashes[1::2], strict=False))
    yield r"\thicklines"
    for curve in diagram.curves:
        yield from (_segment(start, end) for start, end in pairwise(diagram.on_paper(curve)))
    for point in diagram.points:
        x, y = diagram.on_paper(np.array(point.xy)).tolist()
        marks = [r"\circle*{6}"] if point.is_filled else [r"\color{white}\circle*{6}", r"\circle{6}"]
        marks += [r"\circle{12}"] if point.is_ringed else []
        yield (
            "".join(f"\\put({x:.1f},{y:.1f}){{{mark}}}" for mark in marks)
            + f"\\put({x + 5:.1f},{y + 5:.1f}){{{escaped(point.name)}}}"
        )
    yield r"\end{picture}"


def _evenly_spaced(line: Floats) -> Floats:
    along = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    stops = np.arange(0, along[-1], DASH)
    return np.column_stack([np.interp(stops, along, values) for values in line.T])


def _segment(start: Floats, end: Floats) -> str:
    """A straight Bézier curve, since `\\line` has only a few slopes."""
    dots = 1 + int(np.hypot(*(end - start)) / DOT_SPACING)
    return f"\\qbezier[{dots}]" + "".join(f"({x:.2f},{y:.2f})" for x, y in (start, (start + end) / 2, end))
