"""The rules for tables as people have them: types, roles, labels and layouts."""

import pickle

import numpy as np
import pytest

from formats.tables import ReadOptions, build_dataset, choose_columns, labelled_rows, read_pasted, read_table
from formats.tables.dates import date_orders, read_dates
from solver.data.features import date_text
from solver.errors import InputError
from solver.svm.types import TASKS

COUNT = 40
RNG = np.random.default_rng(0)
A, B = RNG.normal(50, 10, (2, COUNT)).round(2).tolist()


def cycled(*cells):
    return [cells[row % len(cells)] for row in range(COUNT)]


KINDS = cycled("cat", "dog")


def text_of(**columns):
    return "\n".join(",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)])


def imported(text, **choices):
    table = read_pasted(text)
    return build_dataset(table, choose_columns(table, **choices))


def with_column(cells, name="c", **choices):
    return imported(text_of(a=A, b=B, **{name: cells}, label=KINDS), **choices)


@pytest.mark.parametrize(
    ("cells", "categories"),
    [
        (cycled("yes", "no", "no"), ("no", "yes")),
        (cycled("0", "1", "2", "3+"), ("0", "1", "2", "3+")),
        (cycled("1st", "1st", "1st", "2nd", "3rd"), ("1st", "2nd", "3rd")),
        (["Red", *cycled("red", "blue")[1:]], ("blue", "red")),
        (cycled("AA", "Aa", "aa"), ("AA", "Aa", "aa")),
        (cycled("1", "2", "3"), ()),
        (["typo", *A[1:]], ()),
        (["<0.5", "<0.5", "<0.5", *A[3:]], ()),
    ],
)
def test_what_is_a_category(cells, categories):
    assert with_column(cells).dataset.types[2].categories == categories


def test_numbers_can_be_marked_as_categories():
    assert with_column(cycled(10, 2, "2.0"), categories=["c"]).dataset.types[2].categories == ("2", "10")


@pytest.mark.parametrize(
    ("name", "cells", "reason"),
    [
        ("who", [f"Person {k}" for k in range(COUNT)], "nearly all different words"),
        ("ticket", [f"PC {k}" if k % 4 == 0 else 7919 * k for k in range(COUNT)], "nearly all different words"),
        ("size", [f"{k} {'cm' if k % 2 else 'in'}" for k in range(COUNT)], "numbers with mixed units"),
        ("rare", cycled(1.5, "", "", 2.5, ""), "mostly gaps"),
        ("pulse", [-999] * 25 + A[25:], "mostly gaps"),
        ("USERID", cycled(7, 7, 8, 9), "an id"),
        ("subject_no", [7919 * k % 1000 for k in range(COUNT)], "an id"),
        ("patient_id", cycled(7, 7, 8, 9), "an id"),
        ("when", cycled("01/02/2024", "03/04/2024"), "dates that could have the day or the month first"),
        ("site", cycled("Ayr"), "the same word in every row"),
    ],
)
def test_a_column_is_left_out_with_its_reason(name, cells, reason):
    result = with_column(cells, name)
    assert (result.dataset.features, result.unused_columns) == (("a", "b"), (name,))
    assert f"Not used as features: “{name}” ({reason})." in result.notes


@pytest.mark.parametrize("name", ["year", "age"])
def test_a_year_or_an_age_is_no_id(name):
    assert imported(text_of(**{name: range(1990, 1990 + COUNT)}, a=A, label=KINDS)).dataset.features == (name, "a")


def test_a_name_is_preferred_to_an_id_as_the_rows_name():
    points = imported(text_of(id=range(COUNT), a=A, name=[f"N{k}" for k in range(COUNT)], label=KINDS)).dataset
    assert (points.name_title, points.name_of(2)) == ("name", "N2")


def test_gaps_are_filled_beside_two_features_and_skipped_among_two():
    cells = ["", *A[1:]]
    filled = with_column(cells)
    skipped = with_column(cells, exclude=["b"])
    assert (len(filled.dataset), filled.notes[-1]) == (COUNT, "Filled gaps with the training rows' median: 1 in “c”.")
    assert (skipped.skipped_rows, skipped.notes[-1]) == (
        (1,),
        "Skipped 1 row with a missing or unreadable value in “c”: 1.",
    )


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ([-999, *A[1:]], -999),
        ([9999, 9999, *A[2:]], 9999),
        ([-200, -200, -200, *A[3:]], -200),
        ([-1, -1, -1, *A[3:]], None),
        (cycled(99.99, 9.99, 14.99, 19.99), None),
        ([999, *A[1:]], None),
        ([999, 999, *(18 * value - 200 for value in A[2:])], None),
        ([-999, *(100 * value - 5000 for value in A[1:])], None),
    ],
)
def test_a_code_far_outside_its_column_is_a_gap(cells, code):
    points = with_column(cells).dataset
    assert (points.types[2].gap_code, np.isnan(points.x[0, 2])) == (code, code is not None)
    assert with_column(cells, numbers=["c"]).dataset.x[0, 2] == cells[0]


