"""One student and one set, read in two quick queries."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, cast, exists, insert, select, update
from sqlalchemy.orm import Session

from classroom.deadlines import Deadline, deadline
from classroom.refusal import Refused
from models.base import Base
from models.courses import Course, Member
from models.prepared import Prepared
from models.sets import Assignee, ExerciseSet, Item
from models.work import Attempt

_WORK = Prepared(
    select(ExerciseSet.__table__, Course.__table__, Member.__table__, Attempt.__table__)
    .select_from(ExerciseSet)
    .join(Course)
    .join(Member, Member.course_id == Course.id)
    .outerjoin(Attempt, (Attempt.set_id == ExerciseSet.id) & (Attempt.member_id == Member.id))
    .where(
        ExerciseSet.id == bindparam("set_id"),
        ExerciseSet.published_at.is_not(None),
        Member.user_id == bindparam("user_id"),
        Member.role == "student",
        Member.dropped_at.is_(None),
        ~ExerciseSet.chosen_students
        | exists().where(Assignee.set_id == ExerciseSet.id, Assignee.member_id == Member.id),
    )
)
_ATTEMPTS = select(Member.__table__, Attempt.__table__).select_from(Attempt).join(Member)
_ITEMS = Prepared(
    select(*(cast(column, Text) if column.key == "expose" else column for column in Item.__table__.columns))
    .where(Item.set_id == bindparam("set_id"))
    .order_by(Item.position)
)
_ADD_ATTEMPT = Prepared(insert(Attempt))
_CHANGE_ATTEMPT = Prepared(update(Attempt).where(Attempt.id == bindparam("attempt_id")))


class Closed(Refused):
    """No more work is taken here."""


@dataclass(frozen=True, slots=True)
class Work:
    """The rows as they were when read. Change nothing through them."""

    exercise_set: ExerciseSet
    member: Member
    attempt: Attempt | None

    @property
    def deadline(self) -> Deadline:
        return deadline(self.exercise_set, self.member, self.attempt)

    @property
    def started(self) -> bool:
        return self.attempt is not None and self.attempt.started_at is not None

    @property
    def handed_in_at(self) -> datetime | None:
        return self.attempt.handed_in_at if self.attempt else None

    @property
    def tries_allowed(self) -> int:
        return self.exercise_set.tries + (self.attempt.extra_tries if self.attempt else 0)

    @property
    def attempt_id(self) -> int:
        return self.attempt.id if self.attempt else 0

    @property
    def user_id(self) -> int:
        return self.member.user_id or 0

    def is_upcoming(self, now: datetime) -> bool:
        return self.exercise_set.opens_at is not None and now < self.exercise_set.opens_at

    def is_over(self, now: datetime) -> bool:
        return self.handed_in_at is not None or self.deadline.has_closed(now)

    def require_open(self, now: datetime) -> None:
        if self.is_upcoming(now):
            raise Closed("This set has not opened yet.")
        if self.handed_in_at:
            raise Closed("This quiz has been handed in, so its answers can no longer change.")
        if self.deadline.has_closed(now):
            raise Closed("Time is up for this set. What you had saved by then counts.")

    def afresh(self, session: Session) -> Work:
        """As it stands now. Inside a write, that is the truth."""
        found = find_work(session, self.exercise_set.id, self.user_id)
        if found is None:
            raise Closed("This set is no longer open to you.")
        return found


def find_work(session: Session, set_id: int, user_id: int) -> Work | None:
    """`None` unless the set is published and the user is one of the students that it is for."""
    row = _WORK.first(session, set_id=set_id, user_id=user_id)
    if row is None:
        return None
    values = iter(row)
    exercise_set = copy_of(ExerciseSet, values)
    items = list(_items_of(*_ITEMS.rows(session, set_id=set_id)))
    vars(exercise_set).update(course=copy_of(Course, values), items=items)
    member, attempt = copy_of(Member, values), copy_of(Attempt, values)
    return Work(exercise_set, member, attempt if attempt.id else None)


@lru_cache(maxsize=64)
def _items_of(*rows: tuple[Any, ...]) -> tuple[Item, ...]:
    """A whole class reads the same rows. They are the cache's key, so an edit is never missed."""
    items = tuple(copy_of(Item, iter(row)) for row in rows)
    for item in items:
        vars(item)["expose"] = json.loads(vars(item)["expose"])
    return items


def works_where(session: Session, exercise_set: ExerciseSet, condition: ColumnElement[bool]) -> list[Work]:
    """The set's attempts that meet a condition on `Attempt` or `Member`."""
    rows = session.connection().execute(_ATTEMPTS.where(Attempt.set_id == exercise_set.id, condition))
    return [Work(exercise_set, copy_of(Member, row), copy_of(Attempt, row)) for row in map(iter, rows)]


def begin(session: Session, work: Work, now: datetime) -> Work:
    """Inside a write, on work read inside it: starts the attempt, unless it has started."""
    if work.started:
        return work
    # Even a quiz left blank has to be settled, to turn "missing" into zero.
    values = {"started_at": now, "unsettled_since": now if work.exercise_set.mode == "quiz" else None}
    if work.attempt:
        change_attempt(session, work.attempt.id, **values)
    else:
        _ADD_ATTEMPT.run(session, set_id=work.exercise_set.id, member_id=work.member.id, **values)
    return work.afresh(session)


def change_attempt(session: Session, attempt_id: int, **values: object) -> None:
    """Inside a write."""
    _CHANGE_ATTEMPT.run(session, attempt_id=attempt_id, **values)


def attempts_for(session: Session, set_id: int, member_ids: Collection[int]) -> list[Attempt]:
    """Inside a write: these students' attempts, made where missing. A new one has not started."""
    theirs = select(Attempt).where(Attempt.set_id == set_id, Attempt.member_id.in_(member_ids))
    if missing := set(member_ids).difference(session.scalars(theirs.with_only_columns(Attempt.member_id))):
        session.execute(insert(Attempt), [{"set_id": set_id, "member_id": each} for each in sorted(missing)])
    return list(session.scalars(theirs.order_by(Attempt.member_id)))


def copy_of[Copied: Base](table: type[Copied], values: Iterator[Any]) -> Copied:
    """Takes a table's columns from `values`, into a plain object with the same attributes.

    That costs a fraction of loading it through the ORM, and a write does not expire it.
    """
    copy: Any = _Copy()
    vars(copy).update(zip(_columns_of(table), values, strict=False))
    return copy  # type: ignore[no-any-return]


class _Copy:
    pass


@cache
def _columns_of(table: type[Base]) -> list[str]:
    return table.__table__.columns.keys()
