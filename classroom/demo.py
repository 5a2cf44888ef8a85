"""The demo class: adding it, finding its teacher, and removing it."""

from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from classroom import throttle
from classroom.courses import sort_name
from classroom.refusal import Refused
from classroom.simulated_term import Size, simulate
from models.courses import Course, Member
from models.database import writing
from models.people import User

NAME = "Demo class (simulated)"
NEW_DEMOS = throttle.Limit("demo-classes", 10, timedelta(hours=1))
_USERS_TO_A_WRITE = 5

_TEACHES = (Member.course_id == Course.id) & (Member.role == "teacher") & Member.dropped_at.is_(None)


class HasDemo(Refused):
    def __init__(self, course_id: int) -> None:
        super().__init__("There is a demo class already, and a teacher can have one. Remove it first.")
        self.course_id = course_id


def add_demo(
    session: Session,
    teacher: User | None,
    now: datetime,
    size: Size | None = None,
    advance: Callable[[float], None] = lambda _share: None,
) -> Course:
    """With no teacher, the class waits for whoever sets the site up."""
    with writing(session):
        if found := _demo_of(session, teacher):
            raise HasDemo(found)
        throttle.spend(session, NEW_DEMOS, str(teacher and teacher.id), now)
        course = Course(name=NAME, simulated=True, created_at=now)
        session.add(course)
        session.flush()
        if teacher:
            _seat(session, course.id, teacher)
    try:
        simulate(session, course.id, size or Size(), now, advance)
    except BaseException:
        remove_demo(session, course)
        raise
    return course


def adopt_demo(session: Session, teacher: User) -> None:
    """Inside a write: gives the site's first teacher the demo that was made before them, if any."""
    if waiting := _demo_of(session, None):
        _seat(session, waiting, teacher)


def remove_demo(session: Session, course: Course) -> None:
    """The class and its invented users, in short writes."""
    if not course.simulated:
        raise Refused("This is a real class. Only a demo class is removed in this way.")
    course_id = course.id
    students = select(Member.user_id).where(Member.course_id == course_id, Member.role == "student")
    invented = select(User.id).where(User.id.in_(students), User.login.is_(None)).limit(_USERS_TO_A_WRITE)
    while True:
        with writing(session):
            if not (batch := session.scalars(invented).all()):
                session.execute(delete(Course).where(Course.id == course_id))
                return
            session.execute(delete(User).where(User.id.in_(batch)))


def _demo_of(session: Session, teacher: User | None) -> int | None:
    theirs = exists().where(_TEACHES, Member.user_id == teacher.id) if teacher else ~exists().where(_TEACHES)
    return session.scalar(select(Course.id).where(Course.simulated, theirs).limit(1))


def _seat(session: Session, course_id: int, teacher: User) -> None:
    names = {"name": teacher.name, "sort_name": sort_name(teacher.name)}
    session.add(Member(course_id=course_id, user_id=teacher.id, role="teacher", **names))
