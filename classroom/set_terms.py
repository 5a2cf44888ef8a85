"""Copying a class to a new term: its sets and its own data and trees, but none of its people."""

from dataclasses import dataclass, replace
from datetime import date, datetime
from zoneinfo import ZoneInfo

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from classroom.courses import create_course, random_code
from classroom.deadlines import days_later
from classroom.materials import copy_materials
from classroom.set_creation import add_draft
from classroom.set_plans import TIMES, Plan, Settings, lines_of, settings_of
from classroom.sign_ins import Viewer
from models.courses import Course
from models.database import writing
from models.sets import ExerciseSet


@dataclass(frozen=True, slots=True)
class NewTerm:
    course: Course
    unclear: list[str]
    """The titles of sets with a time that the clocks skip, or that comes twice, on its new day."""


def sets_of(session: Session, course: Course) -> list[ExerciseSet]:
    theirs = select(ExerciseSet).where(ExerciseSet.course_id == course.id).order_by(ExerciseSet.id)
    return list(session.scalars(theirs.options(selectinload(ExerciseSet.items))))


def first_day(course: Course, sets: list[ExerciseSet]) -> date | None:
    """The earliest date in any of the sets, on the class's calendar."""
    moments: list[datetime] = [moment for each in sets for name in TIMES if (moment := getattr(each, name))]
    return min(moments).astimezone(ZoneInfo(course.time_zone)).date() if moments else None


def copy_class(
    session: Session, teacher: Viewer, course: Course, name: str, days: int, now: datetime
) -> NewTerm:
    """Every set becomes a draft for the whole class, `days` later at the same time on the clock."""
    with writing(session):
        copy = create_course(session, teacher, name, course.time_zone, course.depth_counts, now)
        materials = copy_materials(session, course.id, copy.id)
        unclear = []
        for original in sets_of(session, course):
            settings = _shifted(settings_of(original), days, course.time_zone)
            lines = [
                replace(line, material_id=line.material_id and materials[line.material_id])
                for line in lines_of(original.items)
            ]
            add_draft(session, copy.id, Plan(settings, tuple(lines)), now)
            if _meets_a_clock_change(original, settings, ZoneInfo(course.time_zone)):
                unclear.append(original.title)
    return NewTerm(copy, unclear)


def _shifted(settings: Settings, days: int, time_zone: str) -> Settings:
    return replace(
        settings,
        opens_at=days_later(settings.opens_at, days, time_zone),
        due_at=days_later(settings.due_at, days, time_zone),
        late_until=days_later(settings.late_until, days, time_zone),
        # Last term's students know the old code.
        access_code=settings.access_code and random_code(),
    )


def _meets_a_clock_change(original: ExerciseSet, settings: Settings, zone: ZoneInfo) -> bool:
    pairs = [(getattr(original, name), getattr(settings, name)) for name in TIMES]
    local = [(old.astimezone(zone), new.astimezone(zone)) for old, new in pairs if old]
    return any(new.fold or new.time() != old.time() for old, new in local)
