"""How a class, or another group of points, is told apart."""

from typing import NamedTuple


class ClassStyle(NamedTuple):
    """`slot` picks the theme's shape and colour; `shape`, and `colour` as #rrggbb, override them."""

    slot: int
    colour: str | None = None
    shape: str | None = None
