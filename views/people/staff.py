"""Teachers and assistants, and invitations to become one."""

from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from classroom import staff
from models.courses import Member
from views.access import account, row_in, staff_of, teacher_account, teacher_of
from views.current import db, now
from views.sharing import full_address

blueprint = Blueprint("staff", __name__)


def _role() -> staff.StaffRole:
    if request.form.get("role") not in ("teacher", "assistant"):
        abort(400)
    return "teacher" if request.form["role"] == "teacher" else "assistant"


def _colleague(course_id: int, member_id: int) -> Member:
    member = row_in(course_id, Member, member_id)
    if member.role == "student" or member.dropped_at:
        abort(404)
    return member


def _invitation(course_id: int | None, role: staff.StaffRole) -> str:
    return full_address("invitation", token=staff.invite(db(), account().id, course_id, role, now()))


@blueprint.route("/invitations", methods=["GET", "POST"])
def site_invitations() -> ResponseReturnValue:
    teacher = teacher_account()
    fresh = _invitation(None, "teacher") if request.method == "POST" else None
    invitations = staff.open_invitations(db(), teacher.id, None, now())
    return render_template("people/invitations.html", fresh=fresh, invitations=invitations, now=now())


@blueprint.post("/invitations/<int:link_id>/cancel")
def cancel_site_invitation(link_id: int) -> ResponseReturnValue:
    staff.cancel_invitation(db(), teacher_account().id, None, link_id, now())
    flash("That invitation no longer works.", "success")
    return redirect(url_for(".site_invitations"), 303)


@blueprint.route("/classes/<int:course_id>/staff", methods=["GET", "POST"])
def index(course_id: int) -> ResponseReturnValue:
    inviting = request.method == "POST"
    member = teacher_of(course_id) if inviting else staff_of(course_id)
    return render_template(
        "people/staff.html",
        staff=member,
        fresh=_invitation(course_id, _role()) if inviting else None,
        colleagues=staff.staff_in(db(), course_id),
        invitations=staff.open_invitations(db(), account().id, course_id, now()),
        now=now(),
    )


@blueprint.post("/classes/<int:course_id>/invitations/<int:link_id>/cancel")
def cancel_invitation(course_id: int, link_id: int) -> ResponseReturnValue:
    teacher_of(course_id)
    staff.cancel_invitation(db(), account().id, course_id, link_id, now())
    flash("That invitation no longer works.", "success")
    return redirect(url_for(".index", course_id=course_id), 303)


@blueprint.post("/classes/<int:course_id>/staff/<int:member_id>/role")
def change_role(course_id: int, member_id: int) -> ResponseReturnValue:
    teacher_of(course_id)
    member = _colleague(course_id, member_id)
    staff.change_role(db(), member, _role())
    flash(f"{member.name} is now {'a teacher' if member.role == 'teacher' else 'an assistant'}.", "success")
    return redirect(url_for(".index", course_id=course_id), 303)


@blueprint.post("/classes/<int:course_id>/staff/<int:member_id>/remove")
def remove(course_id: int, member_id: int) -> ResponseReturnValue:
    teacher = teacher_of(course_id)
    member = _colleague(course_id, member_id)
    staff.remove(db(), member, now())
    flash(f"{member.name} is no longer on the staff of {member.course.name}.", "success")
    return redirect("/classes" if member is teacher else url_for(".index", course_id=course_id), 303)
