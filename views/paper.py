"""Sets on paper: making versions, printing them and their keys, and finding a key by its code."""

from collections.abc import Sequence

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from classroom import paper as papers
from classroom.paper_codes import write_code
from classroom.paper_wording import advice, printed_solution
from classroom.refusal import Refused
from exercises.exercise import Exercise, load
from models.courses import Member
from models.paper import Paper, Printing
from models.sets import ExerciseSet
from views.access import row_in, staff_of, teacher_of
from views.current import db, now

blueprint = Blueprint("paper", __name__, url_prefix="/classes/<int:course_id>")
blueprint.add_app_template_filter(write_code, "version_code")
blueprint.add_app_template_filter(advice, "paper_advice")
blueprint.add_app_template_filter(printed_solution)
REFRESH_SECONDS = 5


@blueprint.get("/sets/<int:set_id>/paper")
def of_set(course_id: int, set_id: int) -> ResponseReturnValue:
    return _set_page(staff_of(course_id), row_in(course_id, ExerciseSet, set_id))


@blueprint.post("/sets/<int:set_id>/paper")
def make(course_id: int, set_id: int) -> ResponseReturnValue:
    staff, exercise_set = staff_of(course_id), row_in(course_id, ExerciseSet, set_id)
    count = None if "named" in request.form else request.form.get("count", 0, type=int)
    try:
        printing = papers.print_set(db(), exercise_set, count, now())
    except Refused as refusal:
        return _set_page(staff, exercise_set, str(refusal)), 422
    return redirect(url_for("paper.show", course_id=course_id, printing_id=printing.id), 303)


def _set_page(staff: Member, exercise_set: ExerciseSet, problem: str = "") -> str:
    return render_template(
        "paper/set.html",
        staff=staff,
        exercise_set=exercise_set,
        students=len(papers.students_for(db(), exercise_set)),
        printings=papers.printings_of(db(), staff.course_id, exercise_set.id),
        problem=problem,
    )


@blueprint.get("/paper")
def find(course_id: int) -> ResponseReturnValue:
    staff, typed = staff_of(course_id), request.args.get("code", "")[:100]
    if paper := papers.find_paper(db(), course_id, typed):
        return _sheets(staff, paper.printing, [paper], "found")
    orphans = papers.printings_of(db(), course_id, None)
    return render_template(
        "paper/find.html", staff=staff, typed=typed, printings=orphans
    ), 404 if typed else 200


@blueprint.get("/paper/<int:printing_id>")
def show(course_id: int, printing_id: int) -> ResponseReturnValue:
    staff, printing = staff_of(course_id), _printing(course_id, printing_id)
    bundles = [(numbers, papers.is_dealt(printing, numbers[-1])) for numbers in papers.bundles(printing)]
    page = render_template("paper/printing.html", staff=staff, printing=printing, bundles=bundles)
    return page, {"Refresh": str(REFRESH_SECONDS)} if printing.waiting else {}


@blueprint.get("/paper/<int:printing_id>/<any(papers, answers, solutions):part>/<int:bundle>")
def sheets(course_id: int, printing_id: int, part: str, bundle: int) -> ResponseReturnValue:
    staff, printing = staff_of(course_id), _printing(course_id, printing_id)
    if (numbers := dict(enumerate(papers.bundles(printing), 1)).get(bundle)) is None:
        abort(404)
    if not papers.is_dealt(printing, numbers[-1]):
        return redirect(url_for("paper.show", course_id=course_id, printing_id=printing_id))
    return _sheets(staff, printing, papers.papers_in(db(), printing, numbers), part)


@blueprint.post("/paper/<int:printing_id>/delete")
def remove(course_id: int, printing_id: int) -> ResponseReturnValue:
    teacher_of(course_id)
    printing = _printing(course_id, printing_id)
    set_id = printing.set_id
    papers.delete_printing(db(), printing)
    flash("The printing is deleted. Its codes no longer find a key.", "success")
    if set_id is None:
        return redirect(url_for("paper.find", course_id=course_id), 303)
    return redirect(url_for("paper.of_set", course_id=course_id, set_id=set_id), 303)


def _printing(course_id: int, printing_id: int) -> Printing:
    printing = db().get(Printing, printing_id)
    if printing is None or printing.course_id != course_id:
        abort(404)
    return printing


def _sheets(staff: Member, printing: Printing, chosen: Sequence[Paper], part: str) -> str:
    db().commit()  # Drawing hundreds of figures needs no connection.
    return render_template(
        "paper/sheets.html", staff=staff, printing=printing, papers=chosen, part=part, exercises_of=_exercises
    )


def _exercises(paper: Paper) -> list[Exercise]:
    return [load(question["kind"], question["params"]) for question in paper.questions]
