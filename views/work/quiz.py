"""Starting a quiz, and handing it in."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from classroom import quizzes
from classroom.throttle import Throttled
from views.current import db, now
from views.work.overview import front_page
from views.work.reaching import SET, address_of, own_work, saved_stops, seconds_left, title_of

blueprint = Blueprint("quiz", __name__)


@blueprint.post(f"{SET}/start")
def start(course_id: int, set_id: int) -> ResponseReturnValue:
    work = own_work(course_id, set_id)
    try:
        quizzes.start(db(), work, request.form.get("access_code", ""), now())
    except (quizzes.WrongCode, Throttled) as refusal:
        return front_page(work, str(refusal)), 429 if isinstance(refusal, Throttled) else 422
    return redirect(f"{address_of(work)}/questions/1", 303)


@blueprint.get(f"{SET}/hand-in")
def check_over(course_id: int, set_id: int) -> ResponseReturnValue:
    work = own_work(course_id, set_id)
    if work.exercise_set.mode != "quiz" or not work.started or work.is_over(now()):
        return redirect(address_of(work))
    return render_template(
        "work/hand_in.html",
        work=work,
        home=address_of(work),
        stops=saved_stops(work),
        titles=[title_of(item.kind) for item in work.exercise_set.items],
        seconds_left=seconds_left(work),
    )


@blueprint.post(f"{SET}/hand-in")
def hand_in(course_id: int, set_id: int) -> ResponseReturnValue:
    work = own_work(course_id, set_id)
    quizzes.hand_in(db(), work, now())
    return redirect(address_of(work), 303)
