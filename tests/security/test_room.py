"""Nobody can fill the disk, and nobody who tries keeps a class out."""

import shutil
from dataclasses import replace
from types import SimpleNamespace

import pytest

from classroom import accounts, allowance, authentication, passwords, sign_ins, staff
from models.answers import Dealt, Submission
from models.people import SignIn, Throttle, User
from tests.support.accounts import PASSWORD, give_password, is_signed_in, new_account, sign_in
from tests.support.working import WRONG_MEAN, Worker, count

pytestmark = pytest.mark.storage


@pytest.fixture
def lower(monkeypatch):
    def to(module, name, most):
        monkeypatch.setattr(module, name, replace(getattr(module, name), most=most))

    return to


def arrive(site, page, login, address="192.0.2.1"):
    reply = site.client().post(page, data=new_account(login=login), environ_base={"REMOTE_ADDR": address})
    return reply.status_code


def test_a_flood_of_guesses_stops_costing_rows_and_hashes(site, lower, monkeypatch):
    hashes = []
    lower(authentication, "FROM_AN_ADDRESS", 2)
    monkeypatch.setattr(passwords, "is_right", lambda *_: hashes.append(1))
    statuses = [sign_in(site.client(), f"nobody{number}").status_code for number in range(10)]
    assert statuses == [422] * 2 + [429] * 8
    assert (len(hashes), count(site, Throttle)) == (2, 5)


def test_one_more_sign_in_ends_the_oldest(site, cast, monkeypatch):
    monkeypatch.setattr(sign_ins, "MOST_SIGN_INS", 2)
    login, classmate = give_password(site, cast.student), site.client(cast.classmate)
    browsers = [site.client() for _ in range(3)]
    for browser in browsers:
        site.clock.advance(minutes=1)
        sign_in(browser, login)
    assert list(map(is_signed_in, [*browsers, classmate])) == [False, True, True, True]
    assert count(site, SignIn) == 3


def test_the_right_password_does_not_buy_endless_hashes(site, cast, lower):
    lower(authentication, "RIGHT_PASSWORDS", 2)
    login, browser = give_password(site, cast.student), site.client()
    assert sign_in(site.client(), login, "a prankster's guess").status_code == 422
    assert [sign_in(browser, login).status_code for _ in range(3)] == [303, 303, 429]
    change = {"current_password": PASSWORD, "password": "nine green woodpeckers"}
    assert browser.post("/account/password", data=change).status_code == 429


def test_many_addresses_share_one_limit_on_open_registration(site, cast, lower):
    lower(allowance, "OPEN_ACCOUNTS", 2)
    people = count(site, User)
    assert [arrive(site, "/register", f"s{n}", f"192.0.2.{n}") for n in range(3)] == [303, 303, 429]
    assert count(site, User) == people + 2
    assert arrive(site, "/join?code=TREE42AB", "joiner") == 303


def test_using_up_one_way_in_leaves_the_others_open(site, cast, lower):
    lower(accounts, "NEW_ACCOUNTS", 1)
    assert [arrive(site, "/register", login) for login in "ab"] == [303, 429]
    assert [arrive(site, "/join?code=TREE42AB", login) for login in "cd"] == [303, 429]
    token = staff.invite(site.db, cast.teacher.user_id, cast.course.id, "assistant", site.clock())
    assert arrive(site, f"/invitation?token={token}", "e") == 303
    site.change(cast.course, join_code="RENEWED2")
    assert arrive(site, "/join?code=RENEWED2", "f") == 303


def test_a_practice_set_counts_against_its_member_and_homework_does_not(site, cast, lower):
    lower(allowance, "FOR_A_MEMBER", 4)
    practice, homework = (site.exercise_set(cast.course, mode) for mode in ("practice", "homework"))
    worker = Worker(site, cast.student, practice)
    worker.open().check(WRONG_MEAN)
    tab = worker.open()
    refused = tab.post(WRONG_MEAN)
    assert refused.status_code == 429 and WRONG_MEAN["mean"] in refused.text
    assert tab.post({}, _action="skip").status_code == 429
    assert (count(site, Dealt), count(site, Submission)) == (2, 1)
    Worker(site, cast.student, homework).open().check(WRONG_MEAN)
    Worker(site, cast.classmate, practice).open().check(WRONG_MEAN)
    assert count(site, Submission) == 3


def test_the_last_of_the_disk_is_kept_for_graded_work(site, cast, monkeypatch):
    if site.db.get_bind().name != "sqlite":
        pytest.skip("PostgreSQL's disk is out of Leafwalk's sight")
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(total=50e9, free=0.9e9))
    assert arrive(site, "/register", "stranger") == 429
    for who in (None, cast.student):
        assert site.client(who).submit("/practice/leaf-mean?seed=1", WRONG_MEAN).status_code == 429
    Worker(site, cast.student, site.exercise_set(cast.course, "homework")).open().check(WRONG_MEAN)
    assert count(site, Submission) == 1
