import io
import struct
import zlib

import numpy as np
import pytest
from scipy.io import savemat
from scipy.sparse import csc_array, csr_array

from formats.tables import (
    ReadOptions,
    build_dataset,
    choose_columns,
    labelled_rows,
    limits,
    read_pasted,
    read_table,
)
from solver.data.features import FeatureType
from solver.errors import InputError
from solver.rows import complete_rows
from tests.support.cases import feature_rows
from tests.support.paths import SAMPLES

TABLES = SAMPLES / "tables"
POINTS = [[1.5, 2.25], [2.5, 0.5], [3.5, 4], [4.75, -2.5]]
X = np.array(POINTS)
Y = np.array([0, 0, 1, 1])


def guessed(table, **choices):
    return build_dataset(table, choose_columns(table, **choices))


def mat_bytes(**variables):
    file = io.BytesIO()
    savemat(file, variables, do_compression=True)
    return file.getvalue()


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "data").write_bytes(content)
        return read_table(tmp_path / "data")

    return read


@pytest.mark.parametrize("name", ["pets.xlsx", "pets.xls", "pets.ods"])
def test_workbooks(name):
    table = read_table(TABLES / name)
    assert (table.sheets, table.sheet) == (("Notes", "Empty", "Pets", "Typed"), "Pets")
    assert table.preview(1, 9) == [["1.5", "2.25", "2024-05-01", "TRUE", "cat"]]
    imported = guessed(table, exclude=["seen", "tame"])
    assert (imported.dataset.x.tolist(), imported.dataset.classes) == (POINTS, ("cat", "dog"))
    assert imported.skipped_rows == (3,)
    assert guessed(table).dataset.types[2:] == [FeatureType(date_format="ymd"), FeatureType(("FALSE", "TRUE"))]
    assert guessed(table, label="tame").dataset.classes == ("FALSE", "TRUE")


@pytest.mark.parametrize("sheet", ["typed", "4"])
def test_numbers_typed_as_text_do_not_change_true_ones(sheet):
    dataset = guessed(read_table(TABLES / "pets.xlsx", ReadOptions(sheet))).dataset
    assert dataset.x.tolist() == [[0.5, 1234], [1.234, 1234.5], [0, 2]]


@pytest.mark.parametrize(
    ("name", "sheet", "message"),
    [
        ("pets.xlsx", "5", "no sheet “5”. The sheets are “Notes”"),
        ("pets.xlsx", "Empty", "“Empty”: It is empty"),
    ],
)
def test_sheets_that_cannot_be_read(name, sheet, message):
    with pytest.raises(InputError, match=message):
        read_table(TABLES / name, ReadOptions(sheet))


@pytest.mark.parametrize("sheet", [None, "Far"])
def test_a_stray_cell_is_a_skipped_row(sheet):
    imported = guessed(read_table(TABLES / "stray_cells.xlsx", ReadOptions(sheet)))
    assert (imported.dataset.x.tolist(), imported.skipped_rows) == ([[1.5], [2.5]], (3,))


def test_the_size_limit_is_on_unpacked_bytes(read, monkeypatch):
    monkeypatch.setattr(limits, "max_bytes", lambda: 10_000)
    for content in ((TABLES / "pets.xlsx").read_bytes(), mat_bytes(X=np.zeros((2000, 2)))):
        with pytest.raises(InputError, match="Unpacked, the file is larger"):
            read(content)


@pytest.mark.parametrize("name", ["pets.xlsx", "pets.xls", "pets.ods", "mat"])
@pytest.mark.parametrize("share", [0.1, 0.5, 0.7])
def test_truncated_files(read, name, share):
    content = mat_bytes(X=X, y=Y) if name == "mat" else (TABLES / name).read_bytes()
    with pytest.raises(InputError, match="damaged"):
        read(content[: int(share * len(content))])


@pytest.mark.parametrize(
    "variables",
    [{"X": X, "y": Y}, {"x": X, "Y": Y[:, None]}, {"X": csc_array(X), "y": Y == 1}, {"X": X.T, "y": Y, "other": "a"}],
)
def test_mat(read, variables):
    table = read(mat_bytes(**variables))
    dataset = guessed(table).dataset
    assert (dataset.x.tolist(), dataset.labels.tolist(), dataset.classes) == (POINTS, [0, 0, 1, 1], ("0", "1"))
    assert (table.names, table.preview(1, 3)) == (("x1", "x2", "y"), [["1.5", "2.25", "0"]])


