"""The field for a feature map of the user's own."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from core.project import Project
from core.text.captions import map_legend
from gui.state.document import Document
from gui.widgets.basic import Label, tooltip
from gui.widgets.layouts import column, row
from gui.widgets.text_field import TextField
from solver.expressions.tree import FUNCTIONS
from solver.kernels.custom import DEFAULT_MAP

TIP = (
    "The coordinates of φ, with commas between, such as x1^2, x2^2, √2*x1*x2.\n"
    f"Use + − * / ^, brackets, pi, and {', '.join(FUNCTIONS)}."
)
ROW_SAMPLE = "x1^2, x2^2, sqrt(2)*x1*x2, x1"


class FeatureMapField(QWidget):
    """With a line on which columns x1, x2, … are, where that is not plain."""

    def __init__(self, document: Document, is_row: bool) -> None:
        super().__init__()
        self._document = document
        self._shown: object = None
        self.field = TextField("Feature map φ", self._choose, ROW_SAMPLE if is_row else "", DEFAULT_MAP)
        self.legend = Label(style_class="muted", size=0.85, wraps=True)
        self.setToolTip(tooltip(TIP))
        self._is_row = is_row
        if is_row:
            self.setLayout(row(Label("φ(x) ="), self.field))
        else:
            self.field.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.setLayout(column(Label("φ(x) ="), self.field, self.legend, spacing=2))

    def show_project(self, project: Project) -> None:
        settings = project.settings
        shown = self._document.epoch, settings.kernel_name, settings.feature_map
        if shown != self._shown:
            self._shown = shown
            self.field.drop_typing()
        self.field.show_text(settings.feature_map)
        if not self._is_row:
            self.legend.setText(map_legend(project))
            self.legend.setVisible(bool(self.legend.text()))

    def _choose(self, text: str) -> None:
        self._document.set("Change φ", feature_map=text)
