"""Room for a teacher's files on the few routes that take them."""

from collections.abc import Callable
from typing import TypeVar

from flask import Blueprint, current_app, request

from views.current import db, viewer

blueprint = Blueprint("uploads", __name__)
View = TypeVar("View", bound=Callable[..., object])


def large_upload(most_bytes: int) -> Callable[[View], View]:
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
