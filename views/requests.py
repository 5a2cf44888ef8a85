"""What every request must be before a view sees it."""

from flask import Blueprint, abort, request

blueprint = Blueprint("requests", __name__)


@blueprint.before_app_request
def take_whole_body() -> None:
    """Read first, so that a slow upload neither holds a database connection nor beats a deadline."""
    if request.method == "POST":
        request.get_data(parse_form_data=True)
    sent = [
        request.path,
        *request.args.values(),
        *(request.form.values() if request.method == "POST" else ()),
    ]
    if "\0" in "".join(sent):
        abort(
            400, "The text holds a NUL character, which cannot be stored. Type it again instead of pasting."
        )
