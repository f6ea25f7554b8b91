"""A sentence about the hovered or selected point; with none, about the marks on the plot."""

import numpy as np
from PySide6.QtWidgets import QFrame

from core.text.captions import value_text
from core.text.notation import class_title, counted, one_line
from gui.panels.table.columns import prediction_text
from gui.plot.layers import alpha, shown_layers, slack
from gui.plot.marks import class_icon
from gui.state.interaction import Interaction
from gui.state.live import LiveSolution
from gui.state.readout import UNKNOWN, Readout
from gui.widgets.basic import ElidedLabel, Label, set_style_class
from gui.widgets.layouts import column, row

MAX_COORDINATES = 4
MAX_TEXT_LENGTH = 160


class ExplanationCard(QFrame):
    def __init__(self, interaction: Interaction, live: LiveSolution) -> None:
        super().__init__()
        self._interaction = interaction
        self._live = live
        self.setProperty("styleClass", "card")
        self._icon = Label()
        self.title = ElidedLabel(style_class="strong")
        self.sentence = Label(wraps=True)
        self.sentence.reserve_lines(3)
        self.setLayout(column(row(self._icon, self.title, None, spacing=4), self.sentence, spacing=3, margin=9))
        for signal in (live.numbers_changed, interaction.selection_changed, interaction.hover_changed):
            signal.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        readout = self._live.readout
        dataset = self._live.readout.project.dataset
        hovered = dataset.rows_of(np.array([self._interaction.hover or 0]))
        rows = hovered if len(hovered) else self._interaction.selected_rows
        self.setEnabled(not readout.is_stale)
        self._icon.setVisible(len(rows) == 1)
        set_style_class(self.sentence, "" if len(rows) else "muted")
        if len(rows) == 1:
            point = int(rows[0])
            style = readout.project.marks[readout.marks[point]]
            self._icon.setPixmap(class_icon(style, self._live.theme).pixmap(14, 14))
            self.title.setText(f"Point {dataset.ids[point]}  {_where(readout, point)}")
            self.sentence.setText(_sentence(readout, point))
        elif len(rows):
            self.title.setText(f"{counted(len(rows), 'point')} selected")
            supports = counted(int((readout.numbers("alpha")[rows] > 0).sum()), "support vector")
            wrong = f"{readout.is_wrong[rows].sum():,} misclassified"
            if not readout.project.svm_type.has_classes:
                wrong = f"{(readout.numbers('slack')[rows] > 0).sum():,} with slack"
            facts = f"{supports}; {wrong}." if readout.fit else f"{wrong}."
            self.sentence.setText("" if readout.project.view.hides_answer else facts)
        else:
            self.title.setText("Reading the plot")
            self.sentence.setText(_key(readout))


def _key(readout: Readout) -> str:
    """What the marks mean, of those that this plot can have."""
    project = readout.project
    wording = project.wording
    layers = shown_layers(project, readout.solved) if readout.fit else []
    has_slack = not project.settings.hard_margin
    sentences = []
    if alpha.LAYER in layers:
        sentences.append(wording.rings)
        if has_slack:
            sentences.append(wording.full_rings)
    if slack.LAYER in layers and has_slack:
        sentences.append(wording.segments)
    sentences.append("Point at any point to read about it.")
    return " ".join(sentences).replace(" = ", "\N{NO-BREAK SPACE}=\N{NO-BREAK SPACE}")


def _where(readout: Readout, point: int) -> str:
    dataset = readout.project.dataset
    if dataset.has_texts:
        return f"“{one_line(dataset.text_of(point)[:MAX_TEXT_LENGTH])}”"
    if (name := dataset.name_of(point)) not in ("", str(dataset.ids[point])):
        return one_line(name[:MAX_TEXT_LENGTH])
    if not dataset.has_coordinates or len(dataset.features) > MAX_COORDINATES:
        return ""
    columns = range(len(dataset.column_names))
    values = (value_text(float(dataset.column(index)[point]), dataset.type_of(index), 10) for index in columns)
    return f"({', '.join(values)})"


def _sentence(readout: Readout, point: int) -> str:
    dataset = readout.project.dataset
    if readout.project.view.hides_answer:
        return "Is it a support vector? Decide, and then reveal the answer."
    if readout.fit and (index := int(readout.indices[point])) != UNKNOWN:
        return readout.project.wording.point_sentence(readout.fit, index)
    if readout.is_skipped[point]:
        return "It has a gap in one of the two columns, so it is not trained on, plotted or predicted."
    predicted = prediction_text(readout, point)
    if not readout.project.svm_type.has_classes:
        return (
            f"It is held out, and never trained on. The model predicts: {predicted}."
            if predicted
            else "There is no solution."
        )
    own = f"Its class is {class_title(dataset.classes, dataset.labels[point])}"
    if not predicted:
        return f"{own}. It has no α, because there is no solution."
    verdict = f"but the model predicts {predicted}" if readout.is_wrong[point] else "and the model agrees"
    if dataset.held_out[point]:
        return f"{own}, {verdict}. It is held out: never trained on, so it has no α."
    return f"{own}, {verdict}." + (" It is not part of this pair's machine." if readout.project.pair else "")
