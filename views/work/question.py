"""A question of a set: showing it, and what its buttons do."""

from typing import Any

from flask import Blueprint, abort, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue

from classroom import answering, drafts
from classroom.closing import settled
from classroom.questions import Question, deal_next, open_question
from classroom.work import Closed
from exercises.contract import Texts
from views.current import db, now, viewer
from views.typed import problems_to_mend, typed_texts
from views.work.autosave import posted_edit
from views.work.reaching import (
    SET,
    address_of,
    own_exercise,
    own_work,
    saved_stops,
    scored_stops,
    scores_of,
    seconds_left,
)
from views.work.result import look_back

blueprint = Blueprint("question", __name__)


@blueprint.get(f"{SET}/questions/<int:number>")
def show(course_id: int, set_id: int, number: int) -> ResponseReturnValue:
    work = own_work(course_id, set_id)
    quiz, items = work.exercise_set.mode == "quiz", work.exercise_set.items
    if not 1 <= number <= len(items):
        abort(404)
    if work.is_upcoming(now()) or (quiz and not work.started):
        return redirect(address_of(work))
    if work.is_over(now()):
        return look_back(work, number)
    question = open_question(db(), settled(db(), work, now()), items[number - 1], now())
    if question.finished:
        return look_back(question.work, number)
    if question.draft is None:
        return _page(question, {}, {})
    texts = question.draft.texts
    unreadable = question.draft.state == "unreadable"
    return _page(question, texts, question.exercise.read(texts).problems if unreadable else {})


@blueprint.get(f"{SET}/exercises/<int:exercise_id>")
def find(course_id: int, set_id: int, exercise_id: int) -> ResponseReturnValue:
    return _to_question(own_exercise(course_id, set_id, exercise_id))


@blueprint.post(f"{SET}/exercises/<int:exercise_id>")
def act(course_id: int, set_id: int, exercise_id: int) -> ResponseReturnValue:
    who = viewer()
    if who is None or who.role == "visitor":
        return render_template("work/signed_out.html", sent=list(request.form.items(multi=True))), 401
    question = own_exercise(course_id, set_id, exercise_id)
    texts = typed_texts(question.exercise.prompt)
    try:
        return _act(question, texts)
    except drafts.Stale as stale:
        return _page(question, texts, {}, newer=stale.newer, revision=stale.newer.revision), 409
    except drafts.TooLong as refusal:
        longest = max(texts, key=lambda name: len(texts[name]))
        return _page(
            question, texts, {longest: str(refusal)}, unsaved=True, revision=request.form.get("_seen", "")
        ), 413
    except Closed as refusal:
        home = address_of(question.work)
        page = render_template(
            "work/refused.html", question=question, texts=texts, home=home, why=str(refusal)
        )
        return page, 409


def _act(question: Question, texts: Texts) -> ResponseReturnValue:
    work, action = question.work, request.form.get("_action")
    mode = work.exercise_set.mode
    if action == "hint":
        return _page(answering.take_hint(db(), question, now()), texts, {}, new_hint=True)
    if action == "skip" and mode == "practice":
        work.require_open(now())
        return _to_question(deal_next(db(), work, question.item, question, now()))
    if mode == "quiz" or action == "save" or "_go" in request.form:
        return _save_and_go(question, texts)
    problems = problems_to_mend(question.exercise.prompt, question.exercise.read(texts))
    if problems and action != "solution":
        if mode == "homework":
            drafts.save(db(), question, texts, now(), posted_edit())
        question = question.afresh(db())
        question.require_open(now())
        return _page(question, texts, problems), 422
    number = answering.answer(db(), question, texts, now(), posted_edit(), gave_up=action == "solution")
    return redirect(f"{address_of(work)}/exercises/{question.dealt.id}/tries/{number}", 303)


def _save_and_go(question: Question, texts: Texts) -> ResponseReturnValue:
    home, go = address_of(question.work), request.form.get("_go", "")
    # Passing through a question changes nothing, so it does not count as saved work.
    saved = None
    if question.draft or any(texts.values()):
        saved = drafts.save(db(), question, texts, now(), posted_edit())
    numbers = map(str, range(1, len(question.work.exercise_set.items) + 1))
    places = {"hand-in": f"{home}/hand-in", "overview": home} | {n: f"{home}/questions/{n}" for n in numbers}
    if go not in places:
        return _to_question(question)
    if saved and saved.reading.problems:
        flash(
            f"Question {question.number} is saved, but part of it cannot be read. Go back to mend it.",
            "warning",
        )
    return redirect(places[go], 303)


def _to_question(question: Question) -> ResponseReturnValue:
    return redirect(f"{address_of(question.work)}/questions/{question.number}", 303)


def _page(question: Question, texts: Texts, problems: Texts, **more: Any) -> str:
    work = question.work
    quiz = work.exercise_set.mode == "quiz"
    usual = {
        "newer": None,
        "unsaved": False,
        "new_hint": False,
        "revision": question.draft.revision if question.draft else "",
    }
    return render_template(
        "work/question.html",
        question=question,
        work=work,
        number=question.number,
        home=address_of(work),
        texts=texts,
        problems=problems,
        hints=answering.hints_earned(question),
        stops=saved_stops(work) if quiz else scored_stops(work, scores_of(work)),
        seconds_left=seconds_left(work),
        late=work.deadline.is_late(now()),
        now=now(),
        **usual | more,
    )
