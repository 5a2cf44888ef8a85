"""Error pages."""

from flask import Blueprint, render_template
from werkzeug.exceptions import Conflict, HTTPException, TooManyRequests

from classroom.refusal import Refused
from classroom.throttle import Throttled

blueprint = Blueprint("errors", __name__)


@blueprint.app_errorhandler(HTTPException)
def error_page(error: HTTPException) -> tuple[str, int]:
    return render_template("error.html", error=error), error.code or 500


@blueprint.app_errorhandler(Refused)
def refused(refusal: Refused) -> tuple[str, int]:
    return error_page((TooManyRequests if isinstance(refusal, Throttled) else Conflict)(str(refusal)))
