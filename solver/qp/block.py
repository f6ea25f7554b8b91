"""Solves the QP on one working set, as a dense matrix.

SMO moves most variables to their bounds cheaply. The active-set method then finishes exactly, unless SMO has.
"""

import math

import numpy as np

from solver.arrays import Floats, Ints, count_of, largest, rows_where
from solver.compiled import plain
from solver.monitor import Monitor
from solver.qp.active_set import SCRATCH_ROWS, WORK_PER_CALL, run_pivots
from solver.qp.cholesky import PANEL, extend
from solver.qp.optimality import check_optimality
from solver.qp.problem import Problem
from solver.qp.smo import MIN_CURVATURE, run_smo

SMO_STEPS_PER_VIOLATOR = 1.5
# With f free variables in a block of n, the finish takes about as long as this many times f³ / n steps of SMO.
FINISH_COST = 0.012
# With no more free variables than this, the finish is too cheap to put off.
CHEAP_FINISH = 60
# With fewer violators than this, pivots alone are quicker.
SMO_WORTHWHILE = 24
ATTEMPTS = 3
# With more free variables than this, SMO may finish alone. With many features it does so sooner than a factor is made.
MANY_FREE = 500


class BlockSolver:
    """Solves one working set after another, and keeps the factor between them.

    A block must begin with the variables in `free_set`, in that order.
    """

    def __init__(self, problem: Problem, monitor: Monitor) -> None:
        self.free_set: Ints = np.empty(0, np.int64)
        self._factor: Floats = np.empty((0, 0))
        self._whole = problem
        self._monitor = monitor
        lengths = problem.matrix.lengths[problem.matrix.lengths > 0]
        lengths.partition(len(lengths) // 2)
        self._scale = float(lengths[len(lengths) // 2] ** 2) if len(lengths) else 1.0
        self._shift = self._scale if problem.totals else 0.0

    def solve(
        self, rows: Ints, whole_beta: Floats, residual: Floats, loose_tolerance: float, may_finish: bool
    ) -> Floats:
        """The best values of the variables in `rows` while the others stay. Their `residual` is updated in place.

        Where the exact finish would be costly, violations up to `loose_tolerance` may be left. `may_finish` is false
        when free variables lie outside the block, so that a finish would be wasted.
        """
        self._load(rows, whole_beta, residual, len(self.free_set) if may_finish else 0)
        roundoff = self._roundoff()
        violators = count_of(check_optimality(self._problem, self._beta, residual).violations > roundoff)
        if not may_finish:
            self._run_smo(4 * len(rows), max(loose_tolerance, roundoff))
        elif self._prefers_pivots(violators):
            self._active_set_phase()
        else:
            is_within = self._smo_phase(max(violators, SMO_WORTHWHILE), max(loose_tolerance, roundoff))
            worth_a_factor = CHEAP_FINISH if loose_tolerance > roundoff else MANY_FREE
            if not is_within or self._free_count() <= worth_a_factor:
                self._active_set_phase()
        self.free_set = rows[self._local_free_set[: self._size]]
        return self._beta

    def _load(self, rows: Ints, whole_beta: Floats, residual: Floats, size: int) -> None:
        self._problem = self._whole
        self._beta = whole_beta[rows]
        self._residual = residual
        self._size = size
        self._outside_l1 = 0.0
        if size or len(rows) < len(self._whole):
            self._problem = self._whole.subset(rows)
            self._outside_l1 = max(0.0, self._whole.weighted_l1(whole_beta) - self._problem.weighted_l1(self._beta))
        self._k_block = np.empty((0, 0))  # frees the last block first
        self._k_block = plain(self._problem.matrix.dense(self._monitor))
        self._local_free_set = np.arange(len(rows))
        self._directions = np.empty(len(rows), np.int64)

    def _free_count(self) -> int:
        return count_of(self._problem.is_free(self._beta))

    def _prefers_pivots(self, violators: int) -> bool:
        if self._size:
            return violators < SMO_WORTHWHILE or 2 * violators <= len(self._beta)
        return violators < SMO_WORTHWHILE and self._free_count() <= MANY_FREE

    def _smo_phase(self, violators: int, tolerance: float) -> bool:
        """Run SMO for as long as it is cheaper than the pivots it saves. True if it met the tolerance."""
        self._size = 0
        done = 0
        steps = int(SMO_STEPS_PER_VIOLATOR * violators)
        while steps > 1.2 * done:
            if self._run_smo(steps - done, tolerance):
                return True
            free = self._free_count()
            worthwhile = SMO_STEPS_PER_VIOLATOR * violators + FINISH_COST * free**3 / len(self._beta)
            done = steps
            steps = min(3 * steps, int(worthwhile))
        return False

    def _active_set_phase(self) -> None:
        count = len(self._beta)
        size = self._size
        if len(self._factor) < count:
            kept = self._factor[:size, :size]
            # An odd width keeps a column from falling into a few sets of the cache.
            self._factor = np.empty((count, count | 1))
            for start in range(0, size, PANEL):
                self._monitor.check()
                self._factor[start : min(start + PANEL, size), start:size] = kept[start : start + PANEL, start:]
        for _ in range(ATTEMPTS):
            self._admit_free_variables()
            if self._run_pivots():
                break
            self._run_smo(10 * count, self._roundoff())
            self._size = 0
        if self._snap_to_bounds():
            self._run_pivots()

    def _roundoff(self) -> float:
        return self._problem.roundoff(self._beta, self._outside_l1)

    def _run_smo(self, steps: int, tolerance: float) -> bool:
        """True when no violation above the tolerance is left."""
        if len(self._beta) <= MANY_FREE:
            return self._run_smo_in_bursts(steps, tolerance)
        # SMO ranks residuals by their first digits, so to finish it needs them near 0. A group's shift changes no step.
        shift = check_optimality(self._problem, self._beta, self._residual).multipliers[self._problem.groups]
        self._residual -= shift
        is_within = self._run_smo_in_bursts(steps, tolerance)
        self._residual += shift
        return is_within

    def _run_smo_in_bursts(self, steps: int, tolerance: float) -> bool:
        diagonal = self._k_block.diagonal().copy()
        burst = int(WORK_PER_CALL / (4 * len(diagonal)))
        for done in range(0, steps, burst):
            self._monitor.check()
            step = run_smo(
                k_block=self._k_block,
                diagonal=diagonal,
                residual=self._residual,
                beta=self._beta,
                lower=self._problem.lower,
                upper=self._problem.upper,
                groups=self._problem.groups,
                group_count=len(self._problem.totals),
                directions=self._directions,
                min_curvature=MIN_CURVATURE * self._scale,
                tolerance=tolerance,
                steps=min(burst, steps - done),
            )
            if step[:2] == (-1, -1):
                return True
        return False

    def _admit_free_variables(self) -> None:
        """Those furthest from a bound come first, because the last in the factor are the cheapest to remove."""
        room = np.minimum(self._beta - self._problem.lower, self._problem.upper - self._beta)
        room[self._local_free_set[: self._size]] = 0
        candidates = rows_where(room > 0)
        if len(candidates):
            candidates = candidates[(-room[candidates]).argsort()]
            self._size = extend(
                k_block=self._k_block,
                groups=self._problem.groups,
                shift=self._shift,
                scale=self._scale,
                factor=self._factor,
                free_set=self._local_free_set,
                size=self._size,
                candidates=candidates,
                monitor=self._monitor,
            )

    def _run_pivots(self) -> bool:
        """True when the block is solved; false when the pivots stop gaining, or the factor breaks down."""
        scratch = np.empty((SCRATCH_ROWS, len(self._beta)))
        changed = np.empty(len(self._beta), np.int64)
        for _ in range(8 + len(self._beta)):
            self._monitor.check()
            roundoff = self._roundoff()
            beta = self._beta.copy()
            residual = self._residual.copy()
            self._size, is_solved = run_pivots(
                k_block=self._k_block,
                residual=self._residual,
                beta=self._beta,
                lower=self._problem.lower,
                upper=self._problem.upper,
                groups=self._problem.groups,
                group_count=len(self._problem.totals),
                directions=self._directions,
                tolerance=roundoff,
                shift=self._shift,
                scale=self._scale,
                factor=self._factor,
                free_set=self._local_free_set,
                size=self._size,
                scratch=scratch,
                changed=changed,
            )
            if is_solved:
                return True
            move = self._beta - beta
            if self._size == 0 or 0.5 * move @ (residual + self._residual) <= roundoff * np.abs(move).sum():
                break
        return False

    def _snap_to_bounds(self) -> bool:
        """Put a variable that only rounding keeps from its bound on it; true if there was one."""
        problem = self._problem
        beta = self._beta
        distance = np.minimum(beta - problem.lower, problem.upper - beta)
        is_close = (distance > 0) & (distance <= 1e-11 * largest(np.abs(beta)))
        if count_of(is_close):
            is_close &= distance * (problem.matrix.lengths**2 + self._scale) <= 1000 * self._roundoff()
        if not count_of(is_close):
            return False
        nearest = np.where(beta - problem.lower <= problem.upper - beta, problem.lower, problem.upper)
        change = np.where(is_close, nearest - beta, 0.0)
        for group in range(len(problem.totals)):
            room = np.where((problem.groups == group) & ~is_close, distance, 0.0)
            drift = math.fsum(change[problem.groups == group])
            if room.max() > abs(drift):
                change[room.argmax()] -= drift
        self._residual -= self._k_block @ change
        self._beta = np.where(is_close, nearest, beta + change)
        self._size = 0
        self._admit_free_variables()
        return True
