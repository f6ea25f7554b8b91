"""Working-set selection: which variables the next dense block is made of.

It takes the free variables, and the likeliest violators of the KKT conditions from each side of each group.
"""

import math

import numpy as np

from solver.arrays import Floats, Ints, Mask, count_of, rows_where
from solver.qp.optimality import Optimality
from solver.qp.problem import Problem
from solver.qp.start import Start

# A problem this small is its own working set.
SMALL = 400
# The block and its factor take 16 bytes times this squared.
MAX_BLOCK = 5120
# The size of a block when the free variables do not all fit into one.
PARTIAL_BLOCK = 1536
MIN_ENTERING = 128
# A solve that goes on and on needs larger blocks.
ROUNDS_PER_DOUBLING = 16
# With no more violators than the first, or than the second for each free variable, the latest residuals are taken as
# they are.
MANY_VIOLATORS = 32
VIOLATORS_PER_FREE = 8
GOLDEN_RATIO = (1 + 5**0.5) / 2


class WorkingSets:
    """Each is the factor's free set, then the other free variables and those of the rest with the highest priority.

    A block is solved with all else held still, which can swing the residuals far past where they will end. Its worst
    violators are then the wrong ones to let in. So the choice goes by `_expected`, a guess at each variable's final
    excess over its multiplier, which moves towards the latest excess only until enough variables violate it.
    """

    def __init__(self, problem: Problem, start: Start) -> None:
        self._problem = problem
        self._start = start
        self._expected: Floats | None = None
        self._rounds = 0
        # Whether the last set holds every free variable.
        self.is_complete = True

    def first(self, beta: Floats) -> Ints:
        problem = self._problem
        nobody = np.empty(0, np.int64)
        entering = int(7 * math.sqrt(len(problem))) + self._start.expected_changes
        if len(problem) <= SMALL:
            return np.arange(len(problem))
        return self._chosen(beta > problem.lower, problem.is_free(beta), self._start.priority, nobody, entering)

    def next(
        self, beta: Floats, residual: Floats, optimality: Optimality, roundoff: float, free_set: Ints, is_stuck: bool
    ) -> Ints:
        is_free = self._problem.is_free(beta)
        priority = optimality.violations
        free = count_of(is_free)
        violators = rows_where((priority > roundoff) & ~is_free)
        usual = max(512, int(4 * math.sqrt(len(beta)))) + free // 2
        self._rounds = self._rounds + 1
        entering = min(MIN_ENTERING + 2 * len(violators), usual << self._rounds // ROUNDS_PER_DOUBLING)
        excess = residual - optimality.multipliers[self._problem.groups]
        if len(violators) > max(VIOLATORS_PER_FREE * free, MANY_VIOLATORS) and not is_stuck:
            directions = self._directions(beta)
            expected = self._expectation()
            clearances = np.maximum(-(directions * expected)[violators], 0)
            crossings = clearances / (clearances + priority[violators])
            wanted = min(entering, len(violators)) // 3
            crossings.partition(wanted)
            excess = expected + crossings[wanted] * (excess - expected)
            priority = directions * excess
        self._expected = excess
        # The worst violators stand close together and mend the same fault, so the choice is scattered a little.
        turns = (np.arange(len(beta)) + self._rounds * len(beta)) * GOLDEN_RATIO
        jitter = turns - np.floor(turns)
        priority = priority * (0.1 + jitter)
        # Among many duplicates the violators alone only zigzag, so half of the room that doubling adds is filled at
        # random.
        if self.is_complete and entering > usual:
            priority[jitter < (min(entering, MAX_BLOCK - free) - usual) / (2 * len(beta))] = np.inf
        would_fall = np.where(is_free, excess < 0, beta > self._problem.lower)
        return self._chosen(would_fall, is_free, priority, free_set, entering)

    def _directions(self, beta: Floats) -> Floats:
        """1 for a variable at its lower bound, and else -1."""
        return 1.0 - 2.0 * (beta > self._problem.lower)

    def _expectation(self) -> Floats:
        return self._directions(self._start.beta) * self._start.priority if self._expected is None else self._expected

    def _chosen(self, would_fall: Mask, is_chosen: Mask, priority: Floats, free_set: Ints, entering: int) -> Ints:
        problem = self._problem
        room = MAX_BLOCK - count_of(is_chosen)
        self.is_complete = room >= MAX_BLOCK // 40
        if not self.is_complete:
            is_chosen[:] = False
            free_set = free_set[:0]
            entering = PARTIAL_BLOCK
            room = MAX_BLOCK
        is_chosen[free_set] = True
        # A group keeps its sum, so a block of variables that all want to go the same way could not move at all.
        sides = [~would_fall & ~is_chosen, would_fall & ~is_chosen]
        if len(problem.totals) == 2:
            sides = [side & (problem.groups == group) for side in sides for group in (0, 1)]
        for side in sides:
            rows = rows_where(side)
            quota = min(entering, room) // len(sides)
            is_chosen[rows[priority[rows].argpartition(-quota)[-quota:]] if len(rows) > quota else rows] = True
        is_chosen[free_set] = False
        return np.concatenate([free_set, rows_where(is_chosen)])
