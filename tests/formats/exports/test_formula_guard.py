"""No exported text becomes a formula, wherever a spreadsheet splits it, and all of it opens again unchanged."""

import csv
import io
import random
import re
from dataclasses import replace

import numpy as np
import pytest

from formats.exports.points import clipboard_text
from formats.tables import read_pasted, read_table
from formats.tables.formulas import guarded, unguarded
from tests.support.export_cases import MESSAGES, assert_same, blobs, export, opened, project_of

PIECES = [*";,\t\n\r", "\r\n", *"''\"  \N{NO-BREAK SPACE}", *"=+-@＝", "a", "1"]
NUMBER = re.compile(r"-[0-9.]+(e-?[0-9]+)?")


def random_texts(seed, count):
    rng = random.Random(seed)
    return ["".join(rng.choices(PIECES, k=rng.randint(1, 8))) for _ in range(count)]


def formulas_in(text):
    """By a spreadsheet that splits at every separator, heeds no quotes, and trims its cells."""
    cells = (re.sub(r'^[\s"]+', "", cell) for cell in re.split(r"[;,\t\r\n]", text))
    return [cell for cell in cells if cell.startswith(tuple("=+-@＝")) and not NUMBER.fullmatch(cell)]


def check_table(project, path):
    solution, _ = export(project, path)
    copied = clipboard_text(project, solution)
    assert formulas_in(path.read_bytes().decode("utf-8-sig")) == []
    assert formulas_in(copied) == []
    assert_same(opened(read_table(path)), project.dataset)
    assert_same(opened(read_pasted(copied)), project.dataset)


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("a;=1+1;b", "a;'=1+1;b"),
        ('a, "@b', "a,' \"@b"),
        ("a\r\n-b\t+c", "a\r\n'-b\t'+c"),
        ("a;'=b", "a;''=b"),
        ('"=1', "'\"=1"),
        ("-1", "-1"),
        ("it's a-b; 'c', d=e", "it's a-b; 'c', d=e"),
    ],
)
def test_the_apostrophe_goes_where_a_cell_could_start(text, cell):
    assert guarded(text) == cell


def test_any_text_comes_back():
    for text in random_texts(0, 20_000):
        assert unguarded(guarded(text)) == text


def test_names_are_guarded_in_every_heading(tmp_path):
    points = replace(blobs(("a;=1+1;b", "c,@d", "e\n+f")), features=("p;-q", "r\t=s"), label_name="t; =u")
    check_table(project_of(points), tmp_path / "t.csv")
    assert "svm:alpha vs a;'=1+1;b" in (tmp_path / "t.csv").read_text()


@pytest.mark.parametrize("seed", range(10))
def test_random_names_and_texts(seed, tmp_path):
    texts = tuple(f"{text}word{text}" for text in random_texts(seed, 30))
    check_table(project_of(replace(blobs(texts[:3]), features=texts[3:5], label_name=texts[5])), tmp_path / "t.csv")
    check_table(project_of(replace(MESSAGES.dataset.subset(np.arange(30)), texts=texts)), tmp_path / "t.csv")


def test_a_table_from_the_first_release_keeps_its_own_apostrophes():
    written = ["'=a", "b;=c", "d;'=e", "''-f,'-g", "' \t=h", "'\"=i"]
    text = io.StringIO()
    csv.writer(text).writerow(["text,'@", "y", "svm:row", "svm:set"])
    csv.writer(text).writerows([cell, row % 2, row, "training"] for row, cell in enumerate(written, 1))
    points = opened(read_pasted(text.getvalue()))
    assert points.texts == ("=a", "b;=c", "d;'=e", "'-f,'-g", " \t=h", "'\"=i")
    assert points.features == ("text,'@",)
