"""The cookie by which a browser shows that it has signed in before. It signs nobody in."""

from datetime import timedelta

from flask import Response, after_this_request, request

from classroom.authentication import is_marked_for, new_device_mark
from models.people import User
from views.cookies import cookie_name
from views.current import sign_in

COOKIE = "leafwalk-device"
LIFETIME = timedelta(days=365)
MOST_ACCOUNTS = 8


def device_marks() -> list[str]:
    marks = request.cookies.get(cookie_name(COOKIE), "").split(".")
    return [mark for mark in marks[:MOST_ACCOUNTS] if mark]


def mark_device(user: User) -> None:
    marks = [new_device_mark(user), *(mark for mark in device_marks() if not is_marked_for(user, mark))]

    @after_this_request
    def set_cookie(response: Response) -> Response:
        response.set_cookie(
            cookie_name(COOKIE),
            ".".join(marks[:MOST_ACCOUNTS]),
            max_age=LIFETIME,
            secure=request.is_secure,
            httponly=True,
            samesite="Lax",
        )
        return response


def let_in(user: User) -> None:
    sign_in(user)
    mark_device(user)
