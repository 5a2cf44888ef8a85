"""An answer after it is given, with as much of its marks and key as may be shown."""

from dataclasses import replace

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from classroom.answering import hints_earned
from classroom.closing import settled
from classroom.questions import PastTry, Question, find_exercise, find_question, tries_at
from classroom.release import Visible, visible
from classroom.scores import GradedTry, counted_credit, is_late, worth
from classroom.seen_keys import note_key_shown
from classroom.work import Work
from views.current import db, now
from views.shown_answer import percent_of, shown_answer
from views.work.reaching import SET, address_of, own_work, saved_stops, scored_stops, scores_of

blueprint = Blueprint("result", __name__)


@blueprint.get(f"{SET}/exercises/<int:exercise_id>/tries/<int:number>")
def show(course_id: int, set_id: int, exercise_id: int, number: int) -> str:
    work = own_work(course_id, set_id)
    if work.exercise_set.mode == "quiz":
        abort(404)
    question = find_exercise(db(), settled(db(), work, now()), exercise_id) or abort(404)
    past = next((past for past in question.own_tries if past.number == number), None) or abort(404)
    return _page(question, past, _visible(question.work, question.finished))


def look_back(work: Work, number: int) -> ResponseReturnValue:
    """A question that takes no more answers."""
    item, quiz = work.exercise_set.items[number - 1], work.exercise_set.mode == "quiz"
    may_see = _visible(work, finished=False)
    if may_see.marks:
        work = settled(db(), work, now())
    tries = tries_at(db(), work, item.id) if may_see.marks else ()
    last = tries[-1] if tries else None
    if last and not quiz:
        return redirect(f"{address_of(work)}/exercises/{last.exercise_id}/tries/{last.number}")
    if quiz and may_see.marks:
        note_key_shown(db(), work, now())
    question = find_exercise(db(), work, last.exercise_id) if last else find_question(db(), work, item)
    if question is None:
        return render_template(
            "work/unopened.html",
            work=work,
            home=address_of(work),
            number=number,
            item=item,
            stops=scored_stops(work, scores_of(work)) if may_see.marks else saved_stops(work),
        )
    return _page(question, last, may_see)


def _visible(work: Work, finished: bool) -> Visible:
    return visible(db(), work.exercise_set, work.member, work.attempt, now(), finished=finished)


def _page(question: Question, past: PastTry | None, may_see: Visible) -> str:
    work, exercise, dealt = question.work, question.exercise, question.dealt
    exercise_set, credit = work.exercise_set, past.assessment.credit if past else None
    # A right answer is not tried again, so noting it matters only to those who share the variant.
    matters = exercise_set.mode == "homework" and (credit != 1 or exercise_set.same_for_all)
    if may_see.key and matters and not dealt.key_shown:
        note_key_shown(db(), work, now(), dealt.id)
    scores = scores_of(work) if may_see.marks else {}
    score = scores.get(question.item.id)
    texts = past.texts if past else question.draft.texts if question.draft else {}
    graded = GradedTry(credit or 0.0, past.submitted_at) if past else None
    late = graded if graded and is_late(exercise_set, work.deadline, graded) else None
    shown = shown_answer(exercise, texts, past.assessment if past else None, key=may_see.key)
    wants_solution = "solution" in request.args or dealt.solution_shown or past is None
    return render_template(
        "work/result.html",
        question=question,
        work=work,
        number=question.number,
        home=address_of(work),
        past=past,
        may_see=may_see,
        shown=shown if any(texts.values()) else replace(shown, headline="Not answered"),
        stops=scored_stops(work, scores) if may_see.marks else saved_stops(work),
        score=score,
        earned=question.item.points * counted_credit(score) if score else None,
        late_worth=worth(exercise_set, work.deadline, late) if late else None,
        can_retry=not (question.finished or work.is_over(now())),
        hints=() if may_see.key or credit == 1 else hints_earned(question),
        solution=exercise.solution() if may_see.key and wants_solution else (),
        percent_of=percent_of,
    )
