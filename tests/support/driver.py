"""Drives the real window with mouse and key events, and reads its pixels."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from core.plot.viewport import Bounds
from core.project import Project, View
from gui.state.document import Origin
from gui.state.worker import JobQueue
from solver.svm.settings import Settings
from tests.support.cases import dataset_of

LEFT = Qt.MouseButton.LeftButton
RIGHT = Qt.MouseButton.RightButton
MIDDLE = Qt.MouseButton.MiddleButton
PLAIN = Qt.KeyboardModifier.NoModifier
SHIFT = Qt.KeyboardModifier.ShiftModifier
CONTROL = Qt.KeyboardModifier.ControlModifier
SQUARE = Bounds(-4, 4, -4, 4)


def wait_until(condition):
    """The limit only keeps a fault from hanging the tests; the first solve may have to compile."""
    deadline = time.monotonic() + 60
    while True:
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if condition():
            return
        assert time.monotonic() < deadline, "the window did not get there"
        time.sleep(0.002)


class Driver:
    def __init__(self, window):
        self.window = window
        self.canvas = window.canvas
        self.document = window.document

    @property
    def dataset(self):
        return self.document.project.dataset

    @property
    def settings(self):
        return self.document.project.settings

    @property
    def fit(self):
        self.settle()
        return self.window.live.readout.fit

    @property
    def theme(self):
        return self.window.live.theme

    @property
    def selection(self):
        return self.window.interaction.selection.tolist()

    def settle(self):
        def is_at_rest():
            return self.window.picture.is_at_rest and not any(
                each.running for each in self.window.findChildren(JobQueue)
            )

        wait_until(is_at_rest)
        # The last result may have queued a change of the layout, and that another picture.
        wait_until(is_at_rest)

    def show(self, x, signs, settings=None, snap=True, bounds=SQUARE):
        self.open(Project(dataset_of(x, signs), settings or Settings(), View(bounds, snap=snap)))

    def open(self, project):
        self.document.open(project, Origin())
        self.settle()

    def dialog(self, dialog_type=QDialog):
        def shown():
            return [each for each in self.window.findChildren(dialog_type) if each.isVisible()]

        wait_until(shown)
        self.settle()
        return shown()[-1]

    def pixel(self, xy):
        pixel = self.canvas.state().viewport.to_pixels(np.array(xy, float))
        return np.array(self.canvas.plot.view_box.mapToScene(QPointF(*pixel)).toTuple())

    def at(self, xy):
        return QPoint(*np.rint(self.pixel(xy)).astype(int).tolist())

    def click(self, xy, button=LEFT, modifier=PLAIN):
        QTest.mouseClick(self.canvas.viewport(), button, modifier, self.at(xy))

    def press(self, xy, button=LEFT, modifier=PLAIN):
        QTest.mousePress(self.canvas.viewport(), button, modifier, self.at(xy))

    def move(self, xy):
        QTest.mouseMove(self.canvas.viewport(), self.at(xy))

    def release(self, xy, button=LEFT):
        QTest.mouseRelease(self.canvas.viewport(), button, PLAIN, self.at(xy))

    def drag(self, start, end, button=LEFT, modifier=PLAIN):
        first = self.at(start)
        last = self.at(end)
        QTest.mousePress(self.canvas.viewport(), button, modifier, first)
        for share in (0.3, 0.6, 1.0):
            QTest.mouseMove(self.canvas.viewport(), first + (last - first) * share)
        QTest.mouseRelease(self.canvas.viewport(), button, modifier, last)

    def wheel(self, xy, notches):
        where = QPointF(self.at(xy))
        turn = QPoint(0, 120 * notches)
        event = QWheelEvent(
            where, where, QPoint(), turn, Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
        )
        QApplication.sendEvent(self.canvas.viewport(), event)

    def key(self, key, modifier=PLAIN):
        self.window.activateWindow()
        wait_until(self.window.isActiveWindow)
        self.canvas.setFocus()
        QTest.keyClick(self.canvas, key, modifier)

    def undo(self):
        self.key(Qt.Key.Key_Z, CONTROL)

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def choose(self, choice, index):
        choice.setCurrentIndex(index)
        choice.activated.emit(index)
        choice.textActivated.emit(choice.currentText())

    def only_layers(self, *names):
        self.document.set_view(layers={name: name in names for name in self.window.layers.switches})

    def image(self, settle=True):
        if settle:
            self.settle()
        return pixels_of(self.canvas.grab().toImage())

    def has_colour(self, xy, colour, reach=1.5, image=None):
        """Whether a pixel within reach of the place is nearly of that colour."""
        return colour_near(self.image() if image is None else image, self.pixel(xy), colour, reach)


def pixels_of(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3].astype(int)


def colour_mask(image, colour, tolerance=75):
    return np.abs(image - QColor(colour).getRgb()[:3]).max(axis=2) < tolerance


def colour_near(image, pixel, colour, reach):
    rows, columns = np.nonzero(colour_mask(image, colour))
    return bool((np.hypot(columns + 0.5 - pixel[0], rows + 0.5 - pixel[1]) <= reach).any())


def tick_labels(axis):
    """Each text that the axis paints, with its box."""
    image = QImage(8, 8, QImage.Format.Format_ARGB32)
    with QPainter(image) as painter:
        return {text: box for box, _, text in axis.generateDrawSpecs(painter)[2]}


def name_file(app, path):
    dialog = app.dialog(QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    app.settle()
