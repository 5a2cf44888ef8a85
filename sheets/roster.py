"""A table as a list of students."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

from sheets.limits import MAX_IDENTITY_LENGTH, MAX_STUDENTS, ROOM_FOR_TITLES
from sheets.refusal import BadFile, quoted
from sheets.roster_columns import (
    IDENTITY,
    NAMES,
    PART_LABELS,
    Origin,
    Part,
    columns_by_content,
    columns_by_heading,
    email_in,
    find_headings,
    origin_of,
)
from sheets.roster_rows import read_student, reason_to_leave_out
from sheets.student import Student, folded
from sheets.table import Table

_KEYS: tuple[Part, ...] = ("email", "student_id", "lms_id", "login")
_INACTIVE = {"suspended": "yes", "availability": "no"}


@dataclass(frozen=True, slots=True)
class LeftOut:
    row: int
    who: str
    reason: str


@dataclass(frozen=True, slots=True)
class Roster:
    """With `needs_columns`, the columns are a guess for the teacher to confirm, and so are the students.

    `header_row` is 0 where the file has no headings.
    """

    columns: dict[Part, int]
    header_row: int
    headings: tuple[str, ...]
    sample: tuple[tuple[str, ...], ...]
    needs_columns: bool
    lms: Origin
    students: tuple[Student, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    warnings: tuple[str, ...] = ()


def read_roster(
    table: Table, columns: Mapping[Part, int] | None = None, header_row: int | None = None
) -> Roster:
    """`columns` and `header_row` are the teacher's choices; what is not chosen is worked out."""
    table = _as_list(table)
    if len(table.rows) > MAX_STUDENTS + ROOM_FOR_TITLES:
        raise BadFile(f"A roster can have at most {MAX_STUDENTS:,} students.")
    header = _header_index(table, header_row)
    start = 0 if header is None else header + 1
    rows, numbers = table.rows[start:], table.numbers[start:]
    if not rows:
        raise BadFile("The file has headings but no students.")
    if header is not None:
        table.check_alignment(header)
    headings = [""] * len(rows[0]) if header is None else table.rows[header]
    chosen, sure = (_checked(columns, len(headings)), True) if columns else _find_columns(headings, rows)
    notes = list(table.notes)
    if header is not None and header_row is None and not columns_by_heading(headings):
        notes.append(f"Row {table.numbers[header]} was read as headings, not as a student.")
    roster = Roster(
        columns=chosen,
        header_row=0 if header is None else table.numbers[header],
        headings=tuple(heading or f"Column {index}" for index, heading in enumerate(headings, 1)),
        sample=tuple(map(tuple, rows[:5])),
        needs_columns=not sure,
        lms=origin_of(headings),
        warnings=tuple(notes),
    )
    try:
        return _with_students(roster, rows, numbers)
    except BadFile:
        if sure:
            raise
        return roster  # The guess may be at fault, so the teacher picks first.


def _as_list(table: Table) -> Table:
    """Undo a split at commas in a list of addresses, or of names written `Surname, Given`."""
    cells = [cell for row in table.rows for cell in row if cell]
    if len(table.rows) == 1 and all(map(email_in, cells)):
        return Table([[cell] for cell in cells], list(range(1, len(cells) + 1)), [1] * len(cells), "")
    if table.separator == "," and table.spans[0] == 1 and "name" in columns_by_heading(table.rows[0]):
        plain = not any(email_in(cell) or any(map(str.isdigit, cell)) for cell in cells)
        if plain and find_headings(table.rows) == 0:
            rows = [[", ".join(filter(None, row))] for row in table.rows]
            return Table(rows, table.numbers, [1] * len(rows), "")
    return table


def _header_index(table: Table, header_row: int | None) -> int | None:
    if header_row is None:
        return find_headings(table.rows)
    if header_row and header_row not in table.numbers:
        raise BadFile(f"Row {header_row} is empty, so it cannot hold the headings.")
    return table.numbers.index(header_row) if header_row else None


def _checked(columns: Mapping[Part, int], width: int) -> dict[Part, int]:
    if not IDENTITY & columns.keys():
        raise BadFile("Choose at least one column with a name, an email address or an id.")
    for part, index in columns.items():
        if not 0 <= index < width:
            raise BadFile(f"There is no column {index + 1} to use as {quoted(PART_LABELS[part])}.")
    return dict(columns)


