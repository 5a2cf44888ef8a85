"""A line on standard error for each sign-in, change of account and refusal. Nothing typed is in it."""

import json
import logging
from collections import Counter
from functools import lru_cache

from flask import Blueprint, Response, current_app, request

from views.current import now, viewer

blueprint = Blueprint("security_log", __name__)

LINES_AN_HOUR = 5000
"""In each process, of acts and of refusals each, so that a stranger cannot fill a disk with them."""
_ACCOUNT_BLUEPRINTS = {"accounts", "account", "join", "links", "staff", "privacy"}
_REFUSALS = {400, 401, 403, 404, 410, 413, 429}


@blueprint.after_app_request
def note(response: Response) -> Response:
    status = response.status_code
    about_an_account = request.method == "POST" and request.blueprint in _ACCOUNT_BLUEPRINTS
    if request.endpoint and status < 500 and (about_an_account or status in _REFUSALS):
        counts, refused = _counts_in(int(now().timestamp()) // 3600), status >= 400
        counts[refused] += 1
        if (count := counts[refused]) <= LINES_AN_HOUR:
            _write(status, last=count == LINES_AN_HOUR)
    return response


@lru_cache(maxsize=1)
def _counts_in(_hour: int) -> Counter[bool]:
    return Counter()


def _write(status: int, *, last: bool) -> None:
    who = viewer()
    ids = {name: value for name, value in (request.view_args or {}).items() if isinstance(value, int)}
    line = {
        "at": now().isoformat(timespec="seconds"),
        "page": request.endpoint,
        "method": request.method,
        "status": status,
        "user_id": who and who.id,
        "address": request.remote_addr,
    }
    logger = current_app.logger.getChild("security")
    logger.setLevel(logging.INFO)
    logger.info(json.dumps(line | ids | ({"last_this_hour": True} if last else {})))
