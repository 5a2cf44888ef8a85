"""The one reader of tables: a file or pasted text becomes rows of text cells."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import compress

from sheets.delimited import decode, split_text
from sheets.limits import MAX_BYTES, MAX_LINES, MEGABYTE, check_shape
from sheets.normalising import normalised
from sheets.refusal import BadFile
from sheets.workbook import is_workbook, read_workbook

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "colon": ":"}
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]")


@dataclass(frozen=True, slots=True)
class Table:
    """Rows of equal width, without the empty rows and columns.

    For each row, `numbers` has its number as a spreadsheet shows it and `spans` the cells it was
    written with. A workbook has no `separator`.
    """

    rows: list[list[str]]
    numbers: list[int]
    spans: list[int]
    separator: str
    notes: tuple[str, ...] = ()

    def check_alignment(self, header: int) -> None:
        """Refuse a row that spills past the headings, because its cells may all have shifted."""
        named = max(index for index, cell in enumerate(self.rows[header]) if cell) + 1
        for index in range(header + 1, len(self.rows)):
            if self.spans[index] > self.spans[header] and any(self.rows[index][named:]):
                raise BadFile(
                    f"Row {self.numbers[index]} has more cells than the headings in row "
                    f"{self.numbers[header]}. Give each column a heading, and put quotation marks "
                    "around any value that holds the separator."
                )


def read_table(data: bytes | str, separator: str | None = None) -> Table:
    """Read CSV, TSV, XLSX, ODS or XLS, told apart by content. A separator overrules detection."""
    if len(data) > MAX_BYTES:
        raise BadFile(f"The file is larger than {MAX_BYTES // MEGABYTE} MB.")
    if isinstance(data, bytes) and is_workbook(data):
        records, note = read_workbook(data)
        return replace(_tidy(records, ""), notes=(note,) if note else ())
    return _tidy(*split_text(decode(data) if isinstance(data, bytes) else data, separator))


def _tidy(records: Iterable[list[str]], separator: str) -> Table:
    rows: list[list[str]] = []
    numbers: list[int] = []
    spans: list[int] = []
    width = 0
    for number, record in enumerate(records, 1):
        if number > MAX_LINES:
            raise BadFile(f"The file has more than {MAX_LINES:,} lines.")
        row = _clean_row(record)
        if any(row):
            rows.append(row)
            numbers.append(number)
            spans.append(len(row))
            width = max(width, len(row))
            check_shape(len(rows), width)
    if not rows:
        raise BadFile("The file is empty.")
    for row in rows:
        if len(row) < width:
            row += [""] * (width - len(row))
    used = [any(row[index] for row in rows) for index in range(width)]
    if not all(used):
        rows = [list(compress(row, used)) for row in rows]
    return Table(rows, numbers, spans, separator)


def _clean_row(record: list[str]) -> list[str]:
    text = "".join(record)
    if not (text.isprintable() and normalised("NFC", text) == text):
        record = [normalised("NFC", _INVISIBLE.sub("", cell)) for cell in record]
    elif " " not in text:
        return record
    return [" ".join(cell.split()) for cell in record]