@pytest.mark.parametrize("dtype", [str, object])
def test_mat_with_words_and_gaps(read, dtype):
    imported = guessed(read(mat_bytes(X=[[1], [np.nan], [3]], y=np.array(["ox", "cat", "cat"], dtype))))
    assert (imported.dataset.classes, imported.skipped_rows) == (("cat", "ox"), (2,))


def test_mat_without_labels_serves_for_predictions(read):
    assert feature_rows(read(mat_bytes(X=X)), ("a", "b"), True, "kind").tolist() == POINTS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (mat_bytes(data=X, other=X), "This one has “data”, “other”"),
        (mat_bytes(X=X), "no labels"),
        (mat_bytes(X=X, y=Y[:3]), "4 rows, but y has 3"),
        (mat_bytes(X=X, y=X), "y is 4 × 2"),
        (mat_bytes(X=X * 1j, y=Y), "real numbers"),
        (b"MATLAB 7.3 MAT-file", "-v7"),
    ],
    ids=range(6),
)
def test_mat_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        guessed(read(content))


def test_libsvm():
    imported = guessed(read_pasted("# made up\n-1\n+1 qid:3 3:2 1:0.5 # note\n\n1\t2:-1e-2\n"))
    assert imported.dataset.x.tolist() == [[0, 0, 0], [0.5, 0, 2], [0, -0.01, 0]]
    assert (imported.dataset.features, imported.dataset.classes) == (("x1", "x2", "x3"), ("-1", "1"))


@pytest.mark.parametrize("bad", ["1 1:2.o 2:1", "1 1:1 1:2", "1 2:", "1 -1:2", "1 1:1 7", "1 0:inf 9:1", "1:1 2:1"])
def test_a_bad_libsvm_line_is_skipped(bad):
    table = read_pasted(f"{bad}\n1 1:1 2:3\n-1 2:4\n")
    imported = guessed(table, features=["x2"])
    assert (table.names, imported.skipped_rows, imported.dataset.x.tolist()) == (("x1", "x2", "y"), (1,), [[3], [4]])


@pytest.mark.parametrize(
    ("text", "message"), [("1 1:1\n1 99999999999999999999:1", "Row 2 has the index"), ("1,2 1:1", "several labels")]
)
def test_libsvm_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_pasted(text)


@pytest.mark.parametrize(
    ("training", "test", "rows"),
    [
        ("1 1:1 3:1\n0 2:1", "1 1:5", [[5, 0, 0]]),
        ("1 1:1 3:1\n0 2:1", "1 2:5 700:1", [[0, 5, 0]]),
        ("1 0:1 2:1\n0 1:1", "1 1:5", [[0, 5, 0]]),
        ("a,b,y\n1,2,0\n3,4,1", "1 0:5 1:6", [[5, 6]]),
    ],
)
def test_a_second_libsvm_file_is_matched_by_index(training, test, rows):
    assert labelled_rows(read_pasted(test), guessed(read_pasted(training)).dataset).dataset.x.tolist() == rows


def test_two_numberings_are_not_mixed():
    with pytest.raises(InputError, match="same numbering"):
        labelled_rows(read_pasted("1 0:1 1:2"), guessed(read_pasted("1 1:1\n0 2:1")).dataset)


def test_wide_data_stays_sparse():
    table = read_pasted("1 100000:2 5:1 6:0\n0 7:x\n0 1:3")
    imported = guessed(table)
    x = imported.dataset.x
    assert table.is_sparse and isinstance(x, csr_array) and x.has_canonical_format
    assert (x.shape, x.indices.tolist(), x.data.tolist()) == ((2, 100_000), [4, 99_999, 0], [1, 2, 3])
    assert (imported.skipped_rows, table.preview(1, 5)) == ((2,), [["0", "0", "0", "0", "1"]])
    rows = feature_rows(read_pasted("5:4\n1:? 2:1\n200000:1"), imported.dataset.features, False, "y")
    assert (rows.shape, rows[0, 4], complete_rows(rows).tolist()) == ((3, 100_000), 4, [True, False, True])
    with pytest.raises(InputError, match="used whole"):
        choose_columns(table, features=["x1"])


