"""A class's log: who did what, when and why."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import ColumnElement, Row, func, insert, or_, select, true
from sqlalchemy.orm import Session

from classroom.people_list import matches
from models.courses import Member
from models.log import LogEntry
from models.sets import ExerciseSet

PAGE_SIZE = 100


def note(
    session: Session,
    staff: Member,
    act: str,
    now: datetime,
    *,
    exercise_set: ExerciseSet | None = None,
    student_ids: Collection[int] = (),
    reason: str = "",
) -> None:
    """Inside the act's own write: one entry for each student, or one in all if there is none.

    `act` is a short phrase such as "Gave 10 more minutes". It names neither the set nor a student.
    """
    entry = {
        "course_id": staff.course_id,
        "staff_id": staff.id,
        "staff_name": staff.name,
        "set_id": exercise_set.id if exercise_set else None,
        "set_title": exercise_set.title if exercise_set else "",
        "act": act,
        "reason": reason,
        "done_at": now,
    }
    about: list[int | None] = [*student_ids] or [None]
    session.execute(insert(LogEntry), [entry | {"student_id": each} for each in about])


def count_entries(session: Session, course_id: int, wanted: ColumnElement[bool]) -> int:
    return session.scalar(select(func.count()).where(LogEntry.course_id == course_id, wanted)) or 0


def page_of_entries(
    session: Session, course_id: int, wanted: ColumnElement[bool], page: int = 1
) -> Sequence[Row[LogEntry, str]]:
    """The newest first, each with its student's name if it has one."""
    return session.execute(
        select(LogEntry, Member.name)
        .outerjoin(Member, Member.id == LogEntry.student_id)
        .where(LogEntry.course_id == course_id, wanted)
        .order_by(LogEntry.id.desc())
        .limit(PAGE_SIZE)
        .offset((page - 1) * PAGE_SIZE)
    ).all()


def mentions(course_id: int, search: str) -> ColumnElement[bool]:
    """A condition on `LogEntry`: the search finds its student, or is in its text."""
    if not search.strip():
        return true()
    students = select(Member.id).where(Member.course_id == course_id, matches(search)).correlate(None)
    texts = (LogEntry.staff_name, LogEntry.set_title, LogEntry.act, LogEntry.reason)
    found = (text.icontains(search.strip(), autoescape=True) for text in texts)
    return or_(LogEntry.student_id.in_(students), *found)
