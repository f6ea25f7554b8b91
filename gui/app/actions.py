"""The menus and their actions, which the toolbar shares."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QMessageBox

from core.teaching.exercises import EXERCISE_TYPES
from core.text.notation import one_line
from formats.examples import example_groups
from formats.exports import EXPORTS
from formats.native import project_file
from formats.native.lessons import shipped_lessons
from gui.app.preferences import finished_lessons, forget_files, recent_files
from gui.dialogs.glossary import GlossaryDialog
from gui.dialogs.help import ShortcutsDialog, about_box
from gui.dialogs.note import NoteDialog
from gui.files.exporting import Exporting
from gui.files.opening import Opening
from gui.files.recovery import Recovery
from gui.files.saving import Saving
from gui.files.teaching import Teaching
from gui.lenses import LENSES
from gui.lenses.session import LensSession
from gui.plot.layers import LAYERS
from gui.plot.layers.base import Layer
from gui.plot.layers.ghosts import BASELINES
from gui.plot.tools import TOOLS
from gui.state.document import Document
from gui.state.editing import Editor
from gui.state.interaction import Interaction
from gui.theme import THEMES, Theme
from gui.widgets.basic import message_box, without_mnemonics
from solver.data.generators import GENERATORS

KEYS = QKeySequence.StandardKey
ZOOM_STEP = 1.4


class FileCommands(NamedTuple):
    opening: Opening
    saving: Saving
    exporting: Exporting
    recovery: Recovery
    teaching: Teaching


class WindowCommands(NamedTuple):
    """What the menus ask of the window, which alone knows its views."""

    edit_classes: Callable[[], None]
    fit_view: Callable[[], None]
    pin: Callable[[], None]
    zoom: Callable[[float], None]
    focus_next_area: Callable[[], None]
    toggle_maximised_lens: Callable[[], None]
    toggle_presenting: Callable[[], None]
    toggle_presented_panels: Callable[[], None]
    choose_theme: Callable[[Theme], None]
    turn_lesson: Callable[[int], None]


class Actions:
    """Fills the menu bar. An action changes the shared state, or calls one of the commands."""

    def __init__(
        self,
        bar: QMenuBar,
        document: Document,
        interaction: Interaction,
        lenses: LensSession,
        files: FileCommands,
        commands: WindowCommands,
        theme: Theme,
    ) -> None:
        self._parent = bar.window()
        self._document = document
        self._interaction = interaction
        self._lenses = lenses
        self._files = files
        self._commands = commands
        builders = {
            "&File": self._add_file_menu,
            "&Edit": self._add_edit_menu,
            "&View": self._add_view_menu,
            "E&xamples": self._add_examples_menu,
            "&Lessons": self._add_lessons_menu,
            "&Help": self._add_help_menu,
        }
        self.menus = [bar.addMenu(title) for title in builders]
        for menu, fill in zip(self.menus, builders.values(), strict=True):
            fill(menu)
        for signal in (
            self._document.changed,
            self._document.gesture_ended,
            self._interaction.selection_changed,
            self._interaction.brush_changed,
        ):
            signal.connect(self._refresh)
        self.themes[theme.name].setChecked(True)
        self._refresh()

    def _add_file_menu(self, menu: QMenu) -> None:
        opening = self._files.opening
        saving = self._files.saving
        self._add(menu, "&New", opening.new, KEYS.New)
        self.open = self._add(menu, "&Open…", opening.choose_file, KEYS.Open)
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent_files)
        self.import_again = self._add(menu, "&Import settings…", opening.import_again, "Ctrl+I")
        self._add(
            menu,
            "Reco&ver unsaved work…",
            partial(self._files.recovery.offer, partial(self._tell, "There is no work to recover.")),
        )
        menu.addSeparator()
        self._add(menu, "&Save", saving.save, KEYS.Save)
        self._add(menu, "Save &as…", saving.save_as, "Ctrl+Shift+S")
        self.export_menu = menu.addMenu("&Export")
        self._fill_export_menu(self.export_menu)
        self.score = self._add(menu, "Score a &data file…", self._files.exporting.choose_file_to_score)
        menu.addSeparator()
        self._add(menu, "&Quit", self._parent.close, "Ctrl+Q")

    def _fill_export_menu(self, menu: QMenu) -> None:
        exporting = self._files.exporting
        self._add(menu, "&Figure: PNG, SVG or PDF…", exporting.choose_figure, "Ctrl+E")
        self._add(menu, "&Copy the figure", exporting.copy_figure, "Ctrl+Shift+C")
        self.animation = self._add(menu, "&Animation: GIF or web page…", exporting.choose_animation)
        self._add(menu, "&Screenshot of the window…", exporting.screenshot)
        self.worked = self._add(menu, "&Worked solution: PDF or LaTeX…", self._files.teaching.export_worked_solution)
        self.exports: dict[str, QAction] = {}
        for are_models in (True, False):
            menu.addSeparator()
            for suffix, export in EXPORTS.items():
                if export.needs_model == are_models and suffix != project_file.SUFFIX:
                    self.exports[suffix] = self._add(
                        menu, f"{export.title}…", partial(exporting.export, suffix, export)
                    )
        self._add(menu, "Copy the point &table", exporting.copy_table, KEYS.Copy)

    def _list_recent_files(self) -> None:
        self.recent.clear()
        for path in recent_files():
            self._add(self.recent, without_mnemonics(one_line(str(path))), partial(self._files.opening.open, path))
        self.recent.addSeparator()
        self._add(self.recent, "Clear this list", forget_files).setEnabled(bool(recent_files()))

    def _add_lessons_menu(self, menu: QMenu) -> None:
        opening = self._files.opening
        self.lessons = {
            title: self._add(menu, without_mnemonics(title), partial(opening.open, path))
            for title, path in shipped_lessons().items()
        }
        menu.aboutToShow.connect(self._tick_finished_lessons)
        menu.addSeparator()
        practice = menu.addMenu("P&ractice")
        for name, exercise_type in EXERCISE_TYPES.items():
            self._add(practice, exercise_type.title, partial(opening.practise, name))
        self._add(menu, "&Exercise sheet…", self._files.teaching.export_exercises)
        self._add(menu, "&Add this view as a step…", self._files.teaching.add_step)
        self._add(menu, "&Open a lesson…", opening.choose_file)
        self.in_lesson = [
            self._add(menu, "&Next step", partial(self._commands.turn_lesson, 1), "PgDown"),
            self._add(menu, "&Previous step", partial(self._commands.turn_lesson, -1), "PgUp"),
            self._add(menu, "&Leave the lesson", self._document.leave_scratch),
        ]

    def _tick_finished_lessons(self) -> None:
        finished = finished_lessons()
        for title, action in self.lessons.items():
            action.setText(without_mnemonics(title) + ("\t✓" if title in finished else ""))

    def _add_edit_menu(self, menu: QMenu) -> None:
        editor = Editor(self._document, self._interaction)
        self.undo = self._add(menu, "&Undo", self._document.undo, KEYS.Undo)
        self.redo = self._add(menu, "&Redo", self._document.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        menu.addSeparator()
        self._add(menu, "&Paste a table…", self._files.opening.paste, KEYS.Paste)
        self._add(menu, "Select &all", editor.select_all, KEYS.SelectAll)
        self.delete = self._add(menu, "&Delete", editor.delete_selected, "Del", "Backspace")
        self.flip = self._add(menu, "&Flip class", editor.flip_selected, "X")
        self.note = self._add(
            menu, "&Note on the point…", lambda: NoteDialog(self._parent, self._document, self._interaction).open(), "T"
        )
        self.clear = self._add(menu, "C&lear all points", editor.clear)
        menu.addSeparator()
        self.classes = self._add(menu, "&Classes…", self._commands.edit_classes)
        self._add(menu, "&Hold out points…", self._files.opening.hold_out)
        menu.addSeparator()
        group = QActionGroup(menu)
        self.tools = {
            name: self._add(menu, tool.title, partial(self._interaction.choose_tool, name), tool.key)
            for name, tool in TOOLS.items()
        }
        for action in self.tools.values():
            action.setCheckable(True)
            group.addAction(action)
        self.snap = self._add(menu, "Snap to &grid", lambda: self._document.set_view(snap=self.snap.isChecked()), "G")
        self.snap.setCheckable(True)

    def _add_view_menu(self, menu: QMenu) -> None:
        self.fit = self._add(menu, "&Fit view", self._commands.fit_view, "F")
        self._add(menu, "Zoom &in", partial(self._commands.zoom, ZOOM_STEP), KEYS.ZoomIn, "Ctrl+=")
        self._add(menu, "Zoom &out", partial(self._commands.zoom, 1 / ZOOM_STEP), KEYS.ZoomOut)
        self.equal_axes = self._add(
            menu, "&Equal axes", lambda: self._document.set_view(equal_axes=self.equal_axes.isChecked(), bounds=None)
        )
        self.equal_axes.setCheckable(True)
        self.hide_answer = self._add(
            menu,
            "&Hide the answer",
            lambda: self._document.set_view(hides_answer=self.hide_answer.isChecked()),
            "Ctrl+R",
        )
        self.hide_answer.setCheckable(True)
        self.pin = self._add(menu, "Pi&n this model", self._commands.pin, "K")
        self.unpin = self._add(menu, "&Remove the pins", lambda: self._document.set_view(pins=()), "Shift+K")
        self._add(menu, "Go to the next &area", self._commands.focus_next_area, "F6")
        menu.addSeparator()
        layers = menu.addMenu("&Layers")
        lenses = menu.addMenu("Len&ses")
        for layer in LAYERS:
            if layer.key:
                self._add(layers, layer.title, partial(self._toggle_layer, layer), layer.key)
        layers.addSeparator()
        self.baselines = {
            name: self._add(layers, layer.title, partial(self._toggle_layer, layer))
            for name, layer in BASELINES.items()
        }
        for number, (name, lens) in enumerate(LENSES.items(), 1):
            keys = [f"Ctrl+{number % 10}"] if number <= 10 else []
            self._add(lenses, lens.title, partial(self._lenses.toggle, name), *keys)
        lenses.addSeparator()
        self._add(lenses, "&Maximise the lens", self._commands.toggle_maximised_lens, "Ctrl+Shift+M")
        self.present = self._add(menu, "&Present", self._commands.toggle_presenting, "F5")
        self._add(menu, "&Controls while presenting", self._commands.toggle_presented_panels, "C")
        menu.addSeparator()
        group = QActionGroup(menu)
        self.themes = {
            name: self._add(menu, f"&{name.title()} theme", partial(self._commands.choose_theme, theme))
            for name, theme in THEMES.items()
        }
        for action in self.themes.values():
            action.setCheckable(True)
            group.addAction(action)

    def _add_examples_menu(self, menu: QMenu) -> None:
        opening = self._files.opening
        for title, examples in example_groups().items():
            submenu = menu.addMenu(title)
            for example in examples:
                self._add(submenu, without_mnemonics(example.title), partial(opening.open_example, example))
        menu.addSeparator()
        for generator in GENERATORS.values():
            self._add(menu, f"{generator.title}…", partial(opening.generate, generator))

    def _add_help_menu(self, menu: QMenu) -> None:
        self._add(menu, "&Mouse and keys", lambda: ShortcutsDialog(self._parent, self.menus).open(), "F1", "Ctrl+/")
        self._add(menu, "&Glossary", lambda: GlossaryDialog(self._parent).open())
        self._add(menu, "&About SVM Lab", lambda: about_box(self._parent).open())

    def _add(self, menu: QMenu, text: str, do: Callable[[], object], *keys: str | QKeySequence.StandardKey) -> QAction:
        action = menu.addAction(text)
        action.setData(action.iconText())  # its name, which stays when the text changes
        action.setShortcuts([QKeySequence(key) for key in keys])
        if keys:
            self._parent.addAction(action)  # so that the key works while the menus are hidden
            action.setToolTip(
                f"{action.iconText()}  ({action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)})"
            )
        action.triggered.connect(lambda: do())
        return action

    def _toggle_layer(self, layer: Layer) -> None:
        self._document.show_layer(layer.name, not layer.is_on(self._document.project))

    def _tell(self, text: str) -> None:
        message_box(self._parent, text, QMessageBox.Icon.NoIcon).open()

    def _refresh(self) -> None:
        document = self._document
        interaction = self._interaction
        history = document.history
        view = document.project.view
        for action, verb, steps in ((self.undo, "&Undo", history.past), (self.redo, "&Redo", history.future)):
            action.setEnabled(bool(steps))
            action.setText(f"{verb} {steps[-1].text}" if steps else verb)
        self.delete.setEnabled(len(interaction.selected_rows) > 0)
        self.note.setEnabled(len(interaction.selected_rows) == 1)
        self.classes.setEnabled(document.project.svm_type.has_classes)
        self.flip.setEnabled(self.delete.isEnabled() and self.classes.isEnabled())
        self.clear.setEnabled(len(document.project.dataset) > 0)
        self.import_again.setEnabled(document.origin.provenance.source is not None)
        for action in self.in_lesson:
            action.setEnabled(document.is_scratch)
        self.tools[interaction.tool].setChecked(True)
        self.hide_answer.setChecked(view.hides_answer)
        self.pin.setEnabled(not view.hides_answer)
        self.unpin.setEnabled(bool(view.pins))
        for name, action in self.baselines.items():
            action.setEnabled(BASELINES[name].suits(document.project))
        models = [action for suffix, action in self.exports.items() if EXPORTS[suffix].needs_model]
        for action in (self.score, self.animation, *models):
            action.setEnabled(not view.hides_answer)
        self.worked.setEnabled(document.project.svm_type.name == "c-svc" and not view.hides_answer)
        self.snap.setChecked(view.snap)
        self.equal_axes.setChecked(view.equal_axes)
