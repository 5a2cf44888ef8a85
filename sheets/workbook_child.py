"""The process that opens a workbook: its bytes come in, and a note and its rows go out as lines of JSON."""

import io
import json
import re
import sys
import zipfile
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from sheets.limits import MAX_BYTES, MAX_LINES, MAX_UNPACKED_BYTES, MEGABYTE, WORKBOOK_MEMORY, check_shape
from sheets.refusal import BadFile, quoted
from sheets.workbook import REFUSED, ZIP_SIGNATURE

_LOOKS_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
_COVER_LINES = 10
_BATCH = 200


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        allowed, _ = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= allowed < WORKBOOK_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (WORKBOOK_MEMORY, WORKBOOK_MEMORY))
    try:
        sheet, note = _open_sheet(sys.stdin.buffer.read())
        print(json.dumps(note))
        _print_rows(sheet)
    except BadFile as error:
        print(json.dumps(str(error)))
        sys.exit(REFUSED)


def _open_sheet(data: bytes) -> tuple[CalamineSheet, str]:
    try:
        if data.startswith(ZIP_SIGNATURE):
            _check_unpacked_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return _choose_sheet(book)
    except PasswordError:
        raise BadFile("The workbook has a password. Save a copy without one.") from None
    except CalamineError, zipfile.BadZipFile:
        raise BadFile(
            "The file is damaged, too large, or not a spreadsheet. Save it again as XLSX or CSV."
        ) from None


def _choose_sheet(book: CalamineWorkbook) -> tuple[CalamineSheet, str]:
    """The first visible sheet that is more than a cover note, and a word on it if there are others."""
    names = [about.name for about in book.sheets_metadata if about.visible == SheetVisibleEnum.Visible]
    chosen = None
    for name in names:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.height > _COVER_LINES or (sheet.height > 1 and sheet.width > 1):
            chosen = sheet
            break
        if sheet.height and chosen is None:
            chosen = sheet
    if chosen is None:
        raise BadFile("The workbook is empty.")
    note = f"Only the sheet {quoted(chosen.name)} was read. To use another, save it in a file of its own."
    return chosen, note if len(names) > 1 else ""


def _check_unpacked_size(data: bytes) -> None:
    """Sizes that lie get past this, and meet the limits on memory and time."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise BadFile(
                f"The workbook unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB. Save it as CSV."
            )


def _print_rows(sheet: CalamineSheet) -> None:
    last_row = (sheet.end or (0, 0))[0] + 1
    try:
        check_shape(sheet.height, sheet.width)
    except BadFile as error:
        raise BadFile(f"{error} Its last cell is in row {last_row:,}.") from None
    if last_row > MAX_LINES:
        raise BadFile(f"The sheet goes on past row {MAX_LINES:,}.")
    rows = ([_text(cell) for cell in row] if any(map(_filled, row)) else [] for row in sheet.iter_rows())
    written = 0
    while batch := list(islice(rows, _BATCH)):
        line = json.dumps(batch, separators=(",", ":"))
        written += len(line)
        if written > 2 * MAX_BYTES:
            raise BadFile("The sheet holds too much text. Delete the columns you do not need.")
        print(line)


def _filled(cell: object) -> bool:
    return cell != ""


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if not isinstance(cell, float):
        return str(cell)
    if cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    # Spreadsheets show 15 digits, so that 0.1 + 0.2 is 0.3.
    text = f"{cell:.15g}"
    # Typed as text, 1.234 could mean 1234. The extra zero says that this one does not.
    return f"{text}0" if _LOOKS_GROUPED.fullmatch(text) else text
