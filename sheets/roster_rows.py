"""What one row of a roster means: a student, or a row to leave out."""

import re
from collections.abc import Mapping

from sheets.limits import MAX_IDENTITY_LENGTH
from sheets.refusal import BadFile, quoted
from sheets.roster_columns import PART_LABELS, Part, email_in
from sheets.student import Student, folded

_SUFFIXES = {"jr", "sr", "ii", "iii", "iv"}
_PLACEHOLDERS = {"", "na", "none", "null", "nan"}
_SUMMARY_ROW = re.compile(r"date|points|pointspossible|(class)?average|mean|totals?\d*(students)?")
_STUDENT_ROLE = re.compile(r"student|learner|participant|audit")
_STAFF_ROLE = re.compile(
    r"teach|instructor|lecturer|professor|tutor|assistant|grader|marker|reader|observer|designer"
    r"|builder|manager|admin|staff|faculty|guest|^g?ta(enrollment)?$"
)


def read_student(cells: Mapping[Part, str], row: int) -> tuple[Student, list[str]]:
    """The student, and warnings about what could not be used."""
    cell = {part: _unguarded(cells.get(part, "")).replace("’", "'") for part in PART_LABELS}
    for part, text in cell.items():
        if len(text) > MAX_IDENTITY_LENGTH and part != "section":
            raise BadFile(f"Row {row}: {quoted(text)} is longer than {MAX_IDENTITY_LENGTH} characters.")
    login = _key(cell["login"])
    email = email_in(cell["email"] if "email" in cells else login)
    full = cell["name"] or cell["email"].rpartition("<")[0].strip(' "')
    name, surname = _name(full, cell["given"], cell["surname"])
    student_id, lms_id = _id(cell["student_id"], row), _id(cell["lms_id"], row)

    warnings = []
    if not email and _key(cell["email"]):
        warnings.append(f"Row {row}: {quoted(cell['email'])} is not an email address, so it was not kept.")
    if cell["role"] and not _STUDENT_ROLE.search(folded(cell["role"])):
        warnings.append(f"Row {row}: the role {quoted(cell['role'])} was taken to mean a student.")
    section = cell["section"][:MAX_IDENTITY_LENGTH]
    return Student(name, surname, email, student_id, lms_id, login, section), warnings


def reason_to_leave_out(student: Student, role: str) -> str:
    name = folded(student.name)
    if _STAFF_ROLE.search(folded(role)):
        return f"staff ({role})"
    if student.login.lower().endswith("_previewuser") or (name == "teststudent" and not student.student_id):
        return "a test student"
    if not student.label:
        return "no name, email or id"
    if _SUMMARY_ROW.fullmatch(name or folded(student.student_id)) and not (student.email or student.login):
        return "not a student"
    return ""


def _unguarded(text: str) -> str:
    """Canvas and Moodle disguise text that a spreadsheet would take for a formula."""
    if text.startswith('="') and text.endswith('"'):
        return text[2:-1]
    return text[1:] if re.match(r"'([=+@-]|[0-9]+$)", text) else text


def _key(text: str) -> str:
    """Brightspace puts `#` before its keys."""
    placeholder = folded(text) in _PLACEHOLDERS and text != "na"
    return "" if placeholder else text.removeprefix("#")


def _id(text: str, row: int) -> str:
    if re.fullmatch(r"[0-9]([.,][0-9]+)?[eE]\+[0-9]+", text):
        raise BadFile(
            f"Row {row}: a spreadsheet has shortened an id to {quoted(text)}. "
            "Use the file as it was downloaded, or format that column as text."
        )
    return re.sub(r"^([0-9]+)\.0$", r"\1", _key(text))


def _name(full: str, given: str, surname: str) -> tuple[str, str]:
    """The name with the given name first, and the surname."""
    half = given or surname
    if full and half and not (given and surname) and folded(half) not in map(folded, _runs(full)):
        # Beside "Surname" or "First name", a column called "Name" can hold just the other half.
        given, surname = given or full, surname or full
    if (given and surname) or not full:
        return f"{given} {surname}".strip(), surname
    pieces = [piece.strip() for piece in full.split(",") if piece.strip()]
    main = pieces[:1] + [piece for piece in pieces[1:] if folded(piece) not in _SUFFIXES]
    if len(main) == 2:
        surname = ", ".join(piece for piece in pieces if piece is not main[1])
        return f"{main[1]} {surname}", surname
    words = [word for word in full.replace(",", " ").split() if folded(word) not in _SUFFIXES]
    return full, surname or (words[-1] if words else full)


def _runs(name: str) -> list[str]:
    """The name's first words and last words, in every length."""
    words = name.replace(",", " ").split()
    return [" ".join(run) for cut in range(len(words)) for run in (words[: cut + 1], words[cut:])]
