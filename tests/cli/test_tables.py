"""The options and the notes for real tables."""

from pathlib import Path

import pytest

from tests.support.mixed_table import FEATURES, HEADER, as_csv, mixed_rows


@pytest.fixture(autouse=True)
def mixed(svmlab):
    Path("mixed.csv").write_text(as_csv(mixed_rows()), "utf-8")


def test_the_report_speaks_of_the_files_columns(svmlab):
    report = svmlab("fit mixed.csv --exclude cost --json")
    assert (report["rows"], report["features"]) == (60, list(FEATURES))
    assert report["unused_columns"] == ["name", "sample_weight", "cost"]
    assert report["inputs"][:3] == ["age", "sex = female", "sex = male"]
    assert len(report["inputs"]) == len(report["machines"][0]["w"])
    text = svmlab("fit mixed.csv --exclude cost")
    assert all(note in text for note in report["notes"])
    for words in ("9 in “age”", "7 in “town”", "−999 in “pulse”", "mm from “depth”", "C by its “sample_weight”"):
        assert words in " ".join(report["notes"])


def test_gaps_can_be_skipped_or_filled(svmlab):
    assert svmlab("fit mixed.csv --features age,depth,sex --gaps skip --json")["rows"] == 51
    assert svmlab("fit mixed.csv --features age,depth --json")["rows"] == 51
    assert svmlab("fit mixed.csv --features age,depth --gaps fill --json")["rows"] == 60


def test_an_uncertain_label_is_refused_with_the_candidates(svmlab):
    Path("ends.csv").write_text(
        as_csv([row[2:3] + row[4:7] + row[-1:] for row in mixed_rows()], [*HEADER[2:3], *HEADER[4:7], "grade"])
    )
    assert "--label: it could be “grade”, “sex”" in svmlab("fit ends.csv", status=2)
    assert svmlab("fit ends.csv --label sex --json")["classes"] == ["female", "male"]


@pytest.mark.parametrize("size", [1e-3, 1e6])
def test_a_regression_starts_at_its_targets_size(svmlab, size):
    Path("line.csv").write_text("x,y\n" + "".join(f"{k / 10},{size * (k + k % 3)}\n" for k in range(40)))
    report = svmlab("fit line.csv --task regress --json")
    assert report["train_r2"] > 0.98
    assert "to suit the size of the target" in report["notes"][-1]
    assert "to suit" not in svmlab("fit line.csv --task regress -C 1 --epsilon 0.1")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit mixed.csv --row-weights cost --nu 0.3", "--row-weights does not apply"),
        ("fit mixed.csv --row-weights sex", "cannot be the row weights"),
        ("fit mixed.csv --exclude colour", "no column “colour”"),
        ("fit mixed.csv --encoding klingon", "no encoding “klingon”"),
        ("fit mixed.csv --encoding ascii", "not text in the encoding ascii"),
        ("fit three.svmlab --gaps fill", "--gaps is for tables"),
    ],
)
def test_refusals(svmlab, line, cause):
    svmlab("fit three.csv -o three.svmlab")
    assert cause in svmlab(line, status=2)


def test_the_header_and_the_encoding_reach_predict(svmlab):
    Path("a.csv").write_bytes("1,2,3\n0,0,é\n1,0,é\n5,5,ñ\n6,5,ñ\n".encode("cp850"))
    assert svmlab("fit a.csv --header yes --encoding cp850 -o m.json --json")["classes"] == ["é", "ñ"]
    assert svmlab("predict m.json a.csv --header yes --encoding cp850").split() == ["é", "é", "ñ", "ñ"]


def test_a_test_files_notes_are_in_the_report(svmlab):
    rows = mixed_rows(20, seed=1)
    rows[0][3] = "Oslo"
    Path("test.csv").write_text(as_csv(rows), "utf-8")
    notes = svmlab("fit mixed.csv --test test.csv --json")["notes"]
    assert "test.csv: The model has not seen “Oslo” in “town”, so no indicator is on for it." in notes
