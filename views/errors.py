"""Error pages. Where an answer could not be saved, they say so and give the typed text back."""

from flask import Blueprint, current_app, g, render_template, request
from flask_wtf.csrf import CSRFError
from sqlalchemy import exc
from werkzeug.exceptions import HTTPException

from classroom.refusal import Refused
from classroom.throttle import Throttled

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(HTTPException)
def http_error(error: HTTPException) -> tuple[str, int]:
    if error.code == 500:
        return _not_saved(500, "Something went wrong on our side.", resend=True)
    stock = error.description == type(error).description
    return _error_page(error.code or 500, "" if stock else error.description or "")


@blueprint.app_errorhandler(Refused)
def refused(refusal: Refused) -> tuple[str, int]:
    if isinstance(refusal, Throttled):
        return _not_saved(429, str(refusal), resend=True)
    return _error_page(409, str(refusal))


@blueprint.app_errorhandler(CSRFError)
def stale_form(_error: CSRFError) -> tuple[str, int]:
    # No button to send it again: the form may have come from another site.
    return _not_saved(400, "This form has expired, or cookies are off. Open its page again.", resend=False)


@blueprint.app_errorhandler(exc.DBAPIError)
@blueprint.app_errorhandler(exc.TimeoutError)
def database_failed(error: exc.SQLAlchemyError) -> tuple[str, int]:
    # The driver's own message can quote a row, so only its first line is logged.
    current_app.logger.error("The database failed in %s: %s", request.endpoint, str(error).partition("\n")[0])
    return _not_saved(503, "Leafwalk cannot use its database just now.", resend=True)


def _error_page(status: int, message: str) -> tuple[str, int]:
    return render_template("error.html", status=status, message=message), status


def _not_saved(status: int, message: str, *, resend: bool) -> tuple[str, int]:
    if status >= 500:
        g.viewer = None  # Finding out who is asking may be the very thing that failed.
    if request.method != "POST":
        return _error_page(status, message)
    sent = [(name, text) for name, text in request.form.items(multi=True) if "password" not in name]
    typed = [
        (name, text) for name, text in sent if text and name != "csrf_token" and not name.startswith("_")
    ]
    whole = len(sent) == sum(map(len, request.form.listvalues())) and not request.files
    page = render_template(
        "not_saved.html", message=message, typed=typed, sent=sent if resend and whole else None
    )
    return page, status
