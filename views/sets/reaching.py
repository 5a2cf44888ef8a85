"""What the pages for sets share."""

from flask import render_template, request

from classroom.set_consent import Unconfirmed
from models.courses import Member
from models.sets import ExerciseSet

SET = "/classes/<int:course_id>/sets/<int:set_id>"


def address_of(exercise_set: ExerciseSet) -> str:
    return f"/classes/{exercise_set.course_id}/sets/{exercise_set.id}"


def consent_given() -> str:
    return request.form.get("consent", "")


def ask_first(
    staff: Member, exercise_set: ExerciseSet, asked: Unconfirmed, question: str, answer: str
) -> str:
    """A page that sends the same form again, with consent."""
    return render_template(
        "sets/confirm.html",
        staff=staff,
        exercise_set=exercise_set,
        asked=asked,
        question=question,
        answer=answer,
        sent=[pair for pair in request.form.items(multi=True) if pair[0] not in ("consent", "csrf_token")],
    )
