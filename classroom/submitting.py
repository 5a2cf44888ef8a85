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
from models.prepared import Prepared

log = logging.getLogger(__name__)

_newer = aliased(Grading)
NEWEST_GRADING = Grading.id == (
    select(func.max(_newer.id)).where(_newer.submission_id == Submission.id).scalar_subquery()
)
"""Joins a submission to the grading that holds."""

_LAST_TRY = Prepared(
    select(Submission.id, Submission.number, Submission.texts)
    .where(Submission.exercise_id == bindparam("exercise_id"))
    .order_by(Submission.number.desc())
    .limit(1)
)
_ADD_SUBMISSION = Prepared(insert(Submission).returning(Submission.id))
_ADD_GRADING = Prepared(insert(Grading))
_ADD_SLIP = Prepared(insert(Slip))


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
    row = _LAST_TRY.first(session, exercise_id=exercise_id)
    return Try(*row) if row else None


def add_submission(
    session: Session, exercise_id: int, number: int, texts: Texts, now: datetime, *, automatic: bool = False
) -> int:
    """Inside a write. Returns the submission's id."""
    row = {"exercise_id": exercise_id, "number": number, "texts": dict(texts), "submitted_at": now}
    return int(_ADD_SUBMISSION.scalar(session, **row, automatic=automatic))


def add_grading(
    session: Session,
    submission_id: int,
    assessment: Assessment,
    user_id: int,
    set_id: int | None,
    now: datetime,
) -> None:
    """Inside a write. A regrade first deletes the submission's `Slip`s."""
    credit, marks = assessment.credit, assessment.marks
    _ADD_GRADING.run(session, submission_id=submission_id, credit=credit, marks=marks, graded_at=now)
    for tag in assessment.tags:
        _ADD_SLIP.run(session, submission_id=submission_id, tag=tag, user_id=user_id, set_id=set_id)
