"""The program's version, and where its data files are."""

from pathlib import Path

VERSION = "0.1.0"
RESOURCES = Path(__file__).parents[1] / "resources"
