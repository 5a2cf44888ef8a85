"""Free practice: looking at an exercise stores nothing, and answering it does."""

import json
import secrets
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, insert, select
from sqlalchemy.orm import Session

from classroom import mastery
from classroom.submitting import (
    NEWEST_GRADING,
    Assessment,
    add_grading,
    add_submission,
    last_try,
    stored_form,
)
from classroom.tokens import token_hash
from exercises.contract import Texts
from exercises.exercise import Exercise, load
from models.answers import Dealt, Grading, Submission
from models.database import writing

# Seeds of graded work are far longer, so no practice address can reproduce one.
MAX_SEED = 2**64 - 1

_SAME_EXERCISE = select(Dealt.id).where(
    Dealt.user_id == bindparam("user_id"), Dealt.fingerprint == bindparam("fingerprint")
)
_RESULT = (
    select(
        Dealt.kind,
        Dealt.params,
        Dealt.level,
        Dealt.seed,
        Dealt.hints_used,
        Dealt.solution_shown,
        Submission.texts,
        Grading.credit,
        Grading.marks,
    )
    .select_from(Submission)
    .join(Dealt)
    .join(Grading, NEWEST_GRADING)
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
    texts: Texts
    assessment: Assessment


def fresh_seed() -> int:
    return secrets.randbelow(10**9)


def submit(
    session: Session, user_id: int, practice: Practice, texts: Texts, assessment: Assessment, now: datetime
) -> int:
    """Stores an answer and returns its id. Sent twice, it is stored once."""
    stored = stored_form(practice.exercise)
    identity = {"user_id": user_id, "fingerprint": token_hash(json.dumps(stored))[:24]}
    with writing(session):
        connection = session.connection()
        exercise_id = connection.execute(_SAME_EXERCISE, identity).scalar()
        if exercise_id is None:
            row = {
                "level": practice.level,
                "seed": str(practice.seed),
                "hints_used": practice.hints_used,
                "solution_shown": practice.solution_shown,
                "dealt_at": now,
            }
            exercise_id = connection.execute(
                insert(Dealt).returning(Dealt.id), identity | stored | row
            ).scalar_one()
            helped = practice.hints_used > 0 or practice.solution_shown
            mastery.record(session, user_id, stored["kind"], practice.level, assessment.credit, helped, now)
            earlier = None
        elif (earlier := last_try(session, exercise_id)) and earlier.texts == texts:
            return earlier.id
        submission_id = add_submission(session, exercise_id, earlier.number + 1 if earlier else 1, texts, now)
        add_grading(session, submission_id, assessment, user_id, None, now)
    return submission_id


def find_result(session: Session, user_id: int, submission_id: int) -> Result | None:
    """One of the user's own practice answers."""
    row = session.connection().execute(_RESULT, {"id": submission_id, "user_id": user_id}).first()
    if row is None:
        return None
    practice = Practice(
        load(row.kind, row.params), row.level, int(row.seed), row.hints_used, row.solution_shown
    )
    return Result(practice, row.texts, Assessment(row.credit, row.marks))
