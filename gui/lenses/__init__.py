"""The lenses, each as it first opens. A new one is a file here and a line in LENSES."""

from typing import Any

from gui.lenses.base import Lens
from gui.lenses.compare.lens import CompareLens
from gui.lenses.gram import GramLens
from gui.lenses.leave_out import LeaveOutLens
from gui.lenses.lift import LiftLens
from gui.lenses.line.lens import LineLens
from gui.lenses.loss import LossLens
from gui.lenses.path import PathLens
from gui.lenses.perceptron import PerceptronLens
from gui.lenses.probe.lens import ProbeLens
from gui.lenses.steps import StepsLens
from gui.lenses.tune import TuneLens
from gui.lenses.worked.lens import WorkedLens
from gui.lenses.worked.practice import PracticeLens

LENSES: dict[str, Lens[Any]] = {
    lens.name: lens
    for lens in (
        LineLens(),
        LossLens(),
        PathLens(),
        StepsLens(),
        LiftLens(),
        GramLens(),
        PerceptronLens(),
        TuneLens(),
        ProbeLens(),
        LeaveOutLens(),
        WorkedLens(),
        CompareLens(),
        PracticeLens(),
    )
}
