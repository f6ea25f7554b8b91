"""The drawn layers, from the bottom up. A new one is a file here and a line in LAYERS."""

from core.project import Project
from gui.plot.layers import (
    alpha,
    boundary,
    class_map,
    errors,
    ghosts,
    hulls,
    margins,
    names,
    normal,
    notes,
    number_line,
    numbers,
    points,
    regions,
    selection,
    slack,
)
from gui.plot.layers.base import Layer
from solver.svm.fit import Status, SubproblemSolution

LAYERS = (
    regions.LAYER,
    number_line.LAYER,
    class_map.LAYER,
    hulls.LAYER,
    slack.LAYER,
    alpha.LAYER,
    points.LAYER,
    errors.LAYER,
    notes.LAYER,
    margins.LAYER,
    boundary.LAYER,
    ghosts.PINS,
    *ghosts.BASELINES.values(),
    normal.LAYER,
    selection.LAYER,
    numbers.LAYER,
    names.LAYER,
)


def shown_layers(project: Project, solved: SubproblemSolution | None) -> list[Layer]:
    """The layers to draw.

    Overlapping hulls are why no line separates the classes, so they show then whatever the switch says.
    """
    needs_hulls = solved is not None and solved.status is Status.NOT_SEPARABLE and project.settings.kernel.is_linear
    return [
        layer
        for layer in LAYERS
        if layer.suits(project) and (layer.is_on(project) or (needs_hulls and layer is hulls.LAYER))
    ]
