"""Frames as one web page with a slider. It holds pictures and their numbers, and computes nothing."""

import base64
import gzip
import html
import io
import json
from collections.abc import Hashable, Mapping, Sequence
from string import Template

from PIL import Image

from core.about import RESOURCES
from core.animation.frames import PAUSE_MILLISECONDS, Still
from core.text.notation import one_line
from solver.monitor import Monitor

TEMPLATES = RESOURCES / "templates" / "animation"
QUALITIES = 92, 88, 84, 80, 72, 64, 54, 42, 30, 18
# Of the whole page. That is just under 2 MB for 40 frames of 960 × 720.
BYTES_PER_PIXEL = 0.071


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
    stills: Sequence[Still], milliseconds: int, title: str, colours: Mapping[str, str], monitor: Monitor, share: float
) -> bytes:
    """`colours` has the theme's, by their names, and its `name`. The monitor advances by `share` in all."""
    data = _compressed({"milliseconds": milliseconds, "pause": PAUSE_MILLISECONDS, **_words_and_places(stills)})
    height, width, _ = stills[0].pixels.shape
    budget = round(BYTES_PER_PIXEL * len(stills) * width * height)
    # Only with many points do their numbers need more than half, and the page then grows.
    room = max(budget - len(data), budget // 2)
    page = Template(_template("page.html")).substitute(
        colours,
        title=html.escape(one_line(title)),
        caption=html.escape(stills[0].banner.caption),
        width=width,
        height=height,
        last=len(stills) - 1,
        style=_template("page.css"),
        script=_template("page.js"),
        data=data,
        pictures=json.dumps(_pictures(stills, room, monitor, share)),
    )
    return page.encode()


def _words_and_places(stills: Sequence[Still]) -> dict[str, object]:
    """A layout has each point's id, pixel and heading. It and the frames refer to texts by their indices."""
    texts = _Table[str]()
    layouts = _Table[tuple[tuple[int, int, int, int], ...]]()
    frames = []
    for still in stills:
        layout = tuple((spot.point_id, round(spot.x), round(spot.y), texts.index(spot.title)) for spot in still.spots)
        frames.append(
            {
                "setting": still.banner.setting,
                "facts": still.banner.facts,
                "isSolved": still.banner.is_solved,
                "layout": layouts.index(layout),
                "numbers": [texts.index(spot.numbers) for spot in still.spots],
            }
        )
    return {"frames": frames, "layouts": layouts.values, "texts": texts.values}


def _pictures(stills: Sequence[Still], room: int, monitor: Monitor, share: float) -> list[str]:
    """The quality falls until a picture fits its part of the room left. It never rises, which would flicker."""
    qualities = list(QUALITIES)
    urls: list[str] = []
    for still in stills:
        monitor.check()
        image = Image.fromarray(still.pixels).convert("RGB")
        allowance = room / (len(stills) - len(urls))
        url = _data_url(image, qualities[0])
        while len(url) > allowance and len(qualities) > 1:
            del qualities[0]
            url = _data_url(image, qualities[0])
        urls.append(url)
        room -= len(url)
        monitor.advance(share / len(stills))
    return urls


def _data_url(image: Image.Image, quality: int) -> str:
    file = io.BytesIO()
    image.save(file, "WEBP", quality=quality, method=2)
    return "data:image/webp;base64," + base64.b64encode(file.getvalue()).decode()


def _compressed(value: object) -> str:
    """JSON, gzipped to a seventh. As base 64, no name in it can end the element that holds it."""
    return base64.b64encode(gzip.compress(json.dumps(value).encode(), compresslevel=6, mtime=0)).decode()


def _template(name: str) -> str:
    return (TEMPLATES / name).read_text("utf-8")
