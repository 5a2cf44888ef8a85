"""How people become teachers and assistants, and stop being so."""

from datetime import datetime
from typing import Literal

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from classroom import links
from classroom.courses import place_in, require_real, sort_name
from classroom.demo import adopt_demo
from classroom.refusal import Refused
from models.courses import Course, Member
from models.database import writing
from models.people import Link, User

type StaffRole = Literal["teacher", "assistant"]


def setup_token(session: Session, now: datetime) -> str | None:
    """A fresh token that makes the first teacher, or `None` once there is one. Earlier tokens die."""
    with writing(session):
        session.execute(delete(Link).where(Link.purpose == "setup"))
        if session.scalar(select(User.id).where(User.role == "teacher").limit(1)):
            return None
        return links.issue(session, "setup", now)


def set_up(session: Session, token: str, user: User, now: datetime) -> None:
    with writing(session):
        links.use(session, links.find(session, "setup", token, now))
        user.role = "teacher"
        adopt_demo(session, user)


def invite(session: Session, issuer_id: int, course_id: int | None, role: StaffRole, now: datetime) -> str:
    """A token for one person. With no class, it only makes them a teacher on this site."""
    if course_id is not None:
        require_real(session.get_one(Course, course_id))
    return links.issue(session, "invitation", now, issuer_id=issuer_id, course_id=course_id, role=role)


def open_invitations(session: Session, issuer_id: int, course_id: int | None, now: datetime) -> list[Link]:
    """All those to a class, or the issuer's own to the site."""
    waiting = select(Link).where(
        Link.purpose == "invitation", Link.course_id == course_id, Link.expires_at > now
    )
    if course_id is None:
        waiting = waiting.where(Link.issuer_id == issuer_id)
    return list(session.scalars(waiting.order_by(Link.id)))


def cancel_invitation(
    session: Session, issuer_id: int, course_id: int | None, link_id: int, now: datetime
) -> None:
    with writing(session):
        for link in open_invitations(session, issuer_id, course_id, now):
            if link.id == link_id:
                session.delete(link)


def accept_invitation(session: Session, token: str, user: User, now: datetime) -> None:
    with writing(session):
        link = links.find(session, "invitation", token, now)
        if link.course_id is not None and link.role is not None:
            _seat(session, link.course_id, user, link.role)
        elif user.role == "teacher":
            raise Refused("You are already a teacher here. The link still works for someone else.")
        if link.role == "teacher":
            user.role = "teacher"
        links.use(session, link)


def staff_in(session: Session, course_id: int) -> list[Member]:
    staff = select(Member).where(
        Member.course_id == course_id, Member.role != "student", Member.dropped_at.is_(None)
    )
    return list(session.scalars(staff.order_by(Member.role.desc(), Member.sort_name)))


def change_role(session: Session, member: Member, role: StaffRole) -> None:
    with writing(session):
        if role == "teacher":
            session.get_one(User, member.user_id).role = "teacher"
        else:
            _step_down(session, member)
        member.role = role


def remove(session: Session, member: Member, now: datetime) -> None:
    """The row stays, so that the log can still say who did what."""
    with writing(session):
        _step_down(session, member)
        member.dropped_at = now


def require_another_teacher(session: Session, member: Member) -> None:
    """Inside a write: refuses if the class would have no teacher without this member."""
    teachers = [other.id for other in staff_in(session, member.course_id) if other.role == "teacher"]
    if teachers == [member.id]:
        raise Refused(f"{member.course.name} would have no teacher. Invite another teacher first.")


def _step_down(session: Session, member: Member) -> None:
    require_another_teacher(session, member)
    # Otherwise they could keep an invitation, and let themselves back in.
    session.execute(delete(Link).where(Link.issuer_id == member.user_id, Link.course_id == member.course_id))


def _seat(session: Session, course_id: int, user: User, role: StaffRole) -> None:
    member = place_in(session, course_id, user.id)
    if member is None:
        member = Member(course_id=course_id, user_id=user.id, name=user.name, sort_name=sort_name(user.name))
    elif member.dropped_at is None and member.role in ("teacher", role):
        raise Refused("You are already on this class's staff. The link still works for someone else.")
    member.role, member.dropped_at = role, None
    session.add(member)
