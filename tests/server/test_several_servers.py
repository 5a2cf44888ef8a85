"""Two real servers on one database, with no sticky sessions."""

import os
from functools import partial

import pytest
from sqlalchemy import select

from app import create_app
from cli.data import opened
from models.answers import Dealt, Grading, Submission
from models.work import Attempt, Draft
from tests.support.server import Browser, Server, leafwalk
from tests.support.site import Cast, Clock, Form, Site
from tests.support.working import at_once, count

pytestmark = pytest.mark.storage
PRACTICE = "/practice/leaf-mean?level=1&seed=1"


@pytest.fixture
def pair(data):
    """The site behind two servers, its people, and eight of one student's tabs, half on each server."""
    with opened(data):
        site = Site(create_app(data), Clock())
    site.clock.now = site.app.extensions["clock"]()
    cast = Cast.of(site)
    cookie = site.cookie(cast.student)[0]
    with Server(data, "--workers", "1") as first, Server(data, "--workers", "1") as second:
        yield site, cast, [Browser(server.port, cookie) for server in (first, second) * 4]
    site.db.close()


def race(tabs, path, forms):
    return at_once(*(partial(tab.send, path, form) for tab, form in zip(tabs, forms, strict=True)))


def test_two_servers_race_on_one_homework_attempt(pair):
    site, cast, tabs = pair
    homework = site.exercise_set(cast.course, "homework", tries=2)
    question = f"/classes/{cast.course.id}/work/{homework.id}/questions/1"
    forms = [Form(page.text, "answer") for page in race(tabs, question, [None] * 8)]
    assert len({form.action for form in forms}) == count(site, Attempt) == 1

    action, hidden = forms[0].action, forms[0].hidden
    replies = race(tabs, action, [hidden | {"mean": "-987"}] * 8)
    assert {(reply.status, reply.getheader("Location")) for reply in replies} == {(303, f"{action}/tries/1")}

    hidden = Form(tabs[1].send(question).text, "answer").hidden
    race(tabs, action, [hidden | {"mean": f"-{900 + place}"} for place in range(8)])
    assert site.db.scalars(select(Submission.number).order_by(Submission.id)).all() == [1, 2]
    assert count(site, Grading) == 2


def test_two_servers_race_on_one_quiz_attempt(pair):
    site, cast, tabs = pair
    quiz = site.exercise_set(cast.course, "quiz", minutes=30)
    home = f"/classes/{cast.course.id}/work/{quiz.id}"
    start = Form(tabs[0].send(home).text, "start")
    assert {reply.status for reply in race(tabs, start.action, [start.hidden] * 8)} == {303}
    form = Form(race(tabs, f"{home}/questions/1", [None] * 8)[1].text, "answer")
    assert count(site, Attempt) == 1
    assert len(site.db.scalars(select(Dealt.id).where(Dealt.item_id == quiz.items[0].id)).all()) == 1

    saves = [form.hidden | {"mean": str(place), "_revision": f"ab{place}"} for place in range(8)]
    replies = race(tabs, f"{form.action}/draft", saves)
    [winner] = [place for place, reply in enumerate(replies) if reply.status == 200]
    assert site.db.scalar(select(Draft.texts))["mean"] == str(winner)

    assert {reply.status for reply in race(tabs, f"{home}/hand-in", [start.hidden] * 8)} == {303}
    late = tabs[0].send(f"{form.action}/draft", saves[winner] | {"mean": "99"})
    assert late.status == 409
    assert site.db.scalar(select(Draft.texts))["mean"] == str(winner)


def test_one_command_moves_an_installation_to_postgresql(data, monkeypatch):
    if not (postgres := os.environ["LEAFWALK_DATABASE_URL"]):
        assert "Set LEAFWALK_DATABASE_URL" in leafwalk("move-to-postgres", "--data", data).stderr
        return
    monkeypatch.setenv("LEAFWALK_DATABASE_URL", "")
    with Server(data) as server:
        student = Browser(server.port)
        result = student.submit(PRACTICE, {"mean": "22/7"}).getheader("Location")
    monkeypatch.setenv("LEAFWALK_DATABASE_URL", postgres)
    assert leafwalk("move-to-postgres", "--data", data).returncode == 0
    assert "--replace" in leafwalk("move-to-postgres", "--data", data).stderr
    (data / "leafwalk.db").unlink()
    with Server(data) as server:
        student = Browser(server.port, student.cookies["leafwalk"])
        assert "22/7" in student.send(result).text
        assert student.submit(PRACTICE, {"mean": "3"}).getheader("Location") not in (None, result)
