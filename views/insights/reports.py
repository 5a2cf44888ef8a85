"""Students' problem reports, each with its exercise."""

from flask import Blueprint, abort, flash, redirect, request
from flask.typing import ResponseReturnValue

from classroom import problem_reports
from classroom.submitting import reopen
from views.access import staff_of
from views.current import db, now
from views.insights.viewing import Paging, Viewing, for_class_or_set
from views.shown_answer import shown_answer

blueprint = Blueprint("problem_reports", __name__)

REPORTS_TO_A_PAGE = 10


@for_class_or_set(blueprint, "/reports")
def show(course_id: int, set_id: int | None = None) -> str:
    viewing, resolved = Viewing(staff_of(course_id), set_id), "resolved" in request.args
    count = problem_reports.count_reports(db(), course_id, viewing.only, resolved=resolved)
    paging = Paging.over(count, REPORTS_TO_A_PAGE)
    found = problem_reports.reports(
        db(), course_id, viewing.only, paging.start, paging.size, resolved=resolved
    )
    shown = [(each, shown_answer(reopen(each.dealt), each.texts, each.assessment)) for each in found]
    return viewing.render("reports", reports=shown, resolved=resolved, paging=paging)


@for_class_or_set(blueprint, "/reports/<int:report_id>", "POST")
def resolve(course_id: int, report_id: int, set_id: int | None = None) -> ResponseReturnValue:
    viewing, reopening = Viewing(staff_of(course_id), set_id), "reopen" in request.form
    if not problem_reports.set_resolved(db(), course_id, report_id, None if reopening else now()):
        abort(404)
    flash("The report is open again." if reopening else "The report is resolved.", "success")
    return redirect(f"{viewing.address}/reports", 303)