ARFF = r"""% Our pets
@RELATION pets
@attribute 'body size' REAL [0, 9]
@attribute class{'big cat', émeu}
@attribute note string
@attribute tame {0,1}
@data
1.5,'big cat','it\'s 5%, or so',1 % weighed twice
?,émeu,a,0
2.5, émeu , "b", 0, {2}
3.5,emo,c,0
4.5	émeu	'd e'	1
5.5,émeu
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_arff(read, encoding):
    table = read(ARFF.encode(encoding))
    imported = guessed(table)
    assert (imported.dataset.features, imported.dataset.classes) == (("body size", "tame"), ("big cat", "émeu"))
    assert (imported.dataset.x.tolist(), imported.skipped_rows) == ([[1.5, 1], [2.5, 0], [4.5, 1]], (2, 4, 6))
    assert table.preview(1, 3)[0][2] == "it's 5%, or so"


def test_keel_names_its_class():
    text = "@relation r\n@attribute k {-1.0,1.0}\n@attribute y integer[0,1]\n@inputs y\n@outputs k\n@data\n-1, 0\n1, 1"
    assert guessed(read_pasted(text)).dataset.label_name == "k"


@pytest.mark.parametrize("width", [3, 300])
def test_sparse_arff(width):
    words = "".join(f"@attribute w{index} numeric\n" for index in range(width))
    table = read_pasted(f"@relation r\n@attribute mood {{sad,glad}}\n{words}@data\n{{1 2}}\n{{0 glad,3 4}}\n{{2\n{{}}")
    imported = guessed(table)
    assert (table.is_sparse, imported.skipped_rows, imported.dataset.labels.tolist()) == (width > 100, (3,), [1, 0, 1])
    assert csr_array(imported.dataset.x).toarray()[:, :3].tolist() == [[2, 0, 0], [0, 0, 4], [0, 0, 0]]


@pytest.mark.parametrize(
    ("rest", "message"), [("", "incomplete"), ("@data", "no rows"), ("@attribute b relational", "does not declare")]
)
def test_arff_refusals(rest, message):
    with pytest.raises(InputError, match=message):
        read_pasted(f"@relation r\n@attribute a real\n{rest}")


def test_pasted_cells():
    dataset = guessed(read_pasted("size, cm\tkind\r\n1,5\tbig cat\r\n2,5\tdog\r\n")).dataset
    assert (dataset.features, dataset.x.tolist(), dataset.classes) == (
        ("size, cm",),
        [[1.5], [2.5]],
        ("big cat", "dog"),
    )
    with pytest.raises(InputError, match="nothing to paste"):
        read_pasted(" \n")


def test_an_uncompressed_mat_file_with_a_damaged_tag(read):
    file = io.BytesIO()
    savemat(file, {"X": X, "y": Y})
    assert guessed(read(file.getvalue())).dataset.x.tolist() == POINTS
    with pytest.raises(InputError, match="damaged"):
        read(file.getvalue().replace(b"\x09\0\0\0\x40", b"\xf9\0\0\0\x40"))


def test_a_mat_file_that_would_crash_scipy_is_refused(tmp_path):
    path = tmp_path / "a.mat"
    savemat(path, {"X": np.eye(3), "y": np.array([1.0, 2, 1])})
    damaged = bytearray(path.read_bytes())
    damaged[145] = 8  # X now claims to be complex, but has no imaginary part
    path.write_bytes(damaged)
    with pytest.raises(InputError, match="damaged"):
        read_table(path)


def test_any_one_matrix_with_its_vector(read):
    imported = guessed(read(mat_bytes(Xtest=X, ytest=Y, about="pets", C=1.0)))
    assert (imported.dataset.x.tolist(), imported.dataset.labels.tolist()) == (POINTS, Y.tolist())
    assert imported.notes[0] == "Took “Xtest” as the features and “ytest” as the labels."


@pytest.mark.parametrize("names", [("X", "y"), ("data", "kinds")])
def test_a_matlab_string_beside_the_data_does_no_harm(read, names):
    def element(data_type, content):
        return struct.pack("<II", data_type, len(content)) + content + bytes(-len(content) % 8)

    def array(array_class, *parts):
        return element(14, element(6, struct.pack("<II", array_class, 0)) + b"".join(parts))

    # An object has no dimensions: only its name, its type system, its class, and numbers that refer to its content.
    reference = array(13, element(5, struct.pack("<ii", 6, 1)), element(1, b""), element(6, bytes(24)))
    string = zlib.compress(array(17, element(1, b"title"), element(1, b"MCOS"), element(1, b"string"), reference))
    content = mat_bytes(**dict(zip(names, (X, Y), strict=True))) + struct.pack("<II", 15, len(string)) + string
    assert guessed(read(content)).dataset.x.tolist() == POINTS
