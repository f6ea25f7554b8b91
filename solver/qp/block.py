"""Solve the working set as a dense problem: a short run of SMO, then the exact finish."""

import math

import numpy as np

from solver.arrays import Floats, Ints
from solver.monitor import Monitor
from solver.qp.active_set import WORK_PER_CALL, run_pivots
from solver.qp.cholesky import admit
from solver.qp.optimality import check_optimality
from solver.qp.problem import Problem
from solver.qp.smo import LEAST_CURVATURE, run_smo

SMO_STEPS_PER_VIOLATOR = 3
# With fewer violators than this, pivots alone are quicker.
SMO_WORTHWHILE = 24
ATTEMPTS = 3


class BlockSolver:
    """Solves one working set after another, and keeps the factor between them.

    A block must begin with the variables in `members`, in that order.
    """

    def __init__(self, problem: Problem, monitor: Monitor) -> None:
        self.members: Ints = np.empty(0, np.int64)
        self._factor: Floats = np.empty((0, 0))
        self._whole, self._monitor = problem, monitor
        lengths = problem.matrix.lengths[problem.matrix.lengths > 0]
        self._scale = float(np.partition(lengths, len(lengths) // 2)[len(lengths) // 2] ** 2) if len(lengths) else 1.0
        self._shift = self._scale if problem.totals else 0.0

    def solve(self, rows: Ints, whole_beta: Floats, residual: Floats) -> Floats:
        """The best values of the variables in `rows`, whose residuals are given, while the others stay."""
        self._problem, self._beta, self._residual = self._whole.subset(rows), whole_beta[rows], residual
        self._kernel = np.ascontiguousarray(self._problem.matrix.dense(self._monitor))
        self._outside_mass = max(0.0, self._whole.mass(whole_beta) - self._problem.mass(self._beta))
        self._size = size = len(self.members)
        self._places = np.arange(len(rows))
        self._scratch = np.empty((5, len(rows) + 2))
        kept, self._factor = self._factor[:size, :size], np.empty((len(rows), len(rows)))
        self._factor[:size, :size] = kept

        violators = int((check_optimality(self._problem, self._beta, residual).violations > self._noise()).sum())
        steps = SMO_STEPS_PER_VIOLATOR * violators if violators >= SMO_WORTHWHILE else 0
        for _ in range(ATTEMPTS):
            self._run_smo(steps)
            self._admit_free_variables()
            if self._run_pivots():
                break
            steps, self._size = 10 * len(rows), 0
        if self._snap_to_bounds():
            self._run_pivots()
        self.members = rows[self._places[: self._size]]
        return self._beta

    def _noise(self) -> float:
        return self._problem.noise(self._beta, self._outside_mass)

    def _state(self) -> tuple[Floats, Floats, Floats, Floats, Ints, int]:
        problem = self._problem
        return self._residual, self._beta, problem.lower, problem.upper, problem.groups, len(problem.totals)

    def _factor_state(self) -> tuple[float, float, Floats, Ints, int]:
        return self._shift, self._scale, self._factor, self._places, self._size

    def _run_smo(self, steps: int) -> None:
        diagonal = self._kernel.diagonal().copy()
        burst = int(WORK_PER_CALL / (4 * len(diagonal)))
        for done in range(0, steps, burst):
            self._monitor.check()
            limits = LEAST_CURVATURE * self._scale, self._noise(), min(burst, steps - done)
            if run_smo(self._kernel, diagonal, *self._state(), *limits)[:2] == (-1, -1):
                return

    def _admit_free_variables(self) -> None:
        is_candidate = self._problem.is_free(self._beta)
        is_candidate[self._places[: self._size]] = False
        candidates = np.flatnonzero(is_candidate)
        burst = 1 + int(WORK_PER_CALL / (1 + self._size + len(candidates)) ** 2)
        for start in range(0, len(candidates), burst):
            self._monitor.check()
            chosen, groups = candidates[start : start + burst], self._problem.groups
            self._size = admit(self._kernel, groups, *self._factor_state(), chosen, self._scratch[0])

    def _run_pivots(self) -> bool:
        """True when the block is solved; false when the pivots stop gaining, or the factor breaks down."""
        barred = np.zeros(len(self._beta), np.bool_)
        barred[self._places[: self._size]] = True
        for _ in range(8 + len(self._beta)):
            self._monitor.check()
            noise, beta, residual = self._noise(), self._beta.copy(), self._residual.copy()
            self._size, solved = run_pivots(
                self._kernel, *self._state(), noise, *self._factor_state(), self._scratch, barred
            )
            if solved:
                return True
            move = self._beta - beta
            if self._size == 0 or 0.5 * move @ (residual + self._residual) <= noise * np.abs(move).sum():
                break
        return False

    def _snap_to_bounds(self) -> bool:
        """Put a variable that only rounding keeps from its bound on it; true if there was one."""
        problem, beta = self._problem, self._beta
        nearest = np.where(beta - problem.lower <= problem.upper - beta, problem.lower, problem.upper)
        distance = np.abs(beta - nearest)
        is_close = distance <= 1e-11 * np.abs(beta).max()
        is_close &= (distance > 0) & (distance * (problem.matrix.lengths**2 + self._scale) <= 1000 * self._noise())
        if not is_close.any():
            return False
        change = np.where(is_close, nearest - beta, 0.0)
        for group in range(len(problem.totals)):
            room = np.where((problem.groups == group) & ~is_close, distance, 0.0)
            excess = math.fsum(change[problem.groups == group])
            if room.max() > abs(excess):
                change[room.argmax()] -= excess
        self._residual -= self._kernel @ change
        self._beta = np.where(is_close, nearest, beta + change)
        self._size = 0
        self._admit_free_variables()
        return True
