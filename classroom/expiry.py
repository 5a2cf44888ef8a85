"""Deleting what has run out: sign-ins, links, rate counters, and visitors whom no browser can be any more."""

from datetime import datetime

from sqlalchemy import delete, exists, select
from sqlalchemy.orm import Session

from models.database import writing
from models.people import Link, SignIn, Throttle, User

VISITORS_AT_ONCE = 20


def clear_expired(session: Session, now: datetime) -> None:
    with writing(session):
        session.execute(delete(SignIn).where(SignIn.expires_at <= now))
        session.execute(delete(Throttle).where(Throttle.resets_at <= now))
        session.execute(delete(Link).where(Link.expires_at <= now))
    abandoned = (User.role == "visitor") & ~exists().where(SignIn.user_id == User.id)
    while batch := session.scalars(select(User.id).where(abandoned).limit(VISITORS_AT_ONCE)).all():
        with writing(session):
            session.execute(delete(User).where(User.id.in_(batch), abandoned))
