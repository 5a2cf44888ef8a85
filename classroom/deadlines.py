"""The one place that says when a student's time is up."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from models.courses import Member
from models.sets import ExerciseSet
from models.work import Attempt

LONGEST_SITTING = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Deadline:
    """`None` is never. Work after `due_at` is late, and none is taken after `closes_at`."""

    due_at: datetime | None
    closes_at: datetime | None

    def is_late(self, moment: datetime) -> bool:
        return self.due_at is not None and moment > self.due_at

    def has_closed(self, now: datetime) -> bool:
        return self.closes_at is not None and now > self.closes_at


def deadline(exercise_set: ExerciseSet, member: Member, attempt: Attempt | None) -> Deadline:
    """A student's own deadline, with accommodations and extensions. Neither ever shortens it.

    For a quiz that the student has not started, it is the last moment to start. Archiving closes a set.
    """
    own, archived_at = _scheduled(exercise_set, member, attempt), exercise_set.archived_at
    return Deadline(own.due_at, min(own.closes_at or archived_at, archived_at)) if archived_at else own


def _scheduled(exercise_set: ExerciseSet, member: Member, attempt: Attempt | None) -> Deadline:
    if exercise_set.mode == "practice":
        return Deadline(None, None)
    zone = exercise_set.course.time_zone
    due = days_later(exercise_set.due_at, member.extra_days, zone)
    if due and attempt and attempt.extended_to:
        due = max(due, attempt.extended_to)
    if exercise_set.mode == "homework":
        late_until = days_later(exercise_set.late_until, member.extra_days, zone)
        return Deadline(due, max(due, late_until) if due and late_until else due)
    if attempt is None or attempt.started_at is None:
        return Deadline(due, due)
    # Extra time comes after the cut at closing time, so that the student gets all of it.
    limit = timedelta(minutes=exercise_set.minutes or 0)
    ends = min(filter(None, [due, attempt.started_at + limit if limit else None]), default=None)
    ends = ends and ends + extra_time(exercise_set, member, attempt)
    return Deadline(ends, ends)


def extra_time(exercise_set: ExerciseSet, member: Member, attempt: Attempt | None) -> timedelta:
    """What a student gets in a quiz beyond its time limit."""
    accommodation = _usual_minutes(exercise_set) * member.extra_time_percent / 100
    return timedelta(
        minutes=accommodation + exercise_set.added_minutes + (attempt.extra_minutes if attempt else 0)
    )


def _usual_minutes(quiz: ExerciseSet) -> float:
    """Without a time limit, a short quiz is still timed by how long it is open."""
    opens_at = quiz.opens_at or quiz.published_at
    if quiz.minutes or not (opens_at and quiz.due_at):
        return quiz.minutes or 0
    window = quiz.due_at - opens_at
    return window / timedelta(minutes=1) if timedelta(0) < window <= LONGEST_SITTING else 0


def days_later(moment: datetime | None, days: int, time_zone: str) -> datetime | None:
    """Counted on the class's calendar, so that 23:59 stays 23:59 when the clocks change."""
    if moment is None or not days:
        return moment
    local = moment.astimezone(ZoneInfo(time_zone)) + timedelta(days=days)
    return max(local.replace(fold=fold).astimezone(UTC) for fold in (0, 1))
