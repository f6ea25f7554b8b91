from itertools import combinations

import numpy as np
import pytest

from core.plot.framing import solution_chart
from formats.opening import project_for
from solver.data.dataset import Dataset
from solver.data.splits import split
from solver.monitor import Monitor


@pytest.mark.parametrize("classes", [3, 9])
def test_each_point_lies_in_its_predicted_sector_as_far_out_as_its_lead(classes):
    rng = np.random.default_rng(0)
    labels = np.arange(270) % classes
    x = rng.normal(size=(270, 5)) + rng.normal(size=(classes, 5))[labels]
    project = project_for(
        split(Dataset(x, labels, np.arange(1, 271), tuple("abcdefghi"[:classes]), features=tuple("vwxyz")), 0.2, 0)
    )
    assert project.shows_class_map
    solution = project.solve()
    chart = solution_chart(solution, None, None, Monitor())
    values = np.full((270, classes, classes), np.inf)
    for (negative, positive), own in zip(
        combinations(range(classes), 2), solution.model.decision_function(x, Monitor()), strict=True
    ):
        values[:, positive, negative] = own
        values[:, negative, positive] = -own
    sectors, leads = zip(*(chart.reading_at(0.999999999 * xy) for xy in chart.positions), strict=True)
    assert list(sectors) == solution.predictions.tolist()
    assert leads == pytest.approx(values[np.arange(270), solution.predictions].min(axis=1), abs=1e-6)
