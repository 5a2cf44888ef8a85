"""What is stored, and downloading or erasing it: one's own, a student's or a class's."""

from flask import Blueprint, abort, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import StringField
from wtforms.validators import ValidationError

from classroom import erasing, personal_data, throttle
from classroom.authentication import confirm_password
from classroom.class_data import class_files
from classroom.holdings import HOLDINGS
from sheets.archive import ZIP_TYPE, zip_chunks
from views.access import student_in, teacher_of
from views.accounts import devices
from views.accounts.forms import current_password_field, line_field, one_line, refusals_on, status_of
from views.current import db, now, sign_out, viewer
from views.records.downloads import download, streamed

blueprint = Blueprint("privacy", __name__)
CLASS = "/classes/<int:course_id>/data"
STUDENT = "/classes/<int:course_id>/people/<int:member_id>/data"


class PasswordForm(FlaskForm):  # type: ignore[misc]
    password = current_password_field("Your password")


class NameForm(FlaskForm):  # type: ignore[misc]
    """Typing the name shows that the teacher means this student or class."""

    name = line_field("Name", "Type the name.", autocomplete="off")

    def __init__(self, expected: str) -> None:
        super().__init__()
        self.expected = expected
        self.name.label.text = f"To confirm, type “{expected}”"

    def validate_name(self, field: StringField) -> None:
        if (field.data or "").casefold() != one_line(self.expected).casefold():
            raise ValidationError("That is not the same name, so nothing was erased.")


@blueprint.get("/privacy")
def policy() -> str:
    return render_template("records/privacy.html", holdings=HOLDINGS, device_days=devices.LIFETIME.days)


@blueprint.route("/account/data", methods=["GET", "POST"])
def own() -> ResponseReturnValue:
    who = viewer()
    form = PasswordForm() if who and who.role != "visitor" else FlaskForm()
    if who and form.validate_on_submit():
        with refusals_on(form):
            if who.role != "visitor":
                confirm_password(db(), who.id, form.data["password"], now())
            erasing.erase_account(db(), who.id, now())
            sign_out()
            flash(f"Your {'progress' if who.role == 'visitor' else 'account'} is erased.", "success")
            return redirect("/", 303)
    kept = erasing.places_with_work(db(), who.id) if who else []
    return render_template("records/own_data.html", form=form, kept=kept), status_of(form)


@blueprint.post("/account/data/download")
def download_own() -> ResponseReturnValue:
    who, moment = viewer() or abort(404), now()
    throttle.spend(db(), personal_data.DOWNLOADS, str(who.id), moment)
    files = streamed(lambda session: zip_chunks(personal_data.own_files(session, who.id, moment)))
    return download(files, ZIP_TYPE, "leafwalk data", "zip")


@blueprint.route(STUDENT, methods=["GET", "POST"])
def student(course_id: int, member_id: int) -> ResponseReturnValue:
    teacher, member = teacher_of(course_id), student_in(course_id, member_id)
    form = NameForm(member.name)
    if form.validate_on_submit():
        erasing.erase_student(db(), teacher, member, now())
        flash("The student's data is erased.", "success")
        return redirect(url_for("people.index", course_id=course_id), 303)
    return render_template("records/data.html", staff=teacher, student=member, form=form), status_of(form)


@blueprint.post(f"{STUDENT}/download")
def download_student(course_id: int, member_id: int) -> ResponseReturnValue:
    teacher_of(course_id)
    member, moment = student_in(course_id, member_id), now()
    files = streamed(lambda session: zip_chunks(personal_data.place_files(session, member_id, moment)))
    return download(files, ZIP_TYPE, f"{member.name} data", "zip")


@blueprint.route(CLASS, methods=["GET", "POST"])
def whole_class(course_id: int) -> ResponseReturnValue:
    teacher = teacher_of(course_id)
    form = NameForm(teacher.course.name)
    if form.validate_on_submit():
        erasing.erase_class(db(), course_id, now())
        flash("The class is closed to everyone, and its data is being erased.", "success")
        return redirect("/classes", 303)
    return render_template("records/data.html", staff=teacher, student=None, form=form), status_of(form)


@blueprint.post(f"{CLASS}/download")
def download_class(course_id: int) -> ResponseReturnValue:
    course, moment = teacher_of(course_id).course, now()
    files = streamed(lambda session: zip_chunks(class_files(session, course_id, moment)))
    return download(files, ZIP_TYPE, f"{course.name} data", "zip")
