"""The solution's numbers."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from formats.captions import SCALED_UNITS
from formats.explanations import decision_formula, notes
from formats.notation import counted, decimal, exact
from gui.live import LiveSolution
from gui.readout import Readout
from gui.theme import colour
from gui.widgets.basic import ElidedLabel, Label, boxed, column, heading, row, set_kind, tooltip
from solver.fit import Fit, Status

NONE = "–"
STATUS_TITLES = {
    Status.OPTIMAL: ("✓ Optimal", "good"),
    Status.APPROXIMATE: ("≈ Approximate", "caution"),
    Status.INDEFINITE: ("Indefinite kernel", "caution"),
    Status.ILL_CONDITIONED: ("Ill-conditioned", "caution"),
    Status.NOT_SEPARABLE: ("Not separable", "caution"),
    Status.TOO_FEW_CLASSES: ("Waiting for two classes", "heading"),
}
DETAILS = {
    "primal": "½‖w‖² + C Σξ",
    "dual": "Σα − ½‖w‖²",
    "gap": "(primal − dual) / primal. It is 0 at the optimum.",
    "Σαy": "It is 0 when there is an intercept.",
}


class ObjectiveBar(QWidget):
    """½‖w‖² against C Σξ."""

    def __init__(self, live: LiveSolution) -> None:
        super().__init__()
        self._live, self.share = live, 0.0
        self.setFixedHeight(8)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._live.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(theme.faint, 0.8))
            painter.fillRect(
                QRectF(0, 0, self.share * self.width(), self.height()),
                colour(theme.text if self.isEnabled() else theme.faint),
            )


class SolutionPanel(QWidget):
    def __init__(self, live: LiveSolution) -> None:
        super().__init__()
        self._live = live
        self.status = Label()
        self.formula = Label(size=1.3, wraps=True)
        self.formula.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.figures = [Label(NONE, "strong", 1.35) for _ in range(3)]
        self.captions = [ElidedLabel(kind="muted", size=0.92) for _ in range(3)]
        self.bar, self.half_norm, self.penalty = ObjectiveBar(live), Label(), Label(kind="muted")
        self.details = {name: Label(NONE) for name in DETAILS}
        self.notes, self.remarks = Label(kind="note", wraps=True), Label(kind="muted", wraps=True)

        figures, details = QGridLayout(), QGridLayout()
        for place, (figure, caption) in enumerate(zip(self.figures, self.captions, strict=True)):
            figures.addWidget(figure, 0, place)
            figures.addWidget(caption, 1, place)
            figures.setColumnStretch(place, 1)
        for place, (name, value) in enumerate(self.details.items()):
            value.setToolTip(tooltip(DETAILS[name]))
            details.addWidget(Label(name, "muted"), place % 2, 2 * (place // 2))
            details.addWidget(value, place % 2, 2 * (place // 2) + 1)
            details.setColumnStretch(2 * (place // 2) + 1, 1)
        figures.setVerticalSpacing(0)
        details.setVerticalSpacing(1)
        self._objectives = boxed(column(self.bar, row(self.half_norm, None, self.penalty), details, spacing=4))
        self._numbers = boxed(column(self.formula, figures, self._objectives, self.remarks, self.notes, spacing=6))
        self.setLayout(column(row(heading("Solution"), None, self.status), self._numbers))
        live.numbers_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        readout = self._live.readout
        solved, solution = readout.solved, readout.solution
        title, kind = self._status_title(readout)
        self.status.setText(title)
        set_kind(self.status, kind)
        self._numbers.setEnabled(not readout.is_stale)
        self._objectives.setVisible(readout.fit is not None)

        cautions, remarks = notes(solved) if solved and solved.fit else [], []
        if readout.fit:
            self._show_fit(readout, readout.fit)
            if units := SCALED_UNITS.get(readout.project.settings.scaling.kind):
                primes = " (marked ′)" * ("′" in self.formula.text())
                remarks.append(f"w and the margin width are for {units}{primes}.")
        elif solution and solution.model and readout.project.pair is None:
            self._show_vote(readout)
            remarks.append("Choose a pair of classes above the plot to see its margins, α and ξ.")
        else:
            self.formula.setText("No solution" if solution else "")
            self._show_figures({"margin width": NONE, "support vectors": NONE, "misclassified": NONE})
        if solution and (accuracy := solution.accuracy(held_out=True)) is not None:
            remarks.insert(
                0, f"Held-out accuracy: {accuracy:.1%} of {counted(int(solution.dataset.held_out.sum()), 'point')}."
            )
        for label, lines in ((self.notes, cautions), (self.remarks, remarks)):
            label.setText("\n".join(lines))
            label.setVisible(bool(lines))

    def _status_title(self, readout: Readout) -> tuple[str, str]:
        if readout.is_stale and (readout.solution or self._live.is_cancelled):
            return "Out of date", "caution"
        if readout.solution is None:
            return "Solving…", "heading"
        return STATUS_TITLES[(readout.solved or readout.solution).status]

    def _show_fit(self, readout: Readout, fit: Fit) -> None:
        assert readout.solution and readout.solved

        def shown(value: float | None, digits: int = 4) -> str:
            return NONE if value is None else exact(value, fit.precision, digits)

        self.formula.setText(decision_formula(fit, readout.solution))
        self._show_figures(
            {
                "margin width" if fit.machine.kernel.is_linear else "feature-space width": shown(fit.margin_width),
                "support vectors": _part(fit.support_count, len(fit.alpha)),
                "misclassified": f"{readout.solved.errors:,}",
            }
        )
        self.bar.share = fit.half_norm / (fit.half_norm + fit.penalty) if fit.norm else 0.0
        self.bar.update()
        self.half_norm.setText(f"½‖w‖² = {shown(fit.half_norm)}" if fit.primal else f"½ βᵀKβ = {shown(fit.half_norm)}")
        self.penalty.setText("no slack" if readout.solution.settings.hard_margin else f"C Σξ = {shown(fit.penalty)}")
        gap = NONE if fit.gap is None else decimal(fit.gap, 1)
        balance = (
            decimal(fit.balance, 1)
            if abs(fit.balance) <= fit.precision or readout.solution.settings.intercept
            else shown(fit.balance)
        )
        for label, text in zip(
            self.details.values(), (shown(fit.primal, 8), shown(fit.dual, 8), gap, balance), strict=True
        ):
            label.setText(text)

    def _show_vote(self, readout: Readout) -> None:
        assert readout.solution
        solution, dataset = readout.solution, readout.project.dataset
        self.formula.setText(f"A vote of {counted(len(solution.pairs), 'machine')}, one a pair")
        self._show_figures(
            {
                "training accuracy": f"{solution.accuracy(held_out=False):.1%}",
                "support vectors": _part(len(solution.support_ids), int((~solution.dataset.held_out).sum())),
                "misclassified": f"{(readout.is_wrong & ~dataset.held_out).sum():,}",
            }
        )

    def _show_figures(self, figures: dict[str, str]) -> None:
        for label, caption, (name, text) in zip(self.figures, self.captions, figures.items(), strict=True):
            label.setText(text)
            caption.setText(name)


def _part(count: int, total: int) -> str:
    """The total is left off where there is no room for it."""
    return f"{count:,} of {total:,}" if total < 1000 else f"{count:,}"
