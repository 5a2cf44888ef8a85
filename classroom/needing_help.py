"""Who has not started, and who is stuck."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from classroom.audience import is_student_of
from classroom.deadlines import deadline
from classroom.insight_scope import published_sets, students_of_sets
from models.courses import Member
from models.sets import ExerciseSet, Item
from models.work import Attempt, Score

TRIES_TO_BE_STUCK = 3


@dataclass(frozen=True, slots=True)
class Needs:
    not_started: list[ExerciseSet] = field(default_factory=list)
    stuck: list[tuple[ExerciseSet, int]] = field(default_factory=list)
    """Sets, each with the number of questions."""


def open_sets(session: Session, course_id: int, now: datetime) -> list[ExerciseSet]:
    """Those that a student with no extension can work on now."""
    ordinary = Member(extra_days=0, extra_time_percent=0)
    return [
        each
        for each in session.scalars(published_sets(course_id))
        if (each.opens_at is None or each.opens_at <= now)
        and not deadline(each, ordinary, None).has_closed(now)
    ]


def needing_help(session: Session, course_id: int, sets: Sequence[ExerciseSet]) -> list[tuple[int, Needs]]:
    """Member ids, the most stuck first. Nobody needs help with a set from which they are excused."""
    # A right answer that was late earns only the late share, and is still right.
    wrong = (Score.credit < 1) & ~(Score.late & (Score.credit * 100 > ExerciseSet.late_percent - 1e-6))
    stuck = (
        select(func.count())
        .select_from(Score)
        .join(Item)
        .where(Score.attempt_id == Attempt.id, Score.tries >= TRIES_TO_BE_STUCK, wrong)
        .where(Score.override.is_(None), ~Item.voided)
        .scalar_subquery()
    )
    waiting = Attempt.started_at.is_(None) & Attempt.points.is_(None)
    rows = students_of_sets(course_id, sets, Member.id, ExerciseSet.id, waiting, stuck)
    by_id, found = {each.id: each for each in sets}, defaultdict[int, Needs](Needs)
    for member_id, set_id, not_started, questions in session.connection().execute(
        rows.where(Attempt.excused.is_not(True))
    ):
        if not_started:
            found[member_id].not_started.append(by_id[set_id])
        elif questions:
            found[member_id].stuck.append((by_id[set_id], questions))
    by_name = select(Member.id).where(is_student_of(course_id)).order_by(Member.sort_name, Member.id)
    return sorted(
        ((each, found[each]) for each in session.scalars(by_name) if each in found),
        key=lambda row: (-sum(count for _, count in row[1].stuck), -len(row[1].not_started)),
    )
