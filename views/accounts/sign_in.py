"""Signing in and out, and making an account on one's own."""

import re

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from classroom.authentication import authenticate
from views import current
from views.access import account_if_any
from views.accounts.arriving import arrive
from views.accounts.devices import device_marks, let_in
from views.accounts.forms import current_password_field, login_field, refusals_on, status_of
from views.current import address, db, now

blueprint = Blueprint("accounts", __name__)
# Browsers take a second slash or a backslash as the start of another site, and skip tabs and line breaks.
ON_THIS_SITE = re.compile(r"/(?!/)[^\\\x00-\x20\x7f]*")


class SignInForm(FlaskForm):  # type: ignore[misc]
    login = login_field()
    password = current_password_field("Password")


@blueprint.app_template_global()
def next_page() -> str | None:
    wanted = request.args.get("next", "")
    return wanted if ON_THIS_SITE.fullmatch(wanted) else None


@blueprint.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    form = SignInForm()
    if form.validate_on_submit():
        with refusals_on(form):
            login, password = form.data["login"], form.data["password"]
            let_in(authenticate(db(), login, password, address(), device_marks(), now()))
            return redirect(next_page() or "/classes", 303)
    return render_template("accounts/sign_in.html", form=form, status=status_of(form)), status_of(form)


@blueprint.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    current.sign_out()
    flash("You are signed out.", "success")
    return redirect(next_page() or "/sign-in", 303)


@blueprint.route("/register", methods=["GET", "POST"])
def register() -> ResponseReturnValue:
    onward = next_page() or "/progress"
    if account_if_any():
        return redirect(onward, 303)
    return arrive(
        title="Make an account",
        lede="Keep your progress, and carry on from any device.",
        button="Make my account",
        welcome="Your account is ready, and your progress is kept in it.",
        onward=onward,
        after_sign_in=onward,
    )
