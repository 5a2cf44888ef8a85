import struct
import sys

import pytest

from sheets import workbook
from sheets.limits import MAX_UNPACKED_BYTES
from sheets.refusal import BadFile
from sheets.table import read_table
from tests.support.workbooks import ods, ods_cell, ods_row, parts_of, xlsx, zipped

capped = pytest.mark.skipif(sys.platform != "linux", reason="memory is capped on Linux")


def test_cells_are_text_as_the_spreadsheet_shows_them():
    table = read_table(xlsx([["007", 2200417, 0.1 + 0.2, True, 0, " Zoë "]]))
    assert table.rows == [["007", "2200417", "0.3", "TRUE", "0", "Zoë"]]


def test_rows_keep_their_numbers_away_from_the_corner():
    table = read_table(xlsx({(4, 3): "a", (4, 5): "b", (7, 3): 1}))
    assert (table.rows, table.numbers) == ([["a", "b"], ["1", ""]], [5, 8])


def test_a_cover_sheet_is_passed_over_and_the_choice_reported():
    table = read_table(xlsx([], [["Read me"], ["first"]], [["a", "b"], [1, 2]], [["c", "d"], [3, 4]]))
    assert table.rows == [["a", "b"], ["1", "2"]]
    assert "Sheet3" in table.notes[0]


def test_ods_with_the_empty_padding_that_libreoffice_writes():
    data = ods(
        ods_row(ods_cell("x"), ods_cell("y"), ods_cell(times=16_382)),
        ods_row(ods_cell(1.5, times=2), ods_cell(times=16_382), times=2),
        ods_row(ods_cell(times=16_384), times=1_048_573),
    )
    assert read_table(data).rows == [["x", "y"], ["1.5", "1.5"], ["1.5", "1.5"]]


def test_excel_97():
    """The smallest compound file: a header, one sector of allocation table, a directory and the book."""

    def record(kind, body=b""):
        return struct.pack("<HH", kind, len(body)) + body

    def start(kind):
        return record(0x809, struct.pack("<HH12x", 0x600, kind))

    def entry(name, kind, child, first, size):
        title = (name + "\0").encode("utf-16-le")
        return struct.pack("<64sHBxiii36xiQ", title, len(title), kind, -1, -1, child, first, size)

    book = start(5) + record(0x85, struct.pack("<IHBB", 37, 0, 1, 0) + b"S") + record(0xA) + start(0x10)
    book += record(0x204, struct.pack("<4HB", 0, 0, 0, 2, 0) + b"id")
    book += record(0x203, struct.pack("<3Hd", 1, 0, 0, 731)) + record(0xA)
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack(
        "<16x5H6x10i", 62, 3, 0xFFFE, 9, 6, 0, 1, 1, 0, 4096, -2, 0, -2, 0, 0
    )
    chains = struct.pack("<10i", -3, -2, *range(3, 10), -2)
    directory = entry("Root Entry", 5, 1, -2, 0) + entry("Workbook", 2, -1, 2, 4096)
    data = header.ljust(512, b"\xff") + chains.ljust(512, b"\xff") + directory.ljust(512, b"\0")
    assert read_table(data + book.ljust(4096, b"\0")).rows == [["id"], ["731"]]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: xlsx([]), "empty"),
        (lambda: xlsx([["a"]])[:900], "damaged"),
        (lambda: zipped({"word/document.xml": "<p/>"}), "not a spreadsheet"),
        (lambda: bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), "damaged"),
        (lambda: xlsx({(0, 0): "a", (900_000, 1): "b"}), "last cell is in row 900,001"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(BadFile, match=cause):
        read_table(make())


def test_a_zip_bomb_is_refused_unopened():
    parts = parts_of(xlsx([["a"]]))
    parts["xl/sharedStrings.xml"] += b" " * MAX_UNPACKED_BYTES
    with pytest.raises(BadFile, match="unpacks to more than"):
        read_table(zipped(parts))


@capped
@pytest.mark.parametrize(
    "make",
    [
        lambda: xlsx({(0, 0): "a", (1_048_575, 16_383): "b"}),
        lambda: xlsx({(0, 0): "a", (1_048_575, 100): "b"}),
        lambda: ods(ods_row(ods_cell(1, times=16_000), times=1_000_000)),
        lambda: ods(ods_row(ods_cell("a" * 30_000, times=1_000), times=1_000)),
        lambda: ods(ods_row(ods_cell("a" * 30_000, times=100), times=100)),
        lambda: ods(ods_row(ods_cell(1, times=2_000_000_000))),
    ],
)
def test_a_tiny_file_that_expands_is_refused(make):
    data = make()
    assert len(data) < 10_000
    with pytest.raises(BadFile, match=r"too large|too much|more than"):
        read_table(data)


def test_a_slow_workbook_is_given_up(monkeypatch):
    monkeypatch.setattr(workbook, "WORKBOOK_SECONDS", 0)
    with pytest.raises(BadFile, match="seconds to open"):
        read_table(xlsx([["a"]]))


def test_modules_in_the_current_folder_are_not_run(tmp_path, monkeypatch):
    (tmp_path / "json.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(tmp_path)
    assert read_table(xlsx([["a"]])).rows == [["a"]]
