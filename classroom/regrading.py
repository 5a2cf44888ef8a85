"""The background work of a regrade: grading stored text afresh, then applying what the teacher confirmed."""

import logging
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, select, update
from sqlalchemy.orm import Session

from classroom import mastery
from classroom.background import short_write, take_turn
from classroom.scores import rescore
from classroom.submitting import NEWEST_GRADING, Assessment, add_grading, assess
from exercises.exercise import Exercise, load
from models.answers import Dealt, Grading, Slip, Submission
from models.courses import Member
from models.database import writing
from models.jobs import Change, Outcome, Regrade
from models.sets import ExerciseSet
from models.work import Attempt

logger = logging.getLogger(__name__)

CHECKED_AT_ONCE = 200
APPLIED_AT_ONCE = 100
STUDENTS_AT_ONCE = 6
DISCARDED_AT_ONCE = 2_000

_ANSWERS = (
    select(Submission.id, Submission.texts, Dealt.kind, Dealt.params, Grading.credit, Grading.marks)
    .add_columns(Submission.exercise_id)
    .select_from(Attempt)
    .join(Dealt)
    .join(Submission)
    .join(Grading, NEWEST_GRADING)
    .where(Attempt.member_id == bindparam("member"))
)
_ANSWERS_IN_SET = _ANSWERS.where(Attempt.set_id == bindparam("set"))
_CHANGES = (
    select(Change.__table__, Submission.number, Submission.exercise_id, Dealt.user_id, Dealt.attempt_id)
    .add_columns(Dealt.kind, Attempt.set_id)
    .select_from(Change)
    .join(Submission)
    .join(Dealt)
    .join(Attempt)
    .where(Change.regrade_id == bindparam("regrade"))
    .order_by(Change.member_id)
    .limit(APPLIED_AT_ONCE)
)


def carry_on(session: Session, now: datetime) -> bool:
    """A chore. Says whether it found anything to do."""
    busy = Regrade.stage.in_(["checking", "applying", "discarding"])
    return take_turn(session, Regrade, Regrade.id, busy, lambda job: _step(session, job, now), now)


def _step(session: Session, regrade_id: int, now: datetime) -> bool:
    regrade = session.get(Regrade, regrade_id, populate_existing=True)
    if regrade is None or regrade.stage in ("preview", "done"):
        return False
    if regrade.stage == "checking":
        _check_some(session, regrade)
    elif regrade.stage == "applying":
        _apply_some(session, regrade_id, now)
    else:
        _discard_some(session, regrade_id)
    return True


def _check_some(session: Session, regrade: Regrade) -> None:
    regrade_id, after, set_id = regrade.id, regrade.last_member_id, regrade.set_id
    waiting = select(Member.id).where(Member.course_id == regrade.course_id, Member.id > after)
    changes: list[dict[str, Any]] = []
    members, answers = [], 0
    for member_id in session.scalars(waiting.order_by(Member.id).limit(CHECKED_AT_ONCE)).all():
        query = _ANSWERS_IN_SET if set_id else _ANSWERS
        theirs = session.connection().execute(query, {"member": member_id, "set": set_id}).all()
        changes += [each | {"regrade_id": regrade_id, "member_id": member_id} for each in _changes(theirs)]
        members.append(member_id)
        if (answers := answers + len(theirs)) >= CHECKED_AT_ONCE:
            break
    with writing(session):
        fresh = session.get(Regrade, regrade_id)
        if fresh is None or (fresh.stage, fresh.last_member_id) != ("checking", after):
            return
        if not members:
            fresh.stage = "preview" if fresh.outcomes else "done"
            return
        ids = [change["submission_id"] for change in changes]
        unerased = set(session.scalars(select(Submission.id).where(Submission.id.in_(ids))))
        if changes := [change for change in changes if change["submission_id"] in unerased]:
            session.connection().execute(insert(Change), changes)
        fresh.outcomes = dict(Counter(fresh.outcomes) + Counter(change["outcome"] for change in changes))
        fresh.last_member_id = members[-1]
        fresh.steps_done += len(members)
        fresh.answers += answers


