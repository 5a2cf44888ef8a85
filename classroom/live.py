"""Who has started a set, saved work and finished, right now."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from classroom.audience import is_set_for
from classroom.work import Work, copy_of
from models.answers import Dealt
from models.courses import Member
from models.sets import ExerciseSet
from models.work import Attempt, Draft

type Stage = Literal["waiting", "started", "saved", "handed-in", "closed", "excused"]


@dataclass(frozen=True, slots=True)
class Seat:
    work: Work
    stage: Stage


def seats(
    session: Session, exercise_set: ExerciseSet, now: datetime, *only: ColumnElement[bool]
) -> list[Seat]:
    """Everyone that the set is for, by name. `only` are conditions on `Member`."""
    rows = session.connection().execute(
        select(Member.__table__, Attempt.__table__)
        .select_from(Member)
        .outerjoin(Attempt, (Attempt.member_id == Member.id) & (Attempt.set_id == exercise_set.id))
        .where(is_set_for(exercise_set), *only)
        .order_by(Member.sort_name, Member.id)
    )
    found = []
    for values in map(iter, rows):
        member, attempt = copy_of(Member, values), copy_of(Attempt, values)
        work = Work(exercise_set, member, attempt if attempt.id else None)
        found.append(Seat(work, _stage(work, now)))
    return found


def answered(session: Session, shown: list[Seat]) -> dict[int | None, int]:
    """By attempt, how many questions have saved text."""
    counts = session.execute(
        select(Dealt.attempt_id, func.count(Dealt.item_id.distinct()))
        .join(Draft)
        .where(Dealt.attempt_id.in_([seat.work.attempt_id for seat in shown]), Draft.state != "empty")
        .group_by(Dealt.attempt_id)
    )
    return dict(counts.all())


def _stage(work: Work, now: datetime) -> Stage:
    if work.attempt is None or not work.started:
        return "excused" if work.attempt and work.attempt.excused else "waiting"
    if work.handed_in_at:
        return "handed-in"
    if work.is_over(now):
        return "closed"
    return "saved" if work.attempt.saved_at else "started"
