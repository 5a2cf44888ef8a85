from dataclasses import replace
from datetime import timedelta
from html import unescape

import pytest
from sqlalchemy import select

from classroom.closing import settle
from classroom.submitting import reopen
from exercises.registry import kinds, mistakes
from models.answers import Grading, Submission
from models.learning import Skill
from tests.support.site import START
from tests.support.working import WRONG_MEAN, Worker, at_once, count, staff_page


def shows_key(site, page):
    marks = site.db.scalar(select(Grading.marks).order_by(Grading.id.desc()))
    told = marks["mean"]["message"] in unescape(page.text)
    assert told == ("?solution" in page.text or "Worked solution" in page.text)
    return told


def test_the_key_waits_for_the_last_try_with_the_mistakes_name_and_a_hint_before(site, at_home):
    tab = at_home.open()
    exercise = reopen(tab.dealt)
    tag, texts = next(iter(exercise.wrong_answers().items()))
    first = tab.check(dict(texts))
    assert mistakes()[tag].name in unescape(first.text) and exercise.hints()[0] in unescape(first.text)
    assert "2 tries left" in first.text
    assert not shows_key(site, at_home.client.get(f"{first.request.path}?solution"))
    assert not shows_key(site, at_home.open().check(WRONG_MEAN))
    last = at_home.open()
    assert last.exercise_id == tab.exercise_id
    assert shows_key(site, last.check({"mean": "-1"}))
    assert last.post(last.key).status_code == 409
    assert count(site, Submission) == 3


def test_a_shared_key_waits_until_the_last_extension_ends(site, cast, homework, at_home):
    site.change(homework, same_for_all=True, tries=1)
    site.change(cast.classmate, extra_days=2)
    assert not shows_key(site, at_home.open().check(WRONG_MEAN))
    site.clock.advance(days=3)
    assert not shows_key(site, at_home.get("/questions/1"))
    site.clock.advance(days=1, seconds=1)
    assert shows_key(site, at_home.get("/questions/1"))


def test_the_best_try_counts_and_only_the_first_moves_mastery(site, cast, at_home):
    tab = at_home.open()
    tab.check({"mean": tab.key["mean"]})
    at_home.open().check(WRONG_MEAN)
    assert at_home.attempt.points == 0.5
    assert site.db.get(Skill, (cast.student.user_id, "leaf-mean")).answered == 1


def test_unreadable_text_is_kept_and_costs_no_try(site, at_home):
    refused = at_home.open().post({"mean": "3 +* 4"})
    assert refused.status_code == 422 and "3 tries left" in refused.text
    again = at_home.open().page.text
    assert 'value="3 +* 4"' in again and 'aria-invalid="true"' in again
    assert count(site, Submission) == 0


@pytest.mark.storage
def test_the_same_form_posted_twice_at_once_spends_one_try(site, cast, homework):
    tabs = [Worker(site, cast.student, homework).open() for _ in range(4)]
    replies = at_once(*(lambda tab=tab: tab.post(WRONG_MEAN) for tab in tabs))
    assert {(reply.status_code, reply.location) for reply in replies} == {(303, f"{tabs[0].action}/tries/1")}
    assert count(site, Submission) == 1


@pytest.mark.storage
def test_different_answers_at_once_cannot_pass_the_limit(site, cast, homework):
    site.change(homework, tries=1)
    tabs = [Worker(site, cast.student, homework).open() for _ in range(4)]
    replies = at_once(*(lambda tab=tab, n=n: tab.post({"mean": f"-{n}"}) for n, tab in enumerate(tabs, 1)))
    assert sorted(reply.status_code for reply in replies) == [303, 409, 409, 409]
    assert count(site, Submission) == 1


def test_a_wrong_class_of_two_is_dealt_afresh(site, cast):
    worker = Worker(site, cast.student, site.exercise_set(cast.course, "homework", ("leaf-majority",)))
    tab = worker.open()
    exercise = reopen(tab.dealt)
    options = [option.text for option in exercise.prompt.fields[0].options]
    assert len(options) == 2
    wrong = next(text for text in options if text != tab.key["class"])
    assert "Try a fresh one" in tab.check({"class": wrong}).text
    assert tab.post(tab.key).status_code == 409
    fresh = worker.open()
    assert fresh.dealt.variant == 2 and "2 tries left" in fresh.page.text
    fresh.check({"class": fresh.key["class"]})
    assert worker.open().exercise_id == fresh.exercise_id


