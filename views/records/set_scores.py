"""A set's students by its questions, and voiding a question."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import SelectField

from classroom import corrections, gradebook, regrades
from classroom.audience import is_set_for
from classroom.scores import counted_credit, possible_points
from models.courses import Member
from models.sets import ExerciseSet
from views.access import row_in, staff_of, teacher_of
from views.accounts.forms import refusals_on, status_of
from views.current import db, now
from views.records.finding import find_students
from views.records.reasons import ReasonForm
from views.work.reaching import title_of

blueprint = Blueprint("set_scores", __name__, url_prefix="/classes/<int:course_id>/sets/<int:set_id>")


class VoidForm(ReasonForm):
    item = SelectField("Question", coerce=int)


def _void_form(exercise_set: ExerciseSet, voided: bool) -> VoidForm:
    """Offers the items that it would change, but takes any, so that it can be sent twice."""
    sent = request.method == "POST" and voided == ("restore" not in request.form)
    form = VoidForm(prefix="void" if voided else "restore", formdata=request.form if sent else None)
    form.item.choices = [
        (item.id, f"{number}. {title_of(item.kind)}")
        for number, item in enumerate(exercise_set.items, 1)
        if sent or item.voided != voided
    ]
    return form


def _page(staff: Member, exercise_set: ExerciseSet, forms: dict[bool, VoidForm]) -> str:
    course_id = staff.course_id
    columns = {str(item.id): gradebook.credit_in(exercise_set, item.id) for item in exercise_set.items}
    total = {"total": gradebook.points_in([exercise_set])}
    found = find_students(
        course_id, columns | total, is_set_for(exercise_set) | gradebook.began(exercise_set)
    )
    return render_template(
        "records/scores.html",
        staff=staff,
        exercise_set=exercise_set,
        possible=possible_points(exercise_set),
        found=found,
        lines=gradebook.lines(db(), [exercise_set], found.students, now()),
        scores=gradebook.item_scores(db(), exercise_set, found.students),
        means=gradebook.item_means(db(), exercise_set, found.wanted),
        flagged=regrades.count_flagged(db(), course_id, exercise_set.id),
        regrade=regrades.unfinished(db(), course_id),
        void_form=forms[True],
        restore_form=forms[False],
        counted_credit=counted_credit,
        title_of=title_of,
    )


@blueprint.route("/scores", methods=["GET", "POST"])
def show(course_id: int, set_id: int) -> ResponseReturnValue:
    staff = teacher_of(course_id) if request.method == "POST" else staff_of(course_id)
    exercise_set = row_in(course_id, ExerciseSet, set_id)
    forms = {voided: _void_form(exercise_set, voided) for voided in (True, False)}
    voided = "restore" not in request.form
    form = forms[voided]
    if form.validate_on_submit():
        with refusals_on(form):
            corrections.void(db(), staff, exercise_set, form.item.data, voided, form.data["reason"], now())
            flash(
                f"The question {'is void' if voided else 'counts again'}. Totals are up to date.", "success"
            )
            return redirect(url_for(".show", course_id=course_id, set_id=set_id), 303)
    return _page(staff, exercise_set, forms), status_of(form)
