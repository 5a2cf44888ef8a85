"""A class's log: who did what, when and why."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import insert
from sqlalchemy.orm import Session

from models.courses import Member
from models.log import LogEntry
from models.sets import ExerciseSet


def note(
    session: Session,
    staff: Member,
    act: str,
    now: datetime,
    *,
    exercise_set: ExerciseSet | None = None,
    student_ids: Collection[int] = (),
    reason: str = "",
) -> None:
    """Inside the act's own write: one entry for each student, or one in all if there is none.

    `act` is a short phrase such as "Gave 10 more minutes". It names neither the set nor a student.
    """
    entry = {
        "course_id": staff.course_id,
        "staff_id": staff.id,
        "staff_name": staff.name,
        "set_id": exercise_set.id if exercise_set else None,
        "set_title": exercise_set.title if exercise_set else "",
        "act": act,
        "reason": reason,
        "done_at": now,
    }
    about: list[int | None] = [*student_ids] or [None]
    session.execute(insert(LogEntry), [entry | {"student_id": each} for each in about])
