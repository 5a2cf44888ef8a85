"""Deals a quiz's variants before its students start, so that a full hall only has to read them.

A reserve holds what a first view would deal. Whatever is missing or out of date is still dealt then.
"""

import time
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, exists, func, insert, or_, select
from sqlalchemy.orm import Session

from classroom.audience import is_set_for
from classroom.background import TURN_SECONDS
from classroom.dealing import deal_item
from classroom.questions import add_variant, variant_row
from classroom.tokens import token_hash
from classroom.work import Work
from exercises.registry import kinds
from models.courses import Member
from models.database import writing
from models.materials import Material
from models.prepared import Prepared
from models.sets import ExerciseSet
from models.work import Attempt, Reserve

BEFORE_OPENING, AFTER_OPENING = timedelta(hours=12), timedelta(days=14)
STUDENTS_A_TURN = 100
RESTS_PER_DEAL = 2
"""So that students who are working have most of the processor."""

_DIGESTS = select(Material.digest).where(Material.id.in_(bindparam("ids"))).order_by(Material.id)
_TAKE = Prepared(
    delete(Reserve)
    .where(Reserve.set_id == bindparam("set_id"), Reserve.member_id == bindparam("member_id"))
    .returning(Reserve.terms, Reserve.variants)
)


def deal_ahead(session: Session, now: datetime) -> bool:
    """A chore. Says whether it found anything to do."""
    for quiz in session.scalars(select(ExerciseSet).where(_is_at_hand(now))).all():
        terms = _terms(session, quiz)
        # Processes that took them in one order would all deal the same.
        lacking = select(Member).where(_lacks_reserve(quiz, terms)).order_by(func.random())
        if students := list(session.scalars(lacking.limit(STUDENTS_A_TURN))):
            _deal_to(session, quiz, terms, students)
            return True
    return False


def hand_out(session: Session, work: Work, now: datetime) -> None:
    """Inside the write that starts a quiz."""
    found = _TAKE.first(session, set_id=work.exercise_set.id, member_id=work.member.id)
    if found and found[0] == _terms(session, work.exercise_set):
        for row in found[1]:
            add_variant(session, work, row, now)


def clear_unused(session: Session, now: datetime) -> None:
    with writing(session):
        session.execute(
            delete(Reserve).where(Reserve.set_id.not_in(select(ExerciseSet.id).where(_is_at_hand(now))))
        )


def _is_at_hand(now: datetime) -> ColumnElement[bool]:
    """A shared variant is left to its first view, which asks whether a classmate has seen its key."""
    opens = func.coalesce(ExerciseSet.opens_at, ExerciseSet.published_at)
    return (
        (ExerciseSet.mode == "quiz")
        & ~ExerciseSet.same_for_all
        & ExerciseSet.published_at.is_not(None)
        & ExerciseSet.archived_at.is_(None)
        & opens.between(now - AFTER_OPENING, now + BEFORE_OPENING)
        & or_(ExerciseSet.due_at.is_(None), ExerciseSet.due_at > now)
    )


def _lacks_reserve(quiz: ExerciseSet, terms: str) -> ColumnElement[bool]:
    started = exists().where(
        Attempt.set_id == quiz.id, Attempt.member_id == Member.id, Attempt.started_at.is_not(None)
    )
    held = exists().where(Reserve.set_id == quiz.id, Reserve.member_id == Member.id, Reserve.terms == terms)
    return is_set_for(quiz) & ~started & ~held


def _terms(session: Session, quiz: ExerciseSet) -> str:
    """Changes with anything that would change a variant."""
    asked = [
        (item.id, item.kind, kinds()[item.kind].version, item.level, item.expose, item.material_id)
        for item in quiz.items
        if item.kind
    ]
    materials = [item.material_id for item in quiz.items if item.material_id]
    digests = materials and session.scalars(_DIGESTS, {"ids": materials}).all()
    return token_hash(repr((asked, digests, quiz.same_for_all, quiz.course.depth_counts)))


def _deal_to(session: Session, quiz: ExerciseSet, terms: str, students: list[Member]) -> None:
    set_id, ends, dealt = quiz.id, time.monotonic() + TURN_SECONDS, {}
    for student in students:
        dealt[student.id] = _variants(session, quiz, student)
        if time.monotonic() > ends:
            break
    with writing(session):
        if session.get(ExerciseSet, set_id) is None:
            return
        lacking = select(Member.id).where(Member.id.in_(dealt), _lacks_reserve(quiz, terms))
        if ids := session.scalars(lacking).all():
            session.execute(delete(Reserve).where(Reserve.set_id == set_id, Reserve.member_id.in_(ids)))
            rows = [
                {"set_id": set_id, "member_id": each, "terms": terms, "variants": dealt[each]} for each in ids
            ]
            session.execute(insert(Reserve), rows)


def _variants(session: Session, quiz: ExerciseSet, student: Member) -> list[dict[str, Any]]:
    """Leaves out an item fitted to the student, whose weakest kind may yet change."""
    rows = []
    for item in quiz.items:
        if item.kind:
            began = time.thread_time()
            variant = deal_item(session, quiz, item, student)
            # A stand-in is counted for the teacher when it is first seen.
            if not variant.stands_in:
                rows.append(variant_row(item, variant, 1))
            time.sleep((time.thread_time() - began) * RESTS_PER_DEAL)
    return rows
