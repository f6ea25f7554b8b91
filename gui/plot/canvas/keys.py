"""The keys that work on the plot."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from core.plot.viewport import tidy_sum
from gui.plot.tools.base import Press
from gui.state.editing import why_no_moving
from solver.arrays import Floats

ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, 1), Qt.Key.Key_Down: (0, -1)}
STEPPERS = {".": 1, ",": -1}
PAN_PIXELS = 40
NUDGES_PER_TICK = 50


def handle_key(event: QKeyEvent, press: Press) -> bool:
    """Act on a key. False for a key that means nothing here."""
    key = Qt.Key(event.key())
    if key in ARROWS:
        is_large = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        _nudge(np.array(ARROWS[key], np.float64) * (10 if is_large else 1), press)
    elif Qt.Key.Key_1 <= key <= Qt.Key.Key_9:
        for label in press.document.project.class_order[key - Qt.Key.Key_1 :][:1]:
            press.interaction.choose_class(label)
    elif event.text() in STEPPERS and len(ids := press.document.project.dataset.ids):
        rows = press.interaction.selected_rows
        step = STEPPERS[event.text()]
        press.interaction.select(ids[[(rows[0] + step if len(rows) else min(step, 0)) % len(ids)]])
    else:
        return False
    return True


def _nudge(steps: Floats, press: Press) -> None:
    """Move the selection, or with none the view. A key held down is one undo step."""
    state = press.state()
    document = press.document
    if len(state.selected) == 0:
        press.pan(np.sign(steps) * (-PAN_PIXELS, PAN_PIXELS))
    elif reason := why_no_moving(state.project):
        press.refuse(reason)
    else:
        if not document.in_gesture:
            document.begin_gesture()
        sizes = state.snap_steps or np.array(state.tick_steps) / NUDGES_PER_TICK
        press.editor.move_on_plot(state.selected, tidy_sum(state.positions[state.selected], steps * sizes))
