"""What is remembered from one run to the next."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings
from PySide6.QtWidgets import QAbstractButton, QMainWindow, QSplitter

MAX_RECENT = 10


def recent_files() -> list[Path]:
    names = QSettings().value("recent", [], list)
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def remember_file(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue("recent", [str(each) for each in paths][:MAX_RECENT])


def forget_files() -> None:
    QSettings().remove("recent")


def keep_switch(key: str, switch: QAbstractButton) -> None:
    """Set the switch as it was left, and remember each change. It is off at first."""
    switch.setChecked(bool(QSettings().value(key, False, bool)))
    switch.toggled.connect(lambda is_on: QSettings().setValue(key, is_on))


def remember_layout(window: QMainWindow, splitter: QSplitter) -> None:
    QSettings().setValue("geometry", window.saveGeometry())
    QSettings().setValue("panels", splitter.saveState())


def restore_layout(window: QMainWindow, splitter: QSplitter) -> None:
    for key, restore in (("geometry", window.restoreGeometry), ("panels", splitter.restoreState)):
        if isinstance(state := QSettings().value(key), QByteArray):
            restore(state)


def is_first_time(key: str) -> bool:
    """True once, ever, for each key."""
    is_first = not QSettings().value(key, False, bool)
    QSettings().setValue(key, True)
    return is_first


def finished_lessons() -> list[str]:
    titles = QSettings().value("lessons", [], list)
    return list(map(str, titles)) if isinstance(titles, list) else []


def remember_lesson(title: str) -> None:
    QSettings().setValue("lessons", sorted({*finished_lessons(), title}))
