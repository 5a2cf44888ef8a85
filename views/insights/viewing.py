"""What every insights page begins with. Each is served for a class, and for any one of its sets."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, render_template

from classroom.insight_scope import Scope
from classroom.problem_reports import count_reports
from models.courses import Member
from models.sets import ExerciseSet
from views.access import row_in
from views.current import db
from views.records.finding import page_among
from views.shown_answer import percent_of


def for_class_or_set[View: Callable[..., Any]](
    blueprint: Blueprint, path: str, method: str = "GET"
) -> Callable[[View], View]:
    def register(view: View) -> View:
        for part in ("", "/sets/<int:set_id>"):
            address = f"/classes/<int:course_id>{part}/insights{path}"
            blueprint.add_url_rule(address, view_func=view, methods=[method])
        return view

    return register


@dataclass(frozen=True, slots=True)
class Paging:
    page: int
    pages: int
    start: int
    size: int

    @classmethod
    def over(cls, count: int, size: int) -> Paging:
        page, pages = page_among(count, size)
        return cls(page, pages, (page - 1) * size, size)


class Viewing:
    def __init__(self, staff: Member, set_id: int | None) -> None:
        self.staff, self.course_id = staff, staff.course_id
        self.only = None if set_id is None else row_in(self.course_id, ExerciseSet, set_id)
        self.scope = Scope.of(db(), self.course_id, self.only)
        self.address = f"/classes/{self.course_id}{f'/sets/{set_id}' if self.only else ''}/insights"

    def render(self, name: str, **values: object) -> str:
        return render_template(
            f"insights/{name}.html",
            staff=self.staff,
            exercise_set=self.only,
            here_at=self.address,
            class_at=f"/classes/{self.course_id}",
            open_reports=count_reports(db(), self.course_id, self.only, resolved=False),
            percent_of=percent_of,
            **values,
        )
