"""What a roster would change in a class. Nothing here writes."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from classroom.courses import sort_name
from classroom.tokens import token_hash
from sheets.student import Student

KEYS = {"email": "email", "student_id": "student id", "lms_id": "Canvas id", "login": "LMS login"}
DETAILS = {"name": "name", **KEYS, "section": "section"}


@dataclass(frozen=True, slots=True)
class Entry:
    """A student whom the class already has on its roster."""

    member_id: int
    student: Student
    dropped: bool = False


@dataclass(frozen=True, slots=True)
class Change:
    entry: Entry
    values: dict[str, str]
    """The new ones, by `Student`'s names for them."""
    sort_name: str | None

    def __iter__(self) -> Iterator[tuple[str, str, str]]:
        """Each detail's label, old value and new value."""
        return ((DETAILS[part], getattr(self.entry.student, part), new) for part, new in self.values.items())


@dataclass(slots=True)
class Plan:
    new: list[Student] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    flagged: list[tuple[Student, str]] = field(default_factory=list)
    """Rows that change nothing because they need a teacher's eye, and why."""
    absent: list[Entry] = field(default_factory=list)
    unchanged: int = 0

    @property
    def digest(self) -> str:
        """Ties a confirmation to the preview that the teacher saw."""
        return token_hash(repr((self.new, self.changes, self.absent)))


def plan_for(
    students: Sequence[Student], entries: Sequence[Entry], staff_logins: Collection[str] = ()
) -> Plan:
    """A row is known by its email and ids, or failing those by its name. None of them is ever overwritten."""
    by_key, by_name = defaultdict(list), defaultdict(list)
    for entry in entries:
        for key in _keys(entry.student):
            by_key[key].append(entry)
    owners = [list(dict.fromkeys(e for key in _keys(row) for e in by_key.get(key, ()))) for row in students]
    mentioned = {entry for found in owners for entry in found}
    for entry in entries:
        if entry not in mentioned:
            by_name[entry.student.name.casefold()].append(entry)

    plan, taken = Plan(), set[Entry]()
    for row, found in zip(students, owners, strict=True):
        found = found or _namesakes(row, by_name.get(row.label.casefold(), []))
        mentioned.update(found)
        if not found and (row.email in staff_logins or row.login.casefold() in staff_logins):
            plan.flagged.append((row, "Is on this class's staff."))
        elif not found:
            plan.new.append(row)
        elif doubt := _doubt(row, found, taken):
            plan.flagged.append((row, doubt))
        else:
            taken.add(found[0])
            _compare(plan, row, found[0])
    plan.absent = [entry for entry in entries if entry not in mentioned and not entry.dropped]
    return plan


def _keys(student: Student) -> set[tuple[str, str]]:
    """Some schools' LMS logins are email addresses, so the two are looked up together."""
    values = {part: getattr(student, part).casefold() for part in KEYS}
    return {("email" if "@" in value else part, value) for part, value in values.items() if value}


def _clashes(row: Student, known: Student) -> dict[str, tuple[str, str]]:
    pairs = {part: (getattr(row, part), getattr(known, part)) for part in KEYS}
    return {
        part: (new, old)
        for part, (new, old) in pairs.items()
        if new and old and new.casefold() != old.casefold()
    }


def _namesakes(row: Student, entries: list[Entry]) -> list[Entry]:
    """A different id means a different person, unless a spreadsheet only lost its leading zeros."""
    return [
        entry
        for entry in entries
        if all(new.lstrip("0") == old.lstrip("0") for new, old in _clashes(row, entry.student).values())
    ]


def _doubt(row: Student, found: list[Entry], taken: set[Entry]) -> str:
    known = found[0].student
    if len(found) > 1:
        return f"Could be either of two students here: {known.label} or {found[1].student.label}."
    if found[0] in taken:
        return f"Another row is also {known.label}."
    if found[0].dropped:
        return "Was dropped from this class, and stays so until you bring them back."
    return " ".join(
        f"The {KEYS[part]} is {new} in the file, but {old} for {known.label} here."
        for part, (new, old) in _clashes(row, known).items()
    )


def _compare(plan: Plan, row: Student, entry: Entry) -> None:
    """An empty cell erases nothing."""
    known = entry.student
    values = {
        part: new
        for part in DETAILS
        if (new := getattr(row, part))
        and new != getattr(known, part)
        and not (part in KEYS and getattr(known, part))
    }
    if values:
        plan.changes.append(
            Change(entry, values, sort_name(row.name, row.surname) if "name" in values else None)
        )
    else:
        plan.unchanged += 1
