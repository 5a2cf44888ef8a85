"""One student's work in a set, exactly as they had it, and corrections to their marks."""

import re
from dataclasses import dataclass

from flask import Blueprint, abort, current_app, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import StringField
from wtforms.validators import ValidationError

from classroom import corrections, gradebook, log
from classroom.scores import GradedTry, counted_credit, is_late, possible_points
from classroom.submitting import reopen
from classroom.transcript import Answer, Sheet, sheets
from classroom.work import Work, works_where
from models.answers import Dealt
from models.courses import Member
from models.log import LogEntry
from models.sets import ExerciseSet, Item
from models.work import Attempt, Score
from views.access import row_in, staff_of, student_in
from views.accounts.forms import refusals_on, status_of
from views.current import db, now
from views.records.reasons import ReasonForm
from views.shown_answer import ShownAnswer, percent_of, shown_answer, tone_of
from views.work.reaching import title_of

blueprint = Blueprint(
    "student_work", __name__, url_prefix="/classes/<int:course_id>/sets/<int:set_id>/students/<int:member_id>"
)
# A comma before three digits could be a thousands separator.
POINTS = re.compile(r"[0-9]{1,6}(\.[0-9]{0,6}|,[0-9]{1,2})?|\.[0-9]{1,6}")


class OverrideForm(ReasonForm):
    points = StringField("Points", render_kw={"inputmode": "decimal", "autocomplete": "off"})

    def validate_points(self, field: StringField) -> None:
        if "remove" not in request.form and not POINTS.fullmatch((field.data or "").strip()):
            raise ValidationError("Give a number of points, such as 0 or 1.5.")


@dataclass(frozen=True, slots=True)
class Part:
    """One question. `shown` is the try in view or, if there is none, the exercise with any saved text."""

    item: Item
    title: str
    score: Score | None
    tries: list[tuple[Sheet, Answer]]
    in_view: Answer | None
    latest: Sheet | None
    shown: ShownAnswer | None
    form: OverrideForm


def _part(item: Item, own: list[Sheet], score: Score | None, form: OverrideForm) -> Part:
    tries = sorted(
        ((sheet, answer) for sheet in own for answer in sheet.answers), key=lambda each: each[1].id
    )
    asked = [each for each in tries if each[1].id == request.args.get("try", type=int)]
    latest = own[-1] if own else None
    sheet, answer = (asked or tries)[-1] if tries else (latest, None)
    title = title_of(sheet.dealt.kind if sheet else item.kind)
    return Part(item, title, score, tries, answer, latest, _shown(sheet, answer) if sheet else None, form)


def _shown(sheet: Sheet, answer: Answer | None) -> ShownAnswer | None:
    texts = answer.texts if answer else sheet.draft.texts if sheet.draft else {}
    try:
        return shown_answer(reopen(sheet.dealt), texts, answer.assessment if answer else None)
    except Exception:
        # This is the page on which a teacher puts right what a faulty grader did.
        current_app.logger.exception("Exercise %d could not be drawn", sheet.dealt.id)
        return None


def _page(staff: Member, exercise_set: ExerciseSet, student: Member, sent: dict[str, ReasonForm]) -> str:
    found = works_where(db(), exercise_set, Attempt.member_id == student.id)
    work = found[0] if found else Work(exercise_set, student, None)
    dealt = sheets(db(), Dealt.attempt_id == work.attempt_id)
    scores = gradebook.item_scores(db(), exercise_set, [student])
    parts = [
        _part(
            item,
            [sheet for sheet in dealt if sheet.dealt.item_id == item.id],
            scores.get((student.id, item.id)),
            sent.get(f"item-{item.id}") or OverrideForm(formdata=None, prefix=f"item-{item.id}"),
        )
        for item in exercise_set.items
    ]
    about = (LogEntry.student_id == student.id) & (LogEntry.set_id == exercise_set.id)
    return render_template(
        "records/student.html",
        staff=staff,
        exercise_set=exercise_set,
        student=student,
        work=work,
        cell=gradebook.lines(db(), [exercise_set], [student], now())[0].cells[0],
        possible=possible_points(exercise_set),
        parts=parts,
        excuse_form=sent.get("excuse") or ReasonForm(formdata=None, prefix="excuse"),
        entries=log.page_of_entries(db(), staff.course_id, about),
        is_late=lambda answer: is_late(exercise_set, work.deadline, GradedTry(0, answer.submitted_at)),
        counted_credit=counted_credit,
        percent_of=percent_of,
        tone_of=tone_of,
    )


def _reach(course_id: int, set_id: int, member_id: int) -> tuple[Member, ExerciseSet, Member]:
    return staff_of(course_id), row_in(course_id, ExerciseSet, set_id), student_in(course_id, member_id)


def _back(message: str, course_id: int, set_id: int, member_id: int, anchor: str = "") -> ResponseReturnValue:
    flash(message, "success")
    place = url_for(".show", course_id=course_id, set_id=set_id, member_id=member_id, _anchor=anchor or None)
    return redirect(place, 303)


@blueprint.get("")
def show(course_id: int, set_id: int, member_id: int) -> str:
    return _page(*_reach(course_id, set_id, member_id), {})


@blueprint.post("/items/<int:item_id>")
def override(course_id: int, set_id: int, member_id: int, item_id: int) -> ResponseReturnValue:
    staff, exercise_set, student = _reach(course_id, set_id, member_id)
    if all(item.id != item_id for item in exercise_set.items):
        abort(404)
    name = f"item-{item_id}"
    form = OverrideForm(prefix=name)
    if form.validate():
        with refusals_on(form):
            points = None if "remove" in request.form else float(form.data["points"].replace(",", "."))
            reason = form.data["reason"]
            corrections.override(db(), staff, exercise_set, student, item_id, points, reason, now())
            message = "The override is removed." if points is None else "The mark is saved."
            return _back(message, course_id, set_id, member_id, name)
    return _page(staff, exercise_set, student, {name: form}), status_of(form)


@blueprint.post("/excuse")
def excuse(course_id: int, set_id: int, member_id: int) -> ResponseReturnValue:
    staff, exercise_set, student = _reach(course_id, set_id, member_id)
    form, excused = ReasonForm(prefix="excuse"), "undo" not in request.form
    if not form.validate():
        return _page(staff, exercise_set, student, {"excuse": form}), status_of(form)
    corrections.excuse(db(), staff, exercise_set, student, excused, form.data["reason"], now())
    return _back(f"{student.name} is {'' if excused else 'no longer '}excused.", course_id, set_id, member_id)
