"""The grid that tuning searches, and what has been found on it. `solver.analysis.tuning` does the work."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from solver.analysis.roc import Roc
from solver.analysis.scales import natural_sizes
from solver.data.dataset import Dataset
from solver.parameters import EXTREME
from solver.svm.fit import Status
from solver.svm.scores import UNEVEN, imbalance
from solver.svm.settings import Settings

# Neighbours on an axis differ by this factor. The ranges are in such steps from the natural size.
STEP = 4.0
C_STEPS = range(-3, 8)
GAMMA_STEPS = range(-6, 4)
# As shares of the largest feasible ν.
NU_SHARES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.75, 0.9
STEPS_IN_A_GROWTH = 2
MAX_GROWTHS = 3
# Scores within this share of each other are a tie. Rounding at a huge C must not pass for a gain.
TIE = 1e-6

CellIndex = tuple[int, int]


@dataclass(frozen=True)
class Plan:
    """`values` are those of `parameter`, which is C or ν. They and `gammas` ascend. A kernel without γ has one row.

    Cells are ranked by `measure`. With `tries_balanced`, each is tried with and without balanced class weights.
    An axis whose parameter is named in `growing` gets longer while the best cell is at its end.
    """

    values: tuple[float, ...]
    gammas: tuple[float, ...] = ()
    parameter: str = "c"
    measure: str = "accuracy"
    tries_balanced: bool = False
    growing: frozenset[str] = frozenset()
    folds: int = 5
    seed: int = 0

    @classmethod
    def of(cls, dataset: Dataset, settings: Settings, measure: str | None = None) -> Self:
        """A grid at the scale of the points, which holds the settings themselves."""
        dataset = settings.with_skipped_held_out(dataset)
        sizes = natural_sizes(dataset, settings)
        if "c" in settings.svm_type.parameters:
            plan = cls(_ladder(settings["c"], sizes.c, C_STEPS))
        else:
            largest = settings.svm_type.largest_nu(dataset)
            nus = {float(f"{share * largest:.2g}") for share in NU_SHARES} | {min(settings["nu"], largest)}
            plan = cls(tuple(sorted(nus)), parameter="nu")
        has_gamma = "gamma" in settings.kernel.parameters
        measure = measure or usual_measure(dataset, settings)
        return replace(
            plan,
            gammas=_ladder(settings["gamma"], sizes.gamma, GAMMA_STEPS) if has_gamma else (),
            measure=measure,
            tries_balanced=tries_balanced(dataset, settings, measure),
            growing=frozenset((plan.parameter, "gamma")),
        )

    @property
    def rows(self) -> int:
        return max(1, len(self.gammas))

    @property
    def size(self) -> int:
        return self.rows * len(self.values)


def usual_measure(dataset: Dataset, settings: Settings) -> str:
    """Accuracy would let a model ignore a rare class, or undo the weights that favour one."""
    svm_type = settings.svm_type
    is_balanced = settings.balanced and "balanced" in svm_type.switches
    return "balanced_accuracy" if is_balanced or _is_lopsided(dataset, settings) else svm_type.measures[0]


def tries_balanced(dataset: Dataset, settings: Settings, measure: str) -> bool:
    return measure != "accuracy" and "balanced" in settings.svm_type.switches and _is_lopsided(dataset, settings)


def _is_lopsided(dataset: Dataset, settings: Settings) -> bool:
    """Whether the classes are far from even, or have weights."""
    svm_type = settings.svm_type
    has_weights = "balanced" in svm_type.switches and bool(settings.class_weights)
    is_trained = ~(dataset.held_out | settings.skipped(dataset))
    return has_weights or (svm_type.has_classes and imbalance(dataset.labels[is_trained]) >= UNEVEN)


def _ladder(value: float, size: float, steps: range) -> tuple[float, ...]:
    """The value's multiples by powers of STEP that lie in that range round the size, and the value itself."""
    shift = round(math.log(size / value, STEP))
    multiples = {value * STEP ** (shift + step) for step in steps}
    return tuple(sorted(each for each in {value, *multiples} if 1 / EXTREME <= each <= EXTREME))


