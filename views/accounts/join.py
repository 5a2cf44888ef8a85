"""Joining a class by its code."""

from flask import Blueprint, redirect, render_template, request
from flask.typing import ResponseReturnValue

from classroom import joining
from classroom.courses import place_in
from classroom.refusal import Refused
from classroom.throttle import Throttled
from views.access import account_if_any
from views.accounts.arriving import arrive
from views.current import address, db, now

blueprint = Blueprint("join", __name__)


@blueprint.route("/join", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    typed = request.args.get("code", "").strip()
    if not typed:
        return render_template("accounts/join.html", code="", problem="")
    signed_in = account_if_any()
    account_id = signed_in.id if signed_in else None
    try:
        course = joining.find_course(db(), typed, account_id, address(), now())
    except Refused as refusal:
        throttled = isinstance(refusal, Throttled)
        page = render_template("accounts/join.html", code=typed, problem=str(refusal), throttled=throttled)
        return page, 429 if throttled else 404
    code, home = course.join_code, f"/classes/{course.id}"
    if (place := place_in(db(), course.id, account_id)) and place.dropped_at is None:
        return redirect(home, 303)
    return arrive(
        title=f"Join {course.name}",
        lede="Use the name that your teacher knows you by. The class's staff will see your work and scores.",
        button="Join the class",
        welcome=f"You have joined {course.name}.",
        onward=home,
        admit=lambda user: joining.join(db(), code, user),
        vouched_by=code or "",
    )
