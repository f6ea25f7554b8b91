import numpy as np
import pytest

from formats.tables import build_dataset, choose_columns, class_name, labelled_rows, read_pasted
from solver.errors import InputError
from tests.support.cases import feature_rows


def table_of(text):
    """Rows are separated by spaces here, to keep each table on one line."""
    return read_pasted(text.replace(" ", "\n"))


def imported_from(text, label=None, features=None):
    table = table_of(text)
    return build_dataset(table, choose_columns(table, label, features))


def twelve(row):
    return " ".join(row.format(n=n, odd=n % 2, square=n * n) for n in range(1, 13))


@pytest.mark.parametrize(
    ("text", "label", "features"),
    [
        ("x1,x2,y 1,1,1 2,3,1", "y", ("x1", "x2")),
        ("x1,y 1700000003,1 1700000000,-1", "y", ("x1",)),
        ("1,1,1 2,3,1", "x3", ("x1", "x2")),
        ("0,0,0 0,1,1 1,0,1 1,1,0", "x3", ("x1", "x2")),
        ("kind,a,b p,1,2 q,2,1", "kind", ("a", "b")),
        ("x,y,colour 0,0,red 0,1,blue 1,0,blue 1,1,red", "colour", ("x", "y")),
        ("y,a,class 1,2,0 1,3,1 2,4,1", "class", ("y", "a")),
        ("Species,a,year p,1,2007 q,2,2007 q,3,2008", "Species", ("a", "year")),
        ("sex,a,b " + twelve("{odd},{n}.5,{square}"), "sex", ("a", "b")),
        ("UserID,a,y 70,1,0 31,2,1", "y", ("a",)),
        ("grid,a,y 70,1,0 31,2,1", "y", ("grid", "a")),
        ("id,y 1,0 2,1", "y", ("id",)),
        ("n,a,kind " + twelve("{n},0.5,{odd}"), "kind", ("a",)),
        ("n,a,kind " + twelve("{square},0.5,{odd}"), "kind", ("n", "a")),
        (twelve("{square},0.5,{odd}"), "x3", ("x2",)),
        (twelve("{n},{odd}"), "x2", ("x1",)),
        ("a,a,when,y 1,2,2024-01-02,0 3,4,2024-01-03,1", "y", ("a", "a (2)", "when")),
        (",x1,x2,y 1,5,6,0 2,7,8,1", "y", ("x1", "x2")),
    ],
)
def test_guesses(text, label, features):
    dataset = imported_from(text).dataset
    assert (dataset.label_name, dataset.features) == (label, features)


def test_columns_by_name_or_number_and_gaps_elsewhere_cost_nothing():
    imported = imported_from("a,b,c,d 1,,3,p 2,5,4,q", label="1", features=["C"])
    assert (imported.dataset.classes, imported.dataset.x.tolist()) == (("1", "2"), [[3], [4]])
    assert imported.skipped_rows == ()


@pytest.mark.parametrize(
    ("label", "features", "message"),
    [
        ("colour", None, "no column “colour”. The columns are “a”, “b”, “kind”"),
        ("4", None, "no column “4”"),
        ("a", ["a"], "both the label and a feature"),
        (None, ["a", "1"], "“a” is chosen twice"),
        (None, ["a", "b", "kind"], "none is left"),
        (None, [], "at least one"),
    ],
)
def test_bad_choices(label, features, message):
    with pytest.raises(InputError, match=message):
        imported_from("a,b,kind 1,2,p 2,1,q", label, features)


@pytest.mark.parametrize(
    ("cells", "classes", "labels"),
    [
        ("+1 1 1.000 -1 (1)", ("-1", "1"), [1, 1, 1, 0, 0]),
        ("10 9 0.50 9 10", ("0.5", "9", "10"), [2, 1, 0, 1, 2]),
        ("Cat cat cat DOG", ("DOG", "cat"), [1, 1, 1, 0]),
        ("é e\u0301 None NA", ("None", "é"), [1, 1, 0]),
        ("+ - +", ("+", "-"), [0, 1, 0]),
        ("0 1 1o 0 1", ("0", "1"), [0, 1, 0, 1]),
        ("1 2 3+ 3+ 1", ("1", "2", "3+"), [0, 1, 2, 2, 0]),
    ],
)
def test_classes(cells, classes, labels):
    dataset = imported_from("a,y " + " ".join(f"0.5,{cell}" for cell in cells.split())).dataset
    assert (dataset.classes, dataset.labels.tolist()) == (classes, labels)


