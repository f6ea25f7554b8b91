"""The solution's numbers."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from core.project import Project
from core.text.captions import SCALED_UNITS
from core.text.explanations import OBJECTIVE_DIGITS, decision_formula, names_numbers, notes
from core.text.notation import counted
from core.text.scores import percent
from core.text.wording.base import NONE, Wording, balance_text, gap_text, part, shown
from gui.state.document import Document
from gui.state.live import LiveSolution
from gui.state.readout import Readout
from gui.theme import qcolor
from gui.widgets.basic import ElidedLabel, Label, button, heading, set_style_class, tooltip
from gui.widgets.layouts import boxed, column, row
from solver.svm.fit import Fit, Status
from solver.svm.solution import Solution

STATUS_TITLES = {
    Status.OPTIMAL: ("✓ Optimal", "good"),
    Status.APPROXIMATE: ("≈ Approximate", "caution"),
    Status.INDEFINITE: ("Indefinite kernel", "caution"),
    Status.CONSTANT: ("Constant", "caution"),
    Status.ILL_CONDITIONED: ("Ill-conditioned", "caution"),
    Status.NOT_SEPARABLE: ("Not separable", "caution"),
    Status.UNDEFINED: ("φ is undefined", "caution"),
    Status.INFEASIBLE: ("ν is too large", "caution"),
}
MAX_EXERCISE = 30
GAP_TIP = "(primal − dual) / |primal|. It is 0 at the optimum, where rounding is not shown."


def formula_text(readout: Readout) -> str:
    """f(x), or what there is in its place."""
    solution = readout.solution
    if solution is None:
        return ""
    if solution.hidden_answer:
        return "The answer is hidden"
    if readout.fit:
        return decision_formula(readout.fit, solution)
    if solution.model and readout.project.pair is None:
        return f"A vote of {counted(len(solution.subproblems), 'machine')}, one a pair"
    return "f(x) = b" if readout.solved and readout.solved.status is Status.CONSTANT else "No solution"


def _score_lines(project: Project, solution: Solution) -> list[str]:
    """The few points of an exercise need no training score, and an opened model has too few for a fair one."""
    lines = []
    sizes = {held_out: int(solution.rows_used(held_out).sum()) for held_out in (True, False)}
    is_exercise = sizes[False] <= MAX_EXERCISE and project.pair is not None and not project.svm_type.has_targets
    if is_exercise or project.is_opened_model(solution) or not project.svm_type.measures:
        del sizes[False]
    for held_out, size in sizes.items():
        if scores := solution.scores(held_out):
            points = counted(size, "held-out point" if held_out else "training point")
            start = "The vote, on" if project.has_many_machines and project.pair else "On"
            lines.append(f"{start} {points}: {project.wording.score_sentence(scores)}.")
    return lines


class ObjectiveBar(QWidget):
    """½‖w‖² against C Σξ."""

    def __init__(self, live: LiveSolution) -> None:
        super().__init__()
        self._live = live
        self.share = 0.0
        self.setFixedHeight(8)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._live.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), qcolor(theme.faint, 0.8))
            painter.fillRect(
                QRectF(0, 0, self.share * self.width(), self.height()),
                qcolor(theme.text if self.isEnabled() else theme.faint),
            )


class SolutionPanel(QWidget):
    def __init__(self, document: Document, live: LiveSolution) -> None:
        super().__init__()
        self._live = live
        self.status = Label()
        self.reveal = button("Reveal", "Show the answer  (Ctrl+R)", lambda: document.set_view(hides_answer=False))
        self.formula = Label(size=1.3, wraps=True)
        self.formula.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.figures = [Label(NONE, "strong", 1.35) for _ in range(3)]
        self.captions = [ElidedLabel(style_class="muted", size=0.92) for _ in range(3)]
        self.bar = ObjectiveBar(live)
        self.half_squared_norm = Label()
        self.penalty = Label(style_class="muted")
        self.details = {name: Label(NONE) for name in ("primal", "dual", "gap", "balance")}
        self._detail_titles = [Label(name, "muted") for name in self.details]
        self.details_switch = QPushButton()
        self.details_switch.setCheckable(True)
        self.details_switch.setProperty("styleClass", "fold")
        self.details_switch.setToolTip(tooltip("The primal and dual objectives, and the checks on them"))
        self._wording: Wording | None = None
        self.notes = Label(style_class="note", wraps=True)
        self.remarks = Label(style_class="muted", wraps=True)

        figures = QGridLayout()
        details = QGridLayout()
        for index, (figure, caption) in enumerate(zip(self.figures, self.captions, strict=True)):
            figures.addWidget(figure, 0, index)
            figures.addWidget(caption, 1, index)
            figures.setColumnStretch(index, 1)
        for index, (title, value) in enumerate(zip(self._detail_titles, self.details.values(), strict=True)):
            details.addWidget(title, index % 2, 2 * (index // 2))
            details.addWidget(value, index % 2, 2 * (index // 2) + 1)
            details.setColumnStretch(2 * (index // 2) + 1, 1)
        figures.setVerticalSpacing(0)
        details.setVerticalSpacing(1)
        details.setHorizontalSpacing(self.fontMetrics().horizontalAdvance("0"))
        self._folded = boxed(details)
        details.setContentsMargins(0, 0, 0, 0)
        terms = row(self.half_squared_norm, None, self.penalty)
        self._objectives = boxed(column(self.bar, terms, row(self.details_switch, None), self._folded, spacing=4))
        self._numbers = boxed(column(self.formula, figures, self._objectives, self.remarks, self.notes, spacing=6))
        self.setLayout(column(row(heading("Solution"), None, self.status, self.reveal), self._numbers))
        live.numbers_changed.connect(self._refresh)
        self.details_switch.toggled.connect(self._show_details)
        self._show_details(False)
        self._refresh()

    def _show_details(self, is_open: bool) -> None:
        self.details_switch.setText("Details ▾" if is_open else "Details ▸")
        self._folded.setVisible(is_open)

    def _refresh(self) -> None:
        readout = self._live.readout
        solved = readout.solved
        solution = readout.solution
        wording = readout.project.wording
        self._use_wording(wording)
        title, style_class = self._status_title(readout)
        self.status.setText(title)
        self.status.setVisible(not readout.project.view.hides_answer)
        self.reveal.setVisible(readout.project.view.hides_answer)
        set_style_class(self.status, style_class)
        self.formula.setText(formula_text(readout))
        self._numbers.setEnabled(not readout.is_stale)
        self._objectives.setVisible(readout.fit is not None)

        cautions = notes(solved, wording) if solved and solved.fit else []
        remarks = []
        if readout.fit and solution:
            self._show_fit(readout, readout.fit)
            remarks += wording.remarks(readout.fit, solution)
            if units := SCALED_UNITS.get(readout.project.settings.pipeline.scaling.method):
                primes = " (marked ′)" if names_numbers(readout.fit, solution) else ""
                scaled = "w and the margin width are" if readout.project.svm_type.has_classes else "w is"
                remarks.append(f"{scaled} for {units}{primes}.")
        elif solution and solution.model and readout.project.pair is None:
            self._show_vote(readout)
            remarks.append("Choose a pair of classes above the plot to see its margins, α and ξ.")
        else:
            self._show_figures(dict.fromkeys(wording.figure_titles, NONE))
        if solution:
            remarks = [*_score_lines(readout.project, solution), *remarks]
        if skipped := int(readout.is_skipped.sum()):
            cautions.append(f"Skipped {counted(skipped, 'point')} with a gap in these two columns.")
        for label, lines in ((self.notes, cautions), (self.remarks, remarks)):
            label.setText("\n".join(lines))
            label.setVisible(bool(lines))

    def _use_wording(self, wording: Wording) -> None:
        if wording is not self._wording:
            self._wording = wording
            self._detail_titles[-1].setText(wording.balance[0])
            self.details["gap"].setToolTip(tooltip(GAP_TIP))
            self.details["balance"].setToolTip(tooltip(wording.balance[1]))

    def _status_title(self, readout: Readout) -> tuple[str, str]:
        if readout.is_stale and (readout.solution or self._live.is_cancelled):
            return "Out of date", "caution"
        if readout.solution is None:
            return "Solving…", "heading"
        status = (readout.solved or readout.solution).status
        return STATUS_TITLES.get(status, (readout.project.wording.waiting, "heading"))

    def _show_fit(self, readout: Readout, fit: Fit) -> None:
        assert readout.solution and readout.solved

        settings = readout.solution.settings
        wording = readout.project.wording
        self._show_figures(wording.figures(readout.solved, fit, readout.solution))
        self.bar.share = fit.norm_share
        self.bar.update()
        self.half_squared_norm.setText(
            f"{'½ βᵀKβ' if fit.primal is None else '½‖w‖²'} = {shown(fit.known_half_squared_norm, fit)}"
        )
        formulas = wording.objectives(fit)
        self.penalty.setText("no slack" if settings.hard_margin else f"{formulas.penalty} = {shown(fit.penalty, fit)}")
        self.details["primal"].setToolTip(tooltip(formulas.primal))
        self.details["dual"].setToolTip(tooltip(formulas.dual))
        gap = gap_text(fit)
        texts = shown(fit.primal, fit, OBJECTIVE_DIGITS), shown(fit.dual, fit, OBJECTIVE_DIGITS), gap, balance_text(fit)
        for label, text in zip(self.details.values(), texts, strict=True):
            label.setText(text)

    def _show_vote(self, readout: Readout) -> None:
        assert readout.solution
        solution = readout.solution
        dataset = readout.project.dataset
        if readout.project.is_opened_model(solution):
            # It has kept only its support vectors, which are its hardest points.
            sizes = len(solution.subproblems), len(solution.support_ids), len(dataset.classes)
            self._show_figures(
                dict(zip(("machines", "support vectors", "classes"), map("{:,}".format, sizes), strict=True))
            )
            return
        self._show_figures(
            {
                "training accuracy": percent(solution.accuracy(held_out=False)),
                "support vectors": part(len(solution.support_ids), int(solution.rows_used(held_out=False).sum())),
                "training errors": f"{(readout.is_wrong & ~dataset.held_out).sum():,}",
            }
        )

    def _show_figures(self, figures: dict[str, str]) -> None:
        for label, caption, (name, text) in zip(self.figures, self.captions, figures.items(), strict=True):
            label.setText(text)
            caption.setText(name)
