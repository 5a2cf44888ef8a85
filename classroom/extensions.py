"""More time or more tries, from the staff. Work that was closed reopens as it was left."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from classroom import log
from classroom.audience import is_set_for
from classroom.deadlines import deadline
from classroom.refusal import Refused
from classroom.release import is_released
from classroom.scores import BATCH, rescore
from classroom.times import when
from classroom.work import Work, attempts_for
from models.answers import Dealt
from models.courses import Member
from models.database import writing
from models.sets import ExerciseSet
from models.work import Attempt

MAX_MINUTES = 24 * 60
MAX_TRIES = 20


@dataclass(frozen=True, slots=True)
class Extension:
    until: datetime | None = None
    """Their own due or closing time. It never shortens one that is later."""
    minutes: int = 0
    """More time in a quiz. One that has ended reopens, with at least this long to run."""
    tries: int = 0
    """More tries at each homework question."""

    def in_words(self, time_zone: str) -> str:
        parts = [f"time until {when(self.until, time_zone)}"] if self.until else []
        if self.minutes:
            parts.append(f"{self.minutes} more minute{'s' * (self.minutes != 1)}")
        if self.tries:
            parts.append(f"{self.tries} more {'try' if self.tries == 1 else 'tries'}")
        return " and ".join(parts)


@dataclass(frozen=True, slots=True)
class Given:
    students: int
    still_closed: list[str]
    """The names of those who cannot work on the set even now."""


def extend(
    session: Session,
    exercise_set: ExerciseSet,
    member_ids: Collection[int],
    extension: Extension,
    staff: Member,
    reason: str,
    now: datetime,
) -> Given:
    """Gives it to those of the members that the set is for."""
    _check(exercise_set, extension)
    wanted = set(member_ids)
    audience = session.scalars(select(Member.id).where(is_set_for(exercise_set)))
    ids = [member_id for member_id in audience if member_id in wanted]
    if not ids:
        raise Refused("Choose at least one student.")
    key_is_out = exercise_set.same_for_all and is_released(session, exercise_set, now)
    act, still_closed = f"Gave {extension.in_words(exercise_set.course.time_zone)}", []
    for start in range(0, len(ids), BATCH):
        with writing(session):
            batch = ids[start : start + BATCH]
            members = {each.id: each for each in session.scalars(select(Member).where(Member.id.in_(batch)))}
            attempts = attempts_for(session, exercise_set.id, members)
            reopened = []
            for attempt in attempts:
                work = Work(exercise_set, members[attempt.member_id], attempt)
                was_over = work.is_over(now)
                _give(work, attempt, extension, now)
                if work.is_over(now):
                    still_closed.append(work.member.name)
                elif was_over:
                    reopened.append(attempt.id)
            if key_is_out and reopened:
                # Classmates can pass on the key of a shared variant, even to someone who never looked.
                session.execute(update(Dealt).where(Dealt.attempt_id.in_(reopened)).values(key_shown=True))
            rescore(session, exercise_set, [attempt.id for attempt in attempts])
            log.note(session, staff, act, now, exercise_set=exercise_set, student_ids=batch, reason=reason)
    return Given(len(ids), still_closed)


def add_time(session: Session, exercise_set: ExerciseSet, minutes: int, staff: Member, now: datetime) -> None:
    """Lengthens a quiz for everyone who has not handed it in."""
    extension = Extension(minutes=minutes)
    _check(exercise_set, extension)
    with writing(session):
        if exercise_set.added_minutes + minutes > MAX_MINUTES:
            raise Refused(f"A quiz can be lengthened by at most {MAX_MINUTES} minutes in all.")
        exercise_set.added_minutes += minutes
        act = f"Gave everyone {extension.in_words(exercise_set.course.time_zone)}"
        log.note(session, staff, act, now, exercise_set=exercise_set)


def _check(exercise_set: ExerciseSet, extension: Extension) -> None:
    mode = exercise_set.mode
    if mode == "practice":
        raise Refused("A practice set has no deadline to extend.")
    if exercise_set.archived_at:
        raise Refused("This set is archived. Bring it back first.")
    if extension == Extension():
        raise Refused("Say what to give: a later time, more minutes or more tries.")
    if extension.until and exercise_set.due_at is None:
        raise Refused("This set has no due time, so it needs no later one.")
    if not 0 <= extension.minutes <= (MAX_MINUTES if mode == "quiz" else 0):
        raise Refused(f"Only a quiz takes more minutes, and at most {MAX_MINUTES}.")
    if not 0 <= extension.tries <= (MAX_TRIES if mode == "homework" else 0):
        raise Refused(f"Only homework takes more tries, and at most {MAX_TRIES}.")


def _give(work: Work, attempt: Attempt, extension: Extension, now: datetime) -> None:
    if extension.until:
        attempt.extended_to = max(extension.until, attempt.extended_to or extension.until)
    attempt.extra_tries += extension.tries
    if not extension.minutes:
        return
    if not (work.started and work.is_over(now)):
        attempt.extra_minutes += extension.minutes
        return
    attempt.handed_in_at = None
    attempt.unsettled_since = attempt.unsettled_since or now
    if ends := deadline(work.exercise_set, work.member, attempt).closes_at:
        short = now + timedelta(minutes=extension.minutes) - ends
        attempt.extra_minutes += max(math.ceil(short / timedelta(minutes=1)), 0)
