"""Regrading: choose, watch, preview and confirm."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField

from classroom import gradebook, regrades
from models.jobs import Outcome, Regrade
from models.sets import ExerciseSet
from views.access import row_in, staff_of, teacher_of
from views.accounts.forms import refusals_on, status_of
from views.current import db, now
from views.records.finding import page_among
from views.records.reasons import ReasonForm
from views.shown_answer import percent_of

blueprint = Blueprint("regrading", __name__, url_prefix="/classes/<int:course_id>/regrades")

OUTCOMES: dict[Outcome, str] = {
    "lower": "Lower",
    "higher": "Higher",
    "marked": "Marked at last",
    "failed": "Grader fails",
    "reworded": "New feedback only",
}


class ConfirmForm(ReasonForm):
    never_lower = BooleanField(
        "Never lower a score", default=True, description="A try that would get less keeps the mark it has."
    )


def _regrade(course_id: int, regrade_id: int) -> Regrade:
    found = db().get(Regrade, regrade_id)
    return found if found and found.course_id == course_id and found.stage != "discarding" else abort(404)


def _to(regrade: Regrade) -> ResponseReturnValue:
    return redirect(url_for(".show", course_id=regrade.course_id, regrade_id=regrade.id), 303)


@blueprint.get("")
def start(course_id: int) -> str:
    staff, flagged = staff_of(course_id), regrades.count_flagged(db(), course_id)
    page, pages = page_among(flagged, regrades.PAGE_SIZE)
    return render_template(
        "records/regrade_start.html",
        staff=staff,
        sets=gradebook.graded_sets(db(), course_id),
        chosen=request.args.get("set_id", type=int),
        regrade=regrades.unfinished(db(), course_id),
        flagged=flagged,
        answers=regrades.page_of_flagged(db(), course_id, page),
        page=page,
        pages=pages,
    )


@blueprint.post("")
def begin(course_id: int) -> ResponseReturnValue:
    teacher_of(course_id)
    sets = {str(each.id): each.id for each in gradebook.graded_sets(db(), course_id)} | {"all": None}
    if request.form["set_id"] not in sets:
        abort(404)
    return _to(regrades.start(db(), course_id, sets[request.form["set_id"]], now()))


@blueprint.route("/<int:regrade_id>", methods=["GET", "POST"])
def show(course_id: int, regrade_id: int) -> ResponseReturnValue:
    staff = teacher_of(course_id) if request.method == "POST" else staff_of(course_id)
    regrade, form = _regrade(course_id, regrade_id), ConfirmForm()
    if form.validate_on_submit():
        with refusals_on(form):
            regrades.confirm(db(), staff, regrade, form.data["never_lower"], form.data["reason"], now())
            return _to(regrade)
    present = {outcome: label for outcome, label in OUTCOMES.items() if outcome in regrade.outcomes}
    outcome = min(present or OUTCOMES, key=lambda each: each != request.args.get("show"))
    page, pages = page_among(regrade.outcomes.get(outcome, 0), regrades.PAGE_SIZE)
    previewing = regrade.stage == "preview"
    return render_template(
        "records/regrade.html",
        staff=staff,
        regrade=regrade,
        exercise_set=row_in(course_id, ExerciseSet, regrade.set_id) if regrade.set_id else None,
        form=form,
        outcomes=present,
        outcome=outcome,
        changes=regrades.page_of_changes(db(), regrade, outcome, page) if previewing else [],
        page=page,
        pages=pages,
        percent_of=percent_of,
    ), status_of(form)


@blueprint.get("/<int:regrade_id>/progress")
def progress(course_id: int, regrade_id: int) -> dict[str, object]:
    staff_of(course_id)
    regrade = _regrade(course_id, regrade_id)
    return {"stage": regrade.stage, "done": regrade.steps_done}


@blueprint.post("/<int:regrade_id>/discard")
def discard(course_id: int, regrade_id: int) -> ResponseReturnValue:
    teacher_of(course_id)
    regrades.discard(db(), _regrade(course_id, regrade_id))
    flash("The regrade is discarded. No mark has changed.", "success")
    return redirect(url_for(".start", course_id=course_id), 303)
