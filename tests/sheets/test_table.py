import csv
import io
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sheets.limits import MAX_BYTES, MAX_ROWS
from sheets.refusal import BadFile
from sheets.table import read_table

ROWS = [["Name", "Mark"], ["Núñez, José", "7,5"], ["Zoë", "8"]]


def written(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_text_reads_alike_however_it_was_saved(encoding, separator, line_end):
    data = written(ROWS, delimiter=separator, lineterminator=line_end).encode(encoding)
    assert read_table(data).rows == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_down_a_file_decides_its_encoding(encoding):
    data = ("a,b\n" + "plain,ascii\n" * 30_000 + "José,Núñez\n").encode(encoding)
    assert read_table(data).rows[-1] == ["José", "Núñez"]


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("x;y\n1,5;2,5\n3,5;4,5\n", ["3,5", "4,5"]),
        ("x\ty\n1,5\t2,5\n3,5\t4,5\n", ["3,5", "4,5"]),
        ("Sites, north, 2026\n\nx;y\n1,5;2,5\n3,5;4,5\n", ["3,5", "4,5"]),
        ("Sites\nx;y\n" + "1,5;2\n3,5;4\n" * 30, ["3,5", "4"]),
        ("rain, mm;heat, C\n1,5;2,5\n3,5;4,5\n", ["3,5", "4,5"]),
        ("Name\tEmail\nRey, Al\tal@example.edu\nOrr, Bo\tbo@example.edu\n", ["Orr, Bo", "bo@example.edu"]),
        ("Name;Id\nRey, Al;1\nOrr, Bo;2\n", ["Orr, Bo", "2"]),
        ("Name,Groups\nAl,a;b\nBo,a;b;c\n", ["Bo", "a;b;c"]),
        ("a,b\nO'Neil,x;y\nD'Arcy,z\n", ["D'Arcy", "z"]),
        pytest.param("a;b\n1,5;http://" + "a." * 20_000 + "\n2,5;c\n", ["2,5", "c"], id="long cell"),
        ('"a" ,"b" \n"say ""x"" ,y" ,"" \n', ['say "x" ,y', ""]),
        ("sep=|\na|b\n1,5|2\n", ["1,5", "2"]),
        ("```csv\na,b\n1,2\n```\n", ["1", "2"]),
        ('a, b\n1, "x, y"\n', ["1", "x, y"]),
    ],
)
def test_the_separator_is_found(text, last):
    assert read_table(text).rows[-1] == last


def test_a_chosen_separator_wins():
    assert read_table("a:b\n1,5:2\n", ":").rows == [["a", "b"], ["1,5", "2"]]


def test_empty_rows_and_columns_go_but_rows_keep_their_numbers():
    table = read_table('\n,a,,b,\n,,,,\n,"two\nlines",,2\n  \n,3\n')
    assert table.rows == [["a", "b"], ["two lines", "2"], ["3", ""]]
    assert table.numbers == [2, 4, 6]


def test_cells_lose_what_cannot_be_seen():
    assert read_table("\x1b[1mZoe\u0308\x1b[0m\u200b,\xa0a\x00 \n").rows == [["Zoë", "a"]]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b" \n,,\n", "empty"),
        (lambda: b"%PDF-1.7\n", "not a table"),
        (lambda: b"<html><table>", "not a table"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a table"),
        (lambda: 'a,b\n1,2\n"3,4\n5,6\n', "Row 3 has a quotation mark"),
        (lambda: "a" * 200_000, "131,072 characters"),
        (lambda: bytes(MAX_BYTES + 1), "30 MB"),
        (lambda: "1\n" * (MAX_ROWS + 100), "200,000 rows"),
        (lambda: "1," * 3_000, "2,000 columns"),
        (lambda: "," * 6_000_000, "2,500,000 cells"),
        (lambda: "1," * 1_500 + "\n1" * 10_000, "2,500,000 cells"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(BadFile, match=cause):
        read_table(make())


@given(st.binary(max_size=60) | st.text("ab1,;\t\"'\n\r \\", max_size=60))
def test_anything_is_a_rectangle_or_a_refusal(data):
    try:
        table = read_table(data)
    except BadFile:
        return
    assert len(set(map(len, table.rows))) == 1


def test_importing_the_package_loads_no_file_library():
    script = (
        "import sys, sheets.table, sheets.roster, sheets.dataset, sheets.grades, sheets.packing;"
        "print({'chardet', 'clevercsv', 'python_calamine', 'xlsxwriter'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
