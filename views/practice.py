"""Free practice: an exercise for anyone, and its result."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeSerializer

from classroom.practice import MAX_SEED, Practice, find_result, fresh_seed, submit
from classroom.submitting import assess
from exercises.contract import LEVELS, Texts
from exercises.exercise import deal, load
from exercises.registry import kinds
from views.current import db, now, viewer, viewer_or_new_visitor
from views.typed import how_read, problems_to_mend, typed_texts

blueprint = Blueprint("practice", __name__)


@blueprint.get("/practice/<kind>")
def show(kind: str) -> ResponseReturnValue:
    if kind not in kinds():
        abort(404)
    level = _whole_number("level", LEVELS[0], LEVELS[-1]) if "level" in request.args else LEVELS[0]
    if "seed" not in request.args:
        return redirect(f"/practice/{kind}?level={level}&seed={fresh_seed()}")
    seed = _whole_number("seed", 0, MAX_SEED)
    return _question_page(Practice(deal(kind, level, seed), level, seed), {}, {})


@blueprint.post("/practice/<kind>")
def answer(kind: str) -> ResponseReturnValue:
    practice = _posted_practice(kind)
    exercise, action = practice.exercise, request.form.get("_action")
    texts = typed_texts(exercise.prompt)
    if action == "hint":
        hints_used = min(practice.hints_used + 1, len(exercise.hints()))
        return _question_page(replace(practice, hints_used=hints_used), texts, {})
    reading = exercise.read(texts)
    if action == "solution":
        practice = replace(practice, solution_shown=True)
    elif problems := problems_to_mend(exercise.prompt, reading):
        return _question_page(practice, texts, problems), 422
    submission_id = submit(
        db(), viewer_or_new_visitor().id, practice, texts, assess(exercise, reading), now()
    )
    return redirect(f"/answers/{submission_id}", 303)


@blueprint.post("/practice/<kind>/read")
def read(kind: str) -> dict[str, Texts]:
    """How the text typed so far reads. It grades and stores nothing."""
    exercise = _posted_practice(kind).exercise
    reading = exercise.read(typed_texts(exercise.prompt))
    return {"read": how_read(exercise.prompt, reading), "problems": reading.problems}


@blueprint.get("/answers/<int:submission_id>")
def result(submission_id: int) -> str:
    owner = viewer()
    found = owner and find_result(db(), owner.id, submission_id)
    if not found:
        abort(404)
    exercise = found.practice.exercise
    reading = exercise.read(found.texts)
    graded = found.assessment.credit is not None
    return render_template(
        "practice/result.html",
        submission_id=submission_id,
        practice=found.practice,
        exercise=exercise,
        texts=found.texts,
        read=how_read(exercise.prompt, reading),
        assessment=found.assessment,
        shown=exercise.feedback(reading) if graded else exercise.prompt.given,
        solution=exercise.solution() if found.practice.solution_shown or "solution" in request.args else (),
    )


def _question_page(practice: Practice, texts: Texts, problems: Texts) -> str:
    exercise = practice.exercise
    state = [exercise.to_json(), practice.level, practice.seed, practice.hints_used]
    return render_template(
        "practice/question.html",
        practice=practice,
        exercise=exercise,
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
