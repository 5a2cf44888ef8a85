"""A quick way to see that everyone's time is up, without reading the class."""

from datetime import datetime

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from classroom.deadlines import deadline
from models.courses import Member
from models.sets import ExerciseSet
from models.work import Attempt

_IN_CLASS, _IN_SET = Member.course_id == bindparam("course"), Attempt.set_id == bindparam("set")
# Apart, so that each is one look at the end of an index.
_MOST_GIVEN = select(
    select(func.coalesce(func.max(Member.extra_days), 0)).where(_IN_CLASS).scalar_subquery(),
    select(func.coalesce(func.max(Member.extra_time_percent), 0)).where(_IN_CLASS).scalar_subquery(),
    select(func.coalesce(func.max(Attempt.extra_minutes), 0)).where(_IN_SET).scalar_subquery(),
    select(func.max(Attempt.extended_to)).where(_IN_SET).scalar_subquery(),
)


def is_long_past(session: Session, exercise_set: ExerciseSet, now: datetime) -> bool:
    """Whether time would be up even for a student who had the most of every allowance, and started last."""
    whose = {"course": exercise_set.course_id, "set": exercise_set.id}
    days, percent, minutes, until = session.connection().execute(_MOST_GIVEN, whose).one()
    member = Member(extra_days=days, extra_time_percent=percent)
    attempt = Attempt(started_at=now, extra_minutes=minutes, extended_to=until)
    return deadline(exercise_set, member, attempt).has_closed(now)
