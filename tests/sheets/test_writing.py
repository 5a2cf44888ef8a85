import io
from decimal import Decimal
from fractions import Fraction
from itertools import count, islice

import pytest
from python_calamine import CalamineWorkbook

from sheets import writing
from sheets.writing import csv_chunks, write_xlsx
from tests.support.workbooks import parts_of

FORMULAS = ["=1+1", "+1", "-2.5", "@A1", "\t=1", "\r=1", "  =3/8", "＝1"]


def as_xlsx(header, rows, **options):
    file = io.BytesIO()
    write_xlsx(file, header, rows, **options)
    return file.getvalue()


def sheets_of(data):
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python() for name in book.sheet_names
    }


@pytest.mark.parametrize("text", FORMULAS)
def test_csv_text_is_never_a_formula(text):
    assert b"".join(csv_chunks([text], [[text]])).decode("utf-8-sig") == f'"\'{text}"\r\n' * 2


def test_csv_numbers_stay_numbers_and_other_text_stays_as_typed():
    row = [-1, Fraction(-1, 4), Decimal("2.50"), 0.0, None, "007", '3.5<x1<=5.5; "é"']
    assert (
        b"".join(csv_chunks(["a"], [row])).decode()
        == '\ufeff"a"\r\n-1,-0.25,2.5,0,"","007","3.5<x1<=5.5; ""é"""\r\n'
    )


def test_csv_is_streamed_with_one_mark_at_the_start():
    first, second = islice(csv_chunks(["n"], ([n] for n in count())), 2)
    assert first.startswith(b'\xef\xbb\xbf"n"\r\n0\r\n')
    assert second.startswith(b"999\r\n")


def test_xlsx_keeps_text_and_numbers_apart():
    texts = [*FORMULAS, "{=1}", "007", "https://example.edu", "<r></r></is></c><c><f>1</f></c><c><is><r></r>"]
    data = as_xlsx(
        ["=a", "b", "c", "d"], ([text, -1, None, Fraction(1, 4)] for text in texts), title="A/B: [1]"
    )
    assert sheets_of(data) == {"A B   1": [["=a", "b", "c", "d"], *([text, -1, "", 0.25] for text in texts)]}
    assert b"<f>" not in parts_of(data)["xl/worksheets/sheet1.xml"]


def test_xlsx_goes_on_to_another_sheet(monkeypatch):
    monkeypatch.setattr(writing, "SHEET_ROWS", 2)
    data = as_xlsx(["n"], ([n] for n in range(3)), title="All")
    assert sheets_of(data) == {"All": [["n"], [0], [1]], "All 2": [["n"], [2]]}
