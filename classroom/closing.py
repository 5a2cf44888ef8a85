"""Grades saved work once its time is up or it is handed in, whether or not its student is there."""

import logging
import random
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Row, bindparam, func, or_, select, update
from sqlalchemy.orm import Session, aliased

from classroom import mastery
from classroom.scores import rescore
from classroom.submitting import Assessment, add_grading, add_submission, assess
from classroom.work import Work, works_where
from exercises.exercise import load
from models.answers import Dealt, Submission
from models.database import writing
from models.sets import ExerciseSet
from models.work import Attempt, Draft

log = logging.getLogger(__name__)

BATCH = 5
HAND_IN_RUSH = timedelta(seconds=30)

_earlier = aliased(Submission)
_LAST_NUMBER = select(func.max(_earlier.number)).where(_earlier.exercise_id == Dealt.id).scalar_subquery()
_DRAFTS = (
    select(Dealt.id, Dealt.attempt_id, Dealt.user_id, Dealt.kind, Dealt.level, Dealt.params, Dealt.hints_used)
    .add_columns(Draft.texts, Draft.state, Draft.revision, Draft.saved_at)
    .add_columns(Submission.number, Submission.texts.label("submitted"))
    .join(Draft)
    .outerjoin(Submission, (Submission.exercise_id == Dealt.id) & (Submission.number == _LAST_NUMBER))
    .where(Dealt.attempt_id.in_(bindparam("attempts")))
    .order_by(Dealt.id)
)
_UNSETTLED = Attempt.unsettled_since.is_not(None)


def settle(
    session: Session,
    now: datetime,
    *,
    course_id: int | None = None,
    set_id: int | None = None,
    attempt_id: int | None = None,
    most: int | None = None,
) -> int:
    """Settles attempts that are ready, in short writes, and says how many. Processes may run it at once.

    With no class, set or attempt named, nobody is waiting for a score, so fresh hand-ins are left for later.
    """
    named = ((ExerciseSet.course_id, course_id), (ExerciseSet.id, set_id), (Attempt.id, attempt_id))
    scope = [column == value for column, value in named if value is not None]
    handed_in_by = now if scope else now - HAND_IN_RUSH
    waiting = select(Attempt.set_id).join(ExerciseSet).where(_UNSETTLED, *scope).distinct()
    count = 0
    for each in session.scalars(waiting).all():
        exercise_set = session.get(ExerciseSet, each, populate_existing=True)
        if exercise_set is None:
            continue
        condition = _UNSETTLED & _may_be_ready(exercise_set, now, handed_in_by)
        if attempt_id is not None:
            condition &= Attempt.id == attempt_id
        ids = [
            work.attempt_id for work in works_where(session, exercise_set, condition) if is_ready(work, now)
        ]
        # Processes that took them in one order would all grade the same batch.
        random.shuffle(ids)
        ids = ids if most is None else ids[: most - count]
        for start in range(0, len(ids), BATCH):
            count += _settle_batch(session, each, ids[start : start + BATCH], now)
    return count


def settled(session: Session, work: Work, now: datetime) -> Work:
    """One student's work, graded first if it is ready."""
    if not is_ready(work, now):
        return work
    _settle_batch(session, work.exercise_set.id, [work.attempt_id], now)
    return work.afresh(session)


def is_ready(work: Work, now: datetime) -> bool:
    """Homework is also settled at its due time, so that what was saved in time earns full credit."""
    since = work.attempt.unsettled_since if work.attempt else None
    if since is None:
        return False
    return work.is_over(now) or (work.deadline.is_late(now) and not work.deadline.is_late(since))


def _may_be_ready(exercise_set: ExerciseSet, now: datetime, handed_in_by: datetime) -> ColumnElement[bool]:
    """Spares reading a whole hall's attempts while their quiz runs. Nobody's time is up before the set's."""
    working = Attempt.handed_in_at.is_(None)
    reasons = [Attempt.handed_in_at <= handed_in_by]
    if exercise_set.archived_at or (exercise_set.due_at and now > exercise_set.due_at):
        reasons.append(working)
    elif exercise_set.minutes:
        limit = timedelta(minutes=exercise_set.minutes + exercise_set.added_minutes)
        reasons.append(working & (Attempt.started_at < now - limit))
    return or_(*reasons)


def _settle_batch(session: Session, set_id: int, attempt_ids: Sequence[int], now: datetime) -> int:
    assessments = {
        (draft.id, draft.revision): _assess(draft)
        for drafts in _ungraded(session, attempt_ids).values()
        for draft in drafts
    }
    with writing(session):
        exercise_set = session.get(ExerciseSet, set_id)
        if exercise_set is None:
            return 0
        ungraded = _ungraded(session, attempt_ids)
        done = []
        for work in works_where(session, exercise_set, Attempt.id.in_(attempt_ids)):
            if is_ready(work, now):
                for draft in ungraded[work.attempt_id]:
                    # A last-moment save may have landed while the rest were graded.
                    assessment = assessments.get((draft.id, draft.revision)) or _assess(draft)
                    _submit(session, exercise_set, draft, assessment, now)
                done.append(work.attempt_id)
        if done:
            session.connection().execute(
                update(Attempt).where(Attempt.id.in_(done)), {"unsettled_since": None}
            )
            rescore(session, exercise_set, done)
    return len(done)


def _ungraded(session: Session, attempt_ids: Sequence[int]) -> dict[int, list[Row[Any]]]:
    """By attempt, the drafts that differ from their last submission. Blanks count only as a change."""
    found = defaultdict(list)
    for draft in session.connection().execute(_DRAFTS, {"attempts": attempt_ids}):
        if draft.texts != draft.submitted and (draft.state != "empty" or draft.number):
            found[draft.attempt_id].append(draft)
    return found


def _assess(draft: Row[Any]) -> Assessment:
    try:
        exercise = load(draft.kind, draft.params)
        return assess(exercise, exercise.read(draft.texts))
    except Exception:
        log.exception("Exercise %d could not be opened; its answer is saved for regrading", draft.id)
        return Assessment(None, {})


def _submit(
    session: Session, exercise_set: ExerciseSet, draft: Row[Any], assessment: Assessment, now: datetime
) -> None:
    if exercise_set.mode != "quiz" and draft.state == "empty":
        return
    number = (draft.number or 0) + 1
    submission_id = add_submission(session, draft.id, number, draft.texts, draft.saved_at, automatic=True)
    add_grading(session, submission_id, assessment, draft.user_id, exercise_set.id, now)
    if exercise_set.mode != "quiz" and number == 1:
        helped = draft.hints_used > 0
        mastery.record(
            session, draft.user_id, draft.kind, draft.level, assessment.credit, helped, draft.saved_at
        )
