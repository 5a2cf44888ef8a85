"""Remembers whose answers are no longer a secret, so that work which reopens is dealt afresh."""

from datetime import datetime

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session

from classroom.work import Work, works_where
from models.answers import Dealt
from models.database import writing
from models.work import Attempt


def note_key_shown(session: Session, work: Work, now: datetime, exercise_id: int | None = None) -> None:
    """The student sees one exercise's key, or else a whole quiz's marks, which give its answers away.

    The key of a shared variant gets passed on, so it also counts as seen by everyone whose time is up.
    """
    own = (Dealt.attempt_id == work.attempt_id) & ~Dealt.key_shown
    if exercise_id is not None:
        own &= Dealt.id == exercise_id
    unnoted = session.execute(select(Dealt.item_id, Dealt.seed).where(own)).all()
    if not unnoted:
        return
    with writing(session):
        if work.exercise_set.same_for_all:
            items, seeds = zip(*unnoted, strict=True)
            own |= _held_by_those_done(session, work, Dealt.item_id.in_(items) & Dealt.seed.in_(seeds), now)
        session.execute(update(Dealt).where(own).values(key_shown=True))


def _held_by_those_done(
    session: Session, work: Work, same: ColumnElement[bool], now: datetime
) -> ColumnElement[bool]:
    holders = Attempt.id.in_(select(Dealt.attempt_id).where(same, ~Dealt.key_shown))
    done = [each.attempt_id for each in works_where(session, work.exercise_set, holders) if each.is_over(now)]
    return same & Dealt.attempt_id.in_(done)
