"""Adding and removing the demo class."""

from flask import Blueprint, flash, redirect
from flask.typing import ResponseReturnValue

from classroom.demo import HasDemo, add_demo, remove_demo
from models.people import User
from views.access import teacher_account, teacher_of
from views.current import db, now

blueprint = Blueprint("demo", __name__, url_prefix="/classes")


@blueprint.post("/demo")
def add() -> ResponseReturnValue:
    teacher = db().get_one(User, teacher_account().id)
    try:
        course_id = add_demo(db(), teacher, now()).id
    except HasDemo as already:
        course_id = already.course_id
    return redirect(f"/classes/{course_id}/insights", 303)


@blueprint.post("/<int:course_id>/demo/remove")
def remove(course_id: int) -> ResponseReturnValue:
    remove_demo(db(), teacher_of(course_id).course)
    flash("The demo class and its invented students are gone.", "success")
    return redirect("/classes", 303)
