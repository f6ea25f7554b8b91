"""The part of a plot that pans and zooms, and hands the mouse to whoever owns the plot."""

import math
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QInputDevice, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsSceneMouseEvent

from core.plot.viewport import Bounds, Viewport
from solver.arrays import Floats

ZOOM_PER_NOTCH = 1.2
NOTCH = 120

# The stock limit drops moves, and may drop the last one before the pointer rests.
pg.setConfigOption("mouseRateLimit", 0)


class Pointer(NamedTuple):
    """A mouse event, at a pixel of the view."""

    pixel: Floats
    button: Qt.MouseButton
    modifiers: Qt.KeyboardModifier


class ViewBox(pg.ViewBox):  # type: ignore[misc]
    """`pressed`, `dragged` and `released` carry a Pointer. `mouse_position` is in the scene, and set by the widget."""

    pressed = Signal(object)
    dragged = Signal(object)
    released = Signal(object)

    def __init__(self) -> None:
        super().__init__(enableMenu=False, defaultPadding=0)
        self.mouse_position = QPointF()
        self.disableAutoRange()
        self.setFlag(self.GraphicsItemFlag.ItemIsFocusable, False)

    @property
    def viewport(self) -> Viewport:
        (left, right), (bottom, top) = self.viewRange()
        return Viewport(Bounds(left, right, bottom, top), max(self.width(), 1), max(self.height(), 1))

    def show_bounds(self, bounds: Bounds, units: tuple[float, float] | None = None) -> None:
        """Show at least the bounds, and more if the `units` of the two axes are to be equally long."""
        ratio = units[1] / units[0] if units else False
        if self.state["aspectLocked"] != ratio:
            self.setAspectLocked(bool(units), ratio)
        if self.targetRange() != [list(bounds[:2]), list(bounds[2:])]:
            self._set_range(bounds)

    def pan(self, pixels: Floats) -> None:
        before = self._start_from_view()
        self.translateBy(tuple(-pixels * before.pixel))
        self._keep_if_usable(before)

    def zoom(self, factor: float, about: Floats | None = None) -> None:
        """Zoom by a factor. `about` is a pixel, and by default the middle one."""
        before = self._start_from_view()
        self.scaleBy((1 / factor, 1 / factor), None if about is None else tuple(before.from_pixels(about)))
        self._keep_if_usable(before)

    def scroll(self, event: QWheelEvent | QNativeGestureEvent, scene_point: QPointF) -> None:
        """Act on the wheel.

        Two fingers pan, and a wheel or a pinch zooms. Some systems report a pinch as the wheel with Ctrl.
        """
        pixel = np.array(self.mapFromScene(scene_point).toTuple())
        if isinstance(event, QNativeGestureEvent):
            self.zoom(math.exp(event.value()), pixel)
        elif _is_from_fingers(event) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            moved = event.angleDelta() / 4 if event.pixelDelta().isNull() else event.pixelDelta()
            self.pan(np.array(moved.toTuple()) / self.sceneTransform().m11())
        else:
            self.zoom(ZOOM_PER_NOTCH ** (event.angleDelta().y() / NOTCH), pixel)

    def mousePressEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        event.accept()
        self.pressed.emit(self._pointer(event))

    def mouseDoubleClickEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self.dragged.emit(self._pointer(event))

    def mouseReleaseEvent(self, event: QGraphicsSceneMouseEvent) -> None:
        self.released.emit(self._pointer(event))

    def mouseDragEvent(self, event: Any, axis: int | None = None) -> None:
        """Ignore a drag. pyqtgraph sends this for a drag on an axis, where a press must not move the view."""

    def _pointer(self, event: QGraphicsSceneMouseEvent) -> Pointer:
        pixel = np.array(self.mapFromScene(self.mouse_position).toTuple())
        return Pointer(pixel, event.button(), event.modifiers())

    def _start_from_view(self) -> Viewport:
        """pyqtgraph moves the range that was asked for, which with equal axes is less than is in view."""
        self._set_range(self.viewport.bounds)
        return self.viewport

    def _keep_if_usable(self, before: Viewport) -> None:
        if self.viewport.bounds.is_usable:
            self.sigRangeChangedManually.emit(self.mouseEnabled())
        else:
            self._set_range(before.bounds)

    def _set_range(self, bounds: Bounds) -> None:
        self.setRange(xRange=bounds[:2], yRange=bounds[2:], padding=0, disableAutoRange=False)


def _is_from_fingers(event: QWheelEvent) -> bool:
    if event.phase() != Qt.ScrollPhase.NoScrollPhase:
        return True
    # X11 has no phases. But Wayland calls every mouse a touchpad, and so does X11 when it runs on Wayland.
    is_notched = event.angleDelta().x() == 0 and event.angleDelta().y() % NOTCH == 0
    is_touchpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
    return is_touchpad and not is_notched and not QGuiApplication.platformName().startswith("wayland")
