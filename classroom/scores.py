"""From gradings to points. Whatever changes a grading, deadline, override or item ends by rescoring."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.deadlines import Deadline, deadline
from classroom.submitting import NEWEST_GRADING
from models.answers import Dealt, Grading, Submission
from models.courses import Member
from models.sets import ExerciseSet
from models.work import Attempt, Score


@dataclass(frozen=True, slots=True)
class GradedTry:
    credit: float
    submitted_at: datetime


def possible_points(exercise_set: ExerciseSet) -> float:
    return sum(item.points for item in exercise_set.items if not item.voided)


def counted_credit(score: Score) -> float:
    return score.credit if score.override is None else score.override


def worth(exercise_set: ExerciseSet, due: Deadline, graded: GradedTry) -> float:
    """A try's credit after any reduction for lateness."""
    return (
        graded.credit * exercise_set.late_percent / 100
        if _is_late(exercise_set, due, graded)
        else graded.credit
    )


def rescore(session: Session, exercise_set: ExerciseSet, attempt_ids: Sequence[int]) -> None:
    """Inside a write: works out these attempts' scores afresh, in a fixed number of queries."""
    tries: dict[tuple[int, int], list[GradedTry]] = defaultdict(list)
    for attempt_id, item_id, credit, submitted_at in session.execute(
        select(Dealt.attempt_id, Dealt.item_id, Grading.credit, Submission.submitted_at)
        .select_from(Dealt)
        .join(Submission)
        .join(Grading, NEWEST_GRADING)
        .where(Dealt.attempt_id.in_(attempt_ids))
        .order_by(Submission.id)
    ):
        tries[attempt_id or 0, item_id or 0].append(GradedTry(credit or 0.0, submitted_at))
    stored = session.scalars(select(Score).where(Score.attempt_id.in_(attempt_ids)))
    scores = {(score.attempt_id, score.item_id): score for score in stored}
    for attempt, member in session.execute(
        select(Attempt, Member).join(Member).where(Attempt.id.in_(attempt_ids))
    ):
        due = deadline(exercise_set, member, attempt)
        counted = []
        for item in exercise_set.items:
            score = scores.get((attempt.id, item.id))
            if item_tries := tries.get((attempt.id, item.id)):
                score = score or Score(attempt_id=attempt.id, item_id=item.id)
                _derive(score, exercise_set, due, item_tries)
                session.add(score)
            if score and (item_tries or score.override is not None):
                counted.append((0.0 if item.voided else item.points, score))
        attempt.points = sum(points * counted_credit(score) for points, score in counted) if counted else None
        attempt.late = any(score.late for _, score in counted)


def _derive(score: Score, exercise_set: ExerciseSet, due: Deadline, tries: list[GradedTry]) -> None:
    # A quiz has a second try only after staff reopen it, and then the answer handed in last stands.
    # Elsewhere `max` keeps the earliest of equals, so late work never displaces what was earned in time.
    quiz = exercise_set.mode == "quiz"
    counts = tries[-1] if quiz else max(tries, key=lambda graded: worth(exercise_set, due, graded))
    score.credit = worth(exercise_set, due, counts)
    score.late = _is_late(exercise_set, due, counts)
    score.first_credit, score.tries = tries[0].credit, len(tries)


def _is_late(exercise_set: ExerciseSet, due: Deadline, graded: GradedTry) -> bool:
    return exercise_set.mode == "homework" and due.is_late(graded.submitted_at)