def test_a_unit_is_dropped_and_must_be_the_models():
    points = with_column([f"{value} mm" for value in A]).dataset
    assert points.x[:, 2].tolist() == A
    with pytest.raises(InputError, match="is in cm, but the model's is in mm"):
        labelled_rows(read_pasted(text_of(a=A, b=B, c=cycled("3 cm"), label=KINDS)), points)


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-03-01", "2024-12-25"),
        ("1/3/2024", "25/12/2024"),
        ("3/1/24", "12/25/24"),
        ("Fri, 01 Mar 2024", "2024-12-25 00:00:00 UTC"),
        ("01.03.2024", "25.12.2024"),
        ("1-Mar-24", "25-Dec-24"),
        ("March 1, 2024", "December 25, 2024"),
        ("2024-03-01T01:00:00+01:00", "2024/12/25 12:00 AM"),
    ],
)
def test_dates(cells):
    (order,) = date_orders(cells)
    assert list(map(date_text, read_dates(cells, order))) == ["2024-03-01", "2024-12-25"]


def test_row_weights():
    result = with_column(cycled(1, 2, 0, 0.5), "sample_weight")
    assert (result.dataset.weights[:3].tolist(), result.skipped_rows[0]) == ([1, 2, 0.5], 3)
    assert with_column(cycled(1, 2), "weight").dataset.weights is None
    assert with_column(cycled(1, 2), "weight", weights="weight").dataset.weights[1] == 2
    with pytest.raises(InputError, match="Row 2 has the weight −1"):
        with_column(cycled(1, -1), "sample_weight")


def test_arff_weights_nominals_and_a_class_named_na():
    head = "@relation r\n@attribute a numeric\n@attribute g {1,2,3}\n@attribute class {NA,ok}\n@data\n"
    points = imported(head + "1,1,NA,{5}\n2,3,ok\n3,2,?\n").dataset
    assert (points.classes, points.weights.tolist(), points.types[1].is_category) == (("NA", "ok"), [5, 1], True)
    assert labelled_rows(read_pasted("a,g,class\n1,1,NA\n2,3,ok"), points).dataset.classes == ("NA", "ok")


ONE_HOT = {"cat": cycled(1, 0, 0), "dog": cycled(0, 1, 0), "fox": cycled(0, 0, 1)}


@pytest.mark.parametrize(
    ("columns", "label", "candidates"),
    [
        ({"a": A, "b": B, "kind": KINDS}, "kind", ()),
        ({"kind": KINDS, "a": A, "b": B}, "kind", ()),
        ({"sex": cycled("f", "m", "m"), "target": KINDS, "town": cycled("p", "q", "r")}, "target", ()),
        ({"a": A, **{f"class_{name}": cells for name, cells in ONE_HOT.items()}}, "class", ()),
        ({"lived": cycled(0, 1), "a": A, "b": B, "port": cycled("S", "C", "Q")}, None, ("port", "lived")),
        ({"a": A, "kind": KINDS, "b": B}, None, ("kind",)),
        ({"a": A, "b": B, **ONE_HOT}, None, ("fox", "cat", "dog")),
        ({"a": A, **{name: list(map(bool, cells)) for name, cells in ONE_HOT.items()}}, None, ("fox", "cat", "dog")),
        ({"a": A, **{f"class_{name}": list(map(bool, cells)) for name, cells in ONE_HOT.items()}}, "class", ()),
        ({"a": A, "b": B, "year": cycled(2007, 2008)}, None, ("year",)),
        ({"a": A, "b": B, "change": cycled(0.1, 0.2, -0.1, 0)}, None, ("change",)),
        ({"a": A, "kind": KINDS, "remark": cycled("", "", "", "odd", "", "", "late")}, None, ("remark", "kind")),
    ],
)
def test_the_label_is_right_or_a_question(columns, label, candidates):
    table = read_pasted(text_of(**columns))
    chosen = choose_columns(table)
    assert tuple(table.names[index] for index in chosen.candidates) == candidates
    assert candidates or table.names[chosen.label] == label


def lines(*rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    "header",
    [("a", "b", "cat"), (1990, 2000, "kind"), (400, 410, "kind"), (0, 1, 2), ("a", 2020, "kind")],
)
def test_a_header_is_found(header):
    classes = cycled(0, 1) if header == (0, 1, 2) else KINDS
    table = read_pasted(lines(header, *zip(A, B, classes, strict=True)))
    assert (table.names, len(table)) == (tuple(map(str, header)), COUNT)


@pytest.mark.parametrize(
    "first",
    [(1, 1.08, 68.6, 6693, 7228, "dog"), ("2024-01-01", 3, 4, 5, "", ""), (1e12, 2e12, 3e12, 4e12, 5e12, "world")],
)
def test_an_unusual_first_row_stays_a_row(first):
    rest = [(first[0], a, b, a, b, kind) for a, b, kind in zip(A, B, KINDS, strict=True)]
    assert len(read_pasted(lines(first, *rest))) == COUNT + 1
    assert read_pasted(lines("abcdef", first, *rest)).names == tuple("abcdef")


