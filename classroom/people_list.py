"""Finding students in a class."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Row, and_, func, literal, or_, select, true
from sqlalchemy.orm import Session

from classroom.audience import is_student_of
from models.courses import Member
from models.people import User
from sheets.student import folded

PAGE_SIZE = 100
MOST_SEARCH_WORDS = 8
_ACTIVE = Member.dropped_at.is_(None)
GROUPS: dict[str, ColumnElement[bool]] = {
    "all": _ACTIVE,
    "joined": _ACTIVE & Member.user_id.is_not(None),
    "waiting": _ACTIVE & Member.user_id.is_(None),
    "unmatched": _ACTIVE & Member.user_id.is_not(None) & ~Member.on_roster,
    "accommodated": _ACTIVE & ((Member.extra_time_percent > 0) | (Member.extra_days > 0)),
    "dropped": ~_ACTIVE,
}


def sections_of(session: Session, course_id: int) -> list[str]:
    cells = session.scalars(select(Member.section).where(is_student_of(course_id)).distinct())
    return sorted({name for cell in cells for name in cell.split(", ") if name}, key=str.casefold)


def in_section(name: str) -> ColumnElement[bool]:
    """A condition on `Member`, who may be in several sections. An empty name selects everyone."""
    return (
        (literal(", ") + Member.section + ", ").contains(f", {name}, ", autoescape=True) if name else true()
    )


def matches(search: str) -> ColumnElement[bool]:
    """A condition on `Member`: each word is in the name, whatever its accents, or in an email or id."""
    return and_(true(), *map(_has_word, search.split()[:MOST_SEARCH_WORDS]))


def group_sizes(session: Session, course_id: int) -> Counter[str]:
    counts = [func.count().filter(condition) for condition in GROUPS.values()]
    row = session.execute(select(*counts).where(_is_or_was_student(course_id))).one()
    return Counter(dict(zip(GROUPS, row, strict=True)))


def count_students(session: Session, course_id: int, wanted: ColumnElement[bool]) -> int:
    return session.scalar(select(func.count()).where(_is_or_was_student(course_id), wanted)) or 0


def page_of_students(
    session: Session, course_id: int, wanted: ColumnElement[bool], page: int
) -> Sequence[Row[Member, str | None]]:
    """Each with the login of their account."""
    return session.execute(
        select(Member, User.login)
        .outerjoin(User)
        .where(_is_or_was_student(course_id), wanted)
        .order_by(Member.sort_name, Member.id)
        .limit(PAGE_SIZE)
        .offset((page - 1) * PAGE_SIZE)
    ).all()


def _is_or_was_student(course_id: int) -> ColumnElement[bool]:
    return (Member.course_id == course_id) & (Member.role == "student")


def _has_word(word: str) -> ColumnElement[bool]:
    login = select(User.login).where(User.id == Member.user_id).correlate(Member).scalar_subquery()
    texts = (Member.name, Member.email, Member.student_id, Member.lms_login, login)
    found = [text.icontains(word, autoescape=True) for text in texts]
    return or_(*found, Member.sort_name.contains(folded(word))) if folded(word) else or_(*found)
