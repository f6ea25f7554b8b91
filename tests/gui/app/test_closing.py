"""Closing, opening another file and quitting while work is in flight. SVMLAB_CLOSINGS=200 makes the run longer."""

import os
import random
import signal
import subprocess
import sys
import threading
import time

import pytest
from PySide6.QtWidgets import QApplication

from core.project import Project
from formats.exports import EXPORTS
from formats.native.model_file import read_model
from formats.native.project_file import encode_project
from gui.app.application import open_window
from gui.state.document import Origin
from solver.data.generators import GENERATORS
from solver.svm.settings import Settings
from tests.support.driver import Driver, wait_until
from tests.support.paths import ROOT

WORKS = ("solve", "tune", "export")
ENDINGS = ("close", "open", "open and quit")
CASES = [(seed, WORKS[seed % 3], ENDINGS[seed // 3 % 3]) for seed in range(int(os.environ.get("SVMLAB_CLOSINGS", 9)))]


def moons(count):
    return Project(GENERATORS["moons"].make(count, 0.4, 1), Settings.of("rbf", c=100))


def begin(work, app, folder):
    """Returns the queue that is then at work."""
    window = app.window
    app.document.open(moons({"solve": 20_000, "tune": 600, "export": 2500}[work]), Origin())
    if work == "tune":
        window.lenses.open("tune")
    if work == "export":
        window.exporting.export_to(EXPORTS[".json"], folder / "model.json")
    queue = {"solve": window.live.queue, "tune": window.lenses.queue, "export": window.tasks}[work]
    if not queue.running:  # handling events could deliver a job that is already under way
        wait_until(lambda: queue.running)
    return queue


@pytest.mark.parametrize(("seed", "work", "ending"), CASES)
def test_work_in_flight_ends_with_its_project(app, qapp, tmp_path, seed, work, ending):
    threads = set(threading.enumerate())
    other = tmp_path / "other.svmlab"
    other.write_bytes(encode_project(moons(12)))
    second = Driver(window := open_window(qapp))
    queue = begin(work, second, tmp_path)
    time.sleep(random.Random(seed).uniform(0, 0.1))
    assert queue.running
    if ending != "close":
        window.opening.open(other)
    if ending == "open":
        wait_until(lambda: len(second.dataset) == 12)
        assert len(second.fit.alpha) == 12
    window.close()
    wait_until(lambda: not window.isVisible())
    assert set(threading.enumerate()) <= threads
    window.deleteLater()
    wait_until(lambda: window not in QApplication.topLevelWidgets())
    if work == "export":
        assert len(read_model(tmp_path / "model.json").machines[0].ids) > 12
    assert not list(tmp_path.glob("*.tmp"))


PROGRAM = """
import pathlib, sys
import main
from PySide6.QtCore import QTimer
from gui.app import application
from tests.gui.app.test_closing import Driver, begin

def open_window(*arguments, real=application.open_window):
    window = real(*arguments)
    begin(work, Driver(window), pathlib.Path(folder))
    QTimer.singleShot(0, lambda: print("at work", flush=True))
    return window

application.open_window, (work, folder), sys.argv[1:] = open_window, sys.argv[1:], []
sys.exit(main.main())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the folders and the signal are Linux's")
@pytest.mark.parametrize(("seed", "work", "_"), CASES[: len(CASES) // len(ENDINGS)])
def test_the_program_quits_cleanly_on_an_interrupt(tmp_path, seed, work, _):
    environment = os.environ | {"XDG_CONFIG_HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    command = [sys.executable, "-c", PROGRAM, work, tmp_path]
    pipes = dict.fromkeys(("stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=ROOT, env=environment, text=True, **pipes) as program:
        try:
            assert program.stdout.readline() == "at work\n"
            time.sleep(random.Random(seed).uniform(0, 0.1))
            program.send_signal(signal.SIGINT)
            errors = program.communicate(timeout=60)[1]
        finally:
            program.kill()
    assert (program.returncode, "Traceback" in errors, "QThread" in errors) == (0, False, False), errors
    assert (tmp_path / "model.json").exists() == (work == "export")
