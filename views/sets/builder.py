"""The page on which a teacher adjusts a set."""

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from classroom.audience import is_student_of
from classroom.materials import materials_of
from classroom.refusal import Refused
from classroom.set_consent import Unconfirmed
from classroom.set_editing import Outdated, answered_items, edit_set, has_started
from classroom.set_plans import SETTINGS_OF, Line, plan_of
from classroom.set_rules import MAX_QUESTIONS, Unfit
from exercises.contract import TOPICS
from exercises.registry import kinds, mistakes
from models.courses import Member
from models.sets import ExerciseSet
from views.access import row_in, teacher_of
from views.current import db, now
from views.sets.forms import MODES, SetForm
from views.sets.reaching import SET, address_of, ask_first, consent_given

blueprint = Blueprint("set_builder", __name__)


@blueprint.route(f"{SET}/edit", methods=["GET", "POST"])
def edit(course_id: int, set_id: int) -> ResponseReturnValue:
    staff, exercise_set = teacher_of(course_id), row_in(course_id, ExerciseSet, set_id)
    form = SetForm(plan_of(db(), exercise_set), staff.course.time_zone)
    if request.method != "POST":
        return _page(staff, exercise_set, form)
    if action := request.form.get("arrange"):
        return _page(staff, exercise_set, form, focus=_arrange(form, action))
    try:
        revision = form.revision.data or ""
        edit_set(db(), exercise_set, form.plan(), staff, now(), revision=revision, consent=consent_given())
    except Unconfirmed as asked:
        return ask_first(staff, exercise_set, asked, "This edit affects students", "Save the edit")
    except Unfit as unfit:
        form.show_problems(unfit)
    except Refused as refusal:
        form.form_errors.append(str(refusal))
        if isinstance(refusal, Outdated):
            form.revision.data = form.stored.revision
    else:
        flash("The set is saved.", "success")
        return redirect(address_of(exercise_set) + "/preview" * (request.form.get("then") == "preview"), 303)
    return _page(staff, exercise_set, form), 422


def _arrange(form: SetForm, action: str) -> str:
    """Adds, moves or removes a line of the form, and saves nothing. Gives the control to return to."""
    lines, focus = form.typed_lines(), "add"
    verb, _, number = action.partition("-")
    place = next((place for place in range(len(lines)) if str(place) == number), None)
    if verb == "add" and len(lines) >= MAX_QUESTIONS:
        form.problems["lines"] = f"A set can have at most {MAX_QUESTIONS} questions."
    elif verb == "add":
        lines.append(Line(request.form.get("new_kind") or None))
        focus = f"level-{len(lines) - 1}"
    elif place is not None and verb == "remove":
        del lines[place]
        focus = f"level-{min(place, len(lines) - 1)}" if lines else focus
    elif place is not None and verb in ("up", "down"):
        to = min(max(place + (1 if verb == "down" else -1), 0), len(lines) - 1)
        lines.insert(to, lines.pop(place))
        focus = f"{'down' if to == 0 else 'up' if to == len(lines) - 1 else verb}-{to}"
    elif verb == "return":
        focus = ""
    form.show_lines(lines)
    return focus


def _page(staff: Member, exercise_set: ExerciseSet, form: SetForm, focus: str = "") -> str:
    students = select(Member.id, Member.name, Member.section).where(is_student_of(staff.course_id))
    return render_template(
        "sets/edit.html",
        staff=staff,
        exercise_set=exercise_set,
        form=form,
        lines=form.typed_lines(),
        focus=focus,
        started=has_started(db(), exercise_set),
        answered=answered_items(db(), exercise_set),
        students=db().execute(students.order_by(Member.sort_name, Member.id)).all(),
        materials=materials_of(db(), staff.course_id),
        kinds=kinds(),
        mistakes=mistakes(),
        topics=TOPICS,
        modes=MODES,
        settings_of=SETTINGS_OF,
        most_questions=MAX_QUESTIONS,
    )
