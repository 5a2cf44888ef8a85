"""A set as a student would get it, with its keys. It stores nothing."""

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from classroom.dealing import deal_item
from classroom.set_editing import has_started
from classroom.submitting import assess
from exercises.contract import Texts
from exercises.source import Unsuitable
from models.sets import ExerciseSet
from views.access import row_in, staff_of
from views.current import db
from views.sets.reaching import SET
from views.shown_answer import shown_answer
from views.typed import problems_to_mend, typed_texts

blueprint = Blueprint("set_preview", __name__)

SAMPLES = 1000


@blueprint.route(f"{SET}/preview", methods=["GET", "POST"])
def show(course_id: int, set_id: int) -> ResponseReturnValue:
    staff, exercise_set = staff_of(course_id), row_in(course_id, ExerciseSet, set_id)
    number, sample = request.args.get("question", 1, type=int), request.args.get("sample", 1, type=int)
    if not (1 <= number <= max(len(exercise_set.items), 1) and 1 <= sample <= SAMPLES):
        abort(404)
    variant, problem = None, ""
    if exercise_set.items:
        try:
            variant = deal_item(db(), exercise_set, exercise_set.items[number - 1], f"preview {sample}")
        except Unsuitable as unsuitable:
            problem = str(unsuitable)
    texts: Texts = {}
    problems: Texts = {}
    shown = None
    if variant and request.method == "POST":
        exercise = variant.exercise
        texts = typed_texts(exercise.prompt)
        reading = exercise.read(texts)
        if not (problems := problems_to_mend(exercise.prompt, reading)):
            shown = shown_answer(exercise, texts, assess(exercise, reading))
    page = render_template(
        "sets/preview.html",
        staff=staff,
        exercise_set=exercise_set,
        number=number,
        sample=sample,
        next_sample=sample % SAMPLES + 1,
        variant=variant,
        problem=problem,
        started=has_started(db(), exercise_set),
        texts=texts,
        problems=problems,
        shown=shown,
    )
    return page, 422 if problems else 200
