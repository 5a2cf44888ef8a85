"""Whose work, on which sets, an insight is about. Free practice and other classes are never part of it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select
from sqlalchemy.orm import Session

from classroom.audience import is_student_of
from models.answers import Slip
from models.courses import Member
from models.sets import Assignee, ExerciseSet
from models.work import Attempt


@dataclass(frozen=True, slots=True)
class Scope:
    """Some of one class's sets, as answered by its present students."""

    course_id: int
    set_ids: Sequence[int]

    @classmethod
    def of(cls, session: Session, course_id: int, only: ExerciseSet | None = None) -> Scope:
        sets = select(ExerciseSet.id).where(ExerciseSet.course_id == course_id)
        return cls(course_id, [only.id] if only else session.scalars(sets).all())

    @property
    def users(self) -> Select[int | None]:
        return select(Member.user_id).where(is_student_of(self.course_id))

    @property
    def slips(self) -> ColumnElement[bool]:
        """A condition on `Slip`. Adding 0 makes the database go student by student, and not set by set."""
        return (Slip.set_id + 0 if len(self.set_ids) > 1 else Slip.set_id).in_(self.set_ids)

    def made(self, tags: Collection[str]) -> ColumnElement[bool]:
        """A condition on `Member`: they made one of these mistakes."""
        theirs = (Slip.user_id == Member.user_id, Slip.tag.in_(tags), self.slips)
        return is_student_of(self.course_id) & exists().where(*theirs)

    def count_answering(self, session: Session) -> int:
        answered = exists().where(
            Attempt.member_id == Member.id, Attempt.set_id.in_(self.set_ids), Attempt.points.is_not(None)
        )
        return session.scalar(select(func.count()).where(is_student_of(self.course_id), answered)) or 0


def students_of_sets(course_id: int, sets: Sequence[ExerciseSet], *columns: Any) -> Select[*tuple[Any, ...]]:
    """A row for each set and each student that it is for, with their attempt if they have one."""
    assigned = exists().where(Assignee.set_id == ExerciseSet.id, Assignee.member_id == Member.id)
    return (
        select(*columns)
        .select_from(ExerciseSet)
        .join(Member, is_student_of(course_id) & (~ExerciseSet.chosen_students | assigned))
        .outerjoin(Attempt, (Attempt.set_id == ExerciseSet.id) & (Attempt.member_id == Member.id))
        .where(ExerciseSet.id.in_([each.id for each in sets]))
    )


def published_sets(course_id: int) -> Select[ExerciseSet]:
    """Newest first."""
    published = (ExerciseSet.course_id == course_id, ExerciseSet.published_at.is_not(None))
    return select(ExerciseSet).where(*published).order_by(ExerciseSet.id.desc())