def test_a_wrong_turn_is_dealt_afresh(site, cast):
    worker = Worker(site, cast.student, site.exercise_set(cast.course, "homework", ("walk",)))
    tab = worker.open()
    tab.check({"path": "no, no" if tab.key["path"].startswith("yes") else "yes, yes"})
    assert worker.open().dealt.variant == 2


def test_late_work_shows_its_arithmetic_and_never_lowers_a_score(site, homework, at_home):
    site.change(homework, late_percent=40)
    first = at_home.open(1)
    first.check({"mean": first.key["mean"]})
    site.clock.advance(days=1, seconds=1)
    assert "earns 40% of its marks" in at_home.open(1).page.text
    assert "100% × 40% = 40%, which is 0.4 of 1 point" in at_home.open(1).check(first.key).text
    assert (at_home.attempt.points, at_home.attempt.late) == (0.5, False)
    second = at_home.open(2)
    second.check(second.key)
    assert (at_home.attempt.points, at_home.attempt.late) == (0.9, True)


def test_an_answer_at_the_due_time_is_on_time_and_none_is_taken_after_closing(site, at_home):
    first, second = at_home.open(1), at_home.open(2)
    site.clock.advance(days=1)
    first.check(first.key)
    site.clock.advance(days=1, seconds=1)
    refused = second.post({"mean": "12345"})
    assert refused.status_code == 409 and "12345" in refused.text and "Time is up" in refused.text
    assert (at_home.attempt.points, at_home.attempt.late) == (1, False)


def test_nothing_is_dealt_before_it_opens(site, homework, at_home):
    site.change(homework, opens_at=START + timedelta(hours=1))
    page = at_home.get("/questions/1")
    assert "Not open yet" in page.text and at_home.attempt is None


@pytest.mark.parametrize("background", [True, False])
def test_text_saved_in_time_earns_full_credit_even_if_late_text_replaces_it(site, at_home, background):
    tab = at_home.open()
    tab.autosave({"mean": tab.key["mean"]})
    site.clock.advance(days=1, minutes=1)
    if background:
        assert settle(site.db, site.clock()) == 1
    assert tab.autosave(WRONG_MEAN).status_code == 200
    assert (at_home.attempt.points, at_home.attempt.late) == (0.5, False)
    assert settle(site.db, site.clock()) == 0
    assert "3 tries left" in at_home.open().page.text
    site.clock.advance(days=1)
    assert settle(site.db, site.clock()) == 1
    assert (at_home.attempt.points, count(site, Submission)) == (0.5, 2)


def test_a_checked_answer_is_not_graded_again_at_the_deadline(site, at_home):
    tab = at_home.open()
    tab.autosave(WRONG_MEAN)
    tab.check(WRONG_MEAN)
    site.clock.advance(days=3)
    settle(site.db, site.clock())
    assert count(site, Submission) == 1


@pytest.mark.parametrize("looked", [True, False])
def test_an_extension_deals_afresh_once_the_key_was_shown(site, cast, homework, at_home, looked):
    tab = at_home.open()
    tab.check(WRONG_MEAN)
    site.clock.advance(days=3)
    if looked:
        assert shows_key(site, at_home.get("/questions/1"))
    given = {"member": cast.student.id, "until": "2027-03-09T12:00"}
    assert site.client(cast.assistant).post(staff_page(homework, "extensions"), data=given).status_code == 303
    assert (at_home.open().exercise_id != tab.exercise_id) == looked


def test_a_failing_grader_keeps_the_answer_and_the_try(site, at_home, monkeypatch):
    monkeypatch.setitem(kinds(), "leaf-mean", replace(kinds()["leaf-mean"], grade=lambda *_: 1 / 0))
    page = at_home.open().check(WRONG_MEAN).text
    assert "could not mark" in page and "3 tries left" in page
    assert site.db.scalar(select(Submission.texts)) == WRONG_MEAN


@pytest.mark.parametrize("action", ["hint", "solution"])
def test_practice_buttons_give_nothing_away_in_homework(site, at_home, action):
    assert at_home.open().post({"mean": "1"}, _action=action).status_code == 409
    assert count(site, Submission) == 0
