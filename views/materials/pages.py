"""The list of a class's materials, and each one's page."""

from collections import defaultdict
from collections.abc import Mapping

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from classroom import materials_saving as saving
from classroom import materials_tables as tables
from classroom.materials import materials_of, why_not
from classroom.materials_content import source_of
from classroom.materials_preview import DEPTHS, USUAL_DEPTH, Preview, preview
from classroom.refusal import Refused
from exercises.contract import LEVELS
from exercises.exercise import deal
from exercises.registry import kinds
from exercises.source import Unsuitable
from figures.plane import tree_and_plane
from models.courses import Member
from models.materials import Material
from trees.inference import infer_setting
from trees.setting import Dataset
from views.access import member_of, row_in, teacher_of
from views.current import db, now
from views.grower import grower_on
from views.grower_address import whole_number

blueprint = Blueprint("materials", __name__, url_prefix="/classes/<int:course_id>/materials")
EXAMPLES = range(1000)


@blueprint.get("")
def index(course_id: int) -> ResponseReturnValue:
    return list_page(teacher_of(course_id))


def list_page(teacher: Member, problem: str = "") -> str:
    return render_template(
        "materials/list.html",
        staff=teacher,
        materials=materials_of(db(), teacher.course_id),
        unfinished=tables.held(db(), teacher),
        problem=problem,
    )


@blueprint.get("/<int:material_id>")
def show(course_id: int, material_id: int) -> ResponseReturnValue:
    return material_page(teacher_of(course_id), row_in(course_id, Material, material_id))


def material_page(teacher: Member, material: Material, problem: str = "") -> str:
    source = source_of(db(), teacher.course, material.id)
    usable, unusable = [], defaultdict(list)
    for kind in kinds().values():
        reasons = {level: why_not(db(), material, kind.name, level, "practice") for level in LEVELS}
        if all(reasons.values()):
            unusable[reasons[LEVELS[0]]].append(kind)
        else:
            usable.append((kind, reasons))
    return render_template(
        "materials/material.html",
        staff=teacher,
        material=material,
        problem=problem,
        preview=chosen_preview(source.dataset, request.args) if source.dataset else None,
        figures=tree_and_plane(source.tree, infer_setting(source.tree)) if source.tree else (),
        usable=usable,
        unusable=unusable,
        sets=saving.sets_using(db(), material),
    )


def chosen_preview(dataset: Dataset, sent: Mapping[str, str]) -> Preview:
    return preview(
        dataset, sent.get("across"), sent.get("up"), whole_number(sent, "depth", USUAL_DEPTH, DEPTHS)
    )


@blueprint.get("/<int:material_id>/examples/<kind>")
def example(course_id: int, material_id: int, kind: str) -> ResponseReturnValue:
    teacher, material = teacher_of(course_id), row_in(course_id, Material, material_id)
    if kind not in kinds():
        abort(404)
    level = whole_number(request.args, "level", LEVELS[0], range(LEVELS[0], LEVELS[-1] + 1))
    seed = whole_number(request.args, "seed", 0, EXAMPLES)
    if why := why_not(db(), material, kind, level, "practice"):
        raise Refused(why)
    try:
        exercise = deal(kind, level, seed, source_of(db(), teacher.course, material.id))
    except Unsuitable:
        exercise = None
    return render_template(
        "materials/example.html",
        staff=teacher,
        material=material,
        kind=kinds()[kind],
        level=level,
        exercise=exercise,
        next_seed=(seed + 1) % len(EXAMPLES),
    )


@blueprint.get("/<int:material_id>/grower")
def grower(course_id: int, material_id: int) -> ResponseReturnValue:
    member, material = member_of(course_id), row_in(course_id, Material, material_id)
    if member.role == "student" and not material.shown:
        abort(404)
    if (dataset := source_of(db(), member.course, material.id).dataset) is None:
        abort(404)
    return grower_on(dataset, request.path, material.name)


@blueprint.post("/<int:material_id>/shown")
def set_shown(course_id: int, material_id: int) -> ResponseReturnValue:
    teacher_of(course_id)
    material, shown = row_in(course_id, Material, material_id), "shown" in request.form
    saving.show_to_students(db(), material, shown)
    flash("It is on the students’ class page." if shown else "Students can no longer open it.", "success")
    return _to_page(material)


@blueprint.post("/trees")
@blueprint.post("/<int:material_id>/tree")
def paste(course_id: int, material_id: int | None = None) -> ResponseReturnValue:
    teacher = teacher_of(course_id)
    old = row_in(course_id, Material, material_id) if material_id else None
    if old and old.form != "tree":
        abort(404)
    try:
        name = old.name if old else saving.checked_name(request.form.get("tree_name", ""))
        columns = saving.tree_columns(request.form.get("tree", ""))
        material = saving.save(db(), course_id, material_id, name, columns, now())
    except Refused as refusal:
        return material_page(teacher, old, str(refusal)) if old else list_page(teacher, str(refusal)), 422
    return saved(material, replaced=bool(old))


def saved(material: Material, *, replaced: bool) -> ResponseReturnValue:
    flash("Replaced. Exercises already dealt stay as they were." if replaced else "Saved.", "success")
    return _to_page(material)


@blueprint.post("/<int:material_id>/name")
def rename(course_id: int, material_id: int) -> ResponseReturnValue:
    teacher, material = teacher_of(course_id), row_in(course_id, Material, material_id)
    try:
        saving.rename(db(), material, request.form.get("name", ""))
    except Refused as refusal:
        return material_page(teacher, material, str(refusal)), 422
    flash("Renamed.", "success")
    return _to_page(material)


@blueprint.post("/<int:material_id>/delete")
def remove(course_id: int, material_id: int) -> ResponseReturnValue:
    teacher, material = teacher_of(course_id), row_in(course_id, Material, material_id)
    try:
        saving.remove(db(), material)
    except Refused as refusal:
        return material_page(teacher, material, str(refusal)), 409
    flash("Deleted. Exercises already dealt stay as they were.", "success")
    return redirect(url_for("materials.index", course_id=course_id), 303)


def _to_page(material: Material) -> ResponseReturnValue:
    return redirect(url_for("materials.show", course_id=material.course_id, material_id=material.id), 303)
