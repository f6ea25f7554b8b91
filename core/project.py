"""A Project is all that a window shows, as one frozen value."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Self

import numpy as np

from core.class_style import ClassStyle
from core.pins import MAX_PINS, Pin, meaning_of
from core.plot.viewport import Bounds
from core.text.notation import class_title, one_line
from core.text.wording import WORDINGS, Wording
from solver.data.dataset import Dataset
from solver.data.targets import with_target, without_target
from solver.monitor import Monitor
from solver.svm.settings import Settings
from solver.svm.solution import Solution
from solver.svm.training import train
from solver.svm.types import SVM_TYPES, SvmType

MAX_NOTE_LENGTH = 120


@dataclass(frozen=True)
class View:
    """How the points are looked at. It never changes the solution.

    `bounds` is None to fit the points. `layers` holds the layers that were switched; the others are at their
    default. With more than two features, the plot is the margin view, or else the slice along the columns
    `axes` through the point `anchor`. With more than two classes, `pair` names the machine shown; without
    one, the map of the classes takes the margin view's place. `title` is for figures and animations.
    """

    bounds: Bounds | None = None
    layers: Mapping[str, bool] = field(default_factory=dict)
    snap: bool = False
    equal_axes: bool = True
    margin_view: bool = False
    axes: tuple[int, int] = (0, 1)
    anchor: tuple[float, ...] = ()
    pair: tuple[int, int] | None = None
    hides_answer: bool = False
    pins: tuple[Pin, ...] = ()
    title: str = ""


@dataclass(frozen=True)
class Project:
    """`styles` follows the dataset's classes, or is empty while they have the default ones.
    `stored` is an opened model's own solution, which stands until the points or settings change.
    `point_notes` has the user's words on some points, by id. Those of deleted points mean nothing.

    Undo leaves the view alone, so the properties here say what it means for the present points.
    """

    dataset: Dataset = field(default_factory=Dataset)
    settings: Settings = field(default_factory=Settings)
    view: View = field(default_factory=View)
    styles: tuple[ClassStyle, ...] = ()
    stored: Solution | None = None
    point_notes: Mapping[int, str] = field(default_factory=dict)

    @property
    def standing_solution(self) -> Solution | None:
        return self.stored if self.stored and self.stored.is_for(self.dataset, self.settings) else None

    def solve(self, monitor: Monitor | None = None) -> Solution:
        return self.standing_solution or train(self.dataset, self.settings, monitor=monitor)

    def as_shown(self, solution: Solution) -> Solution:
        """The solution as the views get it. While the answer is hidden they have none of it, and so cannot show it."""
        return solution.concealed if self.view.hides_answer else solution

    def is_opened_model(self, solution: Solution | None) -> bool:
        """Whether the solution is a stored model's. Its points are only its support vectors, and score it unfairly."""
        return solution is not None and solution is self.stored

    @property
    def pins(self) -> tuple[Pin, ...]:
        """Those that are about the present task and columns."""
        meaning = meaning_of(self.dataset, self.settings)
        return tuple(pin for pin in self.view.pins if pin.meaning == meaning)

    def pins_with(self, solution: Solution | None) -> tuple[Pin, ...] | None:
        """The pins once the present solution has joined them; None if it cannot."""
        pins = self.pins
        if solution is None or solution.model is None or self.view.hides_answer or len(pins) == MAX_PINS:
            return None
        if any(pin.solution.is_for(self.dataset, self.settings) and pin.pair == self.pair for pin in pins):
            return None
        return *pins, Pin(self.settings, solution, self.pair, meaning_of(self.dataset, self.settings))

    @property
    def svm_type(self) -> SvmType:
        return self.settings.svm_type

    @property
    def wording(self) -> Wording:
        return WORDINGS[self.settings.svm_type_name]

    @property
    def marks(self) -> tuple[ClassStyle, ...]:
        """The groups that points are drawn in: the classes, or the SVM type's own."""
        return tuple(self.wording.marks.values()) or self.class_styles

    @property
    def mark_titles(self) -> tuple[str, ...]:
        classes = self.dataset.classes
        return tuple(self.wording.marks) or tuple(class_title(classes, label) for label in range(len(classes)))

    @property
    def has_many_machines(self) -> bool:
        return self.svm_type.has_classes and len(self.dataset.trained_labels) > 2

    @property
    def class_styles(self) -> tuple[ClassStyle, ...]:
        return self.styles or tuple(map(ClassStyle, range(len(self.dataset.classes))))

    @property
    def class_order(self) -> list[int]:
        """The classes in the order offered: of two classes, the positive one comes first."""
        count = len(self.dataset.classes)
        return [1, 0] if count == 2 else list(range(count))

    @property
    def has_hidden_features(self) -> bool:
        """Whether the model has inputs that two axes cannot show: further features, words or categories."""
        if self.settings.columns:
            return False
        return not len(self.dataset.numeric_features) == len(self.dataset.features) <= 2

    @property
    def can_choose_axes(self) -> bool:
        """Whether there are two columns of numbers to plot, and others besides."""
        return len(self.dataset.numeric_features) >= 2 and len(self.dataset.features) > 2

    @property
    def shows_margin_view(self) -> bool:
        return self.has_hidden_features and (self.view.margin_view or not self.can_choose_axes)

    @property
    def shows_class_map(self) -> bool:
        """The map stands in for the margin view while no pair of classes is chosen."""
        return self.shows_margin_view and self.pair is None

    @property
    def shows_slice(self) -> bool:
        return self.has_hidden_features and not self.shows_margin_view

    @property
    def axes(self) -> tuple[int, ...]:
        """The plotted columns: none in the margin view, and one on a number line."""
        return () if self.shows_margin_view else self.settings.columns or self.chosen_axes

    @property
    def chosen_axes(self) -> tuple[int, ...]:
        """The view's axes if the points have them, and else the first columns of numbers."""
        numeric = self.dataset.numeric_features
        is_chosen = self.can_choose_axes and all(axis in numeric for axis in self.view.axes)
        return self.view.axes if is_chosen else tuple(numeric[:2])

    @property
    def plotted_columns(self) -> tuple[int, ...]:
        """The columns on the plot: `axes`, and above a single feature its target, if it has one."""
        return (0, 1) if self.svm_type.has_targets and len(self.axes) == 1 else self.axes

    @property
    def shows_surface(self) -> bool:
        """Whether f, and the points' targets, are shown as colour."""
        return self.svm_type.has_targets and len(self.axes) == 2

    @property
    def pair(self) -> tuple[int, int] | None:
        """The two classes whose machine is shown; None for the vote of all."""
        trained = self.dataset.trained_labels
        chosen = self.view.pair
        if len(trained) < 2 or not self.svm_type.has_classes:
            return 0, 1
        if chosen and set(chosen) <= set(trained):
            return min(chosen), max(chosen)
        return (trained[0], trained[1]) if len(trained) == 2 else None

    @property
    def notes_by_row(self) -> dict[int, str]:
        rows = self.dataset.rows_of(np.array(sorted(self.point_notes), np.int64))
        return {row: self.point_notes[int(self.dataset.ids[row])] for row in rows.tolist()}

    def with_note(self, point_id: int, text: str) -> Self:
        """The project with that note on a point. A blank one takes the note away."""
        notes = {**self.point_notes, point_id: one_line(text).strip()}
        return replace(self, point_notes={point: note for point, note in notes.items() if note})

    def with_type(self, name: str, target: str | None = None) -> Self:
        """The project with another type of SVM.

        A column becomes the target, or a feature again, as the SVM type needs; the scaling then starts afresh.
        """
        svm_type = SVM_TYPES[name]
        settings = self.settings.with_type(name)
        dataset = with_target(self.dataset, target) if svm_type.has_targets else without_target(self.dataset)
        if svm_type.has_classes and not dataset.label_name:
            dataset = replace(dataset, label_name="class")
        if dataset.features != self.dataset.features:
            scaling = settings.pipeline.scaling
            settings = replace(settings, columns=None).fitted_to(dataset, scaling.recipe if scaling.widths else "auto")
        if svm_type.task != self.svm_type.task and settings.kernel.is_linear:
            settings = replace(settings, kernel_name=svm_type.default_kernel)
        return replace(self, dataset=dataset, settings=settings)

    def with_classes(self, names: Sequence[str]) -> Self:
        """Rename the classes in their order, and add any further names. Each keeps its style and weight."""
        old_names = self.dataset.classes
        styles = list(self.class_styles)
        while len(styles) < len(names):
            styles.append(ClassStyle(next(k for k in count() if all(style.slot != k for style in styles))))
        dataset = self.dataset.with_classes(names)
        weights = self.settings.class_weights
        weights = {new: weights[old] for old, new in zip(old_names, names, strict=False) if old in weights}
        return replace(
            self,
            dataset=dataset,
            settings=replace(self.settings, class_weights=weights),
            styles=tuple(styles[names.index(name)] for name in dataset.classes),
        )

    def with_two_classes(self) -> Self:
        """A file with one class still needs another to paint with."""
        classes = self.dataset.classes
        return self if len(classes) > 1 else self.with_classes([*classes, "-1" if classes == ("1",) else "1"])

    def with_held_out(self, dataset: Dataset) -> Self:
        """The project with its points after a split, or with a test file's points, which may bring further classes.

        If the training points have changed, the pipeline is fitted again: it must never have seen held-out ones.
        """
        added = [name for name in dataset.classes if name not in self.dataset.classes]
        project = replace(self.with_classes([*self.dataset.classes, *added]) if added else self, dataset=dataset)
        is_same = np.array_equal(dataset.ids[~dataset.held_out], self.dataset.ids[~self.dataset.held_out])
        if is_same and (dataset.features == self.dataset.features or not dataset.fills_gaps):
            return project
        return replace(project, settings=project.settings.fitted_to(dataset))
