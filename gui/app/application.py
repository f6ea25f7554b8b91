"""Starts Qt, and opens the window."""

import gc
import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QMessageBox

from core.about import RESOURCES
from core.project import Project
from formats.examples import first_example
from gui.app.window import MainWindow
from gui.state.document import Origin
from gui.theme import DARK, LIGHT, THEMES, apply_theme
from gui.widgets.basic import message_box
from solver.errors import InputError

# By default a thread waits 5 ms for the interpreter each time it comes back from NumPy: a third of a frame.
SWITCH_INTERVAL = 0.0005


def open_window(application: QApplication, start: Path | tuple[Project, Origin] | None = None) -> MainWindow:
    """The window on a file, on a project, or else on the first example."""
    application.setOrganizationName("SVM Lab")
    application.setApplicationName("SVM Lab")
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))
    system_theme = DARK if application.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
    theme = THEMES.get(str(QSettings().value("theme")), system_theme)
    sys.setswitchinterval(SWITCH_INTERVAL)

    window = MainWindow(theme)
    apply_theme(theme)  # not before, or Qt would restyle each part whenever it is put into another
    if isinstance(start, Path):
        window.opening.open(start, ask=False)
    elif start:
        window.document.open(*start)
    else:
        window.opening.open_example(first_example())
        window.lesson_offer.invite_once()
    window.show()
    window.recovery.offer()
    return window


def run_window(path: Path | None) -> int:
    application = QApplication(["svmlab"])
    return run_until_closed(application, open_window(application, path))


def run_until_closed(application: QApplication, window: MainWindow) -> int:
    gc.freeze()  # what is loaded by now lives for good, and need not be walked again

    def report(error_type: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        """Qt only prints an exception in a slot."""
        is_expected = isinstance(error, InputError)
        if not is_expected:
            traceback.print_exception(error)
        if not any(box.isVisible() for box in window.findChildren(QMessageBox)):
            text = (
                str(error)
                if is_expected
                else f"Something went wrong: {error_type.__name__}: {error}\nYour points are unchanged."
            )
            box = message_box(window, text)
            if not is_expected:
                box.setDetailedText("".join(traceback.format_exception(error)))
            box.open()

    sys.excepthook = report
    signal.signal(signal.SIGINT, lambda *_: window.close())
    return application.exec()
