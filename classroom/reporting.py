"""A student tells a class's staff that something is wrong with an exercise."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload

from classroom.throttle import Limit, spend
from models.answers import Dealt
from models.courses import Member
from models.database import writing
from models.learning import Report
from models.work import Attempt

MAX_MESSAGE = 1000
REPORTS = Limit("problem reports", 20, timedelta(hours=1))


def places_to_report(session: Session, dealt: Dealt) -> Sequence[Member]:
    """A set's exercise goes to its own class, and free practice to any class that its student is in."""
    places = (
        select(Member)
        .options(joinedload(Member.course))
        .where(Member.user_id == dealt.user_id, Member.role == "student", Member.dropped_at.is_(None))
        .order_by(Member.id.desc())
    )
    if dealt.attempt_id is not None:
        places = places.join(Attempt).where(Attempt.id == dealt.attempt_id)
    return session.scalars(places).all()


def send_report(session: Session, dealt: Dealt, member: Member, message: str, now: datetime) -> None:
    """Sent twice, it is stored once."""
    report = {"exercise_id": dealt.id, "member_id": member.id, "message": message}
    with writing(session):
        if session.scalar(select(Report.id).filter_by(**report, resolved_at=None)) is None:
            spend(session, REPORTS, str(dealt.user_id), now)
            session.add(Report(**report, reported_at=now))
