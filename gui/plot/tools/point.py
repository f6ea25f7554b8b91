"""The everyday tool: a click adds or selects, and a drag moves a point or the view."""

from gui.plot.tools import select
from gui.plot.tools.base import Gesture, Press, Tool
from gui.plot.tools.pan import Pan
from gui.state.editing import why_no_adding
from gui.state.interaction import NOTHING


class AddOrPan(Pan):
    def click(self) -> None:
        press = self.press
        state = self.press.state()
        press.interaction.select(NOTHING)
        if reason := why_no_adding(state.project):
            press.refuse(reason)
            return
        press.editor.add_on_plot(state.xy_at(press.pixel[None]), press.label)


def begin(press: Press) -> Gesture:
    selects = not press.is_secondary and (press.extends or press.state().row_at(press.pixel) is not None)
    return select.begin(press) if selects else AddOrPan(press)


TOOL = Tool(
    "point",
    "Point",
    "P",
    "Click adds {current}",
    begin,
    other_hint="Right-click adds {other}",
    rest_hint="Drag moves    Del removes",
)
