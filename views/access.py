"""Loads a row and checks that the viewer may reach it. Every page of a class starts with one of these."""

from flask import abort, redirect, request, url_for
from sqlalchemy import select
from sqlalchemy.orm import joinedload

from classroom.sign_ins import Viewer
from models.courses import Member, MemberRole
from models.materials import Material
from models.sets import ExerciseSet
from views.current import db, viewer


def account_if_any() -> Viewer | None:
    found = viewer()
    return None if found is None or found.role == "visitor" else found


def account() -> Viewer:
    """The signed-in viewer. Anyone else is sent to sign in, and then back."""
    found = account_if_any()
    if found is None:
        back = request.full_path.rstrip("?") if request.method == "GET" else None
        abort(redirect(url_for("accounts.sign_in", next=back), 303))
    return found


def teacher_account() -> Viewer:
    """For making classes and inviting teachers."""
    found = account()
    if found.role != "teacher":
        abort(403, "Only a teacher can do that.")
    return found


def member_of(course_id: int, *roles: MemberRole) -> Member:
    """The viewer's place in the class: 404 for an outsider, and 403 for a member with none of the roles."""
    member = db().scalar(
        select(Member)
        .options(joinedload(Member.course))
        .where(Member.course_id == course_id, Member.user_id == account().id, Member.dropped_at.is_(None))
    )
    if member is None:
        abort(404)
    if roles and member.role not in roles:
        abort(403)
    return member


def staff_of(course_id: int) -> Member:
    """For viewing, extending and overriding."""
    return member_of(course_id, "teacher", "assistant")


def teacher_of(course_id: int) -> Member:
    """For changing the class."""
    return member_of(course_id, "teacher")


def row_in[InCourse: (ExerciseSet, Member, Material)](
    course_id: int, table: type[InCourse], row_id: int
) -> InCourse:
    row = db().get(table, row_id)
    if row is None or row.course_id != course_id:
        abort(404)
    return row


def student_in(course_id: int, member_id: int) -> Member:
    member = row_in(course_id, Member, member_id)
    return member if member.role == "student" else abort(404)
