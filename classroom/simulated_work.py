"""Invented students work through a set. Their rows are stored in bulk, a few students to a write."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import func, insert, select
from sqlalchemy.orm import Session

from classroom.scores import rescore
from classroom.simulated_students import Learner, Typed, Worksheet, worksheets
from models.answers import Dealt, Grading, Slip, Submission
from models.base import Base, Numbered
from models.database import writing
from models.sets import ExerciseSet
from models.work import Attempt, Draft

STUDENTS_TO_A_WRITE = 12
PRACTICE_TRIES = 4


@dataclass(frozen=True, slots=True)
class _Try:
    item_id: int
    variant: int
    sheet: Worksheet
    typed: Typed
    moment: datetime


@dataclass(frozen=True, slots=True)
class _Sitting:
    learner: Learner
    started_at: datetime
    tries: list[_Try] = field(default_factory=list)


def work_through(
    session: Session,
    exercise_set: ExerciseSet,
    learners: Sequence[Learner],
    now: datetime,
    advance: Callable[[float], None],
) -> None:
    """`advance` hears what share of the set has just been done."""
    sheets = {
        item.id: worksheets(item.kind, item.level, tuple(item.expose))
        for item in exercise_set.items
        if item.kind
    }
    for start in range(0, len(learners), STUDENTS_TO_A_WRITE):
        batch = learners[start : start + STUDENTS_TO_A_WRITE]
        if sittings := [found for each in batch if (found := _sit(exercise_set, sheets, each, now))]:
            _store(session, exercise_set, sittings)
        advance(len(batch) / len(learners))


def add_rows(session: Session, table: type[Numbered], rows: list[dict[str, Any]]) -> Sequence[int]:
    """Inside a write, where nobody else takes an id. Returns the new ids, in the order of the rows."""
    last = session.scalar(select(func.max(table.id))) or 0
    _insert(session, table, rows)
    return session.scalars(select(table.id).where(table.id > last).order_by(table.id)).all()


def _insert(session: Session, table: type[Base], rows: list[dict[str, Any]]) -> None:
    if rows:
        session.connection().execute(insert(table), rows)


def _sit(
    exercise_set: ExerciseSet, sheets: dict[int, list[Worksheet]], learner: Learner, now: datetime
) -> _Sitting | None:
    rng, mode, due = learner.rng, exercise_set.mode, exercise_set.due_at
    still_open = due is not None and due > now
    if rng.random() < (0.8 if learner.absent else 0.3 if still_open else 0.03) and not learner.stuck:
        return None
    opens = exercise_set.opens_at or exercise_set.created_at
    ends = min(due or opens + timedelta(days=3), now)
    if exercise_set.late_until and not still_open and rng.random() < 0.12:
        opens, ends = ends, exercise_set.late_until
    moment = opens + (ends - opens) * rng.uniform(0.02, 0.4 if mode == "quiz" else 0.9)
    sitting = _Sitting(learner, moment)
    allowed = {"quiz": 1, "homework": exercise_set.tries, "practice": PRACTICE_TRIES}[mode]
    for item_id, variants in sheets.items():
        order = rng.sample(variants, allowed)
        for earlier, sheet in enumerate(order):
            moment += timedelta(seconds=rng.randint(40, 130))
            typed = learner.answer(sheet, earlier)
            sitting.tries.append(_Try(item_id, earlier + 1, sheet, typed, moment))
            if typed.assessment.credit == 1 or (rng.random() < 0.3 and not learner.stuck):
                break
        if still_open and rng.random() < 0.06:
            break
    return sitting


def _store(session: Session, exercise_set: ExerciseSet, sittings: list[_Sitting]) -> None:
    set_id, mode = exercise_set.id, exercise_set.mode
    attempts = [
        {
            "set_id": set_id,
            "member_id": sitting.learner.member_id,
            "started_at": sitting.started_at,
            "saved_at": sitting.tries[-1].moment,
            "handed_in_at": sitting.tries[-1].moment if mode == "quiz" else None,
        }
        for sitting in sittings
    ]
    with writing(session):
        attempt_ids = add_rows(session, Attempt, attempts)
        tries = [
            (attempt_id, sitting.learner.user_id, each)
            for attempt_id, sitting in zip(attempt_ids, sittings, strict=True)
            for each in sitting.tries
        ]
        dealt = [
            each.sheet.columns
            | {"user_id": user_id, "attempt_id": attempt_id, "item_id": each.item_id, "variant": each.variant}
            | {"hints_used": int(mode == "homework" and each.variant > 1), "dealt_at": each.moment}
            for attempt_id, user_id, each in tries
        ]
        typed = [
            {"exercise_id": exercise_id, "texts": each.typed.texts}
            for exercise_id, (*_, each) in zip(add_rows(session, Dealt, dealt), tries, strict=True)
        ]
        submissions, drafts, gradings, slips = [], [], [], []
        for row, (*_, each) in zip(typed, tries, strict=True):
            submissions.append(row | {"number": 1, "submitted_at": each.moment, "automatic": mode == "quiz"})
            drafts.append(row | {"state": "complete", "revision": "simulated", "saved_at": each.moment})
        for new_id, (_, user_id, each) in zip(add_rows(session, Submission, submissions), tries, strict=True):
            owner, marked = {"submission_id": new_id}, each.typed.assessment
            gradings.append(
                owner | {"credit": marked.credit, "marks": marked.marks, "graded_at": each.moment}
            )
            slips += [owner | {"tag": tag, "user_id": user_id, "set_id": set_id} for tag in marked.tags]
        _insert(session, Draft, [] if mode == "practice" else drafts)
        _insert(session, Grading, gradings)
        _insert(session, Slip, slips)
        rescore(session, exercise_set, attempt_ids)
