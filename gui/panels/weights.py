"""A linear model's weights by name: every feature, or the words that weigh most on each side."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.text.notation import exact, feature_title
from gui.state.live import LiveSolution
from gui.theme import qcolor
from solver.analysis.columns import heaviest

MAX_ON_A_SIDE = 20
NO_WEIGHTS = "Weights belong to one pair of classes and a linear kernel."


class WeightsChart(QWidget):
    """Two lists side by side, one for each class, so that the heaviest of both are in sight."""

    def __init__(self, live: LiveSolution) -> None:
        super().__init__()
        self._live = live
        self.setAccessibleName("Weights")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that the arrow keys scroll it
        self.setMinimumHeight((MAX_ON_A_SIDE + 1) * self._line + 12)
        live.numbers_changed.connect(self.update)

    @property
    def _line(self) -> int:
        return self.fontMetrics().height() + 5

    def sides(self) -> list[tuple[int, list[tuple[str, float]]]]:
        """Each class, with the names and weights that pull towards it."""
        readout = self._live.readout
        if not (readout.solution and readout.fit) or (w := readout.fit.machine.w) is None:
            return []
        names = readout.solution.input_names
        machine = readout.fit.machine
        return [
            (label, [(feature_title(names[k]), float(w[k])) for k in heaviest(sign * w, MAX_ON_A_SIDE)])
            for label, sign in ((machine.negative, -1), (machine.positive, 1))
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        readout = self._live.readout
        theme = self._live.theme
        sides = self.sides()
        largest = max((abs(weight) for _, entries in sides for _, weight in entries), default=1.0)
        middle = Qt.AlignmentFlag.AlignVCenter
        metrics = self.fontMetrics()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.surface)
            painter.setOpacity(0.4 if readout.is_stale else 1.0)
            if not sides or readout.fit is None:
                painter.setPen(theme.muted)
                painter.drawText(
                    QRectF(8, 6, self.width() - 16, 80),
                    Qt.TextFlag.TextWordWrap,
                    "The answer is hidden." if readout.project.view.hides_answer else NO_WEIGHTS,
                )
                return
            for side, (label, entries) in enumerate(sides):
                colour = theme.class_colour(readout.project.marks[label])
                box = QRectF(6 + side * (self.width() - 4) / 2, 6, self.width() / 2 - 10, self._line - 2)
                has_sides = not readout.project.svm_type.has_targets
                title = f"towards {readout.project.mark_titles[label]}" if has_sides else ("lowers f", "raises f")[side]
                painter.setPen(colour)
                painter.drawText(box, middle, metrics.elidedText(title, Qt.TextElideMode.ElideRight, int(box.width())))
                painter.setPen(theme.text)
                for name, weight in entries:
                    box.translate(0, self._line)
                    painter.fillRect(
                        QRectF(box.left(), box.top(), box.width() * abs(weight) / largest, box.height()),
                        qcolor(colour, 0.2),
                    )
                    number = exact(weight, readout.fit.precision, 3)
                    inside = box.adjusted(3, 0, -3, 0)
                    room = int(inside.width()) - metrics.horizontalAdvance(number) - 6
                    painter.drawText(inside, middle, metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, room))
                    painter.drawText(inside, middle | Qt.AlignmentFlag.AlignRight, number)
