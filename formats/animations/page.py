"""Frames as one web page with a slider. It holds pictures and their numbers, and computes nothing."""

import base64
import html
import io
import json
from collections.abc import Hashable, Mapping, Sequence
from string import Template

from PIL import Image

from core.about import RESOURCES
from core.animation.frames import Still
from core.text.notation import one_line
from solver.monitor import Monitor

TEMPLATES = RESOURCES / "templates" / "animation"
# A picture gets the first of these qualities that keeps it within its bytes, or else the last.
QUALITIES = 90, 82, 72, 60, 45
BYTES_PER_PIXEL = 0.044


class _Table[Value: Hashable]:
    """Numbers distinct values, so that what frames share is written once."""

    def __init__(self) -> None:
        self._indices: dict[Value, int] = {}

    def index(self, value: Value) -> int:
        return self._indices.setdefault(value, len(self._indices))

    @property
    def values(self) -> list[Value]:
        return list(self._indices)


def page_bytes(
    stills: Sequence[Still], milliseconds: int, title: str, colours: Mapping[str, str], monitor: Monitor
) -> bytes:
    """`colours` has the theme's, by their names, and its `name`."""
    texts = _Table[str]()
    layouts = _Table[tuple[tuple[int, int, int, int], ...]]()
    frames = []
    for still in stills:
        monitor.check()
        layout = tuple((spot.point_id, round(spot.x), round(spot.y), texts.index(spot.title)) for spot in still.spots)
        frames.append(
            {
                "image": _data_url(Image.fromarray(still.pixels)),
                "setting": still.banner.setting,
                "facts": still.banner.facts,
                "isSolved": still.banner.is_solved,
                "layout": layouts.index(layout),
                "numbers": [texts.index(spot.numbers) for spot in still.spots],
            }
        )
    height, width, _ = stills[0].pixels.shape
    data = {"milliseconds": milliseconds, "frames": frames, "layouts": layouts.values, "texts": texts.values}
    page = Template(_template("page.html")).substitute(
        colours,
        title=html.escape(one_line(title)),
        caption=html.escape(stills[0].banner.caption),
        width=width,
        height=height,
        last=len(stills) - 1,
        style=_template("page.css"),
        script=_template("page.js"),
        # No name can then end the script, or open a comment in it.
        data=json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return page.encode()


def _template(name: str) -> str:
    return (TEMPLATES / name).read_text("utf-8")


def _data_url(image: Image.Image) -> str:
    for quality in QUALITIES:
        file = io.BytesIO()
        image.save(file, "WEBP", quality=quality, method=2)
        if file.tell() <= BYTES_PER_PIXEL * image.width * image.height:
            break
    return "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()
