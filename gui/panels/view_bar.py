"""Above the canvas, for more than two features or classes: what is trained on, and what is shown."""

from dataclasses import replace
from functools import partial
from itertools import combinations

from PySide6.QtCore import Qt

from core.project import Project
from core.text.captions import pair_title
from core.text.notation import feature_title, shortened
from gui.panels.base import ControlPanel
from gui.state.document import Document
from gui.state.editing import Editor, why_no_adding
from gui.widgets.basic import Choice, ElidedLabel, Label, button, without_mnemonics
from gui.widgets.layouts import boxed, column, row
from gui.widgets.wrapping_row import WrappingRow

SLICE, MARGIN_VIEW, TWO_COLUMNS = range(3)
# In widths of a digit.
MAX_AXIS_WIDTH = 15


class ViewBar(ControlPanel):
    def __init__(self, document: Document, editor: Editor) -> None:
        super().__init__(document)
        self.setProperty("styleClass", "bar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.mode = Choice("What to train on, and the view", characters=19)
        self.mode.activated.connect(self._choose_mode)
        self.axes = Choice("Feature across"), Choice("Feature up")
        for axis, choice in enumerate(self.axes):
            choice.activated.connect(partial(self._choose_axis, axis))
        self._axes_part = boxed(row(Label("→", "muted"), self.axes[0], Label("↑", "muted"), self.axes[1], spacing=3))
        self.pair = Choice("Classes shown", characters=11)
        self.pair.activated.connect(lambda index: document.set_view(pair=self._pairs[index]))
        self._pairs: list[tuple[int, int] | None] = []
        self.note = ElidedLabel(style_class="muted")
        self.drop = button(
            "Drop the other columns",
            "Keep only the two plotted columns, and the points that have both",
            editor.keep_plotted_columns,
            style_class="link",
        )
        self.train_on_two = button(
            "", "Leave the other columns out of training", lambda: self._choose_mode(TWO_COLUMNS), style_class="link"
        )
        self._controls = WrappingRow([self.mode, self._axes_part, self.pair], spacing=6)
        self._note_row = boxed(row(self.note, self.train_on_two, self.drop, None))
        self.setLayout(column(self._controls, self._note_row, spacing=3, margin=6))
        self.follow(_subject)

    def show_project(self, project: Project) -> None:
        dataset = project.dataset
        has_choice = project.can_choose_axes
        has_pairs = project.has_many_machines
        self.setVisible(has_choice or project.has_hidden_features or has_pairs)

        self._controls.setVisible(has_choice or has_pairs)
        self.mode.setVisible(has_choice)
        self._axes_part.setVisible(has_choice and not project.shows_margin_view)
        if has_choice:
            every = f"All {len(dataset.features):,} features"
            mode = TWO_COLUMNS if project.settings.columns else MARGIN_VIEW if project.shows_margin_view else SLICE
            exact_view = "fit view" if project.svm_type.has_targets else "margin view"
            self.mode.offer(
                [
                    f"{every}: slice",
                    f"{every}: {'map' if has_pairs and project.pair is None else exact_view}",
                    "Train on these two",
                ],
                mode,
            )
            numeric = dataset.numeric_features
            for choice, feature in zip(self.axes, project.axes, strict=False):
                choice.offer([feature_title(dataset.features[each]) for each in numeric], numeric.index(feature))
                choice.widen_to_fit(MAX_AXIS_WIDTH)

        self.pair.setVisible(has_pairs)
        if has_pairs:
            self._pairs = [None, *combinations(dataset.trained_labels, 2)]
            self.pair.offer([pair_title(project, pair) for pair in self._pairs], self._pairs.index(project.pair))

        self.note.setText(why_no_adding(project))
        self._note_row.setVisible(bool(self.note.text()))
        self.drop.setVisible(bool(project.settings.columns))
        self.train_on_two.setVisible(has_choice and not project.settings.columns)
        names = [shortened(feature_title(dataset.features[axis]), MAX_AXIS_WIDTH) for axis in project.chosen_axes]
        which = " and ".join(names) if project.shows_margin_view else "these two"
        self.train_on_two.setText(without_mnemonics(f"Train on {which}"))

    def _choose_mode(self, mode: int) -> None:
        project = self.document.project
        axes = project.axes or project.chosen_axes
        self.document.set_view(axes=axes)
        if mode != TWO_COLUMNS:
            self.document.set_view(margin_view=mode == MARGIN_VIEW)
        self._train_on(axes if mode == TWO_COLUMNS else None)

    def _choose_axis(self, axis: int, choice: int) -> None:
        feature = self.document.project.dataset.numeric_features[choice]
        axes = list(self.document.project.axes)
        if feature == axes[1 - axis]:
            axes[1 - axis] = axes[axis]
        axes[axis] = feature
        self.document.set_view(axes=tuple(axes))
        if self.document.project.settings.columns:
            self._train_on(tuple(axes))

    def _train_on(self, columns: tuple[int, ...] | None) -> None:
        project = self.document.project
        if columns != project.settings.columns:
            settings = replace(project.settings, columns=columns).in_new_units(project.dataset)
            self.document.change("Change features", settings=settings)


def _subject(project: Project) -> object:
    dataset = project.dataset
    settings = project.settings
    classes = dataset.classes, dataset.trained_labels, project.pair, project.svm_type.task
    return (
        classes,
        dataset.features,
        dataset.feature_types,
        project.axes,
        project.view.axes,
        settings.columns,
        settings.pipeline.vocabulary,
    )
