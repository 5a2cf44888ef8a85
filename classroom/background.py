"""Long jobs in short steps, so that students are not held up and any process can carry on."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, or_, select, update
from sqlalchemy.orm import InstrumentedAttribute, Session

from models.database import writing
from models.jobs import Erasure, Regrade

TURN_SECONDS = 1.0
HELD_FOR = timedelta(seconds=15)
REST_SHARE = 0.3


@contextmanager
def short_write(session: Session) -> Iterator[None]:
    """One of a long run of writes. A rest after each lets others take the lock."""
    with writing(session):
        began = time.monotonic()
        yield
    time.sleep((time.monotonic() - began) * REST_SHARE)


def take_turn[Job: (Regrade, Erasure)](
    session: Session,
    table: type[Job],
    key: InstrumentedAttribute[int],
    waiting: ColumnElement[bool],
    step: Callable[[int], bool],
    now: datetime,
) -> bool:
    """Steps a job that no other process holds, for a second or so, and says whether there was one.

    `step` says whether more is left. Holding only saves effort: a step must be safe to run twice at once.
    """
    free = select(key).where(waiting, or_(table.held_until.is_(None), table.held_until <= now))
    # A job that was just put down has the latest time, so several take turns.
    free = free.order_by(table.held_until.nulls_first()).limit(1)
    if session.scalar(free) is None:
        return False
    with writing(session):
        job_id = session.scalar(free)
        if job_id is None:
            return False
        session.execute(update(table).where(key == job_id).values(held_until=now + HELD_FOR))
    ends = time.monotonic() + TURN_SECONDS
    while step(job_id) and time.monotonic() < ends:
        pass
    with writing(session):
        session.execute(update(table).where(key == job_id).values(held_until=now))
    return True
