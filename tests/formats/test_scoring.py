"""Scoring a file: the work is done once, and the score is that of the predictions given."""

import csv
from dataclasses import replace
from unittest.mock import Mock

import pytest

from cli.report import score_report
from core.text.scores import percent
from formats.scoring import predict_file
from formats.tables import GUESSED
from formats.tables.readers import reading
from solver.data.splits import split
from solver.monitor import Monitor
from solver.svm.model import Model
from solver.svm.training import train
from solver.svm.types.classification import Classifier
from tests.support.export_cases import MESSAGES, TEXTBOOK, blobs, export, project_of
from tests.support.scoring import score_file


def spy(monkeypatch, owner, name):
    calls = Mock(wraps=getattr(owner, name))
    monkeypatch.setattr(owner, name, lambda *arguments, **named: calls(*arguments, **named))
    return calls


@pytest.mark.parametrize("project", [project_of(blobs("abc")), MESSAGES], ids=["numbers", "text"])
def test_a_file_is_read_once_and_predicted_once(project, tmp_path, monkeypatch):
    solution, _ = export(project, tmp_path / "t.csv")
    reads = spy(monkeypatch, reading, "read_bytes")
    predictions = spy(monkeypatch, Model, "predict")
    _, summary = score_file(solution.model, tmp_path / "t.csv")
    assert (reads.call_count, predictions.call_count) == (1, 1)
    assert f"accuracy {percent(solution.accuracy(held_out=False))}" in summary


def test_the_score_passes_over_rows_that_lack_something(tmp_path):
    (tmp_path / "t.csv").write_text("x1,x2,y\n9,,1\n,,\n9,9,\n0,0,-1\n9,9,1\n9,9,-1\n0,0,-1\n")
    model = train(TEXTBOOK.dataset, TEXTBOOK.settings).model
    predictions, summary = score_file(model, tmp_path / "t.csv")
    assert predictions == [None, None, "1", "-1", "1", "1", "-1"]
    assert "On the 4 usable rows: accuracy 75.0% (baseline 75.0%), balanced 83.3%" in summary
    assert "No prediction for 1 row with a gap in “x2”" in summary


def test_the_report_scores_each_part_once(monkeypatch):
    project = project_of(split(blobs(), 0.3, 0))
    solution = train(project.dataset, project.settings)
    scores = spy(monkeypatch, Classifier, "scores")
    report = score_report(solution)
    assert (report["train_accuracy"], report["test_accuracy"]) == (solution.accuracy(False), solution.accuracy(True))
    assert scores.call_count == 2


def test_the_table_of_predictions_has_names_and_decision_values_and_no_formula(tmp_path):
    points = replace(TEXTBOOK.dataset, classes=("=1+1", "a;@b"))
    model = train(points, TEXTBOOK.settings).model
    (tmp_path / "t.csv").write_text("name,x1,x2\n=cmd,3,3\nlow,1,1\ngap,,1\n")
    predictions = predict_file(model, tmp_path / "t.csv", GUESSED, Monitor())
    rows = list(csv.reader(predictions.table(Monitor()).splitlines()))
    assert rows == [["name", "prediction", "f"], ["'=cmd", "a;'@b", "1"], ["low", "'=1+1", "-1"], ["gap", "NA", ""]]
    assert predictions.lines().split() == ["a;@b", "=1+1", "NA"]


def test_a_line_of_spaces_in_an_exported_table_is_no_row(tmp_path):
    solution, _ = export(TEXTBOOK, tmp_path / "t.csv")
    (tmp_path / "t.csv").write_text((tmp_path / "t.csv").read_text().replace("\n", "\n  \n"))
    assert score_file(solution.model, tmp_path / "t.csv")[0] == ["1", "1", "-1"]


def test_no_score_is_given_for_other_columns_than_were_predicted_from(tmp_path):
    (tmp_path / "t.csv").write_text("".join(f"{row},{row / 7},{row % 2 * 2 - 1}\n" for row in range(12)))
    model = train(TEXTBOOK.dataset, TEXTBOOK.settings).model
    assert "There is no score to give" in score_file(model, tmp_path / "t.csv")[1]
