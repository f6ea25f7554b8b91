"""A lens's words as HTML."""

import html
from collections.abc import Sequence

from core.text.typesetting import typeset


def paragraphs(*texts: str, colour: str = "") -> list[str]:
    """Each may hold $formulas$. Empty ones are left out."""
    style = f"margin: 0 0 5px 0; color: {colour}" if colour else "margin: 0 0 5px 0"
    return [f'<p style="{style}">{typeset(text)}</p>' for text in texts if text]


def plain_paragraph(text: str, alignment: str = "left") -> str:
    """A paragraph with no formulas, for words that may be the user's own."""
    return f'<p align="{alignment}" style="margin: 0; white-space: pre-wrap">{html.escape(text)}</p>'


def table(rows: Sequence[Sequence[str]], heading_colour: str) -> str:
    """The first row and the first column are headings."""

    def cell(text: str, row: int, column: int) -> str:
        style = f"padding-left: {12 if column else 0}px; white-space: nowrap"
        if row == 0 or column == 0:
            style += f"; color: {heading_colour}"
        return f'<td align="{"right" if column else "left"}" style="{style}">{typeset(text)}</td>'

    lines = ("".join(cell(text, row, column) for column, text in enumerate(texts)) for row, texts in enumerate(rows))
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f'<table cellspacing="0" cellpadding="1" style="margin-bottom: 6px">{body}</table>'
