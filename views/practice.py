"""Free practice: an exercise for anyone, and its result."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer

from classroom import allowance
from classroom.mastery import MOST_POINTS, standings
from classroom.practice import MAX_SEED, Practice, find_result, fresh_seed, keep, levels_that_show, submit
from classroom.sign_ins import Viewer
from classroom.submitting import assess
from exercises.contract import LEVELS, TOPICS, Texts
from exercises.exercise import deal, load
from exercises.registry import kinds
from models.database import writing
from views.access import account
from views.current import address, db, new_visitor, now, viewer
from views.shown_answer import shown_answer
from views.typed import how_read, problems_to_mend, typed_texts

blueprint = Blueprint("practice", __name__)


def viewer_id() -> int | None:
    found = viewer()
    return found.id if found else None


def fresh_variant(kind: str, level: int, expose: str | None = None) -> str:
    """The address of a new exercise. With `expose`, one on which that mistake shows."""
    query = {"level": level, "seed": fresh_seed()} | ({"expose": expose} if expose else {})
    return f"/practice/{kind}?{urlencode(query)}"


@blueprint.get("/practice/<kind>")
def show(kind: str) -> ResponseReturnValue:
    if kind not in kinds():
        abort(404)
    level = _whole_number("level", LEVELS[0], LEVELS[-1]) if "level" in request.args else None
    expose = request.args.get("expose")
    if expose and expose not in (mistake.tag for mistake in kinds()[kind].mistakes):
        abort(400, "The address names a mistake that this kind of exercise does not know.")
    if "seed" not in request.args:
        return redirect(fresh_variant(kind, level or _fitting_level(kind, expose), expose))
    level, seed = level or LEVELS[0], _whole_number("seed", 0, MAX_SEED)
    exercise = deal(kind, level, seed, expose=[expose] if expose else ())
    return _question_page(Practice(exercise, level, seed), {}, {})


@blueprint.post("/practice/<kind>")
def answer(kind: str) -> ResponseReturnValue:
    practice = _posted_practice(kind)
    exercise, action = practice.exercise, request.form.get("_action")
    texts = typed_texts(exercise.prompt)
    if action == "hint":
        hints_used = min(practice.hints_used + 1, len(exercise.hints()))
        return _question_page(replace(practice, hints_used=hints_used), texts, {})
    if action == "report":
        with _stored_for(account(), {}) as user_id:
            return redirect(f"/exercises/{keep(db(), user_id, practice, now())}/report", 303)
    reading = exercise.read(texts)
    if action == "solution":
        practice = replace(practice, solution_shown=True)
    elif problems := problems_to_mend(exercise.prompt, reading):
        return _question_page(practice, texts, problems), 422
    assessment = assess(exercise, reading)
    with _stored_for(viewer(), texts) as user_id:
        submission_id = submit(db(), user_id, practice, texts, assessment, now())
    return redirect(f"/answers/{submission_id}{'?solution' * practice.solution_shown}", 303)


@blueprint.post("/practice/<kind>/read")
def read(kind: str) -> dict[str, Texts]:
    """How the text typed so far reads. It grades and stores nothing."""
    exercise = _posted_practice(kind).exercise
    reading = exercise.read(typed_texts(exercise.prompt))
    return {"read": how_read(exercise.prompt, reading), "problems": reading.problems}


@blueprint.get("/answers/<int:submission_id>")
def result(submission_id: int) -> str:
    owner = viewer_id()
    found = owner and find_result(db(), owner, submission_id)
    if not found:
        abort(404)
    practice = found.practice
    kind = practice.exercise.kind
    with_solution = practice.solution_shown or "solution" in request.args
    return render_template(
        "practice/result.html",
        result=found,
        kind=kind,
        topic=TOPICS[kind.topic],
        level=practice.level,
        shown=shown_answer(practice.exercise, found.texts, found.assessment),
        solution=practice.exercise.solution() if with_solution else (),
        most_points=MOST_POINTS,
        seed=fresh_seed(),
    )


@contextmanager
def _stored_for(owner: Viewer | None, texts: Texts) -> Iterator[int]:
    """One write, if there is room for it. Someone unknown becomes a visitor."""
    with writing(db()):
        allowance.charge(db(), owner, address(), texts, now())
        yield (owner or new_visitor()).id


def _fitting_level(kind: str, expose: str | None) -> int:
    """The student's own level, or the nearest at which the mistake can be made."""
    own = standings(db(), viewer_id())[kind].level_to_practise
    return min(
        levels_that_show(kind, expose) if expose else (), key=lambda level: abs(level - own), default=own
    )


def _question_page(practice: Practice, texts: Texts, problems: Texts) -> str:
    exercise = practice.exercise
    state = [exercise.to_json(), practice.level, practice.seed, practice.hints_used]
    return render_template(
        "practice/question.html",
        prompt=exercise.prompt,
        kind=exercise.kind,
        topic=TOPICS[exercise.kind.topic],
        level=practice.level,
        hints_used=practice.hints_used,
        texts=texts,
        problems=problems,
        hints=exercise.hints() if practice.hints_used else (),
        dealt=_signer(exercise.kind.name).dumps(state),
    )


def _posted_practice(kind: str) -> Practice:
    """The form carries its exercise, so the tree that was shown is the one marked, even after an upgrade."""
    try:
        state: list[Any] = _signer(kind).loads(request.form.get("_dealt", ""))
    except BadData:
        abort(400, "This form does not belong to an exercise. Open the exercise again.")
    return Practice(load(kind, state[0]), *state[1:])


def _signer(kind: str) -> URLSafeSerializer:
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=f"practice {kind}")


def _whole_number(name: str, least: int, most: int) -> int:
    number = request.args.get(name, type=int)
    if number is None or not least <= number <= most:
        abort(400, f"The {name} in the address must be a whole number from {least} to {most}.")
    return number
