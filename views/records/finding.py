"""Searching, sorting and paging a class's students, from the address's query."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from flask import request
from sqlalchemy import ColumnElement, and_

from classroom import gradebook, people_list
from models.courses import Member
from views.current import db


@dataclass(frozen=True, slots=True)
class Found:
    students: list[Member]
    wanted: ColumnElement[bool]
    count: int
    page: int
    pages: int
    search: str
    section: str
    sections: list[str]
    sort: str
    """A column's name, after a "-" for the highest first."""

    def direction(self, column: str) -> str:
        return {column: "ascending", f"-{column}": "descending"}.get(self.sort, "")

    def sorted_by(self, column: str) -> str:
        """The query that sorts by the column, or turns it round."""
        query = {"q": self.search, "section": self.section, "sort": "-" * (self.sort == column) + column}
        return "?" + urlencode({name: value for name, value in query.items() if value})


def find_students(
    course_id: int, columns: Mapping[str, ColumnElement[Any]], *only: ColumnElement[bool]
) -> Found:
    """Those with nothing in the column that is sorted by count as the lowest."""
    search, section = request.args.get("q", ""), request.args.get("section", "")
    orders = {}
    for name, column in {"name": Member.sort_name, **columns}.items():
        orders[name], orders[f"-{name}"] = column.asc().nulls_first(), column.desc().nulls_last()
    sort = request.args["sort"] if request.args.get("sort") in orders else "name"
    wanted = and_(
        people_list.GROUPS["all"], people_list.matches(search), people_list.in_section(section), *only
    )
    count = people_list.count_students(db(), course_id, wanted)
    page, pages = page_among(count, gradebook.PAGE_SIZE)
    students = gradebook.students_in(db(), course_id, wanted, order=orders[sort], page=page)
    sections = people_list.sections_of(db(), course_id)
    return Found(students, wanted, count, page, pages, search, section, sections, sort)


def page_among(count: int, size: int) -> tuple[int, int]:
    """The page that was asked for, or the nearest, and how many there are."""
    pages = max(math.ceil(count / size), 1)
    return min(max(request.args.get("page", 1, int), 1), pages), pages
