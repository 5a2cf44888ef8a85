"""The builder's form. It reads what is typed; `classroom.set_rules` says whether that makes a set."""

from dataclasses import asdict, replace
from typing import Any

from flask import request
from flask_wtf import FlaskForm
from wtforms import (
    FieldList,
    FloatField,
    Form,
    FormField,
    HiddenField,
    IntegerField,
    RadioField,
    StringField,
)
from wtforms.widgets import NumberInput

from classroom.set_plans import SETTINGS_OF, TIMES, Line, Plan, Settings
from classroom.set_rules import (
    LEAST_POINTS,
    MAX_ACCESS_CODE,
    MAX_QUESTIONS,
    MAX_TITLE,
    MOST_POINTS,
    RANGES,
    Unfit,
)
from views.accounts.forms import AS_TYPED, one_line
from views.local_time import LocalTimeField

MODES = {
    "practice": ("Practice", "Unlimited fresh variants, with hints and solutions."),
    "homework": ("Homework", "A deadline and limited tries. The best try counts."),
    "quiz": ("Quiz", "A time limit. Scores and solutions wait for release."),
}


def mode_field() -> RadioField:
    return RadioField("Mode", choices={mode: name for mode, (name, _) in MODES.items()}, default="practice")


def _either(label: str, no: str, yes: str) -> RadioField:
    return RadioField(label, choices={"False": no, "True": yes}, coerce=lambda value: str(value) == "True")


def _whole_number(name: str, label: str, description: str) -> IntegerField:
    least, most = RANGES[name]
    return IntegerField(label, description=description, render_kw={"min": least, "max": most})


class LineForm(Form):
    kind = HiddenField()
    items = HiddenField()
    expose = HiddenField()
    level = IntegerField()
    material = IntegerField()
    count = IntegerField(render_kw={"min": 1, "max": MAX_QUESTIONS, "required": True})
    points = FloatField(
        widget=NumberInput(step="any", min=LEAST_POINTS, max=MOST_POINTS),
        render_kw={"required": True},
    )

    def line(self) -> Line:
        """A number that cannot be read becomes 0, which no rule allows."""
        typed = self.data
        return Line(
            typed["kind"] or None,
            typed["level"] or 0,
            typed["count"] or 0,
            typed["points"] or 0.0,
            tuple((typed["expose"] or "").split()),
            typed["material"] or None,
            tuple(
                int(word) for word in (typed["items"] or "").split() if word.isdecimal() and len(word) < 10
            ),
        )


def _typed_form_of(line: Line) -> dict[str, Any]:
    return {
        "kind": line.kind or "",
        "items": " ".join(map(str, line.item_ids)),
        "expose": " ".join(line.expose),
        "level": line.level,
        "material": line.material_id,
        "count": line.count,
        "points": int(line.points) if line.points.is_integer() else line.points,
    }


class SetForm(FlaskForm):  # type: ignore[misc]
    revision = HiddenField()
    title = StringField(
        "Title",
        filters=[one_line],
        render_kw={"required": True, "maxlength": MAX_TITLE, "autocomplete": "off"},
    )
    mode = mode_field()
    lines = FieldList(FormField(LineForm), max_entries=MAX_QUESTIONS + 1)
    opens_at = LocalTimeField("Opens", description="Empty: as soon as it is published.")
    due_at = LocalTimeField("Deadline", description="Empty: no deadline.")
    late_until = LocalTimeField("Late work is taken until", description="Empty: no late work.")
    late_percent = _whole_number("late_percent", "Late work keeps (%)", "Of the marks that it earns.")
    tries = _whole_number("tries", "Tries", "At each question.")
    minutes = _whole_number("minutes", "Time limit in minutes", "Cut short by the deadline.")
    access_code = StringField(
        "Access code",
        filters=[lambda text: one_line(text) or None],
        description="Optional. Needed to start.",
        render_kw={"maxlength": MAX_ACCESS_CODE, "autocomplete": "off", **AS_TYPED},
    )
    releases_itself = _either("Release", "When I say so", "Once every student’s time is up")
    same_for_all = _either("Variants", "Each student gets their own", "The same for all")
    chosen_students = _either("Set for", "The whole class", "Chosen students")

    def __init__(self, stored: Plan, time_zone: str) -> None:
        self.time_zone, self.stored = time_zone, stored
        data = asdict(stored.settings) | {
            "revision": stored.revision,
            "chosen_students": stored.students is not None,
        }
        if not self.is_submitted():
            data["lines"] = [_typed_form_of(line) for line in stored.lines]
        super().__init__(data=data)
        posted = frozenset(request.form.getlist("who", type=int))
        self.students = posted if self.is_submitted() else stored.students or frozenset()
        self.problems: dict[str | int, str] = {}
        """Those of the lines, by index, and of "lines" and "students" as a whole."""

    def typed_lines(self) -> list[Line]:
        return [entry.form.line() for entry in self.lines]

    def show_lines(self, lines: list[Line]) -> None:
        self.lines.process(None, [_typed_form_of(line) for line in lines])

    def plan(self) -> Plan:
        """Only the chosen mode's settings are read. Raises `Unfit` if a time or a choice cannot be."""
        names = SETTINGS_OF.get(self.mode.data, ("mode",))
        asked = [self[name] for name in (*names, "chosen_students") if name not in RANGES]
        if unread := {field.name: field.errors[0] for field in asked if not field.validate(self)}:
            raise Unfit(unread)
        settings = Settings(**{name: self[name].data for name in names})
        for name in set(TIMES).intersection(names):
            # The form has no seconds, so a time that has some would seem to have been changed.
            stored = getattr(self.stored.settings, name)
            if stored and stored.replace(second=0, microsecond=0) == self[name].data:
                settings = replace(settings, **{name: stored})
        return Plan(settings, tuple(self.typed_lines()), self.students if self.chosen_students.data else None)

    def show_problems(self, unfit: Unfit) -> None:
        for where, problem in unfit.problems.items():
            if where in self and where != "lines":
                self[where].errors = [problem]
            else:
                self.problems[where] = problem
        self.form_errors.append("Nothing is saved yet. Something below needs another look.")
