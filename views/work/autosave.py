"""What a question's scripts ask the server: save this, read this, and how long is left."""

import re
from typing import Any

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import generate_csrf

from classroom import drafts
from classroom.work import Closed
from views.current import db, now
from views.typed import how_read, typed_texts
from views.work.reaching import DRAFT_STATES, SET, own_exercise, own_work, seconds_left

blueprint = Blueprint("autosave", __name__)


@blueprint.post(f"{SET}/exercises/<int:exercise_id>/draft")
def save(course_id: int, set_id: int, exercise_id: int) -> ResponseReturnValue:
    question = own_exercise(course_id, set_id, exercise_id)
    fields = question.exercise.prompt.fields
    try:
        saved = drafts.save(db(), question, typed_texts(question.exercise.prompt), now(), posted_edit())
    except drafts.Stale as stale:
        newer = [[field.label, stale.newer.texts.get(field.name, "")] for field in fields]
        return {
            "status": "stale",
            "message": str(stale),
            "revision": stale.newer.revision,
            "newer": newer,
        }, 409
    except (Closed, drafts.TooLong) as refusal:
        return {"status": "refused", "message": str(refusal)}, 409 if isinstance(refusal, Closed) else 413
    tone, label = DRAFT_STATES[saved.state]
    return {
        "status": "saved",
        "revision": saved.revision,
        "problems": saved.reading.problems,
        "stop": {"tone": tone, "label": label},
        "seconds_left": seconds_left(saved.work),
    }


@blueprint.post(f"{SET}/exercises/<int:exercise_id>/read")
def read(course_id: int, set_id: int, exercise_id: int) -> dict[str, Any]:
    """How the text typed so far reads. It grades and stores nothing."""
    exercise = own_exercise(course_id, set_id, exercise_id).exercise
    reading = exercise.read(typed_texts(exercise.prompt))
    return {"read": how_read(exercise.prompt, reading), "problems": reading.problems}


@blueprint.get(f"{SET}/clock")
def clock(course_id: int, set_id: int) -> dict[str, Any]:
    """It also gives an old page the token that its forms need after a fresh sign-in."""
    work = own_work(course_id, set_id)
    return {
        "status": "over" if work.is_over(now()) else "open",
        "seconds_left": seconds_left(work),
        "csrf_token": generate_csrf(),
    }


def posted_edit() -> drafts.Edit:
    revision = request.form.get("_revision", "")
    if not re.fullmatch("[0-9a-f]{0,32}", revision):
        abort(400, "This form was not sent by a Leafwalk page. Open the question again.")
    return drafts.Edit(request.form.get("_seen", "").split(), revision)