@dataclass(frozen=True)
class Cell:
    """`scores` are over all points, each predicted by the fold that left it out. There are none if a fold has no model.

    `is_balanced` says which weights they are for, where the plan tries both.
    """

    scores: Mapping[str, float | None]
    status: Status
    roc: Roc | None = None
    is_balanced: bool = False


@dataclass(frozen=True)
class Search:
    """A cell's index is that of γ, then that of C or ν."""

    plan: Plan
    cells: Mapping[CellIndex, Cell] = field(default_factory=dict)
    growths: int = 0

    @property
    def is_finished(self) -> bool:
        return len(self.cells) == self.plan.size

    def score_at(self, cell_index: CellIndex) -> float | None:
        return self.cells[cell_index].scores.get(self.plan.measure)

    def merit(self, cell: Cell) -> float:
        """The cell's score, signed so that more is better; −∞ if it has none."""
        score = cell.scores.get(self.plan.measure)
        return -math.inf if score is None else -score if self.plan.measure == "rmse" else score

    @property
    def leaders(self) -> list[CellIndex]:
        """The cells that tie for the best score so far."""
        top = max(map(self.merit, self.cells.values()), default=-math.inf)
        return [index for index, cell in self.cells.items() if self.merit(cell) >= top - TIE * abs(top) > -math.inf]

    @property
    def best(self) -> CellIndex | None:
        """A tie goes to the simpler model: the smaller C or the larger ν, and then the smaller γ."""
        sign = -1 if self.plan.parameter == "nu" else 1
        return min(self.leaders, key=lambda index: (sign * index[1], index[0]), default=None)

    @property
    def edges(self) -> dict[str, int]:
        """The parameters at whose end all the best cells lie, with −1 for the low end and 1 for the high one."""
        plan = self.plan
        edges = {}
        for name, axis, length in ((plan.parameter, 1, len(plan.values)), ("gamma", 0, plan.rows)):
            positions = {index[axis] for index in self.leaders}
            if length > 1 and positions in ({0}, {length - 1}):
                edges[name] = -1 if positions == {0} else 1
        # No ν is much larger than the grid's last.
        return {name: end for name, end in edges.items() if (name, end) != ("nu", 1)}

    def settings_at(self, cell_index: CellIndex, settings: Settings) -> Settings:
        plan = self.plan
        chosen = settings.with_chosen(plan.parameter, plan.values[cell_index[1]])
        if plan.tries_balanced and cell_index in self.cells:
            chosen = replace(chosen, balanced=self.cells[cell_index].is_balanced)
        return chosen.with_gamma(plan.gammas[cell_index[0]]) if plan.gammas else chosen

    def grown(self) -> Self:
        """The search with further, empty cells beyond its best one, if that is at an edge and all are done."""
        plan = self.plan
        edges = {name: end for name, end in self.edges.items() if name in plan.growing}
        if not (self.is_finished and edges and self.growths < MAX_GROWTHS):
            return self
        values = _longer(plan.values, edges.get(plan.parameter))
        gammas = _longer(plan.gammas, edges.get("gamma"))
        rows = gammas.index(plan.gammas[0]) if gammas else 0
        columns = values.index(plan.values[0])
        cells = {(row + rows, column + columns): cell for (row, column), cell in self.cells.items()}
        return type(self)(replace(plan, values=values, gammas=gammas), cells, self.growths + 1)


def _longer(values: tuple[float, ...], end: int | None) -> tuple[float, ...]:
    if end is None:
        return values
    last = values[0] if end < 0 else values[-1]
    further = (last * STEP ** (end * step) for step in range(1, STEPS_IN_A_GROWTH + 1))
    return tuple(sorted([*values, *(each for each in further if 1 / EXTREME <= each <= EXTREME)]))
