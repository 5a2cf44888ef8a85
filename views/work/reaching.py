"""Loads the viewer's own work, and gives its pages their addresses and their row of questions."""

from dataclasses import dataclass

from flask import abort

from classroom import drafts
from classroom.questions import Question, find_exercise
from classroom.scores import counted_credit, stored_scores
from classroom.work import Work, find_work
from exercises.registry import kinds
from models.work import Score
from views.access import account, member_of
from views.current import db, now

SET = "/classes/<int:course_id>/work/<int:set_id>"
# No state is "good": a green tick would read as a right answer.
DRAFT_STATES = {
    "empty": ("plain", "Not answered"),
    "partial": ("info", "Partly answered"),
    "complete": ("filled", "Answered"),
    "unreadable": ("warn", "Cannot be read"),
}


@dataclass(frozen=True, slots=True)
class Stop:
    """A question in the row above an exercise."""

    number: int
    tone: str
    label: str


def own_work(course_id: int, set_id: int) -> Work:
    work = find_work(db(), set_id, account().id)
    if work is None or work.exercise_set.course_id != course_id:
        member_of(course_id, "student")
        abort(404)
    if work.exercise_set.archived_at and not work.started:
        abort(404)
    return work


def own_exercise(course_id: int, set_id: int, exercise_id: int) -> Question:
    return find_exercise(db(), own_work(course_id, set_id), exercise_id) or abort(404)


def address_of(work: Work) -> str:
    return f"/classes/{work.exercise_set.course_id}/work/{work.exercise_set.id}"


def seconds_left(work: Work) -> float | None:
    """Of a timed quiz, by the server's clock."""
    closes_at = work.deadline.closes_at
    if work.exercise_set.mode != "quiz" or closes_at is None:
        return None
    return max((closes_at - now()).total_seconds(), 0)


def title_of(kind: str | None) -> str:
    return kinds()[kind].title if kind and kind in kinds() else "Chosen for you"


def scores_of(work: Work) -> dict[int, Score]:
    """By item. Ask `classroom.release` first."""
    return stored_scores(db(), work)


def saved_stops(work: Work) -> list[Stop]:
    """By what has been typed, which says nothing of what is right."""
    states = drafts.states(db(), work)
    items = enumerate(work.exercise_set.items, 1)
    return [Stop(number, *DRAFT_STATES[states.get(item.id, "empty")]) for number, item in items]


def scored_stops(work: Work, scores: dict[int, Score]) -> list[Stop]:
    items = enumerate(work.exercise_set.items, 1)
    return [Stop(number, *_verdict(scores.get(item.id))) for number, item in items]


def _verdict(score: Score | None) -> tuple[str, str]:
    if score is None or (not score.tries and score.override is None):
        return "plain", "Not answered"
    credit = counted_credit(score)
    return (
        ("good", "Full marks") if credit >= 1 else ("info", "Some marks") if credit else ("bad", "No marks")
    )
