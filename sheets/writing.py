"""Tables as CSV and XLSX, a row at a time. Text never becomes a formula, and numbers stay numbers."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, islice
from tempfile import TemporaryDirectory
from typing import IO, Any

type Number = int | float | Fraction | Decimal
type Cell = str | Number | None

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
SHEET_ROWS = 2**20 - 1
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f]*[=+\-@＝＋－＠]")
_BATCH = 1_000


def looks_like_formula(text: str) -> bool:
    return _FORMULA.match(text) is not None


def csv_chunks(header: Sequence[str], rows: Iterable[Sequence[Cell]], *, bom: bool = True) -> Iterator[bytes]:
    """UTF-8, with the byte-order mark that Excel needs. Text is quoted, after a `'` if it could be run."""
    waiting: Iterator[Sequence[Cell]] = chain([header], rows)
    start = "\ufeff" if bom else ""
    while batch := list(islice(waiting, _BATCH)):
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_csv_cell, row) for row in batch)
        yield (start + text.getvalue()).encode(errors="replace")
        start = ""


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return f"'{cell}" if _FORMULA.match(cell) else cell
    if cell is None or type(cell) is int:
        return cell
    number = float(cell)
    return int(number) if number.is_integer() else number


def write_xlsx(
    file: IO[bytes], header: Sequence[str], rows: Iterable[Sequence[Cell]], title: str = "Sheet1"
) -> None:
    """Rows that do not fit on one sheet go on to the next."""
    from xlsxwriter import Workbook

    title = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", title)[:26].strip() or "Sheet1"
    # XlsxWriter spools rows to disk, and would leave them there after an error.
    with (
        TemporaryDirectory(prefix="leafwalk-") as spool,
        Workbook(file, {"constant_memory": True, "tmpdir": spool, "use_zip64": True}) as book,
    ):
        sheet = _start_sheet(book, title, header)
        for index, row in enumerate(rows):
            page, line = divmod(index, SHEET_ROWS)
            if page and not line:
                sheet = _start_sheet(book, f"{title} {page + 1}", header)
            _write_row(sheet, line + 1, row)


def _start_sheet(book: Any, title: str, header: Sequence[str]) -> Any:
    sheet = book.add_worksheet(title)
    sheet.freeze_panes(1, 0)
    sheet.set_row(0, None, book.add_format({"bold": True}))
    for column, heading in enumerate(header):
        sheet.set_column(column, column, min(max(len(heading) + 3, 14), 40))
    _write_row(sheet, 0, header)
    return sheet


def _write_row(sheet: Any, line: int, row: Sequence[Cell]) -> None:
    for column, cell in enumerate(row):
        if not isinstance(cell, str):
            if cell is not None:
                sheet.write_number(line, column, float(cell))
        elif cell:
            sheet.write_string(line, column, cell)
