"""The one place that says what a student may see. Every page, total and export for students asks it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from classroom.audience import is_set_for
from classroom.deadlines import deadline
from classroom.long_past import is_long_past
from models.courses import Member
from models.sets import ExerciseSet
from models.work import Attempt


@dataclass(frozen=True, slots=True)
class Visible:
    marks: bool
    """Scores, and the names of mistakes."""
    key: bool
    """Whatever shows the right answer: messages, feedback figures and solutions."""


def visible(
    session: Session,
    exercise_set: ExerciseSet,
    member: Member,
    attempt: Attempt | None,
    now: datetime,
    *,
    finished: bool = False,
) -> Visible:
    """`finished` says that the homework question is right, or that its tries are spent."""
    if exercise_set.mode == "practice":
        return Visible(marks=True, key=True)
    over = deadline(exercise_set, member, attempt).has_closed(now)
    if exercise_set.mode == "quiz":
        over = over or bool(attempt and attempt.handed_in_at)
        shown = over and is_released(session, exercise_set, now)
        return Visible(marks=shown, key=shown)
    if finished and not exercise_set.same_for_all:
        return Visible(marks=True, key=True)
    return Visible(marks=True, key=(finished or over) and is_released(session, exercise_set, now))


def is_released(session: Session, exercise_set: ExerciseSet, now: datetime) -> bool:
    """Whether the teacher has said so, or else every student's time is up."""
    if exercise_set.released_at is not None:
        return True
    due_at = exercise_set.due_at
    if not exercise_set.releases_itself or due_at is None or now <= due_at:
        return False
    return is_long_past(session, exercise_set, now) or now > last_deadline(session, exercise_set, due_at)


def last_deadline(session: Session, exercise_set: ExerciseSet, due_at: datetime) -> datetime:
    """When the last student's time is up."""
    # Time added for everyone ends latest for someone who starts at the last moment.
    ordinary = (Member(extra_days=0, extra_time_percent=0), Attempt(started_at=due_at, extra_minutes=0))
    exceptional = session.execute(
        select(Member, Attempt)
        .outerjoin(Attempt, (Attempt.member_id == Member.id) & (Attempt.set_id == exercise_set.id))
        .where(
            is_set_for(exercise_set),
            Attempt.handed_in_at.is_(None),
            Attempt.started_at.is_not(None) | Attempt.excused.is_not(True),
            or_(
                Member.extra_days > 0,
                Member.extra_time_percent > 0,
                Attempt.extended_to.is_not(None),
                Attempt.extra_minutes > 0,
            ),
        )
    )
    students = [ordinary, *exceptional]
    return max(deadline(exercise_set, member, attempt).closes_at or due_at for member, attempt in students)
