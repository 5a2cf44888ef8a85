"""The page on which a student reports a problem with an exercise."""

from flask import Blueprint, abort, flash, redirect, render_template
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import RadioField, TextAreaField
from wtforms.validators import DataRequired, Length

from classroom.reporting import MAX_MESSAGE, places_to_report, send_report
from classroom.throttle import Throttled
from exercises.registry import kinds
from models.answers import Dealt
from models.work import Attempt
from views.access import account
from views.current import db, now

blueprint = Blueprint("reporting", __name__)


class ReportForm(FlaskForm):  # type: ignore[misc]
    member = RadioField("Which class’s teacher should see it?", coerce=int)
    message = TextAreaField(
        "What seems wrong?",
        [DataRequired("Say what seems wrong."), Length(max=MAX_MESSAGE)],
        description="Your teacher sees this with the exercise and any answer that you gave.",
        filters=[lambda text: text and text.replace("\r\n", "\n").replace("\0", "").strip()],
        render_kw={"rows": 5},
    )


@blueprint.route("/exercises/<int:exercise_id>/report", methods=["GET", "POST"])
def report(exercise_id: int) -> ResponseReturnValue:
    student, dealt = account(), db().get(Dealt, exercise_id)
    if dealt is None or dealt.user_id != student.id:
        abort(404)
    places = {member.id: member for member in places_to_report(db(), dealt)}
    first = next(iter(places.values()), None)
    form = ReportForm(member=first and first.id)
    form.member.choices = [(member.id, member.course.name) for member in places.values()]
    if len(places) < 2:
        del form.member
    attempt = db().get(Attempt, dealt.attempt_id) if dealt.attempt_id else None
    back = f"/practice/{dealt.kind}?level={dealt.level}"
    if attempt and first:
        back = f"/classes/{first.course_id}/work/{attempt.set_id}"
    if first and form.validate_on_submit():
        try:
            send_report(
                db(),
                dealt,
                places[form.member.data] if form.member else first,
                form.message.data or "",
                now(),
            )
        except Throttled as refusal:
            form.form_errors.append(str(refusal))
        else:
            flash("Thank you. Your teacher has your report.", "success")
            return redirect(back, 303)
    page = render_template(
        "practice/report.html", form=form, kind=kinds()[dealt.kind], places=places, back=back
    )
    return page, 422 if form.errors else 200
