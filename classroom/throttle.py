"""Rate limits, counted in the database so that all processes share them."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.orm import Session

from classroom.refusal import Refused
from classroom.tokens import token_hash
from models.database import writing
from models.people import Throttle
from models.prepared import Prepared

_THIS = Throttle.key == bindparam("this")
_RUNNING = _THIS & (Throttle.resets_at > bindparam("now"))
_MORE = Throttle.count + bindparam("amount")
_ADD = Prepared(
    update(Throttle).where(_RUNNING, bindparam("most") >= _MORE).values(count=_MORE).returning(Throttle.key)
)
_FULL_UNTIL = Prepared(select(Throttle.resets_at).where(_RUNNING, bindparam("most") < _MORE))
_TAKE_BACK = update(Throttle).where(_THIS, Throttle.count > 0).values(count=Throttle.count - 1)


@dataclass(frozen=True, slots=True)
class Limit:
    name: str
    most: int
    window: timedelta


class Throttled(Refused):
    def __init__(self, wait: timedelta, cause: str = "Too many tries.") -> None:
        unit = "days" if wait.days > 1 else "hours" if wait > timedelta(hours=2) else "minutes"
        count = math.ceil(wait / timedelta(**{unit: 1}))
        super().__init__(f"{cause} Wait {count} {unit[:-1] if count == 1 else unit}, then try again.")
        self.wait = wait


def spend(session: Session, limit: Limit, subject: str, now: datetime, amount: int = 1) -> None:
    """Counts more for the subject, or raises `Throttled` if that would pass the limit."""
    key = _key(limit, subject)
    with writing(session):
        if _ADD.first(session, this=key, now=now, amount=amount, most=limit.most):
            return
        check(session, limit, subject, now, amount)
        connection = session.connection()
        connection.execute(delete(Throttle).where(_THIS), {"this": key})
        connection.execute(insert(Throttle), {"key": key, "count": amount, "resets_at": now + limit.window})


def check(session: Session, limit: Limit, subject: str, now: datetime, amount: int = 1) -> None:
    """Raises `Throttled` if `spend` would, and writes nothing."""
    if amount > limit.most:
        raise Throttled(limit.window)
    values = {"this": _key(limit, subject), "now": now, "amount": amount, "most": limit.most}
    if full_until := _FULL_UNTIL.scalar(session, **values):
        raise Throttled(full_until - now)


def refund(session: Session, limit: Limit, subject: str) -> None:
    """Takes one back. Spend before a guess and refund a right one: guesses sent at once all count."""
    with writing(session):
        session.connection().execute(_TAKE_BACK, {"this": _key(limit, subject)})


def _key(limit: Limit, subject: str) -> str:
    return token_hash(f"{limit.name} {subject}")
