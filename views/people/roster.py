"""Uploading a roster. The file travels in the preview's form, so nothing is stored until it is confirmed."""

from base64 import b64decode, b64encode

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from classroom import rosters
from classroom.courses import require_real
from classroom.refusal import Refused
from classroom.roster_plan import Plan
from models.courses import Member
from sheets.limits import MEGABYTE
from sheets.refusal import BadFile
from sheets.roster import Roster, read_roster
from sheets.roster_columns import PART_LABELS
from sheets.table import SEPARATORS, Table, read_table
from views.access import teacher_of
from views.current import db, now
from views.uploads import large_upload

blueprint = Blueprint("roster", __name__, url_prefix="/classes/<int:course_id>/people/roster")
MOST_BYTES = 10 * MEGABYTE
TOO_LARGE = (
    f"A roster can be at most {MOST_BYTES // MEGABYTE} MB. Delete the columns of grades, and try again."
)


@blueprint.get("")
def start(course_id: int) -> ResponseReturnValue:
    return _upload_page(teacher_of(course_id))


@blueprint.post("")
@large_upload(MOST_BYTES * 4 // 3)  # The preview sends the file back in base 64.
def upload(course_id: int) -> ResponseReturnValue:
    teacher = teacher_of(course_id)
    require_real(teacher.course)
    db().commit()  # A workbook can take a while to read, and needs no connection.
    try:
        data = _sent_file()
        table = read_table(data, SEPARATORS.get(request.form.get("separator", "")))
    except BadFile as fault:
        return _upload_page(teacher, str(fault), request.form.get("pasted", "")), 422

    roster, problem = _read(table)
    plan = None
    if roster and not (problem or roster.needs_columns):
        if "confirm" in request.form:
            digest, drop_absent = request.form["confirm"], "drop_absent" in request.form
            try:
                flash(
                    _summary(
                        rosters.apply(db(), teacher, roster.students, digest, drop_absent, now()), drop_absent
                    ),
                    "success",
                )
                return redirect(url_for("people.index", course_id=course_id), 303)
            except Refused as refusal:
                problem = str(refusal)
        plan = rosters.preview(db(), course_id, roster.students)
    page = render_template(
        "people/roster_preview.html",
        staff=teacher,
        carried=b64encode(data).decode(),
        table=table,
        roster=roster,
        plan=plan,
        problem=problem,
        parts=PART_LABELS,
        separators=SEPARATORS,
    )
    return page, 422 if problem else 200


@blueprint.errorhandler(RequestEntityTooLarge)
def too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    flash(TOO_LARGE, "error")
    return redirect(request.path, 303)


def _upload_page(teacher: Member, problem: str = "", pasted: str = "") -> str:
    return render_template("people/roster.html", staff=teacher, problem=problem, pasted=pasted)


def _sent_file() -> bytes:
    file, pasted = request.files.get("file"), request.form.get("pasted", "")
    if "_file" in request.form:
        try:
            data = b64decode(request.form["_file"], validate=True)
        except ValueError:
            abort(400)
    elif file and pasted.strip():
        raise BadFile("You chose a file and pasted a list as well. Use one or the other.")
    elif file or pasted.strip():
        # The byte order mark settles the encoding.
        data = file.read() if file else pasted.encode("utf-8-sig")
    else:
        raise BadFile("Choose a file, or paste your list.")
    if len(data) > MOST_BYTES:
        raise BadFile(TOO_LARGE)
    return data


def _read(table: Table) -> tuple[Roster | None, str]:
    """The roster as the teacher chose to read it, or the problem and whatever is needed to choose again."""
    form = request.form
    # Columns and rows that were picked under another separator mean nothing under this one.
    chosen = form.get("_separator") == table.separator
    header_row = form.get("header_row", type=int) if chosen else None
    picked = {part: form.get(part, type=int) for part in PART_LABELS if chosen}
    columns = {part: index for part, index in picked.items() if index is not None}
    try:
        return read_roster(table, columns, header_row), ""
    except BadFile as fault:
        return None, str(fault)


def _summary(plan: Plan, drop_absent: bool) -> str:
    counts = {"added": len(plan.new), "updated": len(plan.changes), "dropped": len(plan.absent) * drop_absent}
    done = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    return f"The roster is saved: {done}." if done else "Nothing has changed."
