"""Rate limits, counted in the database so that all processes share them."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from classroom.refusal import Refused
from classroom.tokens import token_hash
from models.database import writing
from models.people import Throttle


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    most: int
    window: timedelta


class Throttled(Refused):
    def __init__(self, wait: timedelta) -> None:
        minutes = math.ceil(wait / timedelta(minutes=1))
        super().__init__(f"Too many tries. Wait {minutes} minute{'s' * (minutes != 1)}, then try again.")
        self.wait = wait


def spend(session: Session, limit: Limit, subject: str, now: datetime) -> None:
    """Counts one more for the subject, or raises `Throttled` if that would pass the limit."""
    with writing(session):
        if counter := _open_counter(session, limit, subject, now):
            counter.count += 1
        else:
            session.execute(delete(Throttle).where(Throttle.resets_at <= now))
            session.add(Throttle(key=_key(limit, subject), count=1, resets_at=now + limit.window))


def check(session: Session, limit: Limit, subject: str, now: datetime) -> None:
    """Raises `Throttled` if the subject has nothing left to spend. It writes nothing."""
    _open_counter(session, limit, subject, now)


def refund(session: Session, limit: Limit, subject: str) -> None:
    """Takes one back. Spend before a guess and refund a right one: guesses sent at once all count."""
    with writing(session):
        if counter := session.get(Throttle, _key(limit, subject)):
            counter.count = max(counter.count - 1, 0)


def _open_counter(session: Session, limit: Limit, subject: str, now: datetime) -> Throttle | None:
    counter = session.scalar(
        select(Throttle)
        .where(Throttle.key == _key(limit, subject), Throttle.resets_at > now)
        .execution_options(populate_existing=True)
    )
    if counter and counter.count >= limit.most:
        raise Throttled(counter.resets_at - now)
    return counter


def _key(limit: Limit, subject: str) -> str:
    return token_hash(f"{limit.name} {subject}")
