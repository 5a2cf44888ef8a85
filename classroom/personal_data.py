"""All that is stored about one person. It is meant for them, so it holds only what they may see."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from classroom import mastery
from classroom.closing import settle
from classroom.release import Visible, visible
from classroom.scores import counted_credit, stored_scores
from classroom.seen_keys import note_key_shown
from classroom.submitting import Assessment, reopen
from classroom.throttle import Limit
from classroom.transcript import Sheet, sheets
from classroom.work import Work
from models.answers import Dealt
from models.courses import Member
from models.learning import Report
from models.log import LogEntry
from models.people import SignIn, User
from models.sets import ExerciseSet
from models.work import Attempt
from sheets.archive import json_lines

logger = logging.getLogger(__name__)

type Record = dict[str, Any]
type Files = Iterator[tuple[str, Iterator[bytes]]]

DOWNLOADS = Limit("own-data", 10, timedelta(hours=1))
EXERCISES_AT_ONCE = 200
_PLACE = (
    *("role", "name", "email", "student_id", "lms_id", "lms_login", "section"),
    *("extra_time_percent", "extra_days", "dropped_at"),
)
_ATTEMPT = (
    "started_at",
    "saved_at",
    "handed_in_at",
    "extended_to",
    "extra_minutes",
    "extra_tries",
    "excused",
)
_DEALT = ("id", "kind", "level", "variant", "hints_used", "solution_shown", "dealt_at")


def own_files(session: Session, user_id: int, now: datetime) -> Files:
    user = session.get_one(User, user_id)
    ends = session.scalars(select(SignIn.expires_at).where(SignIn.user_id == user_id)).all()
    account = _picked(user, ("role", "name", "login", "created_at")) | {"sign_ins_end_at": ends}
    yield "account.jsonl", json_lines([account])
    standings = mastery.standings(session, user_id).items()
    yield (
        "skills.jsonl",
        json_lines({"kind": kind} | asdict(each) for kind, each in standings if each.answered),
    )
    free = _sheets(session, (Dealt.user_id == user_id) & Dealt.attempt_id.is_(None))
    yield "practice.jsonl", json_lines(_exercise(sheet, Visible(marks=True, key=True)) for sheet in free)
    for member_id in session.scalars(select(Member.id).where(Member.user_id == user_id)).all():
        yield from place_files(session, member_id, now)


def place_files(session: Session, member_id: int, now: datetime) -> Files:
    """What one class holds."""
    for attempt_id in session.scalars(select(Attempt.id).where(Attempt.member_id == member_id)).all():
        settle(session, now, attempt_id=attempt_id)
    member = session.get_one(Member, member_id)
    folder = f"class-{member.course_id}"
    yield f"{folder}/place.jsonl", json_lines([{"class": member.course.name} | _picked(member, _PLACE)])
    theirs = select(ExerciseSet, Attempt).join(Attempt).where(Attempt.member_id == member_id)
    works = []
    for exercise_set, attempt in session.execute(theirs.order_by(ExerciseSet.id)).all():
        work = Work(exercise_set, member, attempt)
        may_see = visible(session, exercise_set, member, attempt, now, finished=True)
        if exercise_set.mode == "quiz" and may_see.marks:
            note_key_shown(session, work, now)
        works.append((work, may_see))
    yield f"{folder}/sets.jsonl", json_lines(_set(session, *each) for each in works)
    yield f"{folder}/exercises.jsonl", json_lines(row for each in works for row in _exercises(session, *each))
    reports = session.scalars(select(Report).where(Report.member_id == member_id)).all()
    parts = ("exercise_id", "message", "reported_at", "resolved_at")
    yield f"{folder}/reports.jsonl", json_lines(_picked(report, parts) for report in reports)
    # An entry can quote a mark.
    held_back = {work.exercise_set.id for work, may_see in works if not may_see.marks}
    about = select(LogEntry).where((LogEntry.student_id == member_id) | (LogEntry.staff_id == member_id))
    entries = [
        # What they did as staff may give another person's reasons.
        _picked(entry, ("done_at", "staff_name", "set_title", "act", "reason"))
        if entry.student_id in (None, member_id)
        else _picked(entry, ("done_at", "staff_name", "set_title"))
        for entry in session.scalars(about.order_by(LogEntry.id))
        if entry.set_id not in held_back
    ]
    yield f"{folder}/log.jsonl", json_lines(entries)


def _set(session: Session, work: Work, may_see: Visible) -> Record:
    record = {"set": work.exercise_set.title, "mode": work.exercise_set.mode} | _picked(
        work.attempt, _ATTEMPT
    )
    if not may_see.marks:
        return record | {"marks_released": False}
    scores = stored_scores(session, work)
    questions = [
        {"question": number, "points": item.points * counted_credit(score), "out_of": item.points}
        | {"void": item.voided, "set_by_staff": score.override is not None}
        for number, item in enumerate(work.exercise_set.items, 1)
        if (score := scores.get(item.id))
    ]
    return (
        record | {"marks_released": True, "questions": questions} | _picked(work.attempt, ("points", "late"))
    )


def _exercises(session: Session, work: Work, may_see: Visible) -> Iterator[Record]:
    title, practice = work.exercise_set.title, work.exercise_set.mode == "practice"
    numbers: dict[int | None, int] = {item.id: n for n, item in enumerate(work.exercise_set.items, 1)}
    for sheet in _sheets(session, Dealt.attempt_id == work.attempt_id):
        # Only a key that is on record as shown, since the work may yet be reopened.
        key = may_see.key and (practice or sheet.dealt.key_shown)
        where = {"set": title, "number": numbers.get(sheet.dealt.item_id)}
        yield where | _exercise(sheet, Visible(may_see.marks, key))


def _sheets(session: Session, wanted: ColumnElement[bool]) -> Iterator[Sheet]:
    ids = session.scalars(select(Dealt.id).where(wanted).order_by(Dealt.id)).all()
    for start in range(0, len(ids), EXERCISES_AT_ONCE):
        batch = sheets(session, Dealt.id.in_(ids[start : start + EXERCISES_AT_ONCE]))
        session.commit()  # A slow download must not keep a connection from the pool.
        yield from batch


def _exercise(sheet: Sheet, may_see: Visible) -> Record:
    """The question goes as text: its parameters and its seed would give the key away."""
    try:
        question = reopen(sheet.dealt).text()
    except Exception:
        logger.exception("Exercise %d could not be opened for an export", sheet.dealt.id)
        question = None
    tries = [
        _picked(answer, ("texts", "submitted_at", "automatic"))
        | {"gradings": [_grading(*each, may_see.key) for each in answer.gradings if may_see.marks]}
        for answer in sheet.answers
    ]
    saved = sheet.draft and _picked(sheet.draft, ("texts", "saved_at"))
    return _picked(sheet.dealt, _DEALT) | {"question": question, "saved": saved, "tries": tries}


def _grading(graded_at: datetime, assessment: Assessment, key: bool) -> Record:
    shown = ("credit", "tag", "message") if key else ("credit", "tag")
    marks = {name: {part: mark[part] for part in shown} for name, mark in assessment.marks.items()}
    return {"graded_at": graded_at, "credit": assessment.credit, "marks": marks}


def _picked(row: object, names: Sequence[str]) -> Record:
    return {name: getattr(row, name) for name in names}