def _find_columns(headings: list[str], rows: list[list[str]]) -> tuple[dict[Part, int], bool]:
    """The columns, and whether they are sure enough to use without asking."""
    known = columns_by_heading(headings)
    guessed = {
        part: index
        for part, index in columns_by_content(rows).items()
        if part not in known and index not in known.values() and not (part == "name" and NAMES & known.keys())
    }
    if ("name" in known or {"given", "surname"} <= known.keys()) and "email" not in guessed:
        return known, True
    if not NAMES & known.keys() and origin_of(headings) == "brightspace":
        return known, True
    # Otherwise no column may be left unexplained, and only addresses speak for themselves.
    columns = known | guessed
    evident = not guessed or ("email" in guessed and (len(headings) == 1 or not any(headings)))
    return columns, evident and len(columns) == len(headings) and bool(IDENTITY & columns.keys())


def _with_students(roster: Roster, rows: list[list[str]], numbers: list[int]) -> Roster:
    students = _Students()
    left_out: list[LeftOut] = []
    warnings = list(roster.warnings)
    flags = {index: folded(text) for index, text in enumerate(roster.headings) if folded(text) in _INACTIVE}
    for position, (row, number) in enumerate(zip(rows, numbers, strict=True)):
        cells = {part: row[index] for part, index in roster.columns.items()}
        student, doubts = read_student(cells, number)
        reason = reason_to_leave_out(student, cells.get("role", ""))
        if tuple(row) == roster.headings or (position < 2 and _is_label_row(row, roster.columns)):
            reason = "not a student"
        reason = reason or students.add(student, number)
        if reason:
            left_out.append(LeftOut(number, student.label or next(filter(None, row))[:80], reason))
            continue
        warnings += doubts
        if any(folded(row[index]) == _INACTIVE[flag] for index, flag in flags.items()):
            warnings.append(f"Row {number}: {student.label} is marked as inactive in the LMS.")
    if not students.by_row:
        raise BadFile(
            f"The file lists no students: row {left_out[0].row} is left out as {left_out[0].reason}."
        )
    found = tuple(students.by_row.values())
    return replace(roster, students=found, left_out=tuple(left_out), warnings=tuple(warnings))


def _is_label_row(row: list[str], columns: Mapping[Part, int]) -> bool:
    """Google Classroom's rows of dates and points, in any language: a label, two gaps, then values."""
    layout = columns.get("surname") == 0 and columns.get("email") == 2 and len(columns) == 3
    return layout and not any(row[1:3]) and any(row[3:])


class _Students:
    """The students so far, each under the first row that names them."""

    def __init__(self) -> None:
        self.by_row: dict[int, Student] = {}
        self._rows_by_key: dict[tuple[Part, str], int] = {}

    def add(self, student: Student, row: int) -> str:
        """Add or merge the student. A merge returns the reason why the row makes nobody new."""
        keys = [(part, value.casefold()) for part in _KEYS if (value := getattr(student, part))]
        keys = keys or [("name", student.name.casefold())]
        owners = {self._rows_by_key[key]: key for key in keys if key in self._rows_by_key}
        first = min(owners, default=row)
        for owner, (part, _) in owners.items():
            if owner != first or not _agree(self.by_row[owner], student):
                raise BadFile(
                    f"Rows {owner} and {row} have the same {PART_LABELS[part].lower()}, "
                    f"{quoted(getattr(student, part))}, but differ otherwise. Correct or delete one."
                )
        self._rows_by_key.update(dict.fromkeys(keys, first))
        self.by_row[first] = _merged(self.by_row[first], student) if owners else student
        return f"repeats row {first}" if owners else ""


def _agree(one: Student, other: Student) -> bool:
    pairs = [(getattr(one, part).casefold(), getattr(other, part).casefold()) for part in _KEYS]
    pairs.append((folded(one.name), folded(other.name)))
    return all(left == right for left, right in pairs if left and right)


def _merged(first: Student, again: Student) -> Student:
    sections = dict.fromkeys(filter(None, [*first.section.split(", "), *again.section.split(", ")]))
    known = {part: value for part, value in asdict(first).items() if value}
    return replace(again, **known | {"section": ", ".join(sections)[:MAX_IDENTITY_LENGTH]})