def test_the_header_can_be_set():
    text = lines((1, 2, 3), *zip(A, B, cycled(3, 4), strict=True))
    assert read_pasted(text, ReadOptions(has_header=True)).names == ("1", "2", "3")
    assert len(read_pasted(text_of(a=A, y=KINDS), ReadOptions(has_header=False))) == COUNT + 1


def test_lines_that_are_passed_over_are_listed():
    rows = text_of(item=[f"p{k}" for k in range(COUNT)], a=A, cost=B).splitlines()
    text = "\n".join(["Costs in May", *rows[:3], "# checked", *rows[3:], "Total,1,2", "Average,3,4"])
    result = imported(text, svm_type=TASKS["regress"])
    assert len(result.dataset) == COUNT
    assert result.notes[:3] == (
        "Passed over 1 line above the table, from “Costs in May”.",
        "Took these rows for sums or averages of the others: 41 (“Total”), 42 (“Average”).",
        "Took 1 line of the file for comments: 5.",
    )


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        (cycled("A", "a", "B", "b"), ("A", "B", "a", "b")),
        (cycled("AA", "Aa", "aa"), ("AA", "Aa", "aa")),
        (["Cat", *KINDS[1:]], ("cat", "dog")),
        (cycled("#ff0000", "blue"), ("#ff0000", "blue")),
        (cycled("Average", "Good"), ("Average", "Good")),
    ],
)
def test_classes(cells, classes):
    points = imported(text_of(label=cells, a=A, b=B)).dataset
    assert (points.classes, len(points)) == (classes, COUNT)


GRAM = np.outer(A[:8], A[:8]) + np.eye(8)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (pickle.dumps([1.5]), "pickle"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
        (b"1 0:1 1:4 2:6\n-1 0:2 1:6 2:18\n", "precomputed"),
        (lines(*([*row, kind] for row, kind in zip(GRAM, KINDS, strict=False))).encode(), "precomputed"),
        (lines(["gene", *range(COUNT)], ["class", *KINDS], ["g1", *A], ["g2", *B], ["g3", *A]).encode(), "Transpose"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_real_cause(content, cause, tmp_path):
    (tmp_path / "data").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        table = read_table(tmp_path / "data")
        build_dataset(table, choose_columns(table))


@pytest.mark.parametrize(
    ("name", "cells"), [("has_id", cycled(0, 1, 1)), ("acid", cycled(3, 4, 5)), ("ill", cycled("x", "", "", ""))]
)
def test_what_only_looks_unusable_is_a_feature(name, cells):
    points = with_column(cells, name, exclude=["b"]).dataset
    assert (points.features, len(points)) == (("a", name), COUNT)


@pytest.mark.parametrize("name", ["", "Total (all shops)"])
def test_a_row_of_sums_needs_no_plain_word(name):
    text = text_of(shop=[f"p{k}" for k in range(COUNT)], a=A, cost=B)
    assert imported(f"{text}\n{name},{sum(A):.1f},{sum(B):.1f}", svm_type=TASKS["regress"]).skipped_rows == (COUNT + 1,)
    assert imported(f"{text}\n,{sum(A):.1f},50", svm_type=TASKS["regress"]).skipped_rows == ()


def test_a_header_of_words_that_are_also_values():
    text = text_of(
        smoker=cycled("smoker", "non-smoker"), city=cycled("Ayr", "Rome", "Oslo"), spam=cycled("spam", "ham")
    )
    assert read_pasted(text).names == ("smoker", "city", "spam")
    assert read_pasted(text_of(message=[f"see you at {k} then" for k in A], spam=cycled("spam", "ham"))).has_names


def test_oranges_flags_in_the_names():
    columns = {"mS#who": range(COUNT), "cD#kind": KINDS, "C#a": A, "i#junk": B, "D#code": cycled(1, 2, 3)}
    points = imported(text_of(**columns)).dataset
    assert (points.name_title, points.label_name, points.features) == ("who", "kind", ("a", "code"))
    assert points.types[1].is_category


def test_arff_declares_its_dates():
    head = '@relation r\n@attribute d date "dd/MM/yyyy"\n@attribute class {p,q}\n@data\n'
    assert date_text(imported(head + "01/02/2024,p\n03/04/2024,q\n").dataset.x[0, 0]) == "2024-02-01"


def test_a_second_file_may_write_its_dates_in_another_way_and_is_warned_of_far_values():
    points = with_column(cycled("2024-01-05", "2024-03-07")).dataset
    second = labelled_rows(read_pasted("a,b,c,label\n-999,50,25/12/2024,cat"), points)
    assert date_text(second.dataset.x[0, 2]) == "2024-12-25"
    assert second.notes[0].startswith("“a” is far outside the training values in 1 row, such as −999 in row 1.")
