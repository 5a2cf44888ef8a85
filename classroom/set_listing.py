"""Where a class's sets stand, for its staff."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import exists, func, select
from sqlalchemy.orm import Session, selectinload

from classroom.audience import is_student_of
from models.courses import Member
from models.sets import Assignee, ExerciseSet
from models.work import Attempt

type State = Literal["draft", "upcoming", "open", "closed", "archived"]


@dataclass(frozen=True, slots=True)
class Standing:
    exercise_set: ExerciseSet
    state: State
    students: int
    started: int


def state_of(exercise_set: ExerciseSet, now: datetime) -> State:
    """For the class as a whole. A student with an extension may still be at work on a closed set."""
    if exercise_set.archived_at:
        return "archived"
    if exercise_set.published_at is None:
        return "draft"
    if exercise_set.opens_at and now < exercise_set.opens_at:
        return "upcoming"
    closes_at = exercise_set.late_until or exercise_set.due_at
    return "closed" if closes_at and now > closes_at else "open"


def standings(session: Session, course_id: int, now: datetime, set_id: int | None = None) -> list[Standing]:
    """Of every set or of one, soonest deadline first, in a fixed number of queries."""
    wanted = [ExerciseSet.course_id == course_id, *([ExerciseSet.id == set_id] if set_id else [])]
    enrolled = is_student_of(course_id)
    chosen = (
        select(Assignee.set_id, func.count())
        .join(Member)
        .join(ExerciseSet, ExerciseSet.id == Assignee.set_id)
    )
    is_chosen = exists().where(Assignee.set_id == Attempt.set_id, Assignee.member_id == Attempt.member_id)
    started = (
        select(Attempt.set_id, func.count())
        .join(Member)
        .join(ExerciseSet, ExerciseSet.id == Attempt.set_id)
        .where(Attempt.started_at.is_not(None), ~ExerciseSet.chosen_students | is_chosen)
    )
    chosen_counts = dict(session.execute(chosen.where(enrolled, *wanted).group_by(Assignee.set_id)).all())
    started_counts = dict(session.execute(started.where(enrolled, *wanted).group_by(Attempt.set_id)).all())
    everyone = session.scalar(select(func.count()).where(enrolled)) or 0
    found = session.scalars(
        select(ExerciseSet)
        .options(selectinload(ExerciseSet.items))
        .where(*wanted)
        .order_by(ExerciseSet.due_at.nulls_last(), ExerciseSet.id)
    )
    return [
        Standing(
            each,
            state_of(each, now),
            chosen_counts.get(each.id, 0) if each.chosen_students else everyone,
            started_counts.get(each.id, 0),
        )
        for each in found
    ]
