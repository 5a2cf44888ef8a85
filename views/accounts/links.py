"""Where one-time links lead. Opening one shows a form, and only sending the form uses it up."""

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import PasswordField

from classroom import joining, links, matching, passwords, resets, staff
from models.courses import Course
from models.people import User
from views.accounts.arriving import arrive
from views.accounts.devices import let_in, mark_device
from views.accounts.forms import new_password_field, require_strong, status_of
from views.current import db, now

blueprint = Blueprint("links", __name__)


class ResetForm(FlaskForm):  # type: ignore[misc]
    password = new_password_field("New password")
    owner: User

    def validate_password(self, field: PasswordField) -> None:
        require_strong(field, self.owner.name, self.owner.login or "")


def _token() -> str:
    return request.args.get("token", "")


@blueprint.errorhandler(links.DeadLink)
def dead_link(refusal: links.DeadLink) -> ResponseReturnValue:
    return render_template("accounts/dead_link.html", message=str(refusal)), 410


@blueprint.route("/setup", methods=["GET", "POST"])
def setup() -> ResponseReturnValue:
    links.find(db(), "setup", _token(), now())
    return arrive(
        title="Welcome to Leafwalk",
        lede="Make the first teacher's account. You can invite colleagues afterwards.",
        button="Start teaching",
        welcome="Your account is ready.",
        onward="/classes",
        admit=lambda user: staff.set_up(db(), _token(), user, now()),
        vouched_by=_token(),
    )


@blueprint.route("/invitation", methods=["GET", "POST"])
def invitation() -> ResponseReturnValue:
    link = links.find(db(), "invitation", _token(), now())
    course = db().get(Course, link.course_id) if link.course_id else None
    role = "a teacher" if link.role == "teacher" else "an assistant"
    place = f"in {course.name}" if course else "on this site"
    return arrive(
        title="You are invited",
        lede=f"{db().get_one(User, link.issuer_id).name} invites you to be {role} {place}.",
        button="Accept the invitation",
        welcome=f"You are now {role} {place}.",
        onward="/classes",
        admit=lambda user: staff.accept_invitation(db(), _token(), user, now()),
        vouched_by=_token(),
    )


@blueprint.route("/personal", methods=["GET", "POST"])
def personal() -> ResponseReturnValue:
    entry = joining.entry_for(db(), _token(), now())
    name = entry.name if matching.has_name(entry) else ""
    return arrive(
        title=f"Join {entry.course.name}",
        lede=f"This link is for {entry.name}. If that is not you, ask your teacher for your own.",
        button="Join the class",
        welcome=f"You have joined {entry.course.name}.",
        onward=f"/classes/{entry.course_id}",
        admit=lambda user: joining.claim(db(), _token(), user, now()),
        vouched_by=_token(),
        suggested={"name": name, "login": entry.email or entry.lms_login or ""},
    )


@blueprint.route("/reset", methods=["GET", "POST"])
def reset() -> ResponseReturnValue:
    form = ResetForm()
    form.owner = resets.owner(db(), _token(), now())
    if form.validate_on_submit():
        let_in(resets.reset(db(), _token(), passwords.hashed(db(), form.data["password"]), now()))
        flash("Your password is changed, and you are signed out everywhere else.", "success")
        return redirect("/classes", 303)
    return render_template("accounts/reset.html", form=form), status_of(form)


@blueprint.route("/unlock", methods=["GET", "POST"])
def unlock() -> ResponseReturnValue:
    links.find(db(), "unlock", _token(), now())
    if request.method != "POST":
        return render_template("accounts/unlock.html")
    mark_device(resets.unlock(db(), _token(), now()))
    flash("This browser is unlocked. Sign in as usual.", "success")
    return redirect("/sign-in", 303)
