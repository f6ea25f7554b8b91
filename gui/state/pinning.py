"""Pins the model on show, or says why not."""

from core.pins import MAX_PINS
from gui.state.document import Document
from gui.state.live import LiveSolution


def pin_solution(document: Document, live: LiveSolution) -> None:
    project = document.project
    solution = live.solution
    if pins := project.pins_with(solution):
        document.set_view(pins=pins, layers={**project.view.layers, "pins": True})
        where = "The Compare lens shows it." if project.shows_margin_view else "Now change a setting, or move a point."
        document.announced.emit(f"Pin {len(pins)} keeps this model. {where}")
    elif solution is None or solution.model is None:
        document.announced.emit("There is no model to pin.")
    elif len(project.pins) == MAX_PINS:
        document.announced.emit(f"There can be {MAX_PINS} pins. Shift+K removes them.")
    else:
        document.announced.emit("This model is pinned already.")
