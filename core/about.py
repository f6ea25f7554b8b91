"""The program's version, where its data files are, and the limits that the window and the command line share."""

from pathlib import Path

VERSION = "0.1.0"
RESOURCES = Path(__file__).parents[1] / "resources"
# A figure's sides, in pixels.
MIN_SIDE = 200
MAX_SIDE = 12_000
MIN_DPI = 36
MAX_DPI = 2400
MAX_TITLE_LENGTH = 120
