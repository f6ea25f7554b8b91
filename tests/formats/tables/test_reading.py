import pytest

from formats.tables import build_dataset, choose_columns, limits, read_table
from formats.tables.readers import reading
from solver.errors import InputError

ROWS = "1.5,2.25,cat\n2.5,0.5,cat\n3.5,4,dog\n4.75,-2.5,dog\n"
PLAIN = "height,mass,kind\n" + ROWS
POINTS = [[1.5, 2.25], [2.5, 0.5], [3.5, 4], [4.75, -2.5]]
GERMAN = PLAIN.replace(",", ";").replace(".", ",")
SPACED = PLAIN.replace(",", " ")


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "points.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        table = read_table(path)
        return build_dataset(table, choose_columns(table))

    return load


def numbered(prefix):
    return "".join(prefix.format(number) + row for number, row in enumerate(ROWS.splitlines(keepends=True), 1))


SAME_TABLE = {
    "plain": PLAIN,
    "semicolons and decimal commas": GERMAN,
    "tabs and decimal commas": GERMAN.replace(";", "\t"),
    "spaces and decimal commas": GERMAN.replace(";", " "),
    "pipes": PLAIN.replace(",", " | "),
    "aligned spaces": PLAIN.replace(",", "    ").replace("\n", " \n  "),
    "aligned tabs": PLAIN.replace(",", "\t").replace("\t4\t", "\t4\t\t"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "doubled line ends": PLAIN.replace("\n", "\r\r\n"),
    "single quotes": PLAIN.replace("cat", "'cat'").replace("dog", "'dog'"),
    "trailing empty columns": PLAIN.replace("\n", ",,\n") + ",,,,\n",
    "trailing commas below the header": "height,mass,kind\n" + ROWS.replace("\n", ",\n"),
    "title": "Pets, spring term;;\n;;\n" + GERMAN,
    "long title over spaces": "Pets that we weighed, spring term\n" + SPACED,
    "title as wide as the table": "Our own pets\n" + SPACED,
    "export details": "Exported:,2024-05-01\nRows:,4\n\n" + PLAIN,
    "group names": "size,,animal\n" + PLAIN,
    "separator line": "sep=;\n" + GERMAN,
    "comments": '# pets, "2024\n' + PLAIN.replace("3.5", "# 9,9,cat\n3.5"),
    "code fence": f"```csv\n{PLAIN}```\n",
    "savetxt header": "# weighed today\n# " + SPACED,
    "row names under a blank": '"",height,mass,kind\n' + numbered('"{}",'),
    "row names under nothing": "height,mass,kind\n" + numbered('"{}",'),
    "row names with spaces": ("height,mass,kind\n" + numbered("pet{},")).replace(",", " "),
    "row numbers under a hash": "#,height,mass,kind\n" + numbered("{},"),
    "values that start with a hash": "colour,height,mass,kind\n" + numbered("#ff000{},"),
    "line breaks in quotes": "note,height,mass,kind\n" + numbered('"one, ""two""\n#{}",'),
    "UTF-8 with a mark": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.encode("utf-16"),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_every_spelling_gives_the_same_dataset(load, name):
    imported = load(SAME_TABLE[name])
    dataset = imported.dataset
    assert (dataset.features, dataset.label_name, dataset.has_names) == (("height", "mass"), "kind", True)
    assert dataset.x.tolist() == POINTS
    assert (dataset.classes, dataset.labels.tolist()) == (("cat", "dog"), [0, 0, 1, 1])
    assert (dataset.ids.tolist(), imported.skipped_rows) == ([1, 2, 3, 4], ())


@pytest.mark.parametrize("above", ["", "Pets\n\n", "# 9,9,cat\n", "# two words\n"])
def test_a_file_with_no_header_gets_made_up_names(load, above):
    dataset = load(above + ROWS).dataset
    assert (dataset.features, dataset.has_names, dataset.x.tolist()) == (("x1", "x2"), False, POINTS)


@pytest.mark.parametrize("header", ["0,1,2", "2019,2020,kind"])
def test_a_header_may_be_numbers(load, header):
    dataset = load(f"{header}\n{ROWS * 3}").dataset
    assert (dataset.features, len(dataset)) == (tuple(header.split(",")[:2]), 12)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1252", ("Größe", "Länge")), ("gbk", ("密度", "含糖率")), ("cp1251", ("высота", "масса"))],
)
def test_legacy_encodings(load, encoding, names):
    assert load(f"{names[0]},{names[1]},y\n{ROWS}".encode(encoding)).dataset.features == names


@pytest.mark.parametrize("bad", ["2.o,1,cat", ",1,cat", "NA,NA,cat", "#N/A,1,cat", "inf,1,cat", "1_0,1,cat", "1,1"])
@pytest.mark.parametrize("header", ["", "height,mass,kind\n"])
def test_a_bad_first_row_is_skipped_and_keeps_its_number(load, header, bad):
    imported = load(f"{header}{bad}\n{ROWS}")
    assert (imported.skipped_rows, imported.dataset.ids.tolist()) == ((1,), [2, 3, 4, 5])
    assert imported.dataset.x.tolist() == POINTS


@pytest.mark.parametrize(
    ("text", "skipped"),
    [
        (PLAIN + "1,5,2,cat\n", 5),
        (PLAIN + "1e200,2,bird\n", 5),
        (PLAIN + "height,mass,kind\n", 5),
        (SPACED + "1 2\n", 5),
        ("height,mass,kind\ncm,kg,\n" + ROWS, 1),
        ("pet,height,mass,kind\n" + numbered("p{},") + "Total,12.25,4.25,4\n", 5),
    ],
)
def test_rows_that_are_not_points_are_listed(load, text, skipped):
    imported = load(text)
    assert (imported.skipped_rows, imported.dataset.x.tolist()) == ((skipped,), POINTS)
    assert imported.dataset.classes == ("cat", "dog")


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "0,5"], [1.234, 0.5]),
        (["1,234", "0.5"], [1234, 0.5]),
        (["1.234", "1.234,5"], [1234, 1234.5]),
        (["1.5", "2,5"], [1.5, 2.5]),
        (["1/2", "3"], [0.5, 3]),
        (["50%", "(2.5)"], [0.5, -2.5]),
        (["$1,200.50", "−3 €"], [1200.5, -3]),
    ],
)
def test_a_column_settles_how_its_numbers_are_read(load, cells, values):
    assert load(f"a;y\n{cells[0]};p\n{cells[1]};q\n").dataset.x.ravel().tolist() == values


