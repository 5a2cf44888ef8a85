"""Grading typed text and storing it. Practice, homework, quizzes and regrading all come through here."""

import logging
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, func, insert, select
from sqlalchemy.orm import Session, aliased

from exercises.contract import Texts
from exercises.exercise import Exercise, Reading, load
from models.answers import Dealt, Grading, Slip, Submission

log = logging.getLogger(__name__)

_newer = aliased(Grading)
NEWEST_GRADING = Grading.id == (
    select(func.max(_newer.id)).where(_newer.submission_id == Submission.id).scalar_subquery()
)
"""Joins a submission to the grading that holds."""

_LAST_TRY = (
    select(Submission.id, Submission.number, Submission.texts)
    .where(Submission.exercise_id == bindparam("exercise_id"))
    .order_by(Submission.number.desc())
    .limit(1)
)
_ADD_SUBMISSION = insert(Submission).returning(Submission.id)
_ADD_GRADING = insert(Grading)
_ADD_SLIPS = insert(Slip)


@dataclass(frozen=True, slots=True)
class Assessment:
    """A grade in its stored form. No `credit` means that the grader failed."""

    credit: float | None
    marks: dict[str, Any]

    @property
    def tags(self) -> set[str]:
        return {mark["tag"] for mark in self.marks.values() if mark["tag"]}


@dataclass(frozen=True, slots=True)
class Try:
    id: int
    number: int
    texts: Texts


def reopen(dealt: Dealt) -> Exercise:
    return load(dealt.kind, dealt.params)


def stored_form(exercise: Exercise) -> dict[str, Any]:
    """The columns of `Dealt` that `reopen` needs."""
    return {"kind": exercise.kind.name, "version": exercise.kind.version, "params": exercise.to_json()}


def assess(exercise: Exercise, reading: Reading) -> Assessment:
    """Never raises: a fault in a grader must not lose the answer."""
    try:
        grade = exercise.grade(reading)
    except Exception:
        log.exception("The %s grader failed; the answer is saved for regrading", exercise.kind.name)
        return Assessment(None, {})
    marks = {
        name: {"credit": float(mark.credit), "tag": mark.tag, "message": mark.message}
        for name, mark in grade.marks.items()
    }
    return Assessment(float(grade.credit), marks)


def last_try(session: Session, exercise_id: int) -> Try | None:
    row = session.connection().execute(_LAST_TRY, {"exercise_id": exercise_id}).first()
    return Try(*row) if row else None


def add_submission(
    session: Session, exercise_id: int, number: int, texts: Texts, now: datetime, *, automatic: bool = False
) -> int:
    """Inside a write. Returns the submission's id."""
    row = {"exercise_id": exercise_id, "number": number, "texts": dict(texts), "submitted_at": now}
    return session.connection().execute(_ADD_SUBMISSION, row | {"automatic": automatic}).scalar_one()


def add_grading(
    session: Session,
    submission_id: int,
    assessment: Assessment,
    user_id: int,
    set_id: int | None,
    now: datetime,
) -> None:
    """Inside a write. A regrade first deletes the submission's `Slip`s."""
    connection, owner = session.connection(), {"submission_id": submission_id}
    grading = {"credit": assessment.credit, "marks": assessment.marks, "graded_at": now}
    connection.execute(_ADD_GRADING, owner | grading)
    if tags := assessment.tags:
        connection.execute(
            _ADD_SLIPS, [{**owner, "tag": tag, "user_id": user_id, "set_id": set_id} for tag in tags]
        )
