"""A class's sets, a new one from a template, and one set at a glance."""

from flask import Blueprint, redirect, render_template
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import RadioField

from classroom.materials import materials_of
from classroom.release import is_released, last_deadline
from classroom.scores import possible_points
from classroom.set_creation import create_set
from classroom.set_editing import has_started
from classroom.set_listing import standings
from classroom.set_plans import lines_of
from classroom.set_templates import plan_from, templates
from exercises.contract import LEVELS
from exercises.registry import kinds, mistakes
from models.sets import ExerciseSet
from views.access import row_in, staff_of, teacher_of
from views.accounts.forms import refusals_on, status_of
from views.current import db, now
from views.sets.forms import MODES, mode_field
from views.sets.reaching import SET, address_of

blueprint = Blueprint("sets", __name__)


class TemplateForm(FlaskForm):  # type: ignore[misc]
    mode = mode_field()
    levels = RadioField(
        "Level",
        choices={"12": "Levels 1 and 2"} | {str(level): f"Level {level}" for level in LEVELS},
        default="12",
    )
    template = RadioField(choices=lambda: {name: name for name in templates()})


@blueprint.get("/classes/<int:course_id>/sets")
def index(course_id: int) -> str:
    return render_template(
        "sets/list.html",
        staff=staff_of(course_id),
        standings=standings(db(), course_id, now()),
        possible_points=possible_points,
        now=now(),
    )


@blueprint.route("/classes/<int:course_id>/sets/new", methods=["GET", "POST"])
def new(course_id: int) -> ResponseReturnValue:
    staff, form = teacher_of(course_id), TemplateForm()
    if form.validate_on_submit():
        template, levels = templates()[form.template.data], tuple(map(int, form.levels.data))
        plan = plan_from(template, form.mode.data, levels, staff.course.time_zone, now())
        with refusals_on(form):
            return redirect(f"{address_of(create_set(db(), course_id, plan, now()))}/edit", 303)
    page = render_template("sets/new.html", staff=staff, form=form, templates=templates(), modes=MODES)
    return page, status_of(form)


@blueprint.get(SET)
def overview(course_id: int, set_id: int) -> str:
    staff, exercise_set = staff_of(course_id), row_in(course_id, ExerciseSet, set_id)
    due_at = exercise_set.due_at
    return render_template(
        "sets/overview.html",
        staff=staff,
        exercise_set=exercise_set,
        standing=standings(db(), course_id, now(), set_id)[0],
        started=has_started(db(), exercise_set),
        possible=possible_points(exercise_set),
        lines=lines_of(exercise_set.items),
        released=is_released(db(), exercise_set, now()),
        last_deadline=due_at and last_deadline(db(), exercise_set, due_at),
        materials={material.id: material for material in materials_of(db(), course_id)},
        kinds=kinds(),
        mistakes=mistakes(),
        now=now(),
    )
