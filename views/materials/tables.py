"""Uploading a table, and picking its target and features."""

from pathlib import PurePath
from typing import get_args

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import RequestEntityTooLarge

from classroom import materials_saving as saving
from classroom import materials_tables as tables
from classroom.materials_tables import Picks
from classroom.refusal import Refused
from models.courses import Member
from models.database import writing
from models.materials import Material, Upload
from sheets.data_columns import DataTable
from sheets.limits import MAX_BYTES, MEGABYTE
from sheets.numbers import ASK_FOR_MARK, Mark
from sheets.refusal import BadFile
from trees.setting import Task
from views.access import row_in, teacher_of
from views.current import db, now
from views.materials.pages import chosen_preview, list_page, material_page, saved
from views.uploads import large_upload

blueprint = Blueprint("tables", __name__, url_prefix="/classes/<int:course_id>/materials")


@blueprint.post("/uploads")
@blueprint.post("/<int:material_id>/table")
@large_upload(MAX_BYTES)
def upload(course_id: int, material_id: int | None = None) -> ResponseReturnValue:
    teacher = teacher_of(course_id)
    old = _data_set(course_id, material_id) if material_id else None
    db().commit()  # A workbook can take a while to read, and needs no connection.
    try:
        if not (file := request.files.get("file")):
            raise BadFile("Choose a file.")
        data = file.read()
        tables.read(data)
    except BadFile as fault:
        return material_page(teacher, old, str(fault)) if old else list_page(teacher, str(fault)), 422
    stem = "".join(filter(str.isprintable, PurePath(file.filename or "").stem))[: saving.MAX_NAME_LENGTH]
    return _to_picker(teacher, tables.hold(db(), teacher, old.name if old else stem, data, material_id))


@blueprint.post("/<int:material_id>/columns")
def pick_again(course_id: int, material_id: int) -> ResponseReturnValue:
    teacher, old = teacher_of(course_id), _data_set(course_id, material_id)
    return _to_picker(teacher, tables.hold(db(), teacher, old.name, old.original, old.id))


@blueprint.route("/uploads/<int:upload_id>", methods=["GET", "POST"])
def pick(course_id: int, upload_id: int) -> ResponseReturnValue:
    teacher, posted = teacher_of(course_id), request.method == "POST"
    held = tables.held(db(), teacher)
    if held is None or held.id != upload_id:
        flash("That upload has been saved, discarded or followed by another.", "warning")
        return _to_list(course_id)
    earlier = _data_set(course_id, held.replaces_id).picks if held.replaces_id else {}
    file, name = held.file, request.form.get("name", held.name)
    db().commit()
    mark = request.form.get("decimal") if posted else earlier.get("decimal")
    decimal: Mark | None = next((each for each in get_args(Mark.__value__) if each == mark), None)
    table = tables.read(file, decimal)
    picks = _sent_picks(table, decimal) if posted else tables.suggested(table, earlier)
    built, problem = None, ""
    try:
        built = tables.build(table, picks)
        if "save" in request.form:
            name, columns = saving.checked_name(name), saving.data_columns(built, picks, file)
            replaces_id = held.replaces_id
            with writing(db()):
                material = saving.save(db(), course_id, replaces_id, name, columns, now())
                tables.discard(db(), teacher)
            return saved(material, replaced=bool(replaces_id))
    except (BadFile, Refused) as fault:
        problem = str(fault)
    page = render_template(
        "materials/columns.html",
        staff=teacher,
        replacing=bool(earlier),
        name=name,
        table=table,
        picks=picks,
        built=built,
        problem=problem,
        mark_in_doubt=decimal or any(ASK_FOR_MARK in column.problem for column in table.columns),
        preview=chosen_preview(built.dataset, request.form) if built else None,
    )
    return page, 422 if problem and posted else 200


@blueprint.post("/uploads/discard")
def discard(course_id: int) -> ResponseReturnValue:
    tables.discard(db(), teacher_of(course_id))
    return _to_list(course_id)


@blueprint.errorhandler(RequestEntityTooLarge)
def too_large(_error: RequestEntityTooLarge) -> ResponseReturnValue:
    flash(f"A table can be at most {MAX_BYTES // MEGABYTE} MB. Keep fewer rows or columns.", "error")
    return _to_list((request.view_args or {})["course_id"])


def _data_set(course_id: int, material_id: int) -> Material:
    material = row_in(course_id, Material, material_id)
    if material.form != "data":
        abort(404)
    return material


def _sent_picks(table: DataTable, decimal: Mark | None) -> Picks:
    """The form names columns by position, which keeps it small and leaves no doubt about spaces."""
    form, ticked = request.form, set(request.form.getlist("feature"))
    names = {str(place): column.name for place, column in enumerate(table.columns)}
    task: Task | None = next((each for each in get_args(Task.__value__) if each == form.get("task")), None)

    def typed(box: str) -> dict[str, str]:
        return {name: _one_line(form[box + place]) for place, name in names.items() if box + place in form}

    return Picks(
        names.get(form.get("target", ""), ""),
        [name for place, name in names.items() if place in ticked],
        task,
        typed("unit"),
        typed("shown"),
        _one_line(form.get("noun", "")) or "row",
        decimal,
    )


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _to_picker(teacher: Member, held: Upload) -> ResponseReturnValue:
    return redirect(url_for("tables.pick", course_id=teacher.course_id, upload_id=held.id), 303)


def _to_list(course_id: int) -> ResponseReturnValue:
    return redirect(url_for("materials.index", course_id=course_id), 303)
