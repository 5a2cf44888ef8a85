"""Students by sets, as staff see them, in a number of queries that does not depend on the class."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.orm import Session, joinedload, selectinload

from classroom.audience import is_student_of
from classroom.closing import is_ready
from classroom.scores import possible_points
from classroom.work import Work, copy_of
from models.courses import Member
from models.sets import Assignee, ExerciseSet
from models.work import Attempt, Score

type State = Literal["scored", "pending", "missing", "excused", "started", "new", "unset"]
PAGE_SIZE = 50

_HAS_SCORE = Attempt.points.is_not(None) & ~Attempt.excused
_PLAIN = _HAS_SCORE & Attempt.unsettled_since.is_(None)
_MARKED = (Score.tries > 0) | Score.override.is_not(None)
_WHOLE = select(Attempt.__table__)
_BRIEF = select(Attempt.member_id, Attempt.set_id, Attempt.points, Attempt.late)


class Cell(NamedTuple):
    """`pending` is saved work that is about to be graded, and `unset` a set that is for other students."""

    state: State
    points: float | None = None
    late: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    """The total is over the homework and quizzes that have a score or are missing."""

    student: Member
    cells: list[Cell]
    earned: float
    possible: float


def graded_sets(session: Session, course_id: int) -> list[ExerciseSet]:
    """The published sets, soonest due first. An archived one stays if anyone has points in it."""
    used = exists().where(Attempt.set_id == ExerciseSet.id, Attempt.points.is_not(None))
    return list(
        session.scalars(
            select(ExerciseSet)
            .options(selectinload(ExerciseSet.items), joinedload(ExerciseSet.course))
            .where(ExerciseSet.course_id == course_id, ExerciseSet.published_at.is_not(None))
            .where(ExerciseSet.archived_at.is_(None) | used)
            .order_by(ExerciseSet.due_at.nulls_last(), ExerciseSet.id)
        )
    )


def cell_of(work: Work, now: datetime) -> Cell:
    attempt = work.attempt
    if attempt and attempt.excused:
        return Cell("excused")
    if attempt and is_ready(work, now):
        return Cell("pending", attempt.points, attempt.late)
    if attempt and attempt.points is not None:
        return Cell("scored", attempt.points, attempt.late)
    if work.exercise_set.mode != "practice" and work.is_over(now):
        return Cell("missing")
    return Cell("started" if work.started else "new")


def students_in(
    session: Session, course_id: int, *wanted: ColumnElement[bool], order: Any = None, page: int | None = None
) -> list[Member]:
    """Copies, by `order` and then by name."""
    query = select(Member.__table__).where(is_student_of(course_id), *wanted)
    query = query.order_by(*([] if order is None else [order]), Member.sort_name, Member.id)
    if page:
        query = query.limit(PAGE_SIZE).offset((page - 1) * PAGE_SIZE)
    return [copy_of(Member, iter(row)) for row in session.execute(query)]


def began(exercise_set: ExerciseSet) -> ColumnElement[bool]:
    """A condition on `Member`, which keeps in view those whom the set is no longer for."""
    begun = select(Attempt.member_id).where(
        Attempt.set_id == exercise_set.id, Attempt.started_at.is_not(None) | _HAS_SCORE
    )
    return Member.id.in_(begun.correlate(None))


def points_in(sets: Sequence[ExerciseSet]) -> ColumnElement[Any]:
    """A student's points in these sets, to sort by."""
    theirs = (Attempt.member_id == Member.id) & Attempt.set_id.in_([each.id for each in sets])
    return select(func.sum(Attempt.points)).where(theirs, ~Attempt.excused).scalar_subquery()


def credit_in(exercise_set: ExerciseSet, item_id: int) -> ColumnElement[Any]:
    """A student's credit for an item, to sort by."""
    theirs = (Attempt.member_id == Member.id) & (Attempt.set_id == exercise_set.id) & ~Attempt.excused
    counted = select(func.coalesce(Score.override, Score.credit)).join(Attempt)
    return counted.where(theirs, Score.item_id == item_id).scalar_subquery()


def lines(
    session: Session, sets: Sequence[ExerciseSet], students: Sequence[Member], now: datetime
) -> list[Line]:
    set_ids, ids = [each.id for each in sets], [student.id for student in students]
    here = Attempt.member_id.in_(ids) & Attempt.set_id.in_(set_ids)
    connection = session.connection()
    # Most cells are plain scores, which need no deadline. They are read last, so that one which is graded
    # between the two queries is in both rather than in neither.
    unusual = (copy_of(Attempt, iter(row)) for row in connection.execute(_WHOLE.where(here, ~_PLAIN)))
    attempts = {(attempt.member_id, attempt.set_id): attempt for attempt in unusual}
    plain = {
        (member_id, set_id): Cell("scored", points, late)
        for member_id, set_id, points, late in connection.execute(_BRIEF.where(here, _HAS_SCORE)).all()
    }
    chosen = select(Assignee.member_id, Assignee.set_id).where(Assignee.member_id.in_(ids))
    assigned = set(map(tuple, connection.execute(chosen)))
    worth = [None if each.mode == "practice" else possible_points(each) for each in sets]

    def cell(student: Member, exercise_set: ExerciseSet, key: tuple[int, int]) -> Cell:
        found = cell_of(Work(exercise_set, student, attempts.get(key)), now)
        for_others = exercise_set.chosen_students and key not in assigned
        return Cell("unset") if for_others and found.state in ("missing", "started", "new") else found

    found = []
    for student, member_id in zip(students, ids, strict=True):
        cells, earned, possible = [], 0.0, 0.0
        for exercise_set, set_id, most in zip(sets, set_ids, worth, strict=True):
            key = (member_id, set_id)
            known = plain.get(key)
            each = known if known and key not in attempts else cell(student, exercise_set, key)
            cells.append(each)
            if most is not None and (each.points is not None or each.state == "missing"):
                earned, possible = earned + (each.points or 0), possible + most
        found.append(Line(student, cells, earned, possible))
    return found


def set_means(session: Session, course_id: int, wanted: ColumnElement[bool]) -> dict[int, float]:
    """By set, over the wanted students who have a score in it."""
    students = select(Member.id).where(is_student_of(course_id), wanted)
    means = select(Attempt.set_id, func.avg(Attempt.points)).where(
        Attempt.member_id.in_(students), _HAS_SCORE
    )
    return dict(session.execute(means.group_by(Attempt.set_id)).all())


def item_means(session: Session, exercise_set: ExerciseSet, wanted: ColumnElement[bool]) -> dict[int, float]:
    """By item, the mean credit of the wanted students who have a mark for it."""
    means = (
        select(Score.item_id, func.avg(func.coalesce(Score.override, Score.credit)))
        .join(Attempt)
        .join(Member)
        .where(Attempt.set_id == exercise_set.id, ~Attempt.excused, _MARKED)
        .where(is_student_of(exercise_set.course_id), wanted)
    )
    return dict(session.execute(means.group_by(Score.item_id)).all())


def item_scores(
    session: Session, exercise_set: ExerciseSet, students: Sequence[Member]
) -> dict[tuple[int, int], Score]:
    """Copies, by student and item, of those that have a try or an override."""
    theirs = Attempt.member_id.in_([student.id for student in students])
    query = select(Score.__table__, Attempt.member_id).join(Attempt)
    rows = session.execute(query.where(Attempt.set_id == exercise_set.id, theirs, _MARKED))
    return {(row.member_id, row.item_id): copy_of(Score, iter(row)) for row in rows}
