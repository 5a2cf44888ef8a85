"""Joining up a student who came in by code with their roster entry."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from classroom import log
from classroom.audience import is_student_of
from classroom.courses import sort_name
from classroom.refusal import Refused
from classroom.scores import rescore, rescore_member
from models.courses import Member
from models.database import writing
from models.log import LogEntry
from models.paper import Paper
from models.people import Link, User
from models.sets import Assignee, ExerciseSet
from models.work import Attempt, Score
from sheets.student import folded

IDS = ("email", "student_id", "lms_id", "lms_login")


@dataclass(frozen=True, slots=True)
class Candidate:
    """A student who joined by code, and the one entry that looks like theirs."""

    student: Member
    login: str
    entry: Member | None


def has_name(entry: Member) -> bool:
    """A roster without names shows an email or id in their place."""
    return all(entry.name != getattr(entry, part) for part in IDS)


def candidates(session: Session, course_id: int) -> list[Candidate]:
    """Suggestions only: students choose their own names and logins."""
    by_id, by_name = defaultdict(set), defaultdict(set)
    for entry in session.scalars(select(Member).where(is_student_of(course_id), Member.user_id.is_(None))):
        by_name[_words(entry.name)].add(entry)
        for value in filter(None, [entry.email, entry.lms_login, entry.student_id]):
            by_id[value.casefold()].add(entry)
    joined = session.execute(
        select(Member, User.login)
        .join(User)
        .where(is_student_of(course_id), ~Member.on_roster)
        .order_by(Member.sort_name, Member.id)
    ).all()
    alike = [by_id[login or ""] or by_name[_words(student.name)] for student, login in joined]
    claims = Counter(entry for entries in alike for entry in entries)
    only = [entries.copy().pop() if len(entries) == 1 else None for entries in alike]
    return [
        Candidate(student, login or "", entry if entry and claims[entry] == 1 else None)
        for (student, login), entry in zip(joined, only, strict=True)
    ]


def match(session: Session, student: Member, entry: Member) -> None:
    """The student keeps their work, and gains the entry's details and all that staff had granted it."""
    student_id, entry_id = student.id, entry.id
    with writing(session):
        both = select(Member).where(Member.id.in_([student_id, entry_id]), is_student_of(student.course_id))
        if len(session.scalars(both).all()) != 2 or entry.user_id or student.on_roster or not student.user_id:
            raise Refused(
                "Only a student who joined by code can be matched, and only to a free roster entry."
            )
        for part in (*IDS, "section", *(("name", "sort_name") if has_name(entry) else ())):
            setattr(student, part, getattr(entry, part) or getattr(student, part))
        student.on_roster = True
        student.extra_time_percent = max(student.extra_time_percent, entry.extra_time_percent)
        student.extra_days = max(student.extra_days, entry.extra_days)
        _move_attempts(session, entry_id, student_id)
        assigned = session.scalars(select(Assignee.set_id).where(Assignee.member_id == student_id)).all()
        session.execute(
            update(Assignee)
            .where(Assignee.member_id == entry_id, Assignee.set_id.not_in(assigned))
            .values(member_id=student_id)
        )
        session.execute(update(LogEntry).where(LogEntry.student_id == entry_id).values(student_id=student_id))
        session.execute(update(Paper).where(Paper.member_id == entry_id).values(member_id=student_id))
        session.execute(delete(Member).where(Member.id == entry_id))
        rescore_member(session, student)


def match_by_hand(session: Session, teacher: Member, student: Member, entry: Member, now: datetime) -> None:
    with writing(session):
        match(session, student, entry)
        log.note(session, teacher, "Matched to a roster entry", now, student_ids=[student.id])


def unmatch(session: Session, teacher: Member, student: Member, now: datetime) -> None:
    """Frees a roster entry that the wrong account holds. The work stays with the account."""
    with writing(session):
        if not (student.on_roster and student.user_id):
            raise Refused("This student is not matched to a roster entry.")
        parts = (
            *IDS,
            "course_id",
            "role",
            "name",
            "sort_name",
            "section",
            "extra_time_percent",
            "extra_days",
        )
        session.add(Member(on_roster=True, **{part: getattr(student, part) for part in parts}))
        session.execute(delete(Link).where(Link.member_id == student.id))
        for part in IDS:
            setattr(student, part, None)
        name = session.get_one(User, student.user_id).name
        student.name, student.sort_name, student.section, student.on_roster = name, sort_name(name), "", False
        student.extra_time_percent = student.extra_days = 0
        rescore_member(session, student)
        log.note(session, teacher, "Freed their roster entry", now, student_ids=[student.id])


def _move_attempts(session: Session, entry_id: int, student_id: int) -> None:
    """An entry has no answers, but staff may have extended, excused or marked it."""
    own = {row.set_id: row for row in session.scalars(select(Attempt).where(Attempt.member_id == student_id))}
    for granted in session.scalars(select(Attempt).where(Attempt.member_id == entry_id)).all():
        attempt = own.get(granted.set_id)
        if attempt is None:
            granted.member_id = student_id
            continue
        attempt.extended_to = max(filter(None, [attempt.extended_to, granted.extended_to]), default=None)
        attempt.extra_minutes = max(attempt.extra_minutes, granted.extra_minutes)
        attempt.extra_tries = max(attempt.extra_tries, granted.extra_tries)
        attempt.excused = attempt.excused or granted.excused
        for marked in session.scalars(select(Score).where(Score.attempt_id == granted.id)).all():
            score = session.get(Score, (attempt.id, marked.item_id))
            if score is None:
                marked.attempt_id = attempt.id
            elif score.override is None:
                score.override = marked.override
        rescore(session, session.get_one(ExerciseSet, attempt.set_id), [attempt.id])


def _words(name: str) -> frozenset[str]:
    return frozenset(map(folded, name.split()))
