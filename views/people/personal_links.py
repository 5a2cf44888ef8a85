"""Personal links in bulk, to print or to merge into the teacher's own mail."""

from base64 import b64encode

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from classroom import joining, links, people_list
from sheets.writing import csv_chunks
from views.access import teacher_of
from views.current import db, now
from views.sharing import full_address

blueprint = Blueprint("personal_links", __name__, url_prefix="/classes/<int:course_id>/people/links")
MOST_SLIPS = 1000


@blueprint.get("")
def choose(course_id: int) -> ResponseReturnValue:
    return render_template(
        "people/links.html",
        staff=teacher_of(course_id),
        waiting=people_list.group_sizes(db(), course_id)["waiting"],
        sections=people_list.sections_of(db(), course_id),
    )


@blueprint.post("")
def issue(course_id: int) -> ResponseReturnValue:
    teacher = teacher_of(course_id)
    entries = joining.unclaimed_entries(db(), course_id, request.form.get("section", ""))
    # Read before the write, which would make each entry load again.
    people = [
        (entry.name, entry.email, entry.student_id, entry.lms_login, entry.section) for entry in entries
    ]
    tokens = joining.personal_tokens(db(), teacher, entries, "cancel_earlier" in request.form, now())
    rows = [(*who, full_address("personal", token=token)) for who, token in zip(people, tokens, strict=True)]
    # Only hashes are stored, so the file has to come with the page.
    file = b"".join(csv_chunks(["Name", "Email", "Student id", "LMS login", "Section", "Link"], rows))
    return render_template(
        "people/slips.html",
        staff=teacher,
        rows=rows,
        most_slips=MOST_SLIPS,
        csv_address=f"data:text/csv;charset=utf-8;base64,{b64encode(file).decode()}",
        expires_at=now() + links.LIFETIME["personal"],
    )
