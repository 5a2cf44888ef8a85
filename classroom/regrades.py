"""Starting a regrade, previewing it and deciding on it. `classroom.regrading` does the work."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, func, select
from sqlalchemy.orm import Session, aliased

from classroom import log
from classroom.refusal import Refused
from classroom.submitting import NEWEST_GRADING
from models.answers import Dealt, Grading, Submission
from models.courses import Member
from models.database import writing
from models.jobs import Change, Outcome, Regrade
from models.sets import ExerciseSet, Item
from models.work import Attempt, Score

PAGE_SIZE = 50


def unfinished(session: Session, course_id: int) -> Regrade | None:
    """A class has at most one, so nothing else changes a grading between its preview and its end."""
    under_way = Regrade.stage.in_(["checking", "preview", "applying"])
    return session.scalar(select(Regrade).where(Regrade.course_id == course_id, under_way))


def start(session: Session, course_id: int, set_id: int | None, now: datetime) -> Regrade:
    """Changes no mark. Asked for twice, it gives the same regrade."""
    with writing(session):
        if running := unfinished(session, course_id):
            if running.set_id != set_id:
                raise Refused("Another regrade of this class is under way. Finish or discard it first.")
            return running
        members = session.scalar(select(func.count()).where(Member.course_id == course_id))
        regrade = Regrade(course_id=course_id, set_id=set_id, steps=members, started_at=now)
        session.add(regrade)
        session.flush()
    return regrade


def confirm(
    session: Session, teacher: Member, regrade: Regrade, never_lower: bool, reason: str, now: datetime
) -> None:
    with writing(session):
        if regrade.stage in ("applying", "done") and regrade.never_lower == never_lower:
            return
        if regrade.stage != "preview":
            raise Refused("This regrade is not waiting for a decision.")
        regrade.stage, regrade.never_lower = "applying", never_lower
        regrade.steps, regrade.steps_done = sum(regrade.outcomes.values()), 0
        count = regrade.outcomes.get
        act = (
            f"Regraded {regrade.answers:,} answer{'s' * (regrade.answers != 1)}: "
            f"{count('higher', 0):,} raised, {count('marked', 0):,} marked for the first time, "
            f"{count('lower', 0):,} {'kept from being lowered' if never_lower else 'lowered'}"
        )
        exercise_set = session.get(ExerciseSet, regrade.set_id) if regrade.set_id else None
        log.note(session, teacher, act, now, exercise_set=exercise_set, reason=reason)


def discard(session: Session, regrade: Regrade) -> None:
    with writing(session):
        if regrade.stage in ("applying", "done"):
            raise Refused("This regrade has been confirmed, so it can no longer be discarded.")
        regrade.stage = "discarding"


def page_of_changes(session: Session, regrade: Regrade, outcome: Outcome, page: int) -> Sequence[Row[Any]]:
    wanted = (
        select(Change.submission_id)
        .join(Member)
        .where(Change.regrade_id == regrade.id, Change.outcome == outcome)
        .order_by(Member.sort_name, Member.id, Change.submission_id)
    )
    ids = session.scalars(wanted.limit(PAGE_SIZE).offset((page - 1) * PAGE_SIZE)).all()
    return session.execute(
        _answers(Submission.id.in_(ids))
        .add_columns(Change.old_credit, Change.credit, Change.marks, Score.override)
        .join(Change, (Change.submission_id == Submission.id) & (Change.regrade_id == regrade.id))
        .outerjoin(Score, (Score.attempt_id == Attempt.id) & (Score.item_id == Dealt.item_id))
    ).all()


def count_flagged(session: Session, course_id: int, set_id: int | None = None) -> int:
    """The answers that count as 0 because their grader failed."""
    flagged = _flagged(course_id).with_only_columns(func.count()).order_by(None)
    return session.scalar(flagged.where(Attempt.set_id + 0 == set_id) if set_id else flagged) or 0


def page_of_flagged(session: Session, course_id: int, page: int) -> Sequence[Row[Any]]:
    return session.execute(_flagged(course_id).limit(PAGE_SIZE).offset((page - 1) * PAGE_SIZE)).all()


def _flagged(course_id: int) -> Select[*tuple[Any, ...]]:
    ever = select(Grading.submission_id).where(Grading.credit.is_(None))
    still = _answers(Submission.id.in_(ever)).join(Grading, NEWEST_GRADING).where(Grading.credit.is_(None))
    # Adding 0 keeps SQLite from starting at the class and reading all of its answers.
    return still.where(Member.course_id + 0 == course_id)


def _answers(wanted: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
    before = aliased(Item)
    number = select(func.count()).where(before.set_id == Item.set_id, before.position <= Item.position)
    return (
        select(Submission.id, Submission.texts, Dealt.item_id, Attempt.set_id, Attempt.member_id, Member.name)
        .add_columns(ExerciseSet.title, number.correlate(Item).scalar_subquery().label("number"))
        .select_from(Submission)
        .join(Dealt, Dealt.id == Submission.exercise_id)
        .join(Attempt, Attempt.id == Dealt.attempt_id)
        .join(Member, Member.id == Attempt.member_id)
        .join(Item, Item.id == Dealt.item_id)
        .join(ExerciseSet, ExerciseSet.id == Item.set_id)
        .where(wanted)
        .order_by(Member.sort_name, Member.id, Submission.id)
    )
