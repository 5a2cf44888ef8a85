"""Deleting a student's or a class's data for good. Foreign keys take each row's dependants with it."""

from datetime import datetime

from sqlalchemy import ColumnElement, delete, exists, select, true, update
from sqlalchemy.orm import Session, joinedload

from classroom import log, mastery
from classroom.background import short_write, take_turn
from classroom.staff import require_another_teacher
from models.answers import Dealt
from models.courses import Course, Member
from models.database import writing
from models.jobs import Erasure
from models.learning import Report, Skill
from models.log import LogEntry
from models.materials import Material
from models.paper import Paper
from models.people import Link, SignIn, User
from models.work import Attempt

EXERCISES_AT_ONCE = 200
ERASED_NAME = "Erased account"

_BULKY: tuple[tuple[type[Paper | Material], int], ...] = ((Paper, 100), (Material, 1))
_HAS_WORKED = (Member.role == "student") & exists().where(
    Attempt.member_id == Member.id, Attempt.started_at.is_not(None)
)


def erase_student(session: Session, teacher: Member, student: Member, now: datetime) -> None:
    """All that the class holds about them. Their account goes too, unless it holds something else."""
    member_id = student.id
    with writing(session):
        student.dropped_at = student.dropped_at or now
    _erase_place(session, member_id)
    with writing(session):
        log.note(session, teacher, "Erased a student's data", now)


def erase_class(session: Session, course_id: int, now: datetime) -> None:
    """Shuts everyone out at once, and leaves the deleting to `carry_on`."""
    with writing(session):
        if session.get(Erasure, course_id):
            return
        session.add(Erasure(course_id=course_id))
        session.execute(update(Course).where(Course.id == course_id).values(join_code=None))
        session.execute(update(Member).where(Member.course_id == course_id).values(dropped_at=now))
        session.execute(delete(Link).where(Link.course_id == course_id))


def carry_on(session: Session, now: datetime) -> bool:
    """A chore. Says whether it found anything to do."""

    def step(course_id: int) -> bool:
        member_id = session.scalar(select(Member.id).where(Member.course_id == course_id).limit(1))
        if member_id is not None:
            _erase_place(session, member_id)
            return True
        for table, at_once in _BULKY:
            if some := session.scalars(
                select(table.id).where(table.course_id == course_id).limit(at_once)
            ).all():
                with short_write(session):
                    session.execute(delete(table).where(table.id.in_(some)))
                return True
        with writing(session):
            session.execute(delete(Course).where(Course.id == course_id))
        return False

    return take_turn(session, Erasure, Erasure.course_id, true(), step, now)


def places_with_work(session: Session, user_id: int) -> list[Member]:
    """Where the user has begun a set. That work is the class's record, so only its teacher erases it."""
    being_erased = exists().where(Erasure.course_id == Member.course_id)
    places = select(Member).options(joinedload(Member.course)).where(Member.user_id == user_id)
    return list(session.scalars(places.where(_HAS_WORKED, ~being_erased).order_by(Member.id)))


def erase_account(session: Session, user_id: int, now: datetime) -> None:
    """All but their work in classes' sets, which stays under an account with no name and no way in."""
    _require_no_class_left_alone(session, user_id)
    _delete_exercises(session, (Dealt.user_id == user_id) & Dealt.attempt_id.is_(None))
    with writing(session):
        _require_no_class_left_alone(session, user_id)
        theirs = Member.user_id == user_id
        ids = select(Member.id).where(theirs)
        session.execute(update(LogEntry).where(LogEntry.staff_id.in_(ids)).values(staff_name=ERASED_NAME))
        session.execute(delete(Report).where(Report.member_id.in_(ids)))
        # A roster entry is the teacher's own, and becomes free again.
        entry = Member.on_roster & (Member.role == "student")
        session.execute(update(Member).where(theirs, entry, ~_HAS_WORKED).values(user_id=None))
        session.execute(delete(Member).where(theirs, ~_HAS_WORKED))
        if session.scalar(ids) is None:
            session.execute(delete(User).where(User.id == user_id))
            return
        session.execute(delete(Link).where((Link.user_id == user_id) | (Link.issuer_id == user_id)))
        session.execute(delete(SignIn).where(SignIn.user_id == user_id))
        session.execute(delete(Skill).where(Skill.user_id == user_id))
        nobody = {"role": "student", "name": ERASED_NAME, "login": None, "password_hash": None}
        session.execute(update(User).where(User.id == user_id).values(nobody))
        for place in places_with_work(session, user_id):
            act = "Erased their own account. Their work here is kept until a teacher erases it"
            log.note(session, place, act, now, student_ids=[place.id])


def _require_no_class_left_alone(session: Session, user_id: int) -> None:
    teaching = select(Member).where(Member.user_id == user_id, Member.role == "teacher")
    for place in session.scalars(teaching.where(Member.dropped_at.is_(None))).all():
        require_another_teacher(session, place)


def _erase_place(session: Session, member_id: int) -> None:
    _delete_exercises(session, Dealt.attempt_id.in_(select(Attempt.id).where(Attempt.member_id == member_id)))
    with short_write(session):
        place = session.execute(select(Member.__table__).where(Member.id == member_id)).first()
        session.connection().execute(delete(Member).where(Member.id == member_id))
        if place is None or (user_id := place.user_id) is None:
            return
        session.execute(delete(Link).where(Link.course_id == place.course_id, Link.user_id == user_id))
        practised = exists().where(Dealt.user_id == User.id) & User.login.is_not(None)
        spent = (User.role == "student") & ~exists().where(Member.user_id == User.id) & ~practised
        if not session.connection().execute(delete(User).where(User.id == user_id, spent)).rowcount:
            mastery.rebuild(session, user_id)


def _delete_exercises(session: Session, wanted: ColumnElement[bool]) -> None:
    while batch := session.scalars(select(Dealt.id).where(wanted).limit(EXERCISES_AT_ONCE)).all():
        with short_write(session):
            session.connection().execute(delete(Dealt).where(Dealt.id.in_(batch)))
