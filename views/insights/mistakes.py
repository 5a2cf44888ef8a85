"""The mistakes ranked, each one's own page, and the practice that is made from them."""

from dataclasses import dataclass
from functools import cache

from flask import Blueprint, abort, flash, redirect, request
from flask.typing import ResponseReturnValue

from classroom import chances, follow_ups, misconceptions
from classroom.misconceptions import Example, Ranked
from classroom.refusal import Refused
from classroom.release import is_released
from classroom.submitting import reopen
from exercises.registry import kinds, mistakes
from models.follow_ups import FollowUp
from models.sets import ExerciseSet
from views.access import staff_of, teacher_of
from views.current import db, now
from views.insights.viewing import Paging, Viewing, for_class_or_set
from views.shown_answer import shown_answer

blueprint = Blueprint("insights", __name__)

FIRST_SHOWN = 8
STUDENTS_TO_A_PAGE = 60
COUNTING_SECONDS = 0.1


@dataclass(frozen=True, slots=True)
class Line:
    ranked: Ranked
    example: Example
    topic: str
    label: str
    text: str
    message: str
    held_back: bool
    """Whether showing the example to the class could give an answer away."""


@for_class_or_set(blueprint, "")
def show(course_id: int, set_id: int | None = None) -> str:
    viewing = Viewing(staff_of(course_id), set_id)
    ranked = misconceptions.ranked(db(), viewing.scope)
    return viewing.render(
        "mistakes",
        lines=_lines(ranked if "all" in request.args else ranked[:FIRST_SHOWN]),
        named=len(ranked),
        answering=viewing.scope.count_answering(db()),
        follow_ups=follow_ups.follow_ups_in(db(), course_id, viewing.only),
        most=follow_ups.MOST_MISTAKES,
        **_outcomes(viewing.only),
    )


@for_class_or_set(blueprint, "/mistakes/<tag>")
def mistake(course_id: int, tag: str, set_id: int | None = None) -> str:
    viewing = Viewing(staff_of(course_id), set_id)
    lines = _lines(misconceptions.ranked(db(), viewing.scope, mistakes().keys() & {tag}))
    if not lines:
        abort(404, "Nobody has made that mistake here.")
    example, paging = lines[0].example, Paging.over(lines[0].ranked.students, STUDENTS_TO_A_PAGE)
    return viewing.render(
        "mistake",
        line=lines[0],
        shown=shown_answer(reopen(example.dealt), example.texts, example.assessment),
        answering=viewing.scope.count_answering(db()),
        makers=misconceptions.makers(db(), viewing.scope, tag, paging.start, paging.size),
        paging=paging,
    )


@for_class_or_set(blueprint, "/practice", "POST")
def practise(course_id: int, set_id: int | None = None) -> ResponseReturnValue:
    viewing, who = Viewing(teacher_of(course_id), set_id), request.form.get("for")
    try:
        if who == "fitted":
            made = follow_ups.make_fitted(db(), course_id, now())
        else:
            tags = set(request.form.getlist("tag"))
            made = follow_ups.make_follow_up(
                db(), course_id, viewing.only, tags, now(), only_makers=who == "makers"
            )
    except Refused as refusal:
        flash(str(refusal), "error")
        return redirect(viewing.address, 303)
    flash("The practice set is ready. Students see it once you publish it.", "success")
    return redirect(f"/classes/{course_id}/sets/{made.id}", 303)


def _lines(ranked: list[Ranked]) -> list[Line]:
    examples = misconceptions.examples(db(), [each.example_id for each in ranked])

    @cache
    def held_back(source: ExerciseSet) -> bool:
        secret = source.mode == "quiz" or (source.mode == "homework" and source.same_for_all)
        return secret and not is_released(db(), source, now())

    lines = []
    for each in ranked:
        # It may have been erased or regraded since it was counted.
        if (example := examples.get(each.example_id)) and (name := example.field_with(each.mistake.tag)):
            label = next(field.label for field in reopen(example.dealt).prompt.fields if field.name == name)
            topic, message = kinds()[example.dealt.kind].topic, example.assessment.marks[name]["message"]
            held = held_back(example.exercise_set)
            lines.append(Line(each, example, topic, label, example.texts.get(name, ""), message, held))
    return lines


def _outcomes(exercise_set: ExerciseSet | None) -> dict[str, object]:
    follow_up = db().get(FollowUp, exercise_set.id) if exercise_set and exercise_set.published_at else None
    if follow_up is None or exercise_set is None:
        return {"counting": False, "outcomes": []}
    counted = chances.count_for_a_while(db(), exercise_set.id, COUNTING_SECONDS)
    outcomes = chances.outcomes(db(), follow_up, exercise_set) if counted else []
    return {"counting": not counted, "outcomes": outcomes, "fewest": chances.FEWEST_CHANCES}
