"""Helping someone who cannot sign in."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from classroom import accounts, links, log, throttle
from classroom.courses import place_in, require_real
from classroom.refusal import Refused
from models.courses import Member
from models.database import writing
from models.people import Link, User

UNLOCK_LINKS = throttle.Limit("unlock-links", 5, timedelta(minutes=15))


def why_not(session: Session, staff: Member, student: Member) -> str | None:
    """A reset link opens the whole account, so it must reach nothing that its issuer cannot already."""
    if student.user_id is None or student.dropped_at or not session.get_one(User, student.user_id).login:
        return "This student has no account in the class."
    places = session.scalars(select(Member).where(Member.user_id == student.user_id)).all()
    if session.get_one(User, student.user_id).role != "student" or any(p.role != "student" for p in places):
        return "This account belongs to a member of staff."
    taught = session.scalars(
        select(Member.course_id).where(
            Member.user_id == staff.user_id, Member.role == "teacher", Member.dropped_at.is_(None)
        )
    )
    if {place.course_id for place in places} - {staff.course_id, *taught}:
        return "This account is also in someone else's class."
    return None


def staff_token(session: Session, staff: Member, student: Member, now: datetime) -> str:
    with writing(session):
        require_real(staff.course)
        if reason := why_not(session, staff, student):
            raise Refused(f"{reason} Only whoever runs this site can reset its password.")
        log.note(session, staff, "Made a link that resets their password", now, student_ids=[student.id])
        return _replace(session, student.user_id, now, issuer_id=staff.user_id, course_id=staff.course_id)


def console_token(session: Session, login: str, now: datetime) -> str:
    with writing(session):
        user = accounts.find_user(session, login)
        if user is None:
            raise Refused(f"Nobody signs in as {login!r}.")
        return _replace(session, user.id, now)


def owner(session: Session, token: str, now: datetime) -> User:
    """Whose password the link resets. The rules for issuing it must still hold."""
    link = links.find(session, "reset", token, now)
    if link.issuer_id is not None:
        staff, student = (place_in(session, link.course_id, who) for who in (link.issuer_id, link.user_id))
        on_staff = staff and staff.role != "student" and staff.dropped_at is None
        if not (staff and on_staff and student) or why_not(session, staff, student):
            raise links.DeadLink("reset")
    return session.get_one(User, link.user_id)


def reset(session: Session, token: str, password_hash: str, now: datetime) -> User:
    with writing(session):
        return accounts.set_password(session, owner(session, token, now).id, password_hash)


def unlock_token(session: Session, staff: Member, student: Member, now: datetime) -> str:
    """The link gives one browser its own allowance of tries and no more, so any student can have one."""
    require_real(staff.course)
    if student.user_id is None:
        raise Refused("This student has not joined yet.")
    about = {"issuer_id": staff.user_id, "course_id": staff.course_id, "user_id": student.user_id}
    # Each link brings fresh tries, so staff too are held to a limit.
    with writing(session):
        throttle.spend(session, UNLOCK_LINKS, f"{staff.user_id} {student.user_id}", now)
        return links.issue(session, "unlock", now, **about)


def unlock(session: Session, token: str, now: datetime) -> User:
    with writing(session):
        link = links.find(session, "unlock", token, now)
        user = session.get_one(User, link.user_id)
        links.use(session, link)
    return user


def _replace(session: Session, user_id: int | None, now: datetime, **about: int | None) -> str:
    session.execute(delete(Link).where(Link.purpose == "reset", Link.user_id == user_id))
    return links.issue(session, "reset", now, user_id=user_id, **about)
