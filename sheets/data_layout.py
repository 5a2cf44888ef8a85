"""Where the headings and the data lie in a table."""

import re
from dataclasses import dataclass
from statistics import median_low

from sheets.limits import MAX_ROWS, ROOM_FOR_TITLES
from sheets.numbers import is_number
from sheets.refusal import BadFile, quoted
from sheets.table import Table

_MISSING_WORDS = "na n/a n.a. <na> nan null nil missing ? - -- – — . #n/a #div/0! #value! #ref! #num! #name?"
MISSING = frozenset(
    {"", "NaN"}
    | {spell(word) for word in _MISSING_WORDS.split() for spell in (str.lower, str.upper, str.title)}
)
# Among words, "None" is an answer.
MISSING_NUMBER = MISSING | {"None", "none", "NONE"}
_TOTAL = re.compile(r"(grand )?(totals?|sum|average|mean):?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Layout:
    """The data are the table's rows from index `start` up to `end`."""

    headings: list[str]
    start: int
    end: int
    notes: tuple[str, ...]


def find_layout(table: Table) -> Layout:
    rows = table.rows
    header = _find_header(table)
    table.check_alignment(header)
    start, end, notes = header + 1, len(rows), list(table.notes)
    if header:
        notes.append(f"The headings are in row {table.numbers[header]}. The rows above it were not read.")
    if _ends_with_total(rows):
        end -= 1
        notes.append(f"Row {table.numbers[end]} was left out, as it holds totals or averages.")
    if start >= end:
        raise BadFile("The table needs a row of headings with rows of data below it.")
    if end - start > MAX_ROWS:
        raise BadFile(f"The table has more than {MAX_ROWS:,} rows. Keep a sample of them.")
    _check_headings(rows[header], table.numbers[header])
    return Layout(rows[header], start, end, tuple(notes))


def _find_header(table: Table) -> int:
    """The last of the fullest rows above the first numbers, or in a table of words the first full row."""
    top = table.rows[:ROOM_FOR_TITLES]
    bulk = table.rows[min(len(table.rows) // 2, ROOM_FOR_TITLES) :][:50]
    numeric = [index for index, cells in enumerate(zip(*bulk, strict=True)) if _mostly_numbers(cells)]
    filled = list(map(_headings_in, top))
    usual = median_low(map(_headings_in, bulk))
    wide = [count * 2 > usual or not usual for count in filled]
    if not numeric:
        return next((at for at in range(len(top)) if wide[at] and filled[at] >= usual - 1), 0)

    wordy = [any(_is_word(row[index]) for index in numeric) for row in top]
    has_number = [any(is_number(row[index]) for index in numeric) for row in top]
    first_words = next((at for at in range(len(top)) if wide[at] and wordy[at]), len(top))
    data = next((at for at in range(first_words + 1, len(top)) if has_number[at]), len(top))
    candidates = [at for at in range(data) if wide[at] and wordy[at]]
    # Data above the first words means that those words are a slip, and that there are no headings.
    if not candidates or (first_words and has_number[first_words - 1] and _touching(table, first_words)):
        raise BadFile(
            f"Row {table.numbers[wide.index(max(wide))]} holds numbers, not headings. "
            "Add a row above it that names each column."
        )
    fullest = max(filled[at] for at in candidates)
    candidates = [at for at in candidates if filled[at] == fullest]
    header = candidates[-1]
    if header - 1 in candidates and _touching(table, header):
        odd = next(table.rows[header][index] for index in numeric if _is_word(table.rows[header][index]))
        raise BadFile(
            f"Rows {table.numbers[header - 1]} and {table.numbers[header]} both look like headings, as "
            f"{quoted(odd)} in row {table.numbers[header]} is not a number. "
            "Keep one row of headings, with only data below it."
        )
    return header


def _headings_in(row: list[str]) -> int:
    """The first cell does not count: titles are there, and R and pandas leave it empty."""
    return sum(map(bool, row[1:]))


def _touching(table: Table, index: int) -> bool:
    """Whether the row is directly below the one before it, with no empty row between."""
    return table.numbers[index] == table.numbers[index - 1] + 1


def _is_word(cell: str) -> bool:
    return cell not in MISSING_NUMBER and not is_number(cell)


def _mostly_numbers(cells: tuple[str, ...]) -> bool:
    present = [cell for cell in cells if cell not in MISSING_NUMBER]
    return sum(map(is_number, present)) * 2 > len(present)


def _ends_with_total(rows: list[list[str]]) -> bool:
    label = rows[-1][0]
    if len(rows) < 3 or not _TOTAL.fullmatch(label):
        return False
    return all(row[0] != label for row in rows[:-1])


def _check_headings(headings: list[str], row: int) -> None:
    seen = set()
    for heading in filter(None, headings):
        if heading in seen:
            raise BadFile(f"Row {row} has two columns called {quoted(heading)}. Rename one.")
        seen.add(heading)
