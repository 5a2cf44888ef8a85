"""Strangers cannot fill the disk, and what they abandon is deleted."""

from dataclasses import replace

import pytest

from classroom import allowance, expiry
from classroom.sign_ins import LIFETIME
from models.answers import Dealt, Submission
from models.people import SignIn, Throttle, User
from tests.support.working import count

pytestmark = pytest.mark.storage


def answer(client, seed, address="192.0.2.1", **texts):
    page = f"/practice/leaf-mean?level=1&seed={seed}"
    return client.submit(page, texts or {"mean": "7/3"}, environ_base={"REMOTE_ADDR": address})


@pytest.fixture
def room_for_two(monkeypatch):
    return lambda name: monkeypatch.setattr(allowance, name, replace(getattr(allowance, name), most=4))


def test_a_full_address_is_refused_with_its_text_until_the_next_day(site, room_for_two):
    room_for_two("FROM_AN_ADDRESS")
    assert [answer(site.client(), seed).status_code for seed in (1, 2)] == [303, 303]
    refused = answer(site.client(), 3)
    assert refused.status_code == 429
    assert "no room" in refused.text and "Wait 24 hours" in refused.text and "7/3" in refused.text
    assert (count(site, User), count(site, Submission)) == (2, 2)
    assert answer(site.client(), 3, "192.0.2.2").status_code == 303
    site.clock.advance(days=1)
    assert answer(site.client(), 4).status_code == 303


def test_many_addresses_and_accounts_share_one_limit_that_spares_a_class(site, cast, room_for_two):
    room_for_two("FOR_ALL_STRANGERS")
    strangers = [site.client(), site.client(site.user("Test Stranger")), site.client()]
    replies = [answer(client, 1, f"192.0.2.{place}") for place, client in enumerate(strangers)]
    assert [reply.status_code for reply in replies] == [303, 303, 429]
    assert answer(site.client(cast.student), 1).status_code == 303


def test_one_member_cannot_use_up_a_classmates_room(site, cast, room_for_two):
    room_for_two("FOR_A_MEMBER")
    assert [answer(site.client(cast.student), seed).status_code for seed in range(3)] == [303, 303, 429]
    assert answer(site.client(cast.classmate), 1).status_code == 303


def test_long_text_counts_for_its_length(site, room_for_two):
    room_for_two("FROM_AN_ADDRESS")
    assert answer(site.client(), 1, mean="x" * 5000, _action="solution").status_code == 429
    assert count(site, Dealt) == 0


def test_an_abandoned_visitor_is_deleted_and_a_student_is_not(site, cast):
    answer(site.client(), 1)
    answer(site.client(cast.student), 1)
    people = count(site, User)
    site.clock.now += LIFETIME["visitor"] / 2
    expiry.clear_expired(site.db, site.clock())
    assert (count(site, User), count(site, Submission)) == (people, 2)
    site.clock.now += LIFETIME["visitor"] / 2
    expiry.clear_expired(site.db, site.clock())
    assert (count(site, User), count(site, Submission)) == (people - 1, 1)
    assert count(site, SignIn) == count(site, Throttle) == 0
