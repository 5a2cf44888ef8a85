"""The students of a class, and matching those who joined by code to the roster."""

import math

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from classroom import matching, people_list
from classroom.staff import staff_in
from models.courses import Member
from views.access import row_in, staff_of, teacher_of
from views.current import db, now

blueprint = Blueprint("people", __name__, url_prefix="/classes/<int:course_id>/people")
MATCHES_AT_ONCE = 300


@blueprint.get("")
def index(course_id: int) -> ResponseReturnValue:
    staff = staff_of(course_id)
    search, section = request.args.get("q", ""), request.args.get("section", "")
    group = request.args.get("show", "all")
    if group not in people_list.GROUPS:
        abort(404)
    wanted = people_list.GROUPS[group] & people_list.matches(search) & people_list.in_section(section)
    found = people_list.count_students(db(), course_id, wanted)
    pages = max(math.ceil(found / people_list.PAGE_SIZE), 1)
    page = min(max(request.args.get("page", 1, int), 1), pages)
    return render_template(
        "people/list.html",
        staff=staff,
        colleagues=staff_in(db(), course_id),
        sizes=people_list.group_sizes(db(), course_id),
        sections=people_list.sections_of(db(), course_id),
        rows=people_list.page_of_students(db(), course_id, wanted, page),
        search=search,
        chosen_section=section,
        group=group,
        found=found,
        page=page,
        pages=pages,
    )


@blueprint.get("/match")
def suggestions(course_id: int) -> ResponseReturnValue:
    staff = teacher_of(course_id)
    candidates = sorted(matching.candidates(db(), course_id), key=lambda candidate: candidate.entry is None)
    return render_template(
        "people/match.html", staff=staff, candidates=candidates[:MATCHES_AT_ONCE], total=len(candidates)
    )


@blueprint.post("/match")
def match(course_id: int) -> ResponseReturnValue:
    """Each `pair` is the ids of a student and an entry."""
    teacher = teacher_of(course_id)
    pairs = request.form.getlist("pair", _ids)[:MATCHES_AT_ONCE]
    for ids in pairs:
        student, entry = (row_in(course_id, Member, member_id) for member_id in ids)
        matching.match_by_hand(db(), teacher, student, entry, now())
    if not pairs:
        flash("Nobody was chosen, so nothing has changed.", "info")
    else:
        flash(
            f"Matched {len(pairs)} student{'s' * (len(pairs) != 1)} to the roster, with their work.",
            "success",
        )
    return redirect(url_for(".index", course_id=course_id), 303)


def _ids(pair: str) -> tuple[int, int]:
    student, entry = (int(text[:9]) for text in pair.split("-"))
    return student, entry
