"""The student's class page, and the front page of each set."""

from typing import Any

from flask import Blueprint, render_template

from classroom import quizzes
from classroom.agenda import Entry, agenda, entry_for
from classroom.deadlines import extra_time
from classroom.materials import shown_to_students
from classroom.questions import find_question
from classroom.scores import counted_credit
from classroom.seen_keys import note_key_shown
from classroom.work import Work
from views.access import member_of
from views.current import db, now
from views.work.reaching import (
    SET,
    address_of,
    own_work,
    saved_stops,
    scored_stops,
    scores_of,
    seconds_left,
    title_of,
)

blueprint = Blueprint("work", __name__)


@blueprint.app_template_filter()
def points(amount: float) -> str:
    return f"{amount:.2f}".rstrip("0").rstrip(".")


@blueprint.get("/classes/<int:course_id>/work")
def class_page(course_id: int) -> str:
    member = member_of(course_id, "student")
    entries = agenda(db(), member, now())
    waiting = [entry for entry in entries if not entry.over]
    return render_template(
        "work/class.html",
        member=member,
        now=now(),
        open=[entry for entry in waiting if not entry.work.is_upcoming(now())],
        upcoming=[entry for entry in waiting if entry.work.is_upcoming(now())],
        past=[entry for entry in reversed(entries) if entry.over],
        materials=shown_to_students(db(), course_id),
    )


@blueprint.get(SET)
def set_page(course_id: int, set_id: int) -> str:
    return front_page(own_work(course_id, set_id))


def front_page(work: Work, code_problem: str = "") -> str:
    entry = entry_for(db(), work, now())
    work = entry.work
    quiz = work.exercise_set.mode == "quiz"
    if quiz and not entry.held_back:
        note_key_shown(db(), work, now())
    hidden = work.is_upcoming(now()) or (quiz and not work.started)
    return render_template(
        "work/set.html",
        entry=entry,
        work=work,
        home=address_of(work),
        now=now(),
        rows=[] if hidden else _rows(entry),
        extra_minutes=extra_time(work.exercise_set, work.member, work.attempt).total_seconds() / 60,
        ended_at=quizzes.ended_at(work, now()) if quiz else None,
        receipt=quizzes.receipt(work, now()) if quiz else "",
        seconds_left=seconds_left(work),
        code_problem=code_problem,
    )


def _rows(entry: Entry) -> list[dict[str, Any]]:
    work = entry.work
    scores = {} if entry.held_back else scores_of(work)
    stops = saved_stops(work) if entry.held_back else scored_stops(work, scores)
    rows = []
    for stop, item in zip(stops, work.exercise_set.items, strict=True):
        question = None if entry.held_back else find_question(db(), work, item)
        score = scores.get(item.id)
        rows.append(
            {
                "stop": stop,
                "item": item,
                "title": title_of(question.dealt.kind if question else item.kind),
                "question": question,
                "score": score,
                "points": item.points * counted_credit(score) if score and stop.tone != "plain" else None,
            }
        )
    return rows
