"""Scores against scikit-learn's metrics, and the verdict on a weak model."""

import numpy as np
import pytest
from sklearn import dummy, metrics

from core.text.scores import baseline_of, percent, weakness_of
from solver.svm.scores import Confusion
from solver.svm.settings import Settings
from solver.svm.training import train
from tests.support.cases import dataset_of, rare_class

CLASSIFIER = Settings().svm_type


@pytest.mark.parametrize("classes", [2, 3, 7])
@pytest.mark.parametrize("seed", range(5))
def test_a_classifiers_scores_equal_scikit_learns(classes, seed):
    rng = np.random.default_rng(seed)
    labels = np.append(np.arange(classes), rng.choice(classes, 200, p=rng.dirichlet(np.ones(classes))))
    # The last class is never predicted by chance, and with an odd seed never at all.
    predictions = np.where(rng.random(len(labels)) < 0.6, labels, rng.integers(0, classes - 1, len(labels)))
    predictions = np.minimum(predictions, classes - 1 - seed % 2)
    confusion = Confusion.of(labels, predictions)
    wanted = metrics.precision_recall_fscore_support(labels, predictions, average=None, zero_division=np.nan)
    assert confusion.counts.tolist() == metrics.confusion_matrix(labels, predictions).tolist()
    np.testing.assert_allclose([confusion.precision, confusion.recall, confusion.f1, confusion.sizes], wanted)

    rarest = int(np.bincount(labels).argmin())
    f1 = {"pos_label": rarest} if classes == 2 else {"average": "macro"}
    constant = dummy.DummyClassifier().fit(labels, labels).predict(labels)
    scores = CLASSIFIER.scores(labels, predictions, labels)
    for measure, metric, options in (
        ("accuracy", metrics.accuracy_score, {}),
        ("balanced_accuracy", metrics.balanced_accuracy_score, {}),
        ("f1", metrics.f1_score, f1),
    ):
        assert scores[measure] == pytest.approx(metric(labels, predictions, **options))
        assert baseline_of(scores, measure, confusion.sizes) == pytest.approx(metric(labels, constant, **options))


def test_a_regressions_scores_equal_scikit_learns():
    targets, predictions, trained = np.random.default_rng(0).normal(3, 2, (3, 50))
    assert Settings(svm_type_name="svr").svm_type.scores(targets, predictions, trained) == pytest.approx(
        {
            "rmse": metrics.root_mean_squared_error(targets, predictions),
            "baseline": metrics.root_mean_squared_error(targets, np.full(50, trained.mean())),
            "r2": metrics.r2_score(targets, predictions),
        }
    )


def test_the_baseline_is_the_class_that_is_commonest_in_training():
    assert CLASSIFIER.scores(np.array([0, 1, 1, 1]), np.ones(4, int), np.array([0, 0, 1]))["baseline"] == 0.25


def test_rounding_never_makes_a_perfect_score():
    assert [percent(share) for share in (1, 0.99999, 1e-6, 0, np.nan)] == ["100%", "99.9%", "0.1%", "0%", "–"]


def test_a_weak_model_is_named_with_its_remedy():
    silent = weakness_of(train(rare_class(), Settings.of(c=1e-3)))
    assert "says “−1” for every training point, which alone scores 92.0%" in silent.text
    assert silent.needs_balance
    assert "finds only" in weakness_of(train(rare_class(), Settings("rbf"))).text
    assert weakness_of(train(rare_class(), Settings(balanced=True))) is None
    xor = dataset_of([(0, 0), (1, 1), (0, 1), (1, 0)], [1, 1, -1, -1])
    assert not weakness_of(train(xor, Settings())).needs_balance
    assert weakness_of(train(xor, Settings.of("rbf", c=10))) is None
