"""Marks that staff set by hand: overriding, excusing and voiding. Each needs a reason, and can be undone."""

from datetime import datetime

from sqlalchemy.orm import Session

from classroom import log
from classroom.refusal import Refused
from classroom.scores import catch_up, outdate_scores, rescore
from classroom.work import attempts_for
from models.courses import Member
from models.database import writing
from models.sets import ExerciseSet, Item
from models.work import Score


def override(
    session: Session,
    staff: Member,
    exercise_set: ExerciseSet,
    student: Member,
    item_id: int,
    points: float | None,
    reason: str,
    now: datetime,
) -> None:
    """`None` removes the override. It is stored as a share of the item's points, so it follows them."""
    with writing(session):
        number, item = _find(exercise_set, item_id)
        if points is not None and not (item.points and 0 <= points <= item.points):
            raise Refused(f"Give a number of points from 0 to {item.points:g}.")
        [attempt] = attempts_for(session, exercise_set.id, [student.id])
        score = session.get(Score, (attempt.id, item.id))
        credit = None if points is None else points / item.points
        if credit == (score.override if score else None):
            return
        score = score or Score(attempt_id=attempt.id, item_id=item.id, credit=0.0)
        session.add(score)
        score.override = credit
        if points is None:
            act = f"Removed the override on question {number}"
        else:
            earned = round(score.credit * item.points, 2)
            act = f"Set question {number} to {points:g} of {item.points:g}, where the grader gave {earned:g}"
        rescore(session, exercise_set, [attempt.id])
        log.note(session, staff, act, now, exercise_set=exercise_set, student_ids=[student.id], reason=reason)


def excuse(
    session: Session,
    staff: Member,
    exercise_set: ExerciseSet,
    student: Member,
    excused: bool,
    reason: str,
    now: datetime,
) -> None:
    """Their work is kept, but the set counts neither for nor against them."""
    with writing(session):
        [attempt] = attempts_for(session, exercise_set.id, [student.id])
        if attempt.excused == excused:
            return
        attempt.excused = excused
        act = "Excused from the set" if excused else "Stopped excusing from the set"
        log.note(session, staff, act, now, exercise_set=exercise_set, student_ids=[student.id], reason=reason)


def void(
    session: Session,
    teacher: Member,
    exercise_set: ExerciseSet,
    item_id: int,
    voided: bool,
    reason: str,
    now: datetime,
) -> None:
    """A void item leaves both the points earned and the points possible."""
    with writing(session):
        number, item = _find(exercise_set, item_id)
        if item.voided != voided:
            item.voided = voided
            act = f"Voided question {number}" if voided else f"Made question {number} count again"
            log.note(session, teacher, act, now, exercise_set=exercise_set, reason=reason)
            outdate_scores(exercise_set)
    catch_up(session, exercise_set.id)


def _find(exercise_set: ExerciseSet, item_id: int) -> tuple[int, Item]:
    for number, item in enumerate(exercise_set.items, 1):
        if item.id == item_id:
            return number, item
    raise Refused("That question is no longer in this set.")
