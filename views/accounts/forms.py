"""Fields and forms that several account pages share."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask_wtf import FlaskForm
from wtforms import PasswordField, StringField
from wtforms.validators import DataRequired, InputRequired, Length, ValidationError

from classroom import passwords
from classroom.accounts import folded_login
from classroom.links import DeadLink
from classroom.refusal import Refused
from classroom.throttle import Throttled
from sheets.limits import MAX_IDENTITY_LENGTH
from sheets.normalising import normalised

AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


def one_line(text: str | None) -> str:
    """Without control characters, changes of writing direction or runs of spaces."""
    spaced = " ".join(normalised("NFC", text or "").split())
    # Persian and the Indic scripts spell names with the two joiners.
    return "".join(letter for letter in spaced if letter.isprintable() or letter in "\u200c\u200d").strip()


def line_field(label: str, missing: str = "", description: str = "", **attributes: str) -> StringField:
    """`missing` is the message for an empty box. Without one the field is optional."""
    length = Length(max=MAX_IDENTITY_LENGTH, message="Use at most %(max)d characters.")
    checks = [DataRequired(missing), length] if missing else [length]
    return StringField(label, checks, filters=[one_line], description=description, render_kw=attributes)


def name_field(description: str = "") -> StringField:
    return line_field("Your name", "Give your name.", description, autocomplete="name")


def login_field(description: str = "") -> StringField:
    missing = "Give an email address or a username."
    return line_field("Email or username", missing, description, autocomplete="username", **AS_TYPED)


def current_password_field(label: str) -> PasswordField:
    attributes = {"autocomplete": "current-password", **AS_TYPED}
    return PasswordField(label, [InputRequired("Give your password.")], render_kw=attributes)


def new_password_field(label: str) -> PasswordField:
    return PasswordField(
        label,
        [InputRequired("Choose a password.")],
        description=f"At least {passwords.SHORTEST} characters. A few unrelated words work well.",
        render_kw={"autocomplete": "new-password", "minlength": passwords.SHORTEST, **AS_TYPED},
    )


def require_strong(field: PasswordField, *personal: str) -> None:
    if weakness := passwords.weakness(field.data or "", personal):
        raise ValidationError(weakness)


class NewAccountForm(FlaskForm):  # type: ignore[misc]
    name = name_field()
    login = login_field("You will sign in with this. Leafwalk sends no email.")
    password = new_password_field("Password")

    def validate_login(self, field: StringField) -> None:
        login = folded_login(field.data or "")
        if not login or " " in login:
            raise ValidationError("An email address or a username has no spaces.")

    def validate_password(self, field: PasswordField) -> None:
        require_strong(field, self.name.data or "", self.login.data or "")


@contextmanager
def refusals_on(form: FlaskForm) -> Iterator[None]:
    """Shows a refusal at the top of the form, which keeps what was typed."""
    try:
        yield
    except DeadLink:
        raise
    except Refused as refusal:
        form.form_errors.append(str(refusal))
        form.refusal = refusal


def status_of(form: FlaskForm) -> int:
    if isinstance(getattr(form, "refusal", None), Throttled):
        return 429
    return 422 if form.errors else 200
