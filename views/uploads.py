"""Room for a teacher's files on the few routes that take them, and for a class's long forms."""

from collections.abc import Callable

from flask import Blueprint, abort, current_app, request

from classroom.allowance import is_in_a_class
from views.current import db, viewer

blueprint = Blueprint("uploads", __name__)
MOST_VALUES_FROM_A_STRANGER = 500


def large_upload[View: Callable[..., object]](most_bytes: int) -> Callable[[View], View]:
    """Lets a signed-in teacher send this much more than the usual cap. It goes under the route decorator."""

    def mark(view: View) -> View:
        vars(view)["upload_bytes"] = most_bytes
        return view

    return mark


# This hook runs before every `before_request`, and so before the CSRF check reads the form.
@blueprint.app_url_value_preprocessor
def make_room(endpoint: str | None, _values: object) -> None:
    most_bytes = getattr(current_app.view_functions.get(endpoint or ""), "upload_bytes", 0)
    if most_bytes and request.method == "POST":
        sender = viewer()
        db().commit()  # A slow upload must not hold a connection.
        if sender and sender.role == "teacher":
            room = most_bytes + current_app.config["MAX_CONTENT_LENGTH"]
            request.max_content_length = request.max_form_memory_size = room
    if request.method == "POST":
        _refuse_a_strangers_long_form()


def _refuse_a_strangers_long_form() -> None:
    """A page that gives typed text back would spend half a second on 60,000 tiny values."""
    if sum(map(len, request.form.listvalues())) > MOST_VALUES_FROM_A_STRANGER:
        sender = viewer()
        if not (sender and is_in_a_class(db(), sender.id)):
            abort(413, "That form is too long to send without signing in. Sign in, then send it again.")
