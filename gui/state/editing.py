"""The edits that the canvas, the table and the menus share."""

from dataclasses import replace

import numpy as np

from core.project import Project
from core.refitting import refitted
from core.text.notation import counted, decimal
from gui.state.document import Document
from gui.state.interaction import NOTHING, Interaction
from solver.arrays import Floats, Ints
from solver.data.dataset import Dataset


def why_no_moving(project: Project) -> str:
    """Why points cannot be dragged, or ""."""
    if not project.has_hidden_features:
        return ""
    count = (
        len(project.settings.pipeline.vocabulary.words)
        if project.settings.pipeline.vocabulary
        else len(project.dataset.features)
    )
    if count <= 2 and project.dataset.has_coordinates:
        return "A click cannot choose a category, so adding and moving are off. The table can edit them."
    left = "relabel and delete" if project.svm_type.has_classes else "delete points"
    return f"A click cannot fix {count:,} coordinates, so adding and moving are off. You can still {left}."


def why_no_adding(project: Project) -> str:
    """Why a click cannot define a point, or ""."""
    unplotted = len(project.dataset.features) - 2
    if project.has_hidden_features or unplotted <= 0:
        return why_no_moving(project)
    return f"A click cannot fill in the {counted(unplotted, 'other column')}, so adding is off."


class Editor:
    def __init__(self, document: Document, interaction: Interaction) -> None:
        self._document = document
        self._interaction = interaction

    def add(self, numbers: Floats, label: int, undo_label: str = "Add point") -> Ints:
        """Add points, and return their ids. `numbers` has the features, and then any target."""
        before = self._document.project.dataset
        dataset = before.with_added(numbers[:, : len(before.features)], label, targets=numbers[:, -1])
        self._document.change(undo_label, dataset=dataset)
        return dataset.ids[-len(numbers) :]

    def add_on_plot(self, xy: Floats, label: int, undo_label: str = "Add point") -> None:
        project = self._document.project
        numbers = np.full((len(xy), len(project.dataset.column_names)), self._interaction.target)
        numbers[:, project.plotted_columns] = xy[:, : len(project.plotted_columns)]
        self.add(numbers, label, undo_label)

    def move_on_plot(self, rows: Ints, xy: Floats) -> None:
        columns = self._document.project.plotted_columns
        self.set_coordinates(rows, columns, xy[:, : len(columns)])

    def set_coordinates(self, rows: Ints, columns: tuple[int, ...], values: Floats) -> None:
        dataset = self._document.project.dataset
        if not np.array_equal([dataset.column(index)[rows] for index in columns], values.T):
            self._document.change(_text("Move", rows), dataset=dataset.with_moved(rows, columns, values))

    def type_coordinate(self, row: int, column: int, value: float) -> None:
        """Set one value. Bringing a stray one back to the others may refit the scaling and γ, as deleting it would."""
        before = self._document.project.dataset
        values = before.column(column)
        middle = np.nanmedian(np.append(values, value) if np.isnan(values[row]) else values)
        rows = np.array([row])
        new = np.array([[value]])
        if abs(value - middle) < abs(values[row] - middle):
            self._change_and_refit(_text("Move", rows), before, before.with_moved(rows, (column,), new))
        else:
            self.set_coordinates(rows, (column,), new)

    def relabel(self, rows: Ints, labels: Ints | int) -> None:
        dataset = self._document.project.dataset
        if (dataset.labels[rows] != labels).any():
            self._document.change(_text("Relabel", rows), dataset=dataset.with_labels(rows, labels))

    def delete(self, rows: Ints) -> None:
        before = self._document.project.dataset
        if len(rows):
            self._change_and_refit(_text("Delete", rows), before, before.without(rows))

    def erase(self, rows: Ints) -> None:
        """Delete points during a stroke. It calls `refit_since` at its end, so that the axes hold still."""
        if len(rows):
            self._document.change(_text("Delete", rows), dataset=self._document.project.dataset.without(rows))

    def refit_since(self, before: Dataset) -> None:
        if (after := self._document.project.dataset) is not before:
            self._change_and_refit("Refit", before, after)

    def delete_selected(self) -> None:
        self.delete(self._interaction.selected_rows)
        self._interaction.select(NOTHING)

    def flip_selected(self) -> None:
        """A point of the current class gets the other one; any other point gets the current class."""
        rows = self._interaction.selected_rows
        current, other = self._interaction.classes
        self.relabel(rows, np.where(self._document.project.dataset.labels[rows] == current, other, current))

    def set_note(self, point_id: int, text: str) -> None:
        self._document.edit("Edit note", self._document.project.with_note(point_id, text))

    def clear(self) -> None:
        self.delete(np.arange(len(self._document.project.dataset)))

    def select_all(self) -> None:
        self._interaction.select(self._document.project.dataset.ids)

    def keep_plotted_columns(self) -> None:
        project = self._document.project
        points = project.dataset.without(np.flatnonzero(project.settings.skipped(project.dataset)))
        points = replace(points.with_columns(project.axes), fills_gaps=False)
        settings = replace(project.settings, columns=None, pipeline=project.settings.model_pipeline)
        self._document.change("Drop columns", dataset=points, settings=settings)

    def _change_and_refit(self, undo_label: str, before: Dataset, after: Dataset) -> None:
        """The scaling and an automatic γ are fitted again, in the same step, if they rested on what has gone."""
        old = self._document.project.settings
        new = refitted(old, before, after)
        self._document.change(undo_label, dataset=after, settings=new)
        changes = []
        if new.pipeline.scaling != old.pipeline.scaling:
            changes.append("the scaling")
            self._document.set_view(bounds=None)
        if new["gamma"] != old["gamma"] and "gamma" in new.kernel.parameters:
            changes.append(f"γ (now {decimal(new['gamma'])})")
        if changes:
            self._document.announced.emit(f"Refitted {' and '.join(changes)} to the points' new spread.")


def _text(verb: str, rows: Ints) -> str:
    return f"{verb} point" if len(rows) == 1 else f"{verb} points"
