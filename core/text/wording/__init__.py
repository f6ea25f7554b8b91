"""Each type of SVM in words, for the window, the command line and the exports alike."""

from core.text.wording.base import DECISION, ROLE_TITLES, Quantity, Wording
from core.text.wording.classification import ClassificationWording, NuClassificationWording
from core.text.wording.novelty import NoveltyWording
from core.text.wording.regression import RegressionWording

WORDINGS: dict[str, Wording] = {
    "c-svc": ClassificationWording(),
    "nu-svc": NuClassificationWording(),
    "svr": RegressionWording(),
    "one-class": NoveltyWording(),
}

__all__ = ["DECISION", "ROLE_TITLES", "WORDINGS", "Quantity", "Wording"]
