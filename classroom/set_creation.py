"""Making a set, and writing a plan into one."""

import secrets
from dataclasses import asdict, replace
from datetime import datetime

from sqlalchemy import delete, func, insert, select
from sqlalchemy.orm import Session

from classroom.audience import is_student_of
from classroom.refusal import Refused
from classroom.set_plans import Line, Plan, line_of, plan_of
from classroom.set_rules import MAX_SETS, MAX_TITLE, check
from models.courses import Member
from models.database import writing
from models.sets import Assignee, ExerciseSet, Item


def create_set(
    session: Session, course_id: int, plan: Plan, now: datetime, *, publish: bool = False
) -> ExerciseSet:
    """Raises `Refused` if the plan is unfit. Its times may be in the past."""
    with writing(session):
        plan = within_class(session, course_id, plan)
        check(session, course_id, plan, published=publish)
        if (session.scalar(select(func.count()).where(ExerciseSet.course_id == course_id)) or 0) >= MAX_SETS:
            raise Refused(f"A class can have at most {MAX_SETS} sets. Delete one that you do not need.")
        exercise_set = add_draft(session, course_id, plan, now)
        exercise_set.published_at = now if publish else None
    return exercise_set


def duplicate(session: Session, original: ExerciseSet, now: datetime) -> ExerciseSet:
    """A draft with the same plan, and variants of its own."""
    plan, suffix = plan_of(session, original), " (copy)"
    settings = replace(plan.settings, title=original.title[: MAX_TITLE - len(suffix)] + suffix)
    return create_set(session, original.course_id, replace(plan, settings=settings), now)


def new_seed() -> str:
    return secrets.token_hex(32)


def within_class(session: Session, course_id: int, plan: Plan) -> Plan:
    """Without anyone who is not, or is no longer, a student of the class."""
    if plan.students is None:
        return plan
    enrolled = session.scalars(select(Member.id).where(is_student_of(course_id)))
    return replace(plan, students=plan.students.intersection(enrolled))


def add_draft(session: Session, course_id: int, plan: Plan, now: datetime) -> ExerciseSet:
    """Inside a write. It checks nothing."""
    exercise_set = ExerciseSet(
        course_id=course_id, seed=new_seed(), created_at=now, items=[], **asdict(plan.settings)
    )
    session.add(exercise_set)
    store(session, exercise_set, plan)
    return exercise_set


def matched_items(exercise_set: ExerciseSet, plan: Plan) -> list[tuple[Line, Item | None]]:
    """Each question of the plan, with the stored item that it keeps. One that asks something else is new."""
    stored = {item.id: item for item in exercise_set.items}
    matched = []
    for question in plan.questions:
        item = stored.pop(question.item_ids[0], None) if question.item_ids else None
        matched.append((question, item if item and question.asks_the_same_as(line_of(item)) else None))
    return matched


def store(session: Session, exercise_set: ExerciseSet, plan: Plan) -> None:
    """Inside a write. It checks nothing, and an item that the plan leaves out goes with all work on it."""
    for name, value in asdict(plan.settings).items():
        setattr(exercise_set, name, value)
    exercise_set.chosen_students = plan.students is not None
    items = []
    for position, (line, kept) in enumerate(matched_items(exercise_set, plan), 1):
        item = kept or Item(
            kind=line.kind, level=line.level, expose=list(line.expose), material_id=line.material_id
        )
        item.position, item.points = position, line.points
        items.append(item)
    exercise_set.items = items
    session.flush()
    # A dropped student stays chosen, in case they come back.
    enrolled = select(Member.id).where(is_student_of(exercise_set.course_id))
    session.execute(
        delete(Assignee).where(Assignee.set_id == exercise_set.id, Assignee.member_id.in_(enrolled))
    )
    if plan.students:
        rows = [{"set_id": exercise_set.id, "member_id": each} for each in plan.students]
        session.execute(insert(Assignee), rows)
