"""Bringing a roster into a class."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from classroom import log
from classroom.courses import require_real, require_room, sort_name
from classroom.refusal import Refused
from classroom.roster_plan import DETAILS, Change, Entry, Plan, plan_for
from classroom.students import DROPPED
from models.courses import Member
from models.database import writing
from models.people import User
from sheets.student import Student

_COLUMNS = {part: part for part in DETAILS} | {"login": "lms_login"}


def preview(session: Session, course_id: int, students: Sequence[Student]) -> Plan:
    return plan_for(students, _entries(session, course_id), _staff_logins(session, course_id))


def apply(
    session: Session,
    teacher: Member,
    students: Sequence[Student],
    digest: str,
    drop_absent: bool,
    now: datetime,
) -> Plan:
    """All or nothing, and only if it is what the preview with this digest showed."""
    course_id = teacher.course_id
    require_real(teacher.course)
    entries = _entries(session, course_id)
    plan = plan_for(students, entries, _staff_logins(session, course_id))
    added = [_new_row(course_id, student) for student in plan.new]
    changed = [_changed_row(change) for change in plan.changes]
    dropped = [{"id": entry.member_id, "dropped_at": now} for entry in plan.absent if drop_absent]
    as_shown = plan.digest == digest
    with writing(session):
        if not as_shown or _entries(session, course_id) != entries:
            raise Refused(
                "The class or your choices changed after that preview. Check this one, then confirm."
            )
        require_room(session, course_id, len(added) - len(dropped))
        for statement, rows in ((insert(Member), added), (update(Member), changed + dropped)):
            if rows:
                session.execute(statement, rows, execution_options={"render_nulls": True})
        if added or changed:
            log.note(session, teacher, f"Saved a roster: {len(added)} added, {len(changed)} updated", now)
        if dropped:
            gone = [entry.member_id for entry in plan.absent]
            log.note(session, teacher, DROPPED, now, student_ids=gone, reason="Not on the new roster")
    return plan


def _entries(session: Session, course_id: int) -> list[Entry]:
    """Students who joined by code are left for a teacher to match."""
    rows = session.execute(
        select(Member.id, Member.dropped_at, *(getattr(Member, column) for column in _COLUMNS.values()))
        .where(Member.course_id == course_id, Member.role == "student")
        .where(Member.on_roster | Member.user_id.is_(None))
        .order_by(Member.sort_name, Member.id)
    )
    return [
        Entry(
            member_id,
            Student(**{part: text or "" for part, text in zip(_COLUMNS, texts, strict=True)}),
            bool(gone),
        )
        for member_id, gone, *texts in rows
    ]


def _staff_logins(session: Session, course_id: int) -> set[str]:
    on_staff = (Member.course_id == course_id) & (Member.role != "student") & Member.dropped_at.is_(None)
    return set(filter(None, session.scalars(select(User.login).join(Member).where(on_staff))))


def _new_row(course_id: int, student: Student) -> dict[str, object]:
    return {column: getattr(student, part) or None for part, column in _COLUMNS.items()} | {
        "course_id": course_id,
        "role": "student",
        "on_roster": True,
        "name": student.label,
        "sort_name": sort_name(student.label, student.surname),
        "section": student.section,
    }


def _changed_row(change: Change) -> dict[str, object]:
    row: dict[str, object] = {_COLUMNS[part]: value for part, value in change.values.items()}
    return (
        row | {"id": change.entry.member_id} | ({"sort_name": change.sort_name} if change.sort_name else {})
    )
