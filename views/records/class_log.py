"""Who did what, when and why."""

from flask import Blueprint, render_template, request

from classroom import log
from views.access import staff_of
from views.current import db
from views.records.finding import page_among

blueprint = Blueprint("class_log", __name__)


@blueprint.get("/classes/<int:course_id>/log")
def show(course_id: int) -> str:
    staff, search = staff_of(course_id), request.args.get("q", "")
    wanted = log.mentions(course_id, search)
    page, pages = page_among(log.count_entries(db(), course_id, wanted), log.PAGE_SIZE)
    entries = log.page_of_entries(db(), course_id, wanted, page)
    return render_template(
        "records/log.html", staff=staff, entries=entries, search=search, page=page, pages=pages
    )
