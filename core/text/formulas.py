"""TeX as an SVG picture, by ziamath. A formula takes a few milliseconds, so each is set once."""

import re
import warnings
from collections.abc import Sequence
from functools import cache, lru_cache
from types import ModuleType
from typing import NamedTuple

from core.text.document import Block, formulas_in
from core.text.typesetting import UPRIGHT
from solver.errors import InputError
from solver.monitor import Monitor

SIZE = 100
# It stands for the text's colour until a formula is painted.
INK = "#010203"
MAX_CACHED = 4096
_FUNCTION = re.compile(rf"(?<![\\A-Za-z{{])({'|'.join(UPRIGHT)})(?![A-Za-z])")
# ziamath would space a number's sign as it does a subtraction.
_SIGN = re.compile(r"((?:[(\[,=<>≤≥≈]|\\(?:le|ge|leq|geq|approx))\s*)([-+−]|\\pm(?![a-z]))")
_VIEW_BOX = re.compile(r'viewBox="([^"]*)"')


class SetFormula(NamedTuple):
    """Lengths are in units of the type's size. `fault` says why the TeX is wrong, if it is."""

    svg: str = ""
    width: float = 0.0
    ascent: float = 0.0
    descent: float = 0.0
    fault: str = ""


@lru_cache(MAX_CACHED)
def set_formula(tex: str, is_display: bool) -> SetFormula:
    if not tex.strip():
        return SetFormula()
    # People write max and 5% without a backslash.
    source = _FUNCTION.sub(r"\\operatorname{\1}", re.sub(r"(?<!\\)%", r"\\%", tex))
    source = _SIGN.sub(r"\1{\2}", source)
    try:
        formula = _ziamath().Latex(source, size=SIZE, color=INK, inline=not is_display)
        svg = formula.svg()
    except Exception:  # The parser has no one type of error.
        return SetFormula(fault="is not complete TeX")
    if unknown := re.search(r">(\\[A-Za-z]+)<", formula.mathmlstr()):
        return SetFormula(fault=f"has {unknown[1]}, which is not known")
    box = _VIEW_BOX.search(svg)
    assert box is not None
    _, top, width, height = (float(number) / SIZE for number in box[1].split())
    return SetFormula(svg, width, -top, height + top)


def check_formulas(blocks: Sequence[Block]) -> None:
    """Refuse the first formula that cannot be set."""
    for formula, is_display in formulas_in(blocks):
        if fault := set_formula(formula.tex, is_display).fault:
            raise InputError(f"the formula “{formula.tex:.60}” {fault}.")


def prepare_formulas(blocks: Sequence[Block], monitor: Monitor) -> None:
    """Set the formulas now, on a worker, so that the window finds them ready."""
    for formula, is_display in formulas_in(blocks):
        monitor.check()
        set_formula(formula.tex, is_display)


@cache
def _ziamath() -> ModuleType:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of how it finds its font
        import ziamath
        from ziamath.config import config
    config.svg2 = False  # Qt does not draw SVG 2's symbols
    return ziamath
