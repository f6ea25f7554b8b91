"""Text with $formulas$, as the small subset of HTML that Qt sets. It is quick enough for numbers that change."""

import html
import re

from solver.errors import InputError

UPRIGHT = ("min", "max", "exp", "log", "tanh", "cost")
_SCRIPT = re.compile(r"([_^])(?:\{([^{}]*)\}|(.))")
_VARIABLE = re.compile(rf"&\w+;|<[^>]*>|{'|'.join(UPRIGHT)}|([A-Za-zα-ω])")


def typeset(text: str) -> str:
    """Convert the $formulas$ of a text to HTML. All else stays text. `\\$` is a dollar sign."""
    parts = re.split(r"(?<!\\)\$", text)
    if len(parts) % 2 == 0:
        raise InputError(f"a formula is not closed with $ in “{text:.60}”.")
    escaped = (html.escape(part.replace("\\$", "$"), quote=False) for part in parts)
    return "".join(_formula(part) if index % 2 else part for index, part in enumerate(escaped))


def literal(text: str) -> str:
    """Text that `typeset` will leave as it is, for words that may be the user's own."""
    return text.replace("$", "\\$")


def _formula(source: str) -> str:
    source = source.replace("-", "−")
    source = _SCRIPT.sub(
        lambda match: "<{0}>{1}</{0}>".format("sub" if match[1] == "_" else "sup", match[2] or match[3] or ""), source
    )
    source = _VARIABLE.sub(lambda match: f"<i>{match[1]}</i>" if match[1] else match[0], source)
    return source.replace("</i><i>", "").replace(" ", "&nbsp;")
