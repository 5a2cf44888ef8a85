"""Free practice: looking at an exercise stores nothing, and answering it does."""

import json
import secrets
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm import Session

from classroom import mastery
from classroom.mastery import Standing
from classroom.submitting import (
    NEWEST_GRADING,
    Assessment,
    add_grading,
    add_submission,
    last_try,
    reopen,
    stored_form,
)
from classroom.tokens import token_hash
from classroom.work import copy_of
from exercises.contract import LEVELS, Texts
from exercises.exercise import Exercise, deal
from models.answers import Dealt, Grading, Submission
from models.database import writing
from models.learning import Skill
from models.prepared import Prepared

# Seeds of graded work are far longer, so no practice address can reproduce one.
MAX_SEED = 2**64 - 1

_SAME_EXERCISE = Prepared(
    select(Dealt.id).where(
        Dealt.user_id == bindparam("user_id"), Dealt.fingerprint == bindparam("fingerprint")
    )
)
_ADD_EXERCISE = Prepared(insert(Dealt).returning(Dealt.id))
_RESULT = Prepared(
    select(Dealt.__table__, Submission.texts, Submission.number, Grading.credit, Grading.marks)
    .add_columns(Skill.points, Skill.answered)
    .select_from(Submission)
    .join(Dealt)
    .join(Grading, NEWEST_GRADING)
    .outerjoin(Skill, (Skill.user_id == Dealt.user_id) & (Skill.kind == Dealt.kind))
    .where(
        Submission.id == bindparam("id"), Dealt.user_id == bindparam("user_id"), Dealt.attempt_id.is_(None)
    )
)


@dataclass(frozen=True, slots=True)
class Practice:
    """An exercise in front of a student, and the help that they have taken."""

    exercise: Exercise
    level: int
    seed: int
    hints_used: int = 0
    solution_shown: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    practice: Practice
    exercise_id: int
    texts: Texts
    assessment: Assessment
    first_try: bool
    standing: Standing


@cache
def levels_that_show(kind: str, tag: str) -> tuple[int, ...]:
    """The kind's levels at which the mistake can be made."""
    return tuple(level for level in LEVELS if tag in deal(kind, level, 0, expose=[tag]).wrong_answers())


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def submit(
    session: Session, user_id: int, practice: Practice, texts: Texts, assessment: Assessment, now: datetime
) -> int:
    """Stores an answer and returns its id. Sent twice, it is stored once."""
    row, kind = _row(user_id, practice, now), practice.exercise.kind.name
    with writing(session):
        exercise_id, is_new = _find_or_add(session, row)
        earlier = None if is_new else last_try(session, exercise_id)
        if earlier and earlier.texts == texts:
            return earlier.id
        if earlier is None:
            if not is_new:
                session.execute(update(Dealt).where(Dealt.id == exercise_id).values(row))
            helped = practice.hints_used > 0 or practice.solution_shown
            mastery.record(session, user_id, kind, practice.level, assessment.credit, helped, now)
        submission_id = add_submission(session, exercise_id, earlier.number + 1 if earlier else 1, texts, now)
        add_grading(session, submission_id, assessment, user_id, None, now)
    return submission_id


def keep(session: Session, user_id: int, practice: Practice, now: datetime) -> int:
    """Stores an exercise without an answer, so that a report can point to it. Returns its id."""
    row = _row(user_id, practice, now)
    with writing(session):
        return _find_or_add(session, row)[0]


def find_result(session: Session, user_id: int, submission_id: int) -> Result | None:
    """One of the user's own practice answers."""
    row = _RESULT.first(session, id=submission_id, user_id=user_id)
    if row is None:
        return None
    values = iter(row)
    dealt = copy_of(Dealt, values)
    texts, number, credit, marks, points, answered = values
    practice = Practice(reopen(dealt), dealt.level, int(dealt.seed), dealt.hints_used, dealt.solution_shown)
    standing = Standing(points or 0, answered or 0)
    return Result(practice, dealt.id, texts, Assessment(credit, marks), number == 1, standing)


def _row(user_id: int, practice: Practice, now: datetime) -> dict[str, Any]:
    stored = stored_form(practice.exercise)
    return stored | {
        "user_id": user_id,
        "fingerprint": token_hash(json.dumps(stored))[:24],
        "level": practice.level,
        "seed": str(practice.seed),
        "hints_used": practice.hints_used,
        "solution_shown": practice.solution_shown,
        "dealt_at": now,
    }


def _find_or_add(session: Session, row: dict[str, Any]) -> tuple[int, bool]:
    """The exercise's id, and whether it is new."""
    found = _SAME_EXERCISE.scalar(session, user_id=row["user_id"], fingerprint=row["fingerprint"])
    return (found, False) if found else (_ADD_EXERCISE.scalar(session, **row), True)
