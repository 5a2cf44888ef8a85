"""One's own account."""

from flask import Blueprint, flash, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import PasswordField

from classroom import accounts, passwords
from classroom.authentication import confirm_password
from models.people import User
from views.access import account
from views.accounts.devices import let_in
from views.accounts.forms import (
    current_password_field,
    name_field,
    new_password_field,
    refusals_on,
    require_strong,
    status_of,
)
from views.current import db, now

blueprint = Blueprint("account", __name__, url_prefix="/account")


class NameForm(FlaskForm):  # type: ignore[misc]
    name = name_field("In a class where you are a student, only the teacher can change it.")


class PasswordForm(FlaskForm):  # type: ignore[misc]
    current_password = current_password_field("Current password")
    password = new_password_field("New password")

    def validate_password(self, field: PasswordField) -> None:
        require_strong(field, _user().name, _user().login or "")


def _user() -> User:
    return db().get_one(User, account().id)


@blueprint.route("", methods=["GET", "POST"])
def show() -> ResponseReturnValue:
    user = _user()
    form = NameForm(obj=user)
    if form.validate_on_submit():
        accounts.rename(db(), user.id, form.data["name"])
        flash("Your name is saved.", "success")
        return redirect(url_for(".show"), 303)
    return render_template("accounts/account.html", user=user, form=form), status_of(form)


@blueprint.route("/password", methods=["GET", "POST"])
def change_password() -> ResponseReturnValue:
    user_id = account().id
    form = PasswordForm()
    if form.validate_on_submit():
        with refusals_on(form):
            confirm_password(db(), user_id, form.data["current_password"], now())
            let_in(accounts.set_password(db(), user_id, passwords.hashed(db(), form.data["password"])))
            flash("Your password is changed, and you are signed out everywhere else.", "success")
            return redirect(url_for(".show"), 303)
    return render_template("accounts/password.html", form=form), status_of(form)
