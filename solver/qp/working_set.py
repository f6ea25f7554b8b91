"""Which variables the next dense block is made of."""

import math

import numpy as np

from solver.arrays import Floats, Ints, Mask, count_of, rows_where
from solver.qp.optimality import Optimality
from solver.qp.problem import Problem
from solver.qp.start import Start

# A problem this small is its own working set.
SMALL = 400
# The block and its factor take 16 bytes times this squared.
LARGEST_BLOCK = 5120
# The size of a block when the free variables do not all fit into one.
PARTIAL_BLOCK = 1536
FEWEST_NEWCOMERS = 128
# A solve that goes on and on needs larger blocks.
ROUNDS_PER_DOUBLING = 16
# With fewer violators than these, in all or for each free variable, the latest residuals are taken as they are.
MANY_VIOLATORS, VIOLATORS_PER_FREE = 32, 8
GOLDEN_RATIO = (1 + 5**0.5) / 2


class WorkingSets:
    """Each is the factor's members, then the other free variables and the most doubtful of the rest.

    A block is solved with all else held still, which can swing the residuals far past where they will end. Its worst
    violators are then the wrong ones to let in. So the choice goes by `_expected`, a guess at each variable's final
    excess over its level, which moves towards the latest excess only until enough variables violate it.
    """

    def __init__(self, problem: Problem, start: Start) -> None:
        self._problem, self._start = problem, start
        self._expected: Floats | None = None
        self._rounds = 0
        # Whether the last set holds every free variable.
        self.is_complete = True

    def first(self, beta: Floats) -> Ints:
        problem, nobody = self._problem, np.empty(0, np.int64)
        newcomers = int(7 * math.sqrt(len(problem))) + self._start.movers
        if len(problem) <= SMALL:
            return np.arange(len(problem))
        return self._chosen(beta > problem.lower, problem.is_free(beta), self._start.doubt, nobody, newcomers)

    def next(
        self, beta: Floats, residual: Floats, optimality: Optimality, noise: float, members: Ints, is_stuck: bool
    ) -> Ints:
        is_free, doubt = self._problem.is_free(beta), optimality.violations
        free, violators = count_of(is_free), rows_where((doubt > noise) & ~is_free)
        usual, self._rounds = max(512, int(4 * math.sqrt(len(beta)))) + free // 2, self._rounds + 1
        newcomers = min(FEWEST_NEWCOMERS + 2 * len(violators), usual << self._rounds // ROUNDS_PER_DOUBLING)
        excess = residual - optimality.levels[self._problem.groups]
        if len(violators) > max(VIOLATORS_PER_FREE * free, MANY_VIOLATORS) and not is_stuck:
            ways, expected = self._ways(beta), self._expectation()
            clearances = np.maximum(-(ways * expected)[violators], 0)
            crossings, wanted = clearances / (clearances + doubt[violators]), min(newcomers, len(violators)) // 3
            crossings.partition(wanted)
            excess = expected + crossings[wanted] * (excess - expected)
            doubt = ways * excess
        self._expected = excess
        # The worst violators stand close together and mend the same fault, so the choice is scattered a little.
        turns = (np.arange(len(beta)) + self._rounds * len(beta)) * GOLDEN_RATIO
        lots = turns - np.floor(turns)
        doubt = doubt * (0.1 + lots)
        # Among many duplicates the violators alone only zigzag, so the room gained by doubling goes half by lot.
        if self.is_complete and newcomers > usual:
            doubt[lots < (min(newcomers, LARGEST_BLOCK - free) - usual) / (2 * len(beta))] = np.inf
        would_fall = np.where(is_free, excess < 0, beta > self._problem.lower)
        return self._chosen(would_fall, is_free, doubt, members, newcomers)

    def _ways(self, beta: Floats) -> Floats:
        """1 for a variable at its lower bound, and else -1."""
        return 1.0 - 2.0 * (beta > self._problem.lower)

    def _expectation(self) -> Floats:
        return self._ways(self._start.beta) * self._start.doubt if self._expected is None else self._expected

    def _chosen(self, would_fall: Mask, is_chosen: Mask, doubt: Floats, members: Ints, newcomers: int) -> Ints:
        problem, room = self._problem, LARGEST_BLOCK - count_of(is_chosen)
        self.is_complete = room >= LARGEST_BLOCK // 40
        if not self.is_complete:
            is_chosen[:], members = False, members[:0]
            newcomers, room = PARTIAL_BLOCK, LARGEST_BLOCK
        is_chosen[members] = True
        # A group keeps its sum, so a block of variables that all want to go the same way could not move at all.
        sides = [~would_fall & ~is_chosen, would_fall & ~is_chosen]
        if len(problem.totals) == 2:
            sides = [side & (problem.groups == group) for side in sides for group in (0, 1)]
        for side in sides:
            rows, quota = rows_where(side), min(newcomers, room) // len(sides)
            is_chosen[rows[doubt[rows].argpartition(-quota)[-quota:]] if len(rows) > quota else rows] = True
        is_chosen[members] = False
        return np.concatenate([members, rows_where(is_chosen)])
