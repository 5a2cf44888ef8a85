"""Every route, as each sort of person. The table is who_may_do_what.txt."""

import re
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile, is_zipfile

import pytest
from sqlalchemy import delete, select, update

from classroom import materials_support
from exercises.registry import kinds
from models.answers import Dealt, Grading, Slip, Submission
from models.database import writing
from models.people import User
from models.work import Attempt, Score
from tests.support.furnishing import Snapshot, furnish

PEOPLE = ("visitor", "student", "classmate", "assistant", "teacher", "outsider")
STUDENTS_WORK = {"attempts", "exercises", "drafts", "submissions", "gradings", "scores", "skills", "slips"}
# These treat an id that is not the class's as they would one that has just gone.
AS_IF_GONE = {"/cancel": 303, "/uploads/": 303, "/exports/lms": 400}


@dataclass(frozen=True)
class Row:
    method: str
    address: str
    verdicts: dict

    def __str__(self):
        return f"{self.method} {self.address}"

    @property
    def allowed(self):
        return [who for who in PEOPLE if self.verdicts[who] == "yes"]

    @property
    def ids(self):
        return set(re.findall(r"{(\w+)}", self.address)) - {"mistake"}

    def url(self, ids):
        return re.sub("^C", "/classes/{course}", self.address).format_map(ids)


def read_table():
    for line in Path(__file__).with_name("who_may_do_what.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            *methods, address = line.split()[: -len(PEOPLE)]
            verdicts = dict(zip(PEOPLE, line.split()[-len(PEOPLE) :], strict=True))
            yield from (Row(method, address, verdicts) for method in methods)


TABLE = list(read_table())


class World:
    """Two furnished classes, as they were before each request."""

    def __init__(self, site, cast):
        other = cast.outsider.course
        others = site.member(other, "Other Assistant", "assistant"), site.member(other, "Other Student")
        self.ids = furnish(site, cast.course, cast.teacher, cast.assistant, cast.student)
        self.foreign_ids = furnish(site, other, cast.outsider, *others)
        people = vars(cast) | {"visitor": site.add(User(role="visitor", created_at=site.clock()))}
        self.cookies = {who: site.cookie(people[who]) for who in PEOPLE}
        self.app, self.snapshot = site.app, Snapshot(site)

    def send(self, who, row, ids=None, token=True):
        """The reply's `changed` names the tables that the request wrote to."""
        client, (cookie, csrf) = self.app.test_client(), self.cookies[who]
        client.set_cookie(self.app.config["SESSION_COOKIE_NAME"], cookie)
        headers = {"X-CSRFToken": csrf} if token else {}
        reply = client.open(
            row.url(self.ids | (ids or {})), method=row.method, headers=headers, buffered=True
        )
        reply.changed = self.snapshot.restore()
        return reply


@pytest.fixture
def world(site, cast, monkeypatch):
    # Trying every kind on a class's own data is slow, and is no part of who may reach it.
    monkeypatch.setattr(materials_support, "kinds", lambda: {"walk": kinds()["walk"]})
    return World(site, cast)


def verdict(reply):
    # Signing out also leads there, but only after ending the sign-in.
    if reply.status_code == 401 or ((reply.location or "").startswith("/sign-in") and not reply.changed):
        return "sign-in"
    return "yes" if reply.status_code in (200, 302, 303, 400, 409, 422) else str(reply.status_code)


def test_the_table_has_every_route(app):
    routes, any_ids = app.url_map.bind("localhost"), {name: 1 for row in TABLE for name in row.ids}
    paths = [
        (row.method, row.url(any_ids | {"course": 1, "mistake": "x"}).partition("?")[0]) for row in TABLE
    ]
    listed = {(method, routes.match(path, method, return_rule=True)[0].rule) for method, path in paths}
    served = {(method, rule.rule) for rule in app.url_map.iter_rules() for method in rule.methods}
    assert sorted(route for route in served - listed if route[0] not in ("HEAD", "OPTIONS")) == []


def test_each_person_gets_what_the_table_says(world):
    faults = []
    for row in TABLE:
        for who, expected in row.verdicts.items():
            reply = world.send(who, row)
            if verdict(reply) != expected:
                faults.append(f"{row}: the {who} got {reply.status}, where the table says {expected}")
            if expected != "yes" and reply.changed:
                faults.append(f"{row}: the {who} was refused, but changed {reply.changed}")
            if row.method == "GET" and who not in ("student", "classmate") and reply.changed & STUDENTS_WORK:
                faults.append(f"{row}: by looking, the {who} changed {reply.changed}")
    assert not faults, "\n".join(faults)


def test_another_classs_ids_open_nothing_under_ones_own_address(world):
    faults = []
    for row in TABLE:
        for names in {frozenset(row.ids), *(frozenset([name]) for name in row.ids)} - {frozenset()}:
            for who in set(row.allowed) - {"outsider"}:
                reply = world.send(who, row, {name: world.foreign_ids[name] for name in names})
                ignored = next((status for part, status in AS_IF_GONE.items() if part in row.address), None)
                if reply.status_code not in (404, ignored) or reply.changed:
                    faults.append(
                        f"{row} with a foreign {set(names)}: {who}, {reply.status}, {reply.changed}"
                    )
    assert not faults, "\n".join(faults)


def test_every_post_needs_its_token(world):
    for row in TABLE:
        if row.method == "POST":
            reply = world.send((row.allowed or PEOPLE)[0], row, token=False)
            assert (reply.status_code, reply.changed) == (400, set()), row
            assert "This form has expired" in reply.text, row


def test_nothing_that_a_student_can_reach_depends_on_a_hidden_mark(site, world):
    def seen():
        pages = {}
        for row in TABLE:
            if "student" in row.allowed and (row.method == "GET" or row.address.endswith("/download")):
                reply = world.send("student", row)
                body = BytesIO(reply.data)
                parts = (
                    map(ZipFile(body).read, ZipFile(body).namelist()) if is_zipfile(body) else [reply.data]
                )
                text = f"{reply.status} {reply.location} {b''.join(parts).decode()}"
                pages[str(row)] = re.sub(r'seed=\d+|csrf_token"[^>}]*', "", text)
        return pages

    when_wrong = seen()
    attempt = select(Attempt.id).where(Attempt.set_id == world.ids["quiz"])
    answer = select(Submission.id).join(Dealt).where(Dealt.attempt_id.in_(attempt))
    with writing(site.db):
        for change in (
            update(Grading).where(Grading.submission_id.in_(answer)).values(credit=1, marks={}),
            update(Score).where(Score.attempt_id.in_(attempt)).values(credit=1, first_credit=1),
            update(Attempt).where(Attempt.id.in_(attempt)).values(points=1),
        ):
            assert site.db.execute(change).rowcount == 1
        site.db.execute(delete(Slip).where(Slip.submission_id.in_(answer)))
    world.snapshot = Snapshot(site)
    assert [name for name, page in seen().items() if page != when_wrong[name]] == []