def _changes(answers: Sequence[Row[*tuple[Any, ...]]]) -> Iterator[dict[str, Any]]:
    opened: dict[int, Exercise] = {}
    for answer in answers:
        try:
            exercise = opened.get(answer.exercise_id) or load(answer.kind, answer.params)
            opened[answer.exercise_id] = exercise
            new = assess(exercise, exercise.read(answer.texts))
        except Exception:
            logger.exception("Answer %d could not be opened for regrading", answer.id)
            new = Assessment(None, {})
        if outcome := _outcome(Assessment(answer.credit, answer.marks), new):
            change = {"submission_id": answer.id, "outcome": outcome, "old_credit": answer.credit}
            yield change | {"credit": new.credit, "marks": new.marks}
        # Hands the interpreter to any request that is waiting for it.
        time.sleep(0)


def _outcome(old: Assessment, new: Assessment) -> Outcome | None:
    if new.credit is None:
        return "failed"
    if old.credit is None:
        return "marked"
    if new.credit != old.credit:
        return "higher" if new.credit > old.credit else "lower"
    return "reworded" if new.marks != old.marks else None


def _apply_some(session: Session, regrade_id: int, now: datetime) -> None:
    with short_write(session):
        regrade = session.get(Regrade, regrade_id)
        if regrade is None:
            return
        waiting = session.connection().execute(_CHANGES, {"regrade": regrade_id}).all()
        if not waiting:
            regrade.stage = "done"
            return
        members = sorted({change.member_id for change in waiting})
        if len(waiting) == APPLIED_AT_ONCE and len(members) > 1:
            members.pop()  # The limit may have cut their changes short, and recounting them twice is slow.
        members = members[:STUDENTS_AT_ONCE]
        batch = [change for change in waiting if change.member_id in members]
        # A try that may not fall keeps its whole grading, so no later rescoring can lower it either.
        left_alone = {"failed", "lower"} if regrade.never_lower else {"failed"}
        _apply(session, [change for change in batch if change.outcome not in left_alone], now)
        _forget(session, regrade_id, [change.submission_id for change in batch])
        regrade.steps_done += len(batch)


def _apply(session: Session, changes: Sequence[Row[Any]], now: datetime) -> None:
    connection = session.connection()
    connection.execute(delete(Slip).where(Slip.submission_id.in_([each.submission_id for each in changes])))
    by_set = defaultdict(list)
    for change in changes:
        assessment = Assessment(change.credit, change.marks)
        add_grading(session, change.submission_id, assessment, change.user_id, change.set_id, now)
        if change.outcome != "reworded":
            by_set[change.set_id].append(change)
    learnt = defaultdict(set)
    for set_id, in_set in by_set.items():
        exercise_set = session.get_one(ExerciseSet, set_id)
        rescore(session, exercise_set, list({change.attempt_id for change in in_set}))
        for change in in_set:
            if exercise_set.mode != "quiz" and change.number == 1:
                learnt[change.user_id].add(change.kind)
        # Homework that was right has shown its solution. If it now takes another try, that is dealt afresh.
        if exercise_set.mode == "homework" and (seen := [c.exercise_id for c in in_set if c.old_credit == 1]):
            connection.execute(update(Dealt).where(Dealt.id.in_(seen)).values(key_shown=True))
    for user_id, kinds in learnt.items():
        mastery.rebuild(session, user_id, kinds)


def _discard_some(session: Session, regrade_id: int) -> None:
    with short_write(session):
        some = select(Change.submission_id).where(Change.regrade_id == regrade_id).limit(DISCARDED_AT_ONCE)
        if ids := session.scalars(some).all():
            _forget(session, regrade_id, ids)
        else:
            session.execute(delete(Regrade).where(Regrade.id == regrade_id))


def _forget(session: Session, regrade_id: int, submission_ids: Sequence[int]) -> None:
    done = delete(Change).where(Change.submission_id.in_(submission_ids), Change.regrade_id == regrade_id)
    session.connection().execute(done)
