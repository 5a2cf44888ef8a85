"""The page behind every way in: it makes an account, or uses the one that is signed in."""

from collections.abc import Callable

from flask import flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm

from classroom import accounts, allowance, passwords, throttle
from models.database import writing
from models.people import User
from views.access import account_if_any
from views.accounts.devices import let_in
from views.accounts.forms import NewAccountForm, refusals_on, status_of
from views.current import address, db, now


def arrive(
    *,
    title: str,
    lede: str,
    button: str,
    welcome: str,
    onward: str,
    admit: Callable[[User], object] = lambda _user: None,
    vouched_by: str = "",
    after_sign_in: str = "",
    suggested: dict[str, str] | None = None,
) -> ResponseReturnValue:
    """`admit` runs in the write that makes the account, so a refusal leaves nothing behind.

    `vouched_by` is the code or token that was found good. Each has its own count of new accounts, so a
    prankster who uses up one way in leaves the others open.
    """
    signed_in = account_if_any()
    form = FlaskForm() if signed_in else NewAccountForm(data=suggested)
    if form.validate_on_submit():
        with refusals_on(form):
            if signed_in:
                admit(db().get_one(User, signed_in.id))
            else:
                let_in(_register(form, admit, vouched_by))
            flash(welcome, "success")
            return redirect(onward, 303)
    page = render_template(
        "accounts/arrive.html",
        form=form,
        title=title,
        lede=lede,
        button=button,
        signed_in=signed_in,
        back=after_sign_in or request.full_path,
    )
    return page, status_of(form)


def _register(form: NewAccountForm, admit: Callable[[User], object], vouched_by: str) -> User:
    throttle.spend(db(), accounts.NEW_ACCOUNTS, f"{address()} {vouched_by}", now())
    accounts.require_free(db(), form.data["login"])
    password_hash = passwords.hashed(db(), form.data["password"])
    with writing(db()):
        if not vouched_by:
            allowance.charge_account(db(), now())
        user = accounts.create(
            db(), accounts.NewAccount(form.data["name"], form.data["login"], password_hash), now()
        )
        admit(user)
    return user
