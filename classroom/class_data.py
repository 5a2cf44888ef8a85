"""All that is stored about a class, for its teacher to download."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import LargeBinary, Select, Table, bindparam, select
from sqlalchemy.orm import Session

from classroom.closing import settle
from classroom.grade_tables import gradebook_table
from classroom.gradebook import graded_sets
from models.answers import Dealt, Submission
from models.courses import Course, Member
from models.schema import all_tables
from models.work import Attempt
from sheets.archive import json_lines
from sheets.writing import csv_chunks

type Query = Select[*tuple[Any, ...]]

SECRET_COLUMNS = {"seed", "token_hash", "join_code", "access_code"}
SECRET_TABLES = {"reserves"}
ROWS_AT_ONCE = 100

_ATTEMPTS = select(Attempt.id).where(Attempt.member_id == bindparam("owner"))
_EXERCISES = select(Dealt.id).where(Dealt.attempt_id.in_(_ATTEMPTS))
_OF_A_MEMBER = {
    "member_id": select(Member.id).where(Member.id == bindparam("owner")),
    "attempt_id": _ATTEMPTS,
    "exercise_id": _EXERCISES,
    "submission_id": select(Submission.id).where(Submission.exercise_id.in_(_EXERCISES)),
}


def class_files(session: Session, course_id: int, now: datetime) -> Iterator[tuple[str, Iterator[bytes]]]:
    """The gradebook, and a file for each table. Students' accounts and free practice are not the class's."""
    settle(session, now, course_id=course_id)
    course = session.get_one(Course, course_id)
    yield "gradebook.csv", csv_chunks(*gradebook_table(session, course, graded_sets(session, course.id), now))
    for table in all_tables().sorted_tables:
        if table.name not in SECRET_TABLES and (pieces := _pieces(session, table, course.id)):
            yield f"{table.name}.jsonl", json_lines(_rows(session, *pieces))


def _pieces(session: Session, table: Table, course_id: int) -> tuple[Query, Sequence[object]] | None:
    """A query for a small part of the class's rows, and the values of its `owner` that cover them all."""

    def ids_in(owners: Table) -> Sequence[int]:
        return session.scalars(select(owners.c.id).where(owners.c.course_id == course_id)).all()

    rows, tables = select(*(each for each in table.c if each.name not in SECRET_COLUMNS)), all_tables().tables
    if table.name == "courses":
        return rows.where(table.c.id == bindparam("owner")), [course_id]
    if "course_id" in table.c and "id" in table.c:
        ids = ids_in(table)
        size = 1 if any(isinstance(each.type, LargeBinary) for each in table.c) else ROWS_AT_ONCE
        batches = [ids[start : start + size] for start in range(0, len(ids), size)]
        return rows.where(table.c.id.in_(bindparam("owner", expanding=True))), batches
    for column, owned in _OF_A_MEMBER.items():
        if column in table.c:
            return rows.where(table.c[column].in_(owned)), ids_in(tables["members"])
    if "set_id" in table.c:
        return rows.where(table.c.set_id == bindparam("owner")), ids_in(tables["sets"])
    return None


def _rows(session: Session, query: Query, owners: Sequence[object]) -> Iterator[dict[str, Any]]:
    for owner in owners:
        rows = session.connection().execute(query, {"owner": owner}).mappings().all()
        session.commit()  # A slow download must not keep a connection from the pool.
        yield from map(dict, rows)
