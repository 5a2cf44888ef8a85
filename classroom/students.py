"""What staff change about one student."""

from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from classroom import log
from classroom.courses import require_room, sort_name
from classroom.refusal import Refused
from classroom.scores import rescore_member
from models.courses import Member
from models.database import writing

MOST_EXTRA_TIME_PERCENT = 400
MOST_EXTRA_DAYS = 60
DROPPED = "Dropped from the class"


def accommodate(
    session: Session, staff: Member, student: Member, percent: int, days: int, now: datetime
) -> None:
    """Extra time in every quiz, and extra days on every deadline, past ones included."""
    with writing(session):
        if (student.extra_time_percent, student.extra_days) == (percent, days):
            return
        student.extra_time_percent, student.extra_days = percent, days
        rescore_member(session, student)
        act = f"Set {percent}% extra time and {days} extra day{'s' * (days != 1)}"
        log.note(session, staff, act, now, student_ids=[student.id])


def drop(session: Session, teacher: Member, student: Member, now: datetime) -> None:
    with writing(session):
        if student.dropped_at is None:
            student.dropped_at = now
            log.note(session, teacher, DROPPED, now, student_ids=[student.id])


def bring_back(session: Session, teacher: Member, student: Member, now: datetime) -> None:
    with writing(session):
        if student.dropped_at:
            require_room(session, student.course_id, 1)
            student.dropped_at = None
            log.note(session, teacher, "Brought back to the class", now, student_ids=[student.id])


def correct(session: Session, student: Member, name: str, section: str, **ids: str) -> None:
    """`ids` are `email`, `student_id` and `lms_login`. No two students of a class share one."""
    with writing(session):
        others = select(Member.name).where(Member.course_id == student.course_id, Member.id != student.id)
        for part, value in ids.items():
            same = func.lower(getattr(Member, part)) == func.lower(value)
            if value and (owner := session.scalars(others.where(same)).first()):
                raise Refused(
                    f"{value} already belongs to {owner}. If they are one person, match them instead."
                )
            setattr(student, part, value or None)
        if name != student.name:
            student.name, student.sort_name = name, sort_name(name)
        student.section = section
        student.on_roster = student.on_roster or any(ids.values())
