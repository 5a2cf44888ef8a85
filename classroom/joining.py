"""How students get into a class: by its code, or by a personal link to their roster entry."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, func, insert, select
from sqlalchemy.orm import Session

from classroom import links, matching, throttle
from classroom.audience import is_student_of
from classroom.courses import place_in, require_real, require_room, sort_name
from classroom.people_list import in_section
from classroom.refusal import Refused
from classroom.tokens import new_token
from models.courses import Course, Member
from models.database import writing
from models.people import Link, User
from sheets.normalising import normalised

# An account has an allowance of its own, so a prankster at the same address cannot keep it out.
CODES_FROM_AN_ADDRESS = throttle.Limit("join-address", 500, timedelta(minutes=15))
CODES_FROM_AN_ACCOUNT = throttle.Limit("join-account", 20, timedelta(minutes=15))
NO_SUCH_CODE = "No class is open with that code. Check it, or ask your teacher whether it has changed."
DROPPED = "You were dropped from this class. Only its teacher can bring you back."


def find_course(session: Session, typed: str, account_id: int | None, address: str, now: datetime) -> Course:
    """The class with this code, in any case and with any spaces or dashes. Only wrong codes count."""
    limit, subject = (
        (CODES_FROM_AN_ACCOUNT, str(account_id)) if account_id else (CODES_FROM_AN_ADDRESS, address)
    )
    throttle.check(session, limit, subject, now)
    code = "".join(filter(str.isalnum, normalised("NFKC", typed))).upper()
    course = session.scalar(select(Course).where(Course.join_code == code))
    if course is None:
        throttle.spend(session, limit, subject, now)
        raise Refused(NO_SUCH_CODE)
    return course


def join(session: Session, code: str | None, user: User) -> Member:
    """A place of the student's own. Nobody has checked their email, so it never claims a roster entry."""
    with writing(session):
        course = session.scalar(select(Course).where(Course.join_code == (code or "")))
        if course is None:
            raise Refused(NO_SUCH_CODE)
        member = place_in(session, course.id, user.id)
        if member is None:
            require_room(session, course.id, 1)
            member = Member(
                course_id=course.id,
                user_id=user.id,
                role="student",
                name=user.name,
                sort_name=sort_name(user.name),
            )
            session.add(member)
        elif member.dropped_at:
            raise Refused(DROPPED)
    return member


def unclaimed_entries(session: Session, course_id: int, section: str = "") -> list[Member]:
    entries = select(Member).where(is_student_of(course_id), Member.user_id.is_(None), in_section(section))
    return list(session.scalars(entries.order_by(Member.sort_name, Member.id)))


def personal_tokens(
    session: Session, teacher: Member, entries: Sequence[Member], cancel_earlier: bool, now: datetime
) -> list[str]:
    """A token for each entry. All of an entry's links end when one of them is used."""
    require_real(teacher.course)
    if any(entry.user_id or entry.dropped_at for entry in entries):
        raise Refused("A personal link is for a student on the roster who has not joined yet.")
    ids, tokens = [entry.id for entry in entries], [new_token() for _ in entries]
    about = {"issuer_id": teacher.user_id, "course_id": teacher.course_id}
    rows = [
        links.columns(token, "personal", now) | about | {"member_id": entry_id}
        for entry_id, token in zip(ids, tokens, strict=True)
    ]
    with writing(session):
        if session.scalar(select(func.count()).where(Member.id.in_(ids))) != len(ids):
            raise Refused("The roster has just changed. Try again.")
        if cancel_earlier:
            session.execute(delete(Link).where(Link.member_id.in_(ids)))
        if rows:
            session.execute(insert(Link), rows)
    return tokens


def entry_for(session: Session, token: str, now: datetime) -> Member:
    entry = session.get_one(Member, links.find(session, "personal", token, now).member_id)
    if entry.user_id is not None or entry.dropped_at:
        raise links.DeadLink("personal")
    return entry


def claim(session: Session, token: str, user: User, now: datetime) -> None:
    """Gives the user the entry. If they had already joined by code, they keep that work."""
    with writing(session):
        entry = entry_for(session, token, now)
        session.execute(delete(Link).where(Link.member_id == entry.id))
        member = place_in(session, entry.course_id, user.id)
        if member is None:
            entry.user_id, entry.on_roster = user.id, True
            if not matching.has_name(entry):
                entry.name, entry.sort_name = user.name, sort_name(user.name)
        elif member.dropped_at:
            raise Refused(DROPPED)
        elif member.role != "student" or member.on_roster:
            raise Refused(f"You are already in this class as {member.name}. This link is for {entry.name}.")
        else:
            matching.match(session, member, entry)