def test_footnotes_do_not_hide_a_short_table(load):
    imported = load(PLAIN + "\nSource: our lab\n" + "Weighed in May\n" * 4)
    assert (imported.dataset.x.tolist(), imported.skipped_rows) == (POINTS, (5, 6, 7, 8, 9))


def test_a_last_column_that_is_mostly_empty_is_kept(load):
    imported = load(ROWS + "1,2,\n" * 6)
    assert (imported.dataset.x.tolist(), imported.dataset.classes) == (POINTS, ("cat", "dog"))


def test_other_columns_settle_the_decimal_mark(load):
    assert load("a;b;y\n1,234;0,5;p\n2;1;q\n").dataset.x.tolist() == [[1.234, 0.5], [2, 1]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("\n , ,\n# nothing\n", "empty"),
        ("height,mass,kind\n", "no rows"),
        ("1\n2\n", "only one column"),
        ('a,y\n950,p\n"1,234",q\n', "row 2 of column “a”, “1,234” could mean 1.234 or 1234"),
        ("a;y\n950;p\n1.234;q\n", "row 2 of column “a”, “1.234” could mean"),
        ("a,y\n1/2,p\n3/14,q\n", "row 1 of column “a”, “1/2” could be a fraction or a date"),
        (PLAIN.replace("0.5,cat", '0.5,"cat'), "Line 3 has a quote"),
        ("a,b,y\n1,5,2,p\n1,25,3,q\n", "3 names, but the rows have 4 values"),
        (SPACED.replace("mass", "body mass"), "4 names, but the rows have 3 values"),
        (b"PK\x03\x04rest", "workbook"),
        (b"\x1f\x8b\x08rest", "Unpack it"),
        ('[{"a": 1, "y": 2},\n{"a": 2, "y": 1}]', "JSON"),
        (bytes(range(256)), "does not hold text"),
    ],
)
def test_refusals_name_the_cause(load, content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_paths_that_are_not_files(tmp_path):
    with pytest.raises(InputError, match="folder"):
        read_table(tmp_path)
    with pytest.raises(InputError, match=r"gone\.csv.*no such file"):
        read_table(tmp_path / "gone.csv")


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("MAX_MEGABYTES", 0, "larger than 0 MB"),
        ("MAX_ROWS", 3, "more than 3 rows"),
        ("MAX_VALUES", 11, "more than 11 values"),
    ],
)
def test_limits(load, monkeypatch, limit, value, message):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(InputError, match=message):
        load(PLAIN)


def test_a_long_file_keeps_its_row_numbers(load):
    imported = load(PLAIN + ROWS * 6000 + "oops,1,cat\n7,8,émeu\n")
    assert imported.skipped_rows == (24_005,)
    assert (imported.dataset.ids[-1], imported.dataset.x[-1].tolist()) == (24_006, [7, 8])
    assert imported.dataset.classes == ("cat", "dog", "émeu")


def test_a_new_format_is_one_function_in_the_registry(tmp_path, monkeypatch):
    def read_reversed(content):
        return reading.read_pasted(content.data[:3:-1].decode()) if content.data.startswith(b"REV1") else None

    monkeypatch.setattr(reading, "READERS", [read_reversed, *reading.READERS])
    (tmp_path / "a.rev").write_bytes(b"REV1" + b"u,v,y\n1,2,a\n3,4,b\n"[::-1])
    assert [column.name for column in read_table(tmp_path / "a.rev").columns] == ["u", "v", "y"]
