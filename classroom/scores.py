"""From gradings to points. Whatever changes a grading, deadline, override or item ends by rescoring."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm import Session

from classroom.background import short_write
from classroom.deadlines import Deadline
from classroom.submitting import NEWEST_GRADING
from classroom.work import Work, change_attempt, copy_of, works_where
from models.answers import Dealt, Grading, Submission
from models.courses import Member
from models.database import writing
from models.prepared import Prepared
from models.sets import ExerciseSet
from models.work import Attempt, Score

BATCH = 100

_TRIES = Prepared(
    select(Dealt.item_id, Grading.credit, Submission.submitted_at)
    .select_from(Dealt)
    .join(Submission)
    .join(Grading, NEWEST_GRADING)
    .where(Dealt.attempt_id == bindparam("attempt"))
    .order_by(Submission.id)
)
_SCORES = Prepared(select(Score.__table__).where(Score.attempt_id == bindparam("attempt")))
_ADD_SCORE = Prepared(insert(Score))
_CHANGE_SCORE = Prepared(
    update(Score).where(Score.attempt_id == bindparam("attempt"), Score.item_id == bindparam("item"))
)


@dataclass(frozen=True, slots=True)
class GradedTry:
    credit: float
    submitted_at: datetime


def possible_points(exercise_set: ExerciseSet) -> float:
    return sum(item.points for item in exercise_set.items if not item.voided)


def counted_credit(score: Score) -> float:
    return score.credit if score.override is None else score.override


def is_late(exercise_set: ExerciseSet, due: Deadline, graded: GradedTry) -> bool:
    return exercise_set.mode == "homework" and due.is_late(graded.submitted_at)


def worth(exercise_set: ExerciseSet, due: Deadline, graded: GradedTry) -> float:
    """A try's credit after any reduction for lateness."""
    late = is_late(exercise_set, due, graded)
    return graded.credit * exercise_set.late_percent / 100 if late else graded.credit


def stored_scores(session: Session, work: Work) -> dict[int, Score]:
    """Copies, by item."""
    scores = (copy_of(Score, iter(row)) for row in _SCORES.rows(session, attempt=work.attempt_id))
    return {score.item_id: score for score in scores}


def rescore(session: Session, exercise_set: ExerciseSet, attempt_ids: Sequence[int]) -> None:
    """Inside a write: works out these attempts' scores afresh."""
    session.flush()
    rescore_works(session, works_where(session, exercise_set, Attempt.id.in_(attempt_ids)))


def outdate_scores(exercise_set: ExerciseSet) -> None:
    """Inside the write that changes what a set's answers are worth. `catch_up` or the chore does the rest."""
    exercise_set.rescored_to = 0


def catch_up(session: Session, set_id: int) -> None:
    """Brings a set's outdated scores up to date, in short writes."""
    while _rescore_batch(session, set_id):
        pass


def carry_on_rescoring(session: Session, _now: datetime) -> bool:
    """A chore that finishes what a restart cut short. Says whether it found anything to do."""
    set_id = session.scalar(select(ExerciseSet.id).where(ExerciseSet.rescored_to >= 0).limit(1))
    if set_id is not None:
        _rescore_batch(session, set_id)
    return set_id is not None


def _rescore_batch(session: Session, set_id: int) -> bool:
    """Says whether more is left. The place is read and moved in one write, so processes share the work."""
    with short_write(session):
        exercise_set = session.get(ExerciseSet, set_id)
        if exercise_set is None or exercise_set.rescored_to is None:
            return False
        left = select(Attempt.id).where(Attempt.set_id == set_id, Attempt.id > exercise_set.rescored_to)
        ids = session.scalars(left.order_by(Attempt.id).limit(BATCH)).all()
        rescore(session, exercise_set, ids)
        exercise_set.rescored_to = ids[-1] if len(ids) == BATCH else None
    return len(ids) == BATCH


def rescore_member(session: Session, member: Member) -> None:
    """One student's homework, whose lateness depends on their extra days."""
    with writing(session):
        theirs = select(ExerciseSet, Attempt.id).join(Attempt).where(Attempt.member_id == member.id)
        for exercise_set, attempt_id in session.execute(theirs.where(ExerciseSet.mode == "homework")).all():
            rescore(session, exercise_set, [attempt_id])


def rescore_works(session: Session, works: Sequence[Work]) -> None:
    """Inside a write, on work read inside it. Only what differs is written."""
    for work in works:
        _rescore_work(session, work)
    unflushed = session.dirty
    for loaded in session.identity_map.values():
        if isinstance(loaded, Attempt | Score) and loaded not in unflushed:
            session.expire(loaded)


def _rescore_work(session: Session, work: Work) -> None:
    tries: dict[int, list[GradedTry]] = defaultdict(list)
    for item_id, credit, submitted_at in _TRIES.rows(session, attempt=work.attempt_id):
        tries[item_id].append(GradedTry(credit or 0.0, submitted_at))
    scores, due, earned, late = stored_scores(session, work), work.deadline, [], False
    for item in work.exercise_set.items:
        score, derived = scores.get(item.id), _derive(work.exercise_set, due, tries[item.id])
        if score is None and tries[item.id]:
            _ADD_SCORE.run(session, attempt_id=work.attempt_id, item_id=item.id, **derived)
        elif score and any(getattr(score, name) != value for name, value in derived.items()):
            _CHANGE_SCORE.run(session, attempt=work.attempt_id, item=item.id, **derived)
        override = score.override if score else None
        if tries[item.id] or override is not None:
            credit = derived["credit"] if override is None else override
            earned.append(0.0 if item.voided else item.points * credit)
            late = late or (derived["late"] and not item.voided)
    points = float(sum(earned)) if earned or _sat_quiz(work) else None
    if work.attempt and (work.attempt.points, work.attempt.late) != (points, late):
        change_attempt(session, work.attempt_id, points=points, late=late)


def _derive(exercise_set: ExerciseSet, due: Deadline, tries: list[GradedTry]) -> dict[str, Any]:
    if not tries:
        return {"credit": 0.0, "late": False, "first_credit": None, "tries": 0}
    # A quiz has a second try only after it reopens, and then the answer given last stands.
    # Elsewhere `max` keeps the earliest of equals, so late work never displaces what was earned in time.
    quiz = exercise_set.mode == "quiz"
    counts = tries[-1] if quiz else max(tries, key=lambda graded: worth(exercise_set, due, graded))
    return {
        "credit": worth(exercise_set, due, counts),
        "late": is_late(exercise_set, due, counts),
        "first_credit": tries[0].credit,
        "tries": len(tries),
    }


def _sat_quiz(work: Work) -> bool:
    settled = work.attempt is not None and work.attempt.unsettled_since is None
    return work.exercise_set.mode == "quiz" and work.started and settled
