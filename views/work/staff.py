"""The staff's live page for a set, and extensions."""

import math
from collections import Counter
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import IntegerField, StringField
from wtforms.validators import InputRequired, Length, NumberRange, Optional

from classroom import live, quizzes
from classroom.extensions import MAX_MINUTES, MAX_TRIES, Extension, Given, add_time, extend
from classroom.people_list import in_section, matches, sections_of
from classroom.refusal import Refused
from models.sets import ExerciseSet
from views.access import row_in, staff_of
from views.current import db, now
from views.local_time import LocalTimeField

blueprint = Blueprint("live", __name__, url_prefix="/classes/<int:course_id>/sets/<int:set_id>")

PAGE = 50
STAGES = {
    "waiting": ("Not started", "plain"),
    "started": ("Started", "info"),
    "saved": ("Saved work", "info"),
    "handed-in": ("Handed in", "good"),
    "closed": ("Time is up", "warn"),
    "excused": ("Excused", "plain"),
}


class TimeForm(FlaskForm):  # type: ignore[misc]
    minutes = IntegerField("Minutes to add", [InputRequired(), NumberRange(1, MAX_MINUTES)], default=5)


class ExtensionForm(FlaskForm):  # type: ignore[misc]
    until = LocalTimeField("Their own due time")
    minutes = IntegerField(
        "More minutes",
        [Optional(), NumberRange(0, MAX_MINUTES)],
        description="A quiz that has ended reopens for at least this long, with its answers in place.",
    )
    tries = IntegerField(
        "More tries", [Optional(), NumberRange(0, MAX_TRIES)], description="At each question."
    )
    reason = StringField(
        "Reason", [Length(max=500)], description="Optional. Only the staff see it, in the log."
    )

    def __init__(self, exercise_set: ExerciseSet) -> None:
        self.time_zone = exercise_set.course.time_zone
        super().__init__()
        quiz = exercise_set.mode == "quiz"
        self.until.description = f"In {self.time_zone} time. It never shortens the time that they have."
        if quiz:
            self.until.label.text = "Their own closing time"
        del self["tries" if quiz else "minutes"]
        if exercise_set.due_at is None:
            del self.until


@blueprint.app_template_filter()
def clock(moment: datetime, time_zone: str, today: datetime | None = None) -> str:
    """A time short enough for a table: it has a date only if that is not today's."""
    local = moment.astimezone(ZoneInfo(time_zone))
    if today is None:
        return f"{local:%H:%M:%S}"
    same_day = local.date() == today.astimezone(local.tzinfo).date()
    return f"{local:%H:%M}" if same_day else f"{local:%a} {local.day} {local:%b, %H:%M}"


@blueprint.get("/live")
def watch(course_id: int, set_id: int) -> str:
    return _live_page(course_id, set_id, TimeForm())


@blueprint.post("/live/time")
def more_time(course_id: int, set_id: int) -> ResponseReturnValue:
    staff, exercise_set, form = staff_of(course_id), row_in(course_id, ExerciseSet, set_id), TimeForm()
    if not form.validate():
        return _live_page(course_id, set_id, form), 422
    minutes = form.minutes.data or 0
    add_time(db(), exercise_set, minutes, staff, now())
    flash(f"Everyone has {minutes} more minute{'s' * (minutes != 1)}.", "success")
    return redirect(f"/classes/{course_id}/sets/{set_id}/live", 303)


@blueprint.route("/extensions", methods=["GET", "POST"])
def extensions(course_id: int, set_id: int) -> ResponseReturnValue:
    staff, exercise_set = staff_of(course_id), row_in(course_id, ExerciseSet, set_id)
    form, seats = ExtensionForm(exercise_set), _seats(exercise_set)
    chosen = set(request.values.getlist("member", type=int))
    if form.validate_on_submit():
        if "everyone" in request.form:
            chosen = {seat.work.member.id for seat in seats}
        typed = form.data
        extension = Extension(typed.get("until"), typed.get("minutes") or 0, typed.get("tries") or 0)
        try:
            given = extend(db(), exercise_set, chosen, extension, staff, typed["reason"] or "", now())
        except Refused as refusal:
            form.form_errors.append(str(refusal))
        else:
            _report(given, exercise_set)
            return redirect(request.path, 303)
    seats.sort(key=lambda seat: seat.work.member.id not in chosen)
    page = render_template(
        "work/extensions.html", staff=staff, form=form, chosen=chosen, **_listing(exercise_set, seats)
    )
    return page, 422 if form.errors else 200


def _report(given: Given, exercise_set: ExerciseSet) -> None:
    flash(f"Extension given to {given.students} student{'s' * (given.students != 1)}.", "success")
    if names := given.still_closed:
        who = names[0] if len(names) == 1 else f"{len(names)} of them"
        remedy = "To reopen it, give a due time that is still to come."
        if exercise_set.mode == "quiz":
            remedy = "Those who have started need more minutes, and those who have not, a later closing time."
        flash(f"The set is still closed for {who}. {remedy}", "warning")


def _live_page(course_id: int, set_id: int, form: TimeForm) -> str:
    staff, exercise_set = staff_of(course_id), row_in(course_id, ExerciseSet, set_id)
    seats, stage = _seats(exercise_set), request.args.get("stage")
    listing = _listing(exercise_set, [seat for seat in seats if not stage or seat.stage == stage])
    return render_template(
        "work/live.html",
        staff=staff,
        form=form,
        counts=Counter(seat.stage for seat in seats),
        everyone=len(seats),
        answered=live.answered(db(), listing["seats"]),
        receipt=quizzes.receipt,
        **listing,
    )


def _seats(exercise_set: ExerciseSet) -> list[live.Seat]:
    search, section = request.args.get("search", "").strip()[:100], request.args.get("section")
    conditions = [*([matches(search)] if search else []), *([in_section(section)] if section else [])]
    return live.seats(db(), exercise_set, now(), *conditions)


def _listing(exercise_set: ExerciseSet, seats: list[live.Seat]) -> dict[str, Any]:
    pages = max(math.ceil(len(seats) / PAGE), 1)
    page = min(max(request.args.get("page", 1, type=int), 1), pages)
    return {
        "exercise_set": exercise_set,
        "seats": seats[(page - 1) * PAGE : page * PAGE],
        "found": len(seats),
        "page_number": page,
        "pages": pages,
        "sections": sections_of(db(), exercise_set.course_id),
        "stages": STAGES,
        "now": now(),
    }
