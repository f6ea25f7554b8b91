"""The import dialog's list of columns, with each one's type and role."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QAbstractItemModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from formats.tables.infer.candidates import ColumnOffer
from formats.tables.infer.roles import Unused
from gui.theme import Theme, qcolor
from gui.widgets.basic import Choice, tooltip

NAME, TYPE, ROLE = range(3)
Index = QModelIndex | QPersistentModelIndex


class ColumnList(QTreeWidget):
    """A ticked column is a feature. `edited` comes only from the user, and `is_category` has the types they chose."""

    edited = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.offers: Sequence[ColumnOffer] = ()
        self.is_category: dict[int, bool] = {}
        self._items: list[QTreeWidgetItem] = []
        self.setAccessibleName("Columns")
        self.setHeaderLabels(["Column", "Type", "Role"])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.setItemDelegate(TypeDelegate(self))
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        digit = self.fontMetrics().horizontalAdvance("0")
        self.setColumnWidth(NAME, 22 * digit)
        self.setColumnWidth(TYPE, 18 * digit)
        self.setMinimumWidth(68 * digit)
        self.itemChanged.connect(self.edited)
        self.clicked.connect(self._edit_type)

    def offer(self, names: Sequence[str], offers: Sequence[ColumnOffer], is_category: Mapping[int, bool]) -> None:
        """Replace the columns. None is ticked."""
        self.clear()
        self.offers = offers
        self.is_category = dict(is_category)
        self._items = [
            QTreeWidgetItem([name, self._type_text(index)]) for index, name in enumerate(names[: len(offers)])
        ]
        for item in self._items:
            item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
            item.setCheckState(NAME, Qt.CheckState.Unchecked)
            item.setToolTip(NAME, tooltip(item.text(NAME)))
        self.addTopLevelItems(self._items)

    @property
    def ticked(self) -> list[int]:
        return [index for index, item in enumerate(self._items) if item.checkState(NAME) == Qt.CheckState.Checked]

    def tick(self, ticks: Mapping[int, bool]) -> None:
        self.blockSignals(True)
        for index, is_ticked in ticks.items():
            self._items[index].setCheckState(NAME, Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
        self.blockSignals(False)

    def choose_type(self, index: int, is_category: bool | None) -> None:
        self.is_category.pop(index, None)
        if is_category is not None:
            self.is_category[index] = is_category
        self._items[index].setText(TYPE, self._type_text(index))

    def show_roles(self, roles: Mapping[int, str], takes_features: bool) -> None:
        """`roles` has the columns that are something else than a feature, and so cannot be ticked."""
        self.blockSignals(True)
        ticked = set(self.ticked if takes_features else ())
        for index, (item, offer) in enumerate(zip(self._items, self.offers, strict=True)):
            unused = f"unused: {(offer.unused or Unused.NOT_CHOSEN).value}"
            role = roles.get(index, "feature" if index in ticked else unused)
            can_tick = takes_features and index not in roles
            flags = item.flags() & ~Qt.ItemFlag.ItemIsUserCheckable
            item.setFlags(flags | Qt.ItemFlag.ItemIsUserCheckable if can_tick else flags)
            if role != item.text(ROLE):
                item.setText(ROLE, role)
                item.setToolTip(ROLE, tooltip(role))
                colour = (
                    self._theme.accent if index in roles else self._theme.muted if role == unused else self._theme.text
                )
                item.setForeground(ROLE, qcolor(colour))
        self.blockSignals(False)

    def _type_text(self, index: int) -> str:
        types = self.offers[index].types
        return types[self.is_category.get(index)] + (" ▾" if len(types) > 1 else "")

    def _edit_type(self, index: QModelIndex) -> None:
        if index.column() == TYPE and len(self.offers[index.row()].types) > 1:
            self.edit(index)
            if isinstance(editor := self.indexWidget(index), Choice):
                editor.showPopup()


class TypeDelegate(QStyledItemDelegate):
    def __init__(self, columns: ColumnList) -> None:
        super().__init__(columns)
        self._columns = columns

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return super().sizeHint(option, index) + QSize(0, 4)

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget | None:  # type: ignore[override]
        types = self._columns.offers[index.row()].types
        if index.column() != TYPE or len(types) < 2:
            return None
        choice = Choice("Type", list(types.values()))
        choice.setParent(parent)
        choice.activated.connect(lambda: self._finish(choice))
        return choice

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, Choice)
        types = self._columns.offers[index.row()].types
        editor.setCurrentIndex(list(types).index(self._columns.is_category.get(index.row())))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, Choice)
        types = self._columns.offers[index.row()].types
        self._columns.choose_type(index.row(), list(types)[editor.currentIndex()])

    def _finish(self, editor: Choice) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)