def test_class_names():
    typed = [" +1 ", "1,0", "-0", "2.50", " big  cat ", "inf", "12345678901234567891"]
    assert [class_name(text) for text in typed] == ["1", "1", "0", "2.5", "big cat", "inf", "12345678901234567891"]


def test_labels_that_are_not_classes():
    with pytest.raises(InputError, match=r"“y” has 3 different numbers.*regress.*--label"):
        imported_from("x,y 0,0 1,0.01 2,0.08")
    with pytest.raises(InputError, match="limit is 30 classes"):
        imported_from("a,y " + " ".join(f"0.5,c{n % 31}" for n in range(93)))


@pytest.mark.parametrize(
    "text",
    [
        "B,kind,a 2.5,p,1.5 4.5,q,3.5",
        "1.5,2.5 3.5,4.5",
        "1.5,2.5,p 3.5,4.5,q",
        "p,1.5,2.5 q,3.5,4.5",
        "1.5,2.5,1 3.5,4.5,0",
        "1,1.5,2.5 0,3.5,4.5",
    ],
)
def test_finds_the_features_of_a_model(text):
    assert feature_rows(table_of(text), ("a", "b"), True, "kind").tolist() == [[1.5, 2.5], [3.5, 4.5]]


def test_position_passes_over_ids_and_labels():
    assert feature_rows(table_of(twelve("{n},7.5,8.5,{odd}")), ("a", "b"), True, "y").tolist() == [[7.5, 8.5]] * 12
    assert feature_rows(table_of("id,p,q,label 1,3,4,0"), ("x1", "x2"), False, "y").tolist() == [[3, 4]]


def test_a_model_from_a_file_with_no_header_knows_where_its_columns_stood():
    assert feature_rows(table_of("1.5,2.5,3.5,p"), ("x3", "x1"), False, "x4").tolist() == [[3.5, 1.5]]
    assert feature_rows(table_of("1.5,3.5"), ("x3", "x1"), False, "x4").tolist() == [[3.5, 1.5]]


def test_one_feature_with_decimal_commas():
    assert feature_rows(table_of("a 1,5 2,5"), ("a",), True, "y").tolist() == [[1.5], [2.5]]


def test_a_row_that_lacks_a_feature_is_nan():
    rows = feature_rows(table_of("a,b 1, 2,3"), ("a", "b"), True, "y")
    np.testing.assert_array_equal(rows, [[1, np.nan], [2, 3]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a,c 1,2", "no column “b”"),
        ("1.5 2.5", "Cannot tell"),
        ("1.5,2.5,3.5 4.5,5.5,6.5", "Cannot tell"),
        ("0,1.5,1 0,2.5,2 1,3.5,3 1,4.5,1 1,5.5,2 0,6.5,3", "Cannot tell"),
        ("1.5,p 2.5,q", "holds no numbers"),
    ],
)
def test_does_not_guess_at_features(text, message):
    with pytest.raises(InputError, match=message):
        feature_rows(table_of(text), ("a", "b"), True, "y")


@pytest.mark.parametrize(
    "text", ["kind,b,a DOG,2,1 emu,4,3 dog,,5", "1,2,DOG 3,4,emu 5,,dog", "DOG,1,2 emu,3,4 dog,5,"]
)
def test_held_out_rows(text):
    imported = labelled_rows(table_of(text), imported_from("a,b,kind 0,0,cat 1,1,Dog").dataset)
    dataset = imported.dataset
    assert (dataset.features, dataset.x.tolist(), imported.skipped_rows) == (("a", "b"), [[1, 2], [3, 4]], (3,))
    assert (dataset.classes, dataset.labels.tolist()) == (("Dog", "emu"), [0, 1])


def test_held_out_rows_are_told_from_their_label_by_its_classes():
    like = imported_from("a,b,y 0,0,-1 1,1,1").dataset
    assert labelled_rows(table_of("-1,5,7 1,6,7"), like).dataset.x.tolist() == [[5, 7], [6, 7]]
    with pytest.raises(InputError, match="and then the label"):
        labelled_rows(table_of("1.5,2.5 3.5,4.5"), like)
