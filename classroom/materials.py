"""A class's own data sets and trees: listing, saving, copying, and what each can be used for."""

from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.materials_content import source_of
from classroom.materials_support import obstacle
from exercises.registry import kinds
from models.courses import Course
from models.database import writing
from models.materials import Material
from models.sets import Mode

SHARED_ANSWERS = "Everyone would have the same answers, so your own tree is for practice sets and paper only."


def materials_of(session: Session, course_id: int) -> Sequence[Material]:
    return session.scalars(
        select(Material).where(Material.course_id == course_id).order_by(Material.id)
    ).all()


def shown_to_students(session: Session, course_id: int) -> list[Material]:
    return [material for material in materials_of(session, course_id) if material.shown]


def why_not(session: Session, material: Material, kind: str | None, level: int, mode: Mode) -> str:
    """Why a question of a set cannot use the material, or nothing if it can."""
    if kind is None:
        return "A question fitted to each student can be of any kind, so it uses the built-in settings."
    if material.form == "tree" and mode != "practice":
        return SHARED_ANSWERS
    if kind in material.obstacles:
        return str(material.obstacles[kind][level - 1])
    # The kind is newer than the material.
    source = source_of(session, session.get_one(Course, material.course_id), material.id)
    return obstacle(source, kinds()[kind], level)


def copy_materials(session: Session, from_course_id: int, to_course_id: int) -> dict[int, int]:
    """The ids of the copies, by the ids of the originals."""
    copied = [name for name in Material.__table__.columns.keys() if name not in ("id", "course_id")]  # noqa: SIM118
    copies = {}
    with writing(session):
        for material in materials_of(session, from_course_id):
            copy = Material(course_id=to_course_id, **{name: getattr(material, name) for name in copied})
            session.add(copy)
            session.flush()
            copies[material.id] = copy.id
    return copies
