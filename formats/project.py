"""A Project is all that a window shows, as one frozen value."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from solver.analysis.viewport import Bounds
from solver.dataset import Dataset
from solver.settings import Settings


@dataclass(frozen=True)
class View:
    """How the points are looked at. It never changes the solution.

    `bounds` is None to fit the points. `layers` holds the layers that were switched; the others are at their default.
    """

    bounds: Bounds | None = None
    layers: Mapping[str, bool] = field(default_factory=dict)
    snap: bool = False
    equal_axes: bool = True


@dataclass(frozen=True)
class Project:
    dataset: Dataset = field(default_factory=Dataset)
    settings: Settings = field(default_factory=Settings)
    view: View = field(default_factory=View)
