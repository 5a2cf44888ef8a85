"""A student's past answers, outside quizzes."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func
from sqlalchemy.orm import Session

from classroom.mastery import newest_graded, shown_tries
from models.answers import Dealt, Grading, Submission
from models.sets import ExerciseSet


@dataclass(frozen=True, slots=True)
class PastAnswer:
    """Free practice has no set."""

    id: int
    kind: str
    level: int
    credit: float | None
    hints_used: int
    solution_shown: bool
    submitted_at: datetime
    exercise_id: int
    number: int
    set_id: int | None
    course_id: int | None
    set_title: str | None


def count_answers(session: Session, user_id: int) -> int:
    count: int = session.execute(shown_tries(user_id, func.count())).scalar_one()
    return count


def past_answers(session: Session, user_id: int, count: int, skip: int = 0) -> list[PastAnswer]:
    """The newest first."""
    answers = newest_graded(
        shown_tries(user_id, Submission.id),
        count,
        skip,
        Submission.id,
        Dealt.kind,
        Dealt.level,
        Grading.credit,
        Dealt.hints_used,
        Dealt.solution_shown,
        Submission.submitted_at,
        Dealt.id,
        Submission.number,
        ExerciseSet.id,
        ExerciseSet.course_id,
        ExerciseSet.title,
    )
    return [PastAnswer(*row) for row in session.execute(answers)]
