"""Making a class, and its settings."""

import secrets
from datetime import datetime
from typing import Literal

from sqlalchemy import func, select
from sqlalchemy.orm import Session, joinedload

from classroom.audience import is_student_of
from classroom.refusal import Refused
from classroom.sign_ins import Viewer
from models.courses import Course, Member
from models.database import writing
from sheets.limits import MAX_STUDENTS
from sheets.student import Student

type DepthCounts = Literal["questions", "nodes"]
CODE_LENGTH = 8
# Nothing that can be misread from the back of a hall, and no vowels to spell words with.
CODE_ALPHABET = "CDFGHJKMNPQRTVWXY234679"


def create_course(
    session: Session,
    teacher: Viewer,
    name: str,
    time_zone: str,
    depth_counts: DepthCounts,
    now: datetime,
) -> Course:
    with writing(session):
        course = Course(name=name, time_zone=time_zone, depth_counts=depth_counts, created_at=now)
        course.join_code = _unused_code(session)
        first = Member(
            user_id=teacher.id, role="teacher", name=teacher.name, sort_name=sort_name(teacher.name)
        )
        first.course = course
        session.add(first)
        session.flush()
    return course


def change_settings(
    session: Session, course: Course, name: str, time_zone: str, depth_counts: DepthCounts
) -> None:
    with writing(session):
        course.name, course.time_zone, course.depth_counts = name, time_zone, depth_counts


def renew_code(session: Session, course: Course) -> None:
    with writing(session):
        require_real(course)
        course.join_code = _unused_code(session)


def close_code(session: Session, course: Course) -> None:
    with writing(session):
        course.join_code = None


def require_real(course: Course) -> None:
    if course.simulated:
        raise Refused("This class is simulated, so real students cannot join it. Make a class of your own.")


def require_room(session: Session, course_id: int, more: int) -> None:
    if (session.scalar(select(func.count()).where(is_student_of(course_id))) or 0) + more > MAX_STUDENTS:
        raise Refused(f"A class can have at most {MAX_STUDENTS:,} students.")


def places_of(session: Session, user_id: int) -> list[Member]:
    """The user's classes, newest first."""
    places = select(Member).where(Member.user_id == user_id, Member.dropped_at.is_(None))
    return list(session.scalars(places.options(joinedload(Member.course)).order_by(Member.course_id.desc())))


def place_in(session: Session, course_id: int | None, user_id: int | None) -> Member | None:
    """The user's place in a class, even if they were dropped from it."""
    same_user = (Member.user_id == user_id) & Member.user_id.is_not(None)
    return session.scalar(select(Member).where(Member.course_id == course_id, same_user))


def student_counts(session: Session, course_ids: list[int]) -> dict[int, int]:
    counts = session.execute(
        select(Member.course_id, func.count())
        .where(Member.course_id.in_(course_ids), Member.role == "student", Member.dropped_at.is_(None))
        .group_by(Member.course_id)
    ).all()
    return dict.fromkeys(course_ids, 0) | dict(counts)


def sort_name(name: str, surname: str = "") -> str:
    """Surname first, without case or accents. Unless it is given, the surname is the last word."""
    return " ".join(Student(name=name, surname=surname or name.rpartition(" ")[2]).sort_key)


def random_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def _unused_code(session: Session) -> str:
    while True:
        code = random_code()
        if session.scalar(select(Course.id).where(Course.join_code == code)) is None:
            return code
