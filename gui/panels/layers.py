"""A switch for each layer that applies."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from core.project import Project
from gui.panels.base import ControlPanel
from gui.plot.layers import LAYERS
from gui.state.document import Document
from gui.widgets.basic import heading, tooltip
from gui.widgets.layouts import column

ORDER = ("regions", "boundary", "margins", "slack", "alpha", "numbers", "names", "normal")


class LayersPanel(ControlPanel):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        listed = sorted(
            (layer for layer in LAYERS if layer.title), key=lambda layer: (*ORDER, layer.name).index(layer.name)
        )
        self.switches = {layer.name: QCheckBox(layer.title) for layer in listed}
        for name, switch in self.switches.items():
            switch.toggled.connect(partial(document.show_layer, name))
        for layer in listed:
            self.switches[layer.name].setToolTip(tooltip(layer.tip + (f"  ({layer.key})" if layer.key else "")))
        self.setLayout(column(heading("Show"), *self.switches.values(), spacing=4))
        self.follow(
            lambda project: [
                (layer.has_switch(project), layer.is_on(project), layer.title_for(project)) for layer in listed
            ]
        )

    def show_project(self, project: Project) -> None:
        for layer in LAYERS:
            if switch := self.switches.get(layer.name):
                switch.setVisible(layer.has_switch(project))
                switch.setText(layer.title_for(project))
                switch.blockSignals(True)
                switch.setChecked(layer.is_on(project))
                switch.blockSignals(False)
