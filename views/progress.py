"""A student's own levels and past answers, and what to do next."""

import math
from datetime import datetime

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from classroom import mastery
from classroom.history import count_answers, past_answers
from classroom.next_step import habits, next_step
from exercises.contract import TOPICS
from exercises.registry import kinds
from views.current import db, now
from views.practice import fresh_variant, viewer_id
from views.shown_answer import percent_of, tone_of

blueprint = Blueprint("progress", __name__)
RECENT_ANSWERS = 5
ANSWERS_A_PAGE = 30
_SPANS = (("day", 86400), ("hour", 3600), ("minute", 60))


@blueprint.context_processor
def shared() -> dict[str, object]:
    return {"kinds": kinds(), "percent_of": percent_of, "tone_of": tone_of, "ago": ago}


@blueprint.get("/progress")
def show() -> str:
    user_id = viewer_id()
    standings, known_habits = mastery.standings(db(), user_id), habits(db(), user_id)
    return render_template(
        "progress/progress.html",
        standings=standings,
        habits=known_habits,
        step=next_step(standings, known_habits, now()),
        answers=past_answers(db(), user_id, RECENT_ANSWERS) if user_id else [],
        topics=TOPICS,
        mastery=mastery,
        now=now(),
    )


@blueprint.get("/progress/answers")
def answers() -> str:
    user_id = viewer_id()
    pages = math.ceil(count_answers(db(), user_id) / ANSWERS_A_PAGE) if user_id else 0
    page = max(min(request.args.get("page", 1, type=int), pages), 1)
    found = past_answers(db(), user_id, ANSWERS_A_PAGE, (page - 1) * ANSWERS_A_PAGE) if user_id else []
    return render_template("progress/answers.html", answers=found, page=page, pages=pages)


@blueprint.get("/continue")
def onward() -> ResponseReturnValue:
    step = next_step(mastery.standings(db(), viewer_id()), habits(db(), viewer_id()), now())
    flash(step.why, "info")
    return redirect(fresh_variant(step.kind, step.level, step.expose))


def ago(moment: datetime) -> str:
    """Free practice belongs to no class, so it has no time zone to give a date in."""
    seconds = int((now() - moment).total_seconds())
    for unit, length in _SPANS:
        if (count := seconds // length) > 0:
            return f"{count} {unit}{'s' * (count != 1)} ago"
    return "just now"
