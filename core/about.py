"""The program's version, where its data files are, and the limits that the window and the command line share."""

from pathlib import Path

VERSION = "0.1.0"
RESOURCES = Path(__file__).parents[1] / "resources"
# A figure's sides, in pixels.
SMALLEST_SIDE, LARGEST_SIDE = 200, 12_000
LEAST_DPI, MOST_DPI = 36, 2400
