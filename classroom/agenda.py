"""A student's own view of their sets: what is open, what is to come, and how the rest went."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import exists, select
from sqlalchemy.orm import Session, selectinload

from classroom import closing
from classroom.release import visible
from classroom.scores import possible_points
from classroom.work import Work
from models.courses import Member
from models.sets import Assignee, ExerciseSet
from models.work import Attempt

type State = Literal["upcoming", "new", "started", "handed-in", "closed", "missing", "excused"]


@dataclass(frozen=True, slots=True)
class Entry:
    """What may not be shown is left out here."""

    work: Work
    state: State
    over: bool
    held_back: bool
    points: float | None
    possible: float
    late: bool


def agenda(session: Session, member: Member, now: datetime) -> list[Entry]:
    """The student's published sets, soonest due first. An archived one stays if they began it."""
    chosen = exists().where(Assignee.set_id == ExerciseSet.id, Assignee.member_id == member.id)
    rows = session.execute(
        select(ExerciseSet, Attempt)
        .outerjoin(Attempt, (Attempt.set_id == ExerciseSet.id) & (Attempt.member_id == member.id))
        .options(selectinload(ExerciseSet.items))
        .where(ExerciseSet.course_id == member.course_id, ExerciseSet.published_at.is_not(None))
        .where(~ExerciseSet.chosen_students | chosen)
        .where(ExerciseSet.archived_at.is_(None) | Attempt.started_at.is_not(None))
        .order_by(ExerciseSet.id)
    ).all()
    entries = [entry_for(session, Work(exercise_set, member, attempt), now) for exercise_set, attempt in rows]
    return sorted(
        entries, key=lambda entry: (not entry.work.deadline.due_at, entry.work.deadline.due_at or now)
    )


def entry_for(session: Session, work: Work, now: datetime) -> Entry:
    """Saved work that is ready is graded first, if its score would be shown."""
    shown = visible(session, work.exercise_set, work.member, work.attempt, now).marks
    if shown:
        work = closing.settled(session, work, now)
    attempt = work.attempt
    return Entry(
        work=work,
        state=_state(work, now),
        over=work.is_over(now),
        held_back=not shown,
        points=attempt.points if shown and attempt and not attempt.excused else None,
        possible=possible_points(work.exercise_set),
        late=bool(shown and attempt and attempt.late),
    )


def _state(work: Work, now: datetime) -> State:
    attempt = work.attempt
    if attempt and attempt.excused:
        return "excused"
    if work.handed_in_at:
        return "handed-in"
    if not work.is_over(now):
        return "upcoming" if work.is_upcoming(now) else "started" if work.started else "new"
    sat_quiz = work.exercise_set.mode == "quiz" and work.started
    return "closed" if sat_quiz or (attempt and attempt.points is not None) else "missing"
