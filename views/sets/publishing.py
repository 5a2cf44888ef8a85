"""Publishing many drafts at once, as after copying a class."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from classroom.refusal import Refused
from classroom.set_listing import standings
from classroom.set_stages import publish_together, why_not_publish
from exercises.wording import counted
from views.access import teacher_of
from views.current import db, now

blueprint = Blueprint("publishing", __name__)


@blueprint.route("/classes/<int:course_id>/sets/publish", methods=["GET", "POST"])
def together(course_id: int) -> ResponseReturnValue:
    staff, everything = teacher_of(course_id), standings(db(), course_id, now())
    drafts = [each.exercise_set for each in everything if each.state == "draft"]
    ticked, problem = set(request.form.getlist("set", type=int)), ""
    if request.method == "POST":
        chosen = [each.exercise_set for each in everything if each.exercise_set.id in ticked]
        try:
            if not chosen:
                raise Refused("Tick the sets to publish.")
            publish_together(db(), chosen, staff, now())
        except Refused as refusal:
            problem = str(refusal)
        else:
            flash(f"Published {counted(len(chosen), 'set')}.", "success")
            return redirect(url_for("sets.index", course_id=course_id), 303)
    elif not drafts:
        return redirect(url_for("sets.index", course_id=course_id), 303)
    page = render_template(
        "sets/publish.html",
        staff=staff,
        drafts=[(draft, why_not_publish(db(), draft, now())) for draft in drafts],
        ticked=ticked if problem else {draft.id for draft in drafts},
        problem=problem,
        now=now(),
    )
    return page, 422 if problem else 200
