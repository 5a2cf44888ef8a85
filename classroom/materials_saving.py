"""Adding, replacing, renaming and deleting a class's materials, without breaking a set that uses one."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from classroom.materials import materials_of, why_not
from classroom.materials_content import pack
from classroom.materials_support import survey
from classroom.materials_tables import Picks
from classroom.materials_trees import read_tree
from classroom.refusal import Refused
from exercises.registry import kinds
from exercises.source import Source
from exercises.wording import counted
from models.database import writing
from models.materials import Material
from models.sets import ExerciseSet, Item
from sheets.dataset import Built
from sheets.limits import MEGABYTE
from sheets.refusal import listed, quoted
from trees.inference import infer_setting
from trees.tree import leaves

MAX_MATERIALS = 40
MAX_CLASS_BYTES = 300 * MEGABYTE
MAX_NAME_LENGTH = 80


def data_columns(built: Built, picks: Picks, file: bytes) -> dict[str, Any]:
    """A data set as the columns of a `Material`. This deals from it, so it takes a few seconds."""
    setting, rows = built.dataset.setting, len(built.dataset.examples)
    summary = (
        f"{rows:,} row{'s' * (rows > 1)}, predicting {setting.target} "
        f"from {counted(len(setting.features), 'feature')}"
    )
    stored = _columns(Source(dataset=built.dataset), summary, file)
    return stored | {"form": "data", "notes": list(built.notes), "picks": asdict(picks)}


def tree_columns(text: str) -> dict[str, Any]:
    tree = read_tree(text)
    features = counted(len(infer_setting(tree).features), "feature")
    summary = f"A tree of {len(leaves(tree))} leaves on {features}"
    return _columns(Source(tree=tree), summary, text.encode()) | {"form": "tree"}


def _columns(source: Source, summary: str, original: bytes) -> dict[str, Any]:
    content = pack(source)
    digest = hashlib.sha256(content).hexdigest()
    return {
        "summary": summary,
        "digest": digest,
        "obstacles": survey(source),
        "content": content,
        "original": original,
    }


def checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise Refused(f"Give a name of up to {MAX_NAME_LENGTH} characters.")
    return name


def save(
    session: Session,
    course_id: int,
    replaces_id: int | None,
    name: str,
    columns: dict[str, Any],
    now: datetime,
) -> Material:
    """What has been dealt from a replaced material is stored whole, and so stays as it was."""
    with writing(session):
        material = session.get(Material, replaces_id) if replaces_id else Material(course_id=course_id)
        if material is None:
            raise Refused("What this was to replace has been deleted.")
        if not replaces_id and len(materials_of(session, course_id)) >= MAX_MATERIALS:
            raise Refused(f"A class can have {MAX_MATERIALS} data sets and trees. Delete one first.")
        rename(session, material, name)
        for column, value in (columns | {"saved_at": now}).items():
            setattr(material, column, value)
        session.add(material)
        session.flush()
        _check_room(session, course_id)
        for exercise_set, item in uses(session, material):
            if item.kind and (why := why_not(session, material, item.kind, item.level, exercise_set.mode)):
                raise Refused(
                    f"{quoted(exercise_set.title)} asks {quoted(kinds()[item.kind].title)} at level "
                    f"{item.level}, which the replacement cannot support. {why} "
                    "Change that set first, or add this as a new one."
                )
    return material


def rename(session: Session, material: Material, typed: str) -> None:
    name = checked_name(typed)
    with writing(session):
        others = (other for other in materials_of(session, material.course_id) if other is not material)
        if any(other.name.casefold() == name.casefold() for other in others):
            raise Refused(f"This class already has one called {quoted(name)}. Choose another name.")
        material.name = name


def show_to_students(session: Session, material: Material, shown: bool) -> None:
    if material.form != "data":
        raise Refused("The grower opens on a data set, not on a tree.")
    with writing(session):
        material.shown = shown


def remove(session: Session, material: Material) -> None:
    with writing(session):
        if sets := sets_using(session, material):
            titles = listed([quoted(exercise_set.title) for exercise_set in sets], 5)
            raise Refused(f"It is used by {titles}. Take it out of each set, or archive the set, first.")
        session.delete(material)


def uses(session: Session, material: Material) -> Sequence[tuple[ExerciseSet, Item]]:
    """The questions that may still be dealt from it."""
    query = (
        select(ExerciseSet, Item)
        .join(Item)
        .where(ExerciseSet.course_id == material.course_id, ExerciseSet.archived_at.is_(None))
        .where(Item.material_id == material.id)
        .order_by(Item.id)
    )
    return [(exercise_set, item) for exercise_set, item in session.execute(query)]


def sets_using(session: Session, material: Material) -> list[ExerciseSet]:
    return list(dict.fromkeys(exercise_set for exercise_set, _ in uses(session, material)))


def _check_room(session: Session, course_id: int) -> None:
    size = func.sum(func.length(Material.content) + func.length(Material.original))
    if session.execute(select(size).where(Material.course_id == course_id)).scalar_one() > MAX_CLASS_BYTES:
        raise Refused(f"A class’s data can take {MAX_CLASS_BYTES // MEGABYTE} MB in all. Delete some first.")
