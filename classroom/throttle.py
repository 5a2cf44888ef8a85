"""Rate limits, counted in the database so that all processes share them."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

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
        key = _key(limit, subject)
        counter = session.get(Throttle, key)
        if counter is None or counter.resets_at <= now:
            session.merge(Throttle(key=key, count=1, resets_at=now + limit.window))
        elif counter.count >= limit.most:
            raise Throttled(counter.resets_at - now)
        else:
            counter.count += 1


def refund(session: Session, limit: Limit, subject: str) -> None:
    """Takes one back. Spend before a guess and refund a right one: guesses sent at once all count."""
    with writing(session):
        if counter := session.get(Throttle, _key(limit, subject)):
            counter.count = max(counter.count - 1, 0)


def _key(limit: Limit, subject: str) -> str:
    return token_hash(f"{limit.name} {subject}")
