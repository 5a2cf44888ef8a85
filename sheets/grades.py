"""Grade files in the layouts that each LMS imports."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from sheets.student import Student
from sheets.writing import Cell, Number, csv_chunks, looks_like_formula
from trees.exact import write_rounded

type Lms = Literal["canvas", "moodle", "blackboard", "brightspace", "classroom"]
type Score = Number | Literal["excused"] | None

LMS_NAMES: dict[Lms, str] = {
    "canvas": "Canvas",
    "moodle": "Moodle",
    "blackboard": "Blackboard",
    "brightspace": "Brightspace",
    "classroom": "Google Classroom",
}


@dataclass(frozen=True, slots=True)
class Item:
    """One column of grades, and the most that can be earned in it."""

    title: str
    points: Number


@dataclass(frozen=True, slots=True)
class Scores:
    """A score for each item, where None is missing work."""

    student: Student
    scores: Sequence[Score]


@dataclass(frozen=True, slots=True)
class GradeFile:
    """CSV. The `unmatched` students are not in it, because the LMS could not tell who they are."""

    data: bytes
    unmatched: tuple[Student, ...]
    excused_left_empty: tuple[Student, ...]
    advice: str


@dataclass(frozen=True, slots=True)
class _Layout:
    """`identity` gives a student's first cells, or none if the LMS could not match them."""

    header: Sequence[str]
    identity: Callable[[Student], list[str]]
    advice: str
    excused: str | None = None
    first_rows: Sequence[Sequence[Cell]] = ()
    last_cells: Sequence[str] = ()
    bom: bool = False


def grade_file(lms: Lms, items: Sequence[Item], rows: Iterable[Scores]) -> GradeFile:
    """Students are sorted by surname, and scores rounded to two places."""
    ordered = sorted(rows, key=lambda row: row.student.sort_key)
    layout = _LAYOUTS[lms](items, [row.student for row in ordered])
    lines = list(layout.first_rows)
    unmatched, left_empty = [], []
    for row in ordered:
        if len(row.scores) != len(items):
            raise ValueError("each student needs one score for each item")
        if not (identity := layout.identity(row.student)):
            unmatched.append(row.student)
            continue
        if layout.excused is None and "excused" in row.scores:
            left_empty.append(row.student)
        scores = [layout.excused if isinstance(score, str) else _rounded(score) for score in row.scores]
        lines.append([*identity, *scores, *layout.last_cells])
    data = b"".join(csv_chunks(layout.header, lines, bom=layout.bom))
    return GradeFile(data, tuple(unmatched), tuple(left_empty), layout.advice)


def _canvas(items: Sequence[Item], students: Sequence[Student]) -> _Layout:
    def identity(student: Student) -> list[str]:
        keys = [_key(student.lms_id), _key(student.student_id), _key(student.login)]
        name = ", ".join(filter(None, [student.surname, student.given])) or student.label
        return [name, *keys, student.section] if any(keys) else []

    def title(text: str) -> str:
        # Canvas reads "(12)" as the id of an assignment, and skips headings like those of its totals.
        text = re.sub(r"\((\d+)\)", r"[\1]", text)
        return re.sub(r"(?i)(current|final|override)\s+(score|points|grade|status)", r"\1-\2", text)

    titles = _distinct(title(item.title) for item in items)
    return _Layout(
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles],
        identity,
        "Import this in the Canvas gradebook. A column goes to the assignment with the same title, or "
        "becomes a new one. An empty cell clears a grade that is already there.",
        excused="EX",
        first_rows=[["Points Possible", "", "", "", "", *(_rounded(item.points) for item in items)]],
    )


def _moodle(items: Sequence[Item], students: Sequence[Student]) -> _Layout:
    keys = {"Email address": "email", "ID number": "student_id", "Username": "login"}
    heading, identity = _best_key(keys, students)
    return _Layout(
        [heading, *_distinct(item.title for item in items)],
        identity,
        f"Import this as a CSV file in Moodle's gradebook, and identify users by “{heading}”. Moodle refuses "
        "the whole file if one student is not in the course or one grade is outside its item's range.",
    )


def _blackboard(items: Sequence[Item], students: Sequence[Student]) -> _Layout:
    def identity(student: Student) -> list[str]:
        login = _key(student.login)
        return [student.surname, student.given, login, _key(student.student_id)] if login else []

    # Blackboard reads "|12" as the id of a column.
    titles = _distinct(item.title.replace("|", "/") for item in items)
    return _Layout(
        ["Last Name", "First Name", "Username", "Student ID", *titles],
        identity,
        "Upload this in Blackboard's gradebook. Each column arrives as a new one, which may be text worth 0 "
        "points until you edit it. To fill a column you already have, use its heading from a download.",
        bom=True,
    )


def _brightspace(items: Sequence[Item], students: Sequence[Student]) -> _Layout:
    heading, identity = _best_key({"OrgDefinedId": "student_id", "Username": "login"}, students)
    titles = _distinct(item.title for item in items)
    return _Layout(
        [heading, *(f"{title} Points Grade" for title in titles), "End-of-Line Indicator"],
        identity,
        "Import this under Grades in Brightspace, and let it create the items that are new. "
        "Give each its full points, since higher scores are capped.",
        last_cells=["#"],
    )


def _classroom(items: Sequence[Item], students: Sequence[Student]) -> _Layout:
    titles = [f"{item.title} (out of {_rounded(item.points):g})" for item in items]
    return _Layout(
        ["Last Name", "First Name", "Email Address", *titles],
        lambda student: [student.surname, student.given if student.name else student.label, student.email],
        "Google Classroom cannot import grades. This list is sorted by surname, ready to copy from.",
        excused="Excused",
        bom=True,
    )


_LAYOUTS = {
    "canvas": _canvas,
    "moodle": _moodle,
    "blackboard": _blackboard,
    "brightspace": _brightspace,
    "classroom": _classroom,
}


def _best_key(
    parts: dict[str, str], students: Sequence[Student]
) -> tuple[str, Callable[[Student], list[str]]]:
    """For an LMS that matches on one column: the one that most students have."""

    def cells(student: Student, heading: str) -> list[str]:
        key = _key(getattr(student, parts[heading]))
        return [key] if key else []

    best = max(parts, key=lambda heading: sum(len(cells(student, heading)) for student in students))
    return best, lambda student: cells(student, best)


def _key(text: str) -> str:
    """A key must be written exactly, so one that would need disarming cannot be used."""
    return "" if looks_like_formula(text) else text


def _distinct(titles: Iterable[str]) -> list[str]:
    seen: dict[str, str] = {}
    for title in titles:
        name, copy = title, 1
        while name.casefold() in seen:
            copy += 1
            name = f"{title} [{copy}]"
        seen[name.casefold()] = name
    return list(seen.values())


@lru_cache(maxsize=4096, typed=True)
def _rounded(score: Number | None) -> float | None:
    if score is None:
        return None
    # A float stands for its shortest decimal, so that 2.675 rounds up.
    return float(write_rounded(Fraction(str(score) if isinstance(score, float) else score), 2))
