"""All that is stored about a class, for its teacher to download."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from sqlalchemy import Select, Table, bindparam, select
from sqlalchemy.orm import Session

from classroom.grade_tables import gradebook_table
from classroom.gradebook import graded_sets
from models.answers import Dealt, Submission
from models.courses import Course, Member
from models.schema import all_tables
from models.sets import ExerciseSet
from models.work import Attempt
from sheets.archive import json_lines
from sheets.writing import csv_chunks

SECRET_COLUMNS = {"seed", "token_hash", "join_code", "access_code"}

_ATTEMPTS = select(Attempt.id).where(Attempt.member_id == bindparam("member"))
_EXERCISES = select(Dealt.id).where(Dealt.attempt_id.in_(_ATTEMPTS))
# A table is reached by the first of these columns that it has. Large ones are read a member at a time.
_BY_CLASS = {"course_id": select(Course.id).where(Course.id == bindparam("course"))}
_BY_MEMBER = {
    "member_id": select(Member.id).where(Member.id == bindparam("member")),
    "attempt_id": _ATTEMPTS,
    "exercise_id": _EXERCISES,
    "submission_id": select(Submission.id).where(Submission.exercise_id.in_(_EXERCISES)),
}
_BY_SET = {"set_id": select(ExerciseSet.id).where(ExerciseSet.course_id == bindparam("course"))}
_OWNERS = _BY_CLASS | _BY_MEMBER | _BY_SET


def class_files(session: Session, course: Course, now: datetime) -> Iterator[tuple[str, Iterator[bytes]]]:
    """The gradebook, and a file for each table. Students' accounts and free practice are not the class's."""
    yield "gradebook.csv", csv_chunks(*gradebook_table(session, course, graded_sets(session, course.id), now))
    everyone = session.scalars(select(Member.id).where(Member.course_id == course.id)).all()
    for table in all_tables().sorted_tables:
        if table.name == Course.__tablename__:
            query, by_member = _columns(table).where(table.c.id == course.id), False
        elif owner := next((name for name in _OWNERS if name in table.c), None):
            query, by_member = _columns(table).where(table.c[owner].in_(_OWNERS[owner])), owner in _BY_MEMBER
        else:
            continue
        keys = [{"member": each} for each in everyone] if by_member else [{"course": course.id}]
        yield f"{table.name}.jsonl", json_lines(_rows(session, query, keys))


def _columns(table: Table) -> Select[*tuple[Any, ...]]:
    return select(*(column for column in table.c if column.name not in SECRET_COLUMNS))


def _rows(
    session: Session, query: Select[*tuple[Any, ...]], keys: list[dict[str, int]]
) -> Iterator[dict[str, Any]]:
    for key in keys:
        rows = session.connection().execute(query, key).mappings().all()
        session.commit()  # A slow download must not keep a connection from the pool.
        yield from map(dict, rows)
