"""Which row of a roster holds its headings, and which column holds what."""

import re
from collections.abc import Sequence
from typing import Literal

from sheets.limits import ROOM_FOR_TITLES
from sheets.student import folded

type Part = Literal["name", "given", "surname", "email", "student_id", "lms_id", "login", "section", "role"]
type Origin = Literal["canvas", "moodle", "blackboard", "brightspace", ""]
type Rows = Sequence[Sequence[str]]

PART_LABELS: dict[Part, str] = {
    "name": "Full name",
    "given": "Given name",
    "surname": "Surname",
    "email": "Email",
    "student_id": "Student id",
    "lms_id": "Canvas id",
    "login": "LMS login",
    "section": "Section",
    "role": "Role",
}
IDENTITY: frozenset[Part] = frozenset(PART_LABELS) - {"section", "role"}
NAMES: frozenset[Part] = frozenset({"name", "given", "surname"})
EMAIL = re.compile(r"[^\s@<>,;:]+@[^\s@<>,;:.]+(\.[^\s@<>,;:.]+)+")

# Folded headings, the surest first.
_HEADINGS: dict[Part, str] = {
    "name": "fullname studentname name student students names sortablename displayname",
    "given": "firstname firstnames givenname givennames forename forenames first vorname",
    "surname": "lastname surname familyname last nachname",
    "email": "email emailaddress studentemail emails mail emailadresse",
    "student_id": "sisuserid studentid orgdefinedid sid studentnumber studentno studentidnumber idnumber "
    "matriculationnumber matrikelnummer rollnumber id",
    "lms_id": "canvasid canvasuserid",
    "login": "sisloginid username loginid login netid",
    "section": "section sections sectionname groups group childcourseid",
    "role": "role roles",
}
_TELLTALES: dict[Origin, str] = {
    "canvas": "sisloginid sisuserid unpostedcurrentscore",
    "brightspace": "orgdefinedid endoflineindicator",
    "blackboard": "availability childcourseid",
    "moodle": "lastdownloadedfromthiscourse idnumber groups",
}


def origin_of(headings: Sequence[str]) -> Origin:
    if list(map(folded, headings[:3])) == ["student", "id", "section"]:
        return "canvas"
    keys = set(map(folded, headings))
    return next((lms for lms, telltales in _TELLTALES.items() if keys & set(telltales.split())), "")


def columns_by_heading(headings: Sequence[str]) -> dict[Part, int]:
    keys = [folded(heading[:60]) for heading in headings]
    if origin_of(headings) == "canvas":
        keys = ["canvasid" if key == "id" else key for key in keys]
    columns: dict[Part, int] = {}
    for part, known in _HEADINGS.items():
        if found := [keys.index(key) for key in known.split() if key in keys]:
            columns[part] = found[0]
    return columns


def find_headings(rows: Rows) -> int | None:
    """The index of the row of headings, known or not, or None where the first row is a student."""
    top = rows[:ROOM_FOR_TITLES]
    known = [len(IDENTITY & columns_by_heading(row).keys()) for row in top]
    # "Student" in a row with an address is a role, not a heading.
    known = [0 if any(map(email_in, row)) else count for row, count in zip(top, known, strict=True)]
    filled = [sum(map(bool, row)) for row in top]
    if any(known):
        return max(range(len(top)), key=lambda index: (known[index], filled[index]))
    looks = [set(map(_look, row)) for row in top]
    keyed = [bool(look & {"email", "student_id"}) for look in looks]
    first_student = keyed.index(True) if any(keyed) else len(top)
    if not first_student or (not any(keyed) and max(filled) == 1):
        return None
    return max(range(first_student), key=filled.__getitem__)


def columns_by_content(rows: Rows) -> dict[Part, int]:
    """A part is guessed only where just one column looks like it."""
    looks: dict[Part, list[int]] = {"email": [], "student_id": [], "name": []}
    for index, cells in enumerate(zip(*rows[:50], strict=True)):
        parts = [_look(cell) for cell in cells if cell]
        for part, indexes in looks.items():
            if parts.count(part) * 2 > len(parts):
                indexes.append(index)
    return {part: indexes[0] for part, indexes in looks.items() if len(indexes) == 1}


def email_in(cell: str) -> str:
    """The address in `sam@example.edu` or `Sam <sam@example.edu>`, in lower case."""
    address = cell.rpartition("<")[2].strip(" >,;").lower().removeprefix("mailto:")
    return address if EMAIL.fullmatch(address) else ""


def _look(cell: str) -> Part | None:
    if email_in(cell):
        return "email"
    if re.fullmatch(r"[A-Za-z]{0,3}[0-9]{4,}", cell):
        return "student_id"
    return "name" if any(map(str.isalpha, cell)) and not any(map(str.isdigit, cell)) else None
