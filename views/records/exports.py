"""Marks and answers to download, and grade files for an LMS."""

from collections.abc import Iterator, Sequence
from tempfile import TemporaryFile

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from classroom import closing, grade_tables, gradebook
from classroom.grade_tables import Table
from classroom.refusal import Refused
from classroom.release import is_released
from classroom.scores import possible_points
from models.courses import Course
from models.sets import ExerciseSet
from sheets.grades import LMS_NAMES, Lms
from sheets.writing import CSV_TYPE, XLSX_TYPE, csv_chunks, write_xlsx
from views.access import staff_of
from views.current import db, now
from views.records.downloads import download, streamed

blueprint = Blueprint("exports", __name__, url_prefix="/classes/<int:course_id>/exports")

MOST_XLSX_ROWS = 100_000
NAMES_SHOWN = 300
CHUNK_BYTES = 2**16


def _ticked(sets: Sequence[ExerciseSet]) -> list[ExerciseSet]:
    ids = request.args.getlist("set", int)
    return [each for each in sets if each.id in ids]


def _lms() -> Lms | None:
    return next((lms for lms in LMS_NAMES if lms == request.args.get("lms")), None)


@blueprint.get("")
def show(course_id: int) -> str:
    staff, sets, lms = staff_of(course_id), gradebook.graded_sets(db(), course_id), _lms()
    # An LMS shows students what it is given.
    held_back = [each for each in sets if each.mode == "quiz" and not is_released(db(), each, now())]
    usual = [each for each in sets if each.mode != "practice" and each not in held_back]
    ticked = _ticked(sets) if lms else usual
    return render_template(
        "records/exports.html",
        staff=staff,
        sets=sets,
        held_back=held_back,
        ticked=ticked,
        lms=lms,
        lms_names=LMS_NAMES,
        file=grade_tables.lms_outline(db(), course_id, ticked, lms) if lms and ticked else None,
        names_shown=NAMES_SHOWN,
        possible_points=possible_points,
    )


@blueprint.get("/lms")
def lms_file(course_id: int) -> ResponseReturnValue:
    staff, lms = staff_of(course_id), _lms() or abort(404)
    sets = _ticked(gradebook.graded_sets(db(), course_id)) or abort(400, "Choose at least one set.")
    closing.settle(db(), now(), course_id=course_id)
    file = grade_tables.lms_file(db(), staff.course, sets, lms, "zero" in request.args, now())
    return download([file.data], CSV_TYPE, f"{staff.course.name} {lms}", "csv")


@blueprint.get("/table")
def table(course_id: int) -> ResponseReturnValue:
    staff, sets = staff_of(course_id), gradebook.graded_sets(db(), course_id)
    name, form = request.args.get("table", "gradebook"), request.args.get("format", "csv")
    if name not in grade_tables.TABLES or form not in ("csv", "xlsx"):
        abort(404)
    if request.args.get("set", "all") != "all":
        sets = _ticked(sets) or abort(404)
    if form == "xlsx" and grade_tables.size_of(db(), course_id, name, sets) > MOST_XLSX_ROWS:
        raise Refused(
            f"That is over {MOST_XLSX_ROWS:,} rows, which is too slow to write as XLSX. "
            "Choose CSV, which Excel also opens, or one set at a time."
        )
    set_ids, moment = {each.id for each in sets}, now()

    def make(session: Session) -> Iterator[bytes]:
        closing.settle(session, moment, course_id=course_id)
        chosen = [each for each in gradebook.graded_sets(session, course_id) if each.id in set_ids]
        content = grade_tables.TABLES[name](session, session.get_one(Course, course_id), chosen, moment)
        return csv_chunks(*content) if form == "csv" else _workbook(content, name)

    content_type = CSV_TYPE if form == "csv" else XLSX_TYPE
    return download(streamed(make), content_type, f"{staff.course.name} {name}", form)


def _workbook(content: Table, title: str) -> Iterator[bytes]:
    with TemporaryFile() as file:
        write_xlsx(file, *content, title.capitalize())
        file.seek(0)
        while chunk := file.read(CHUNK_BYTES):
            yield chunk
