import io
import zipfile

import numpy as np
import pytest

from formats.tables import build_dataset, choose_columns, read_table
from formats.tables.readers.far_cells import closed_up
from tests.support.paths import SAMPLES
from tests.support.valid_files import unzipped, xlsx, zipped

TABLES = SAMPLES / "tables"
TABLE = {1: {0: "a", 1: "y"}, 2: {0: 1.5, 1: "p"}, 3: {0: 2.5, 1: "q"}, 4: {0: 3.5, 1: "q"}}


def closed(data):
    return closed_up(zipfile.ZipFile(io.BytesIO(data)))


def imported(tmp_path, data):
    (tmp_path / "book").write_bytes(data)
    table = read_table(tmp_path / "book")
    return build_dataset(table, choose_columns(table))


@pytest.mark.parametrize(("row", "index"), [(1_048_576, 16_383), (1_048_576, 40), (3000, 16_383)])
def test_a_far_cell_costs_what_a_near_one_does(tmp_path, row, index):
    data = xlsx(TABLE | {row: {index: 7}})
    assert b'<c r="W25">' in unzipped(closed(data))["xl/worksheets/sheet1.xml"]
    found = imported(tmp_path, data)
    assert (found.dataset.x.tolist(), found.skipped_rows) == ([[1.5], [2.5], [3.5]], (4,))


def test_a_table_in_the_far_corner_is_read(tmp_path):
    rows = {row + 900_000: {index + 16_000: cell for index, cell in cells.items()} for row, cells in TABLE.items()}
    assert imported(tmp_path, xlsx({1: {0: "Title"}} | rows)).dataset.x.tolist() == [[1.5], [2.5], [3.5]]


def test_an_ordinary_workbook_is_left_as_it_is():
    assert closed((TABLES / "pets.xlsx").read_bytes()) is None


def test_cells_that_state_no_place_are_not_moved():
    members = unzipped(xlsx(TABLE | {1_048_576: {1: 7}}))
    assert closed(zipped({name: content.replace(b'<c r="A2">', b"<c>") for name, content in members.items()})) is None


def test_a_far_cell_in_an_open_document(tmp_path):
    members = unzipped(original := (TABLES / "pets.ods").read_bytes())
    far = (
        b'<table:table-row table:number-rows-repeated="1048000">'
        b'<table:table-cell table:number-columns-repeated="1024"/></table:table-row>'
        b'<table:table-row><table:table-cell table:number-columns-repeated="1023"/>'
        b'<table:table-cell office:value-type="float" office:value="7"/></table:table-row></table:table>'
    )
    members["content.xml"] = members["content.xml"].replace(b"</table:table>", far)
    np.testing.assert_equal(imported(tmp_path, zipped(members)).dataset.x, imported(tmp_path, original).dataset.x)


def test_an_empty_row_within_the_table_is_known_so_that_predictions_stay_beside_their_rows(tmp_path):
    (tmp_path / "book").write_bytes(xlsx({1: {0: "Title"}, 3: TABLE[1], 4: TABLE[2], 6: TABLE[3], 7: TABLE[4]}))
    assert read_table(tmp_path / "book").empty_rows == (1,)
