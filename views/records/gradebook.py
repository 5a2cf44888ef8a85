"""A class's students by its sets."""

from flask import Blueprint, render_template

from classroom import gradebook, regrades
from classroom.scores import possible_points
from views.access import staff_of
from views.current import db, now
from views.records.finding import find_students

blueprint = Blueprint("gradebook", __name__)


@blueprint.get("/classes/<int:course_id>/gradebook")
def show(course_id: int) -> str:
    staff, sets = staff_of(course_id), gradebook.graded_sets(db(), course_id)
    columns = {str(each.id): gradebook.points_in([each]) for each in sets}
    total = gradebook.points_in([each for each in sets if each.mode != "practice"])
    found = find_students(course_id, columns | {"total": total})
    return render_template(
        "records/gradebook.html",
        staff=staff,
        sets=sets,
        possible_points=possible_points,
        found=found,
        lines=gradebook.lines(db(), sets, found.students, now()),
        means=gradebook.set_means(db(), course_id, found.wanted),
        flagged=regrades.count_flagged(db(), course_id),
        regrade=regrades.unfinished(db(), course_id),
    )
