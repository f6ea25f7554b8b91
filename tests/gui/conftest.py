import gc
import threading

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from formats.examples import example_groups
from gui.app.application import open_window
from gui.files import recovery
from gui.state import solving
from tests.support.driver import Driver, wait_until


@pytest.fixture
def opening_example():
    """Zaki and Meira's points, whose solution is in their book."""
    return next(example for example in example_groups()["Textbooks"] if example.title.endswith("21.4"))


@pytest.fixture
def app(qapp, qtbot, tmp_path, monkeypatch, opening_example):
    """The window, on that example. Fails on a leaked thread; pytest-qt fails on an exception in a slot."""
    monkeypatch.setattr("gui.app.application.first_example", lambda: opening_example)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    monkeypatch.setattr(recovery, "recovery_folder", lambda: tmp_path / "data" / "SVM Lab" / "SVM Lab" / "recovery")
    monkeypatch.setattr("gui.state.live_picture.REST", 10)  # every step of every test waits for this
    threads = set(threading.enumerate())
    window = open_window(qapp)
    window.resize(1366, 730)
    driver = Driver(window)
    driver.settle()
    yield driver
    wait_until(lambda: not window.tasks.is_writing)
    window.close_without_asking()
    window.deleteLater()
    wait_until(lambda: window not in QApplication.topLevelWidgets())
    gc.collect(1)
    assert set(threading.enumerate()) <= threads


class Gate:
    """Holds every solve until it is opened, so that a test decides the order of events."""

    def __init__(self, train):
        self._train = train
        self.opened = threading.Event()
        self.entered = threading.Event()

    def __call__(self, dataset, settings, previous, monitor):
        self.entered.set()
        while not self.opened.wait(0.002):
            monitor.check()
        return self._train(dataset, settings, previous, monitor)


@pytest.fixture
def gate(app, monkeypatch):
    gate = Gate(solving.train)
    monkeypatch.setattr(solving, "train", gate)
    return gate
