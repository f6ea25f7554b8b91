"""Reads the frames and the numbers of an exported animation."""

import base64
import gzip
import json
import re

import numpy as np
from PIL import Image, ImageSequence


def gif_frames(path):
    with Image.open(path) as gif:
        return [np.asarray(frame.convert("RGB")).astype(int) for frame in ImageSequence.Iterator(gif)]


def page_frames(path):
    """Each frame's words, with `points`: the pixel, heading and numbers of each point by its id."""
    packed = re.search(r'<script id="data"[^>]*>([^<]*)', path.read_text("utf-8"))[1]
    data = json.loads(gzip.decompress(base64.b64decode(packed)))
    texts = data["texts"]
    for frame in data["frames"]:
        spots = zip(data["layouts"][frame["layout"]], frame["numbers"], strict=True)
        frame["points"] = {
            point: {"pixel": (x, y), "heading": texts[heading], "numbers": texts[numbers]}
            for (point, x, y, heading), numbers in spots
        }
    return data["frames"]
