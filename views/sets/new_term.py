"""Copying a class to a new term."""

from datetime import date, timedelta

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import DateField
from wtforms.validators import InputRequired, ValidationError

from classroom.set_terms import copy_class, first_day, sets_of
from sheets.refusal import listed, quoted
from views.access import teacher_account, teacher_of
from views.accounts.forms import line_field, status_of
from views.current import db, now
from views.local_time import YEARS

blueprint = Blueprint("new_term", __name__)

NAMED_IN_A_MESSAGE = 5


class TermForm(FlaskForm):  # type: ignore[misc]
    name = line_field("Name of the new class", "Give the class a name.", autocomplete="off")
    first_day = DateField("New first date", [InputRequired("Give a date.")])

    def validate_first_day(self, field: DateField) -> None:
        if field.data and field.data.year not in YEARS:
            raise ValidationError(f"Give a year from {YEARS[0]} to {YEARS[-1]}.")


@blueprint.route("/classes/<int:course_id>/copy", methods=["GET", "POST"])
def copy(course_id: int) -> ResponseReturnValue:
    staff, teacher = teacher_of(course_id), teacher_account()
    sets = sets_of(db(), staff.course)
    first = first_day(staff.course, sets)
    form = TermForm(data={"name": staff.course.name, "first_day": first and _next_on_same_weekday(first)})
    if first is None:
        del form.first_day
    else:
        form.first_day.description = (
            f"The earliest date in this class’s sets is {first:%A} {first.day} {first:%B %Y}. "
            "It moves to this one, and all other dates move by as many days. Keep the weekday to keep theirs."
        )
    if form.validate_on_submit():
        days = (form.data["first_day"] - first).days if first else 0
        term = copy_class(db(), teacher, staff.course, form.data["name"], days, now())
        flash(f"{term.course.name} is ready. Its sets are drafts, for you to check and publish.", "success")
        if term.unclear:
            titles = listed([quoted(title) for title in term.unclear], NAMED_IN_A_MESSAGE)
            flash(
                f"The clocks change at a time in {titles}. It has the later reading: check it.",
                "warning",
            )
        return redirect(url_for("publishing.together", course_id=term.course.id), 303)
    return render_template("sets/new_term.html", staff=staff, form=form, count=len(sets)), status_of(form)


def _next_on_same_weekday(first: date) -> date:
    return first + timedelta(weeks=max((now().date() - first).days // 7 + 1, 1))
