"""The worker's side of the live solution. No widgets here."""

from dataclasses import dataclass

from core.project import Project
from solver.monitor import Monitor
from solver.svm.fit import Status
from solver.svm.solution import Solution
from solver.svm.training import train


@dataclass(frozen=True)
class EpochSolution:
    """`is_provisional` marks a warm start of an indefinite kernel, whose answer depends on the start."""

    solution: Solution
    epoch: int
    is_provisional: bool = False

    def is_compatible_with(self, project: Project) -> bool:
        """Whether its numbers can be laid over those points at all, if only as stale ones."""
        own = self.solution
        meanings = [
            (
                settings.svm_type_name,
                settings.columns,
                dataset.classes,
                dataset.features,
                dataset.feature_types,
                dataset.target_name,
            )
            for dataset, settings in ((own.dataset, own.settings), (project.dataset, project.settings))
        ]
        return meanings[0] == meanings[1]


class WarmSolver:
    """Keeps the last solution, as the warm start of the next. Use it from one thread at a time."""

    def __init__(self) -> None:
        self._last: EpochSolution | None = None

    def solve(self, project: Project, epoch: int, in_gesture: bool, monitor: Monitor) -> EpochSolution:
        last = self._last if self._last and self._last.epoch == epoch else None
        is_same = last is not None and last.solution.is_for(project.dataset, project.settings)
        if last and is_same and (in_gesture or not last.is_provisional):
            return last
        is_psd = project.settings.kernel.is_psd
        if project.standing_solution:
            self._last = EpochSolution(project.standing_solution, epoch)
            return self._last
        start = last.solution if last and (is_psd or in_gesture) else None
        solution = train(project.dataset, project.settings, start, monitor)
        if solution.status is Status.CANCELLED:
            monitor.check()
        self._last = EpochSolution(solution, epoch, is_provisional=start is not None and not is_psd)
        return self._last
