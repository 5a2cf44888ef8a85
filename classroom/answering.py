"""Answers that are marked at once: those to practice sets and homework."""

from datetime import datetime

from sqlalchemy.orm import Session

from classroom import allowance, drafts, mastery
from classroom.questions import Question, change_dealt
from classroom.scores import rescore_works
from classroom.submitting import add_grading, add_submission, assess
from classroom.work import Closed, change_attempt
from exercises.contract import Texts
from models.database import writing


def answer(
    session: Session,
    question: Question,
    texts: Texts,
    now: datetime,
    edit: drafts.Edit | None = None,
    *,
    gave_up: bool = False,
) -> int:
    """Spends a try and returns its number. The same text sent again spends nothing and gets the same number.

    `gave_up` marks what a student had typed when they asked for a practice set's solution.
    """
    mode = question.work.exercise_set.mode
    if mode == "quiz" or (gave_up and mode != "practice"):
        raise Closed("Marks and solutions for this set come later.")
    reading = drafts.prepare(session, question, texts, now)
    assessment = assess(question.exercise, reading)
    with writing(session):
        question = question.afresh(session)
        work, dealt, earlier = question.work, question.dealt, question.own_tries
        if earlier and earlier[-1].texts == texts:
            return earlier[-1].number
        question.require_open(now)
        if mode == "homework":
            drafts.store(session, question, texts, reading, now, edit)
        else:
            allowance.charge_member(session, work.user_id, texts, now)
        if gave_up:
            change_dealt(session, question, solution_shown=True)
        number = len(earlier) + 1
        submission_id = add_submission(session, dealt.id, number, texts, now)
        add_grading(session, submission_id, assessment, work.user_id, work.exercise_set.id, now)
        if not earlier:
            helped = gave_up or dealt.hints_used > 0
            mastery.record(session, work.user_id, dealt.kind, dealt.level, assessment.credit, helped, now)
        change_attempt(session, work.attempt_id, saved_at=now)
        rescore_works(session, [work])
    return number


def take_hint(session: Session, question: Question, now: datetime) -> Question:
    """One more hint in a practice set, if there is one."""
    if question.work.exercise_set.mode != "practice":
        raise Closed("This set gives no hints on request.")
    available = len(question.exercise.hints())
    with writing(session):
        question = question.afresh(session)
        question.require_open(now)
        change_dealt(session, question, hints_used=min(question.dealt.hints_used + 1, available))
    return question.afresh(session)


def hints_earned(question: Question) -> tuple[str, ...]:
    """Those asked for in a practice set, or one for each homework try so far."""
    mode = question.work.exercise_set.mode
    count = len(question.tries) if mode == "homework" else question.dealt.hints_used
    return question.exercise.hints()[:count] if count else ()
