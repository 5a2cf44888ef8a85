"""Marks to look at, graders that go wrong, and downloads opened."""

import csv
import io
import json
import re
from contextlib import contextmanager
from fractions import Fraction
from zipfile import ZipFile

import pytest
from sqlalchemy import event

from classroom import erasing, regrading, scores
from exercises.exercise import Exercise, Grade
from graders.field import Mark
from models.database import writing
from tests.support.working import WRONG_MEAN, Worker


def answer(site, member, exercise_set, *rights):
    """Answers the first questions of homework, rightly or wrongly."""
    worker = Worker(site, member, exercise_set)
    for number, right in enumerate(rights, 1):
        tab = worker.open(number)
        tab.check(tab.key if right else WRONG_MEAN)
    return worker


@contextmanager
def faulty_grader(credit, tag=None):
    """Gives every answer this credit, or raises if it is `None`."""

    def grade(exercise, _reading):
        marks = {field.name: Mark(Fraction(credit), "Faulty.", tag) for field in exercise.prompt.fields}
        return Grade(Fraction(credit), marks)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Exercise, "grade", grade)
        yield


def run_jobs(site):
    with site.app.extensions["sessions"]() as session:
        while regrading.carry_on(session, site.clock()) or erasing.carry_on(session, site.clock()):
            pass
    site.db.expire_all()


def rescore_all(site, exercise_set):
    with writing(site.db):
        scores.outdate_scores(exercise_set)
    scores.catch_up(site.db, exercise_set.id)


def work_page(exercise_set, member):
    return f"/classes/{exercise_set.course_id}/sets/{exercise_set.id}/students/{member.id}"


def override(client, exercise_set, member, points, reason="Appeal upheld", number=1, **buttons):
    name = exercise_set.items[number - 1].id
    data = {f"item-{name}-points": points, f"item-{name}-reason": reason} | buttons
    return client.post(f"{work_page(exercise_set, member)}/items/{name}", data=data)


def excuse(client, exercise_set, member, reason="Ill", **buttons):
    return client.post(f"{work_page(exercise_set, member)}/excuse", data={"excuse-reason": reason} | buttons)


def words(markup):
    return " ".join(re.sub(r"<[^>]+>", " ", markup).split())


def table_of(page):
    """The first table's body, as the words of each cell by the row's heading."""
    rows = re.findall(r"<tr>(.*?)</tr>", page.text.partition("<tbody>")[2].partition("</tbody>")[0], re.S)
    cells = [[words(cell) for cell in re.findall(r"<t[hd]\b[^>]*>(.*?)</t[hd]>", row, re.S)] for row in rows]
    return {row[0]: row[1:] for row in cells}


def csv_rows(response):
    """Text stays text, and what is unquoted becomes a number."""
    assert response.status_code == 200
    return list(csv.reader(io.StringIO(response.data.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC))


def unzipped(response):
    assert response.status_code == 200
    with ZipFile(io.BytesIO(response.data)) as archive:
        return {name.rpartition("/")[2]: archive.read(name).decode() for name in archive.namelist()}


def records(text):
    return [json.loads(line) for line in text.split("\n") if line]


@contextmanager
def statements(site):
    seen, engine = [], site.db.get_bind()

    def note(_connection, _cursor, statement, *_):
        seen.append(statement)

    event.listen(engine, "before_cursor_execute", note)
    try:
        yield seen
    finally:
        event.remove(engine, "before_cursor_execute", note)
