"""The buttons that move a set through its life."""

from collections.abc import Callable
from functools import partial

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue

from classroom import set_creation, set_stages
from classroom.refusal import Refused
from classroom.set_consent import Unconfirmed
from models.sets import ExerciseSet
from views.access import row_in, teacher_of
from views.current import db, now
from views.sets.reaching import SET, address_of, ask_first, consent_given

blueprint = Blueprint("set_stages", __name__, url_prefix=SET)


@blueprint.post("/publish")
def publish(course_id: int, set_id: int) -> ResponseReturnValue:
    return _act(course_id, set_id, set_stages.publish, "The set is published.")


@blueprint.post("/unpublish")
def unpublish(course_id: int, set_id: int) -> ResponseReturnValue:
    return _act(course_id, set_id, set_stages.unpublish, "The set is a draft again. No student sees it.")


@blueprint.post("/release")
def release(course_id: int, set_id: int) -> ResponseReturnValue:
    act = partial(set_stages.release, consent=consent_given())
    ask = ("Release it while time is still running?", "Release it anyway")
    return _act(course_id, set_id, act, "The set is released.", ask)


@blueprint.post("/hold-back")
def hold_back(course_id: int, set_id: int) -> ResponseReturnValue:
    return _act(course_id, set_id, set_stages.hold_back, "The set is held back until you release it.")


@blueprint.post("/archive")
def archive(course_id: int, set_id: int) -> ResponseReturnValue:
    act = partial(set_stages.archive, consent=consent_given())
    ask = ("Archive it while students are at work?", "Archive the set")
    return _act(course_id, set_id, act, "The set is archived.", ask)


@blueprint.post("/restore")
def restore(course_id: int, set_id: int) -> ResponseReturnValue:
    act = partial(set_stages.restore, consent=consent_given())
    ask = ("Bring it back and reopen it?", "Bring it back")
    return _act(course_id, set_id, act, "The set is back from the archive.", ask)


@blueprint.post("/delete")
def delete(course_id: int, set_id: int) -> ResponseReturnValue:
    act = partial(set_stages.delete_set, consent=consent_given())
    ask, onward = ("Delete this set?", "Delete it for good"), url_for("sets.index", course_id=course_id)
    return _act(course_id, set_id, act, "The set is deleted.", ask, onward)


@blueprint.post("/reroll")
def reroll(course_id: int, set_id: int) -> ResponseReturnValue:
    question = request.form.get("question", 1, type=int)
    onward = url_for("set_preview.show", course_id=course_id, set_id=set_id, question=question)
    return _act(course_id, set_id, set_stages.reroll, "Every question has new variants.", onward=onward)


@blueprint.post("/duplicate")
def duplicate(course_id: int, set_id: int) -> ResponseReturnValue:
    teacher_of(course_id)
    copy = set_creation.duplicate(db(), row_in(course_id, ExerciseSet, set_id), now())
    flash("This is a new draft, with variants of its own.", "success")
    return redirect(f"{address_of(copy)}/edit", 303)


def _act(
    course_id: int,
    set_id: int,
    act: Callable[..., None],
    done: str,
    ask: tuple[str, str] = ("", ""),
    onward: str = "",
) -> ResponseReturnValue:
    """`ask` is the question and the button of the page that asks for consent."""
    staff, exercise_set = teacher_of(course_id), row_in(course_id, ExerciseSet, set_id)
    overview = address_of(exercise_set)
    try:
        act(db(), exercise_set, staff, now())
    except Unconfirmed as asked:
        return ask_first(staff, exercise_set, asked, *ask)
    except Refused as refusal:
        flash(str(refusal), "error")
        return redirect(overview, 303)
    flash(done, "success")
    return redirect(onward or overview, 303)
