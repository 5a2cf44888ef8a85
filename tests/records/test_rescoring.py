"""A server that stops between a change to a set and the rescoring that it calls for."""

import pytest
from sqlalchemy import select

from classroom import chores, corrections, scores, set_editing
from models.work import Attempt
from tests.support.building import Builder
from tests.support.records import answer
from tests.support.working import at_once

pytestmark = pytest.mark.storage


@pytest.fixture(autouse=True)
def cut_short(site, cast, homework, monkeypatch):
    """Three students have both questions right, and no request gets as far as rescoring."""
    for number in range(3):
        answer(site, site.member(cast.course, f"Student {number}"), homework, True, True)
    monkeypatch.setattr(scores, "BATCH", 1)
    for module in (corrections, set_editing):
        monkeypatch.setattr(module, "catch_up", lambda *_: None)


def totals(site):
    return site.db.scalars(select(Attempt.points).order_by(Attempt.id)).all()


def run_chore(site):
    with site.app.extensions["sessions"]() as session:
        while scores.carry_on_rescoring(session, site.clock()):
            pass


def void(site, cast, homework, number):
    corrections.void(site.db, cast.teacher, homework, homework.items[number].id, True, "Why", site.clock())


def test_several_processes_finish_a_void(site, cast, homework):
    void(site, cast, homework, 0)
    assert totals(site) == [2, 2, 2]
    assert scores.carry_on_rescoring in chores.CHORES
    at_once(*[lambda: run_chore(site)] * 3)
    assert totals(site) == [1, 1, 1]


def test_the_chore_finishes_an_edit(site, cast, homework):
    builder = Builder(site, cast.teacher, homework)
    assert builder.confirm(builder.send({"lines-0-points": "5"})).status_code == 303
    assert totals(site) == [2, 2, 2]
    run_chore(site)
    assert totals(site) == [10, 10, 10]


def test_a_second_change_reaches_those_already_rescored(site, cast, homework):
    void(site, cast, homework, 0)
    scores.carry_on_rescoring(site.db, site.clock())
    assert totals(site) == [1, 2, 2]
    void(site, cast, homework, 1)
    run_chore(site)
    assert totals(site) == [0, 0, 0]
