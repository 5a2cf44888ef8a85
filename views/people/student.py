"""One student: their details, accommodations and ways back in."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import IntegerField, StringField
from wtforms.validators import NumberRange, Optional, ValidationError

from classroom import joining, matching, resets, students
from models.courses import Member
from models.people import User
from sheets.roster_columns import EMAIL
from views.access import staff_of, student_in, teacher_of
from views.accounts.forms import line_field, refusals_on, status_of
from views.current import db, now
from views.sharing import full_address

blueprint = Blueprint("student", __name__, url_prefix="/classes/<int:course_id>/people/<int:member_id>")


def _whole_number(label: str, most: int, description: str) -> IntegerField:
    within = NumberRange(0, most, "Give a whole number from %(min)d to %(max)d.")
    return IntegerField(label, [Optional(), within], description=description)


class AccommodationsForm(FlaskForm):  # type: ignore[misc]
    extra_time_percent = _whole_number(
        "Extra time in quizzes (%)", students.MOST_EXTRA_TIME_PERCENT, "50 turns a 30-minute quiz into 45."
    )
    extra_days = _whole_number(
        "Extra days", students.MOST_EXTRA_DAYS, "Added to every deadline, past ones too."
    )


class DetailsForm(FlaskForm):  # type: ignore[misc]
    name = line_field("Name", "Give a name.")
    email = line_field("Email")
    student_id = line_field("Student id")
    lms_login = line_field("LMS login")
    section = line_field("Section", description="Separate several with commas.")

    def validate_email(self, field: StringField) -> None:
        if field.data and not EMAIL.fullmatch(field.data):
            raise ValidationError("That does not look like an email address.")


def _page(staff: Member, student: Member, form: FlaskForm | None = None, **fresh: str) -> ResponseReturnValue:
    form = form or AccommodationsForm(formdata=None, obj=student)
    matchable = staff.role == "teacher" and student.user_id and not (student.on_roster or student.dropped_at)
    page = render_template(
        "people/student.html",
        staff=staff,
        student=student,
        user=db().get(User, student.user_id) if student.user_id else None,
        form=form,
        no_reset=resets.why_not(db(), staff, student),
        entries=joining.unclaimed_entries(db(), staff.course_id) if matchable else [],
        fresh=fresh,
    )
    return page, status_of(form)


def _back(student: Member, message: str) -> ResponseReturnValue:
    flash(message, "success")
    return redirect(url_for(".show", course_id=student.course_id, member_id=student.id), 303)


@blueprint.get("")
def show(course_id: int, member_id: int) -> ResponseReturnValue:
    return _page(staff_of(course_id), student_in(course_id, member_id))


@blueprint.post("/accommodations")
def accommodate(course_id: int, member_id: int) -> ResponseReturnValue:
    staff, student = staff_of(course_id), student_in(course_id, member_id)
    form = AccommodationsForm()
    if not form.validate():
        return _page(staff, student, form)
    percent, days = form.data["extra_time_percent"] or 0, form.data["extra_days"] or 0
    students.accommodate(db(), staff, student, percent, days, now())
    return _back(student, "Saved. It applies to all of this class's sets.")


@blueprint.route("/details", methods=["GET", "POST"])
def details(course_id: int, member_id: int) -> ResponseReturnValue:
    staff, student = teacher_of(course_id), student_in(course_id, member_id)
    form = DetailsForm(obj=student)
    if form.validate_on_submit():
        with refusals_on(form):
            typed = form.data
            sections = ", ".join(filter(None, map(str.strip, typed["section"].split(","))))
            ids = {
                "email": typed["email"].lower(),
                "student_id": typed["student_id"],
                "lms_login": typed["lms_login"],
            }
            students.correct(db(), student, typed["name"], sections, **ids)
            return _back(student, "The details are saved.")
    return render_template("people/details.html", staff=staff, student=student, form=form), status_of(form)


@blueprint.post("/drop")
def drop(course_id: int, member_id: int) -> ResponseReturnValue:
    teacher, student = teacher_of(course_id), student_in(course_id, member_id)
    students.drop(db(), teacher, student, now())
    return _back(student, f"{student.name} is dropped. Their work is kept.")


@blueprint.post("/bring-back")
def bring_back(course_id: int, member_id: int) -> ResponseReturnValue:
    teacher, student = teacher_of(course_id), student_in(course_id, member_id)
    students.bring_back(db(), teacher, student, now())
    return _back(student, f"{student.name} is back in the class.")


@blueprint.post("/unmatch")
def unmatch(course_id: int, member_id: int) -> ResponseReturnValue:
    teacher, student = teacher_of(course_id), student_in(course_id, member_id)
    matching.unmatch(db(), teacher, student, now())
    return _back(student, "The roster entry is free again. This account keeps its own work.")


@blueprint.post("/personal-link")
def personal_link(course_id: int, member_id: int) -> ResponseReturnValue:
    teacher, student = teacher_of(course_id), student_in(course_id, member_id)
    [token] = joining.personal_tokens(db(), teacher, [student], True, now())
    return _page(teacher, student, purpose="personal", address=full_address("personal", token=token))


@blueprint.post("/reset-link")
def reset_link(course_id: int, member_id: int) -> ResponseReturnValue:
    staff, student = staff_of(course_id), student_in(course_id, member_id)
    token = resets.staff_token(db(), staff, student, now())
    return _page(staff, student, purpose="reset", address=full_address("reset", token=token))


@blueprint.post("/unlock-link")
def unlock_link(course_id: int, member_id: int) -> ResponseReturnValue:
    staff, student = staff_of(course_id), student_in(course_id, member_id)
    token = resets.unlock_token(db(), staff, student, now())
    return _page(staff, student, purpose="unlock", address=full_address("unlock", token=token))
