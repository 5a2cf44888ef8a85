"""The list of classes, and a class's settings and join code."""

from functools import cache
from zoneinfo import available_timezones

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import RadioField, SelectField

from classroom import courses
from views.access import account, account_if_any, member_of, staff_of, teacher_account, teacher_of
from views.accounts.forms import line_field, status_of
from views.current import db, now

blueprint = Blueprint("classes", __name__, url_prefix="/classes")


@cache
def _time_zones() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return {zone: zone.replace("_", " ") for zone in ["UTC", *zones]}


class ClassForm(FlaskForm):  # type: ignore[misc]
    name = line_field("Class name", "Give the class a name.", "As your students know it.", autocomplete="off")
    time_zone = SelectField(
        "Time zone",
        choices=_time_zones,
        default="UTC",
        description="Deadlines are set and shown in this zone.",
    )
    depth_counts = RadioField(
        "How do you count a tree's depth?",
        choices={
            "questions": "By questions: a tree with one split has depth 1, as in scikit-learn",
            "nodes": "By nodes: a tree with one split has depth 2",
        },
        default="questions",
        description="An exercise keeps the rule that it was dealt with.",
    )

    def chosen(self) -> tuple[str, str, courses.DepthCounts]:
        return self.data["name"], self.data["time_zone"], self.data["depth_counts"]


@blueprint.get("")
def index() -> ResponseReturnValue:
    if account_if_any() is None:
        return render_template("classes/list.html", places=[], counts={})
    places = courses.places_of(db(), account().id)
    counts = courses.student_counts(db(), [place.course_id for place in places if place.role != "student"])
    return render_template("classes/list.html", places=places, counts=counts)


@blueprint.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    teacher = teacher_account()
    form = ClassForm()
    if form.validate_on_submit():
        course = courses.create_course(db(), teacher, *form.chosen(), now())
        flash(f"{course.name} is ready. Students join with the code {course.join_code}.", "success")
        return redirect(url_for(".home", course_id=course.id), 303)
    return render_template("classes/new.html", form=form), status_of(form)


@blueprint.get("/<int:course_id>")
def home(course_id: int) -> ResponseReturnValue:
    page = "work" if member_of(course_id).role == "student" else "sets"
    return redirect(f"/classes/{course_id}/{page}")


@blueprint.route("/<int:course_id>/settings", methods=["GET", "POST"])
def settings(course_id: int) -> ResponseReturnValue:
    staff = teacher_of(course_id)
    form = ClassForm(obj=staff.course)
    if form.validate_on_submit():
        courses.change_settings(db(), staff.course, *form.chosen())
        flash("The settings are saved.", "success")
        return redirect(url_for(".settings", course_id=course_id), 303)
    return render_template("classes/settings.html", staff=staff, form=form), status_of(form)


@blueprint.post("/<int:course_id>/code/renew")
def renew_code(course_id: int) -> ResponseReturnValue:
    course = teacher_of(course_id).course
    courses.renew_code(db(), course)
    flash(f"The join code is now {course.join_code}. Earlier codes no longer work.", "success")
    return redirect(url_for(".settings", course_id=course_id), 303)


@blueprint.post("/<int:course_id>/code/close")
def close_code(course_id: int) -> ResponseReturnValue:
    courses.close_code(db(), teacher_of(course_id).course)
    flash("Joining by code is closed. Personal links still work.", "success")
    return redirect(url_for(".settings", course_id=course_id), 303)


@blueprint.get("/<int:course_id>/projector")
def projector(course_id: int) -> ResponseReturnValue:
    return render_template("classes/projector.html", staff=staff_of(course_id))
