import json

import pytest

from tests.support.accounts import PASSWORD, give_password, sign_in
from views import security_log


@pytest.fixture
def lines(caplog):
    security_log._counts_in.cache_clear()
    return lambda: [json.loads(each.message) for each in caplog.records if each.name.endswith(".security")]


def test_sign_ins_and_refusals_are_logged_without_what_was_typed(site, cast, lines, caplog):
    login, browser = give_password(site, cast.student), site.client()
    sign_in(browser, login, "mistyped-secret")
    sign_in(browser, login)
    for page in ("/progress", f"/classes/{cast.course.id}/gradebook", "/reset?token=secret-token"):
        browser.get(page)
    assert [(line["page"], line["status"], line["user_id"]) for line in lines()] == [
        ("accounts.sign_in", 422, None),
        ("accounts.sign_in", 303, cast.student.user_id),
        ("gradebook.show", 403, cast.student.user_id),
        ("links.reset", 410, cast.student.user_id),
    ]
    assert lines()[2].items() >= {"at": "2027-03-01T09:00:00+00:00", "course_id": cast.course.id}.items()
    assert not any(typed in caplog.text for typed in (login, PASSWORD, "secret"))


def test_a_flood_of_refusals_is_cut_short_and_hides_no_sign_in(site, cast, lines, monkeypatch):
    monkeypatch.setattr(security_log, "LINES_AN_HOUR", 2)
    for _ in range(5):
        site.client().get("/reset")
    sign_in(site.client(), give_password(site, cast.student))
    site.clock.advance(hours=1)
    site.client().get("/reset")
    told = [(line["status"], "last_this_hour" in line) for line in lines()]
    assert told == [(410, False), (410, True), (303, False), (410, False)]
