import time

import pytest

from classroom.drafts import MAX_CHARACTERS
from models.work import Draft
from tests.support.site import Form
from tests.support.working import Worker, at_once, count


def mean(text):
    return {"mean": text, "error": ""}


def test_two_tabs_on_two_questions_are_both_kept(in_quiz):
    first, second = in_quiz.open(1), in_quiz.open(2)
    first.autosave(mean("1"))
    second.autosave(mean("2"))
    assert (first.saved, second.saved) == (mean("1"), mean("2"))


def test_a_stale_tab_is_told_and_may_then_choose_to_replace(in_quiz):
    fresh, stale = in_quiz.open(), in_quiz.open()
    fresh.autosave(mean("111"))
    reply = stale.autosave(mean("222"))
    assert (reply.status_code, reply.json["status"], reply.json["newer"][0][1]) == (409, "stale", "111")
    page = stale.post(mean("222"), _go="2")
    assert page.status_code == 409 and "111" in page.text and 'value="222"' in page.text
    assert stale.saved == mean("111")
    stale.hidden = Form(page.text, "answer").hidden
    assert stale.post(mean("222"), _go="2").status_code == 303
    assert stale.saved == mean("222")


def test_a_stale_blank_page_cannot_wipe_an_answer_by_moving_on(in_quiz):
    fresh, stale = in_quiz.open(), in_quiz.open()
    fresh.autosave(mean("111"))
    assert stale.post(mean(""), _go="2").status_code == 409
    assert stale.saved == mean("111")


def test_a_lost_reply_is_no_conflict_and_a_delayed_save_cannot_undo_a_newer(in_quiz):
    tab = in_quiz.open()
    tab.autosave(mean("1"), _seen="a1", _revision="a1")
    assert tab.autosave(mean("123"), _seen="a1 a2 a3", _revision="a3").status_code == 200
    assert tab.autosave(mean("12"), _seen="a1 a2", _revision="a2").status_code == 409
    assert tab.autosave(mean("123"), _seen="a3 a4 a5", _revision="a5").status_code == 200
    assert tab.autosave(mean("1234"), _seen="a3 a4", _revision="a4").status_code == 409
    assert tab.saved == mean("123")


@pytest.mark.storage
def test_of_tabs_that_save_at_once_one_wins_and_the_rest_are_told(site, cast, quiz, in_quiz):
    tabs = [Worker(site, cast.student, quiz).open() for _ in range(4)]
    replies = at_once(*(lambda tab=tab, n=n: tab.autosave(mean(str(n))) for n, tab in enumerate(tabs)))
    codes = [reply.status_code for reply in replies]
    assert sorted(codes) == [200, 409, 409, 409]
    assert tabs[0].saved == mean(str(codes.index(200)))


def test_the_first_save_may_come_at_minute_61(site, at_home, monkeypatch):
    tab, later = at_home.open(), time.time() + 61 * 60
    site.clock.advance(minutes=61)
    monkeypatch.setattr(time, "time", lambda: later)
    assert tab.autosave(mean("1")).json["status"] == "saved"


def test_saves_are_never_throttled(in_quiz):
    tab = in_quiz.open()
    assert {tab.autosave(mean(str(n))).status_code for n in range(150)} == {200}


def test_text_stays_as_typed_and_unreadable_text_is_flagged(in_quiz):
    tab, typed = in_quiz.open(), {"mean": ' <b>"3.5<x1<=5.5" ', "error": "9" * 80}
    assert "mean" in tab.autosave(typed).json["problems"]
    assert tab.saved == typed
    assert 'value=" &lt;b&gt;&#34;3.5&lt;x1&lt;=5.5&#34; "' in in_quiz.open().page.text


def test_text_past_the_limit_is_refused_and_given_back(site, in_quiz):
    tab, long = in_quiz.open(), "7" * (MAX_CHARACTERS + 1)
    assert "20,000 characters" in tab.autosave(mean(long)).json["message"]
    page = tab.post(mean(long), _action="save")
    assert page.status_code == 413 and long in page.text and "Not saved" in page.text
    assert count(site, Draft) == 0


def test_a_form_sent_after_the_sign_in_ended_can_be_sent_again(site, cast):
    exercise_set = site.exercise_set(cast.course, "homework", ("leaf-mean",))
    tab = Worker(site, cast.student, exercise_set).open()
    site.clock.advance(days=31)
    page = tab.post(mean("4321"), _action="save")
    assert page.status_code == 401 and "4321" in page.text
    assert (
        site.client(cast.student)
        .post(tab.action, data=Form(page.text, "answer").hidden | {"csrf_token": ""})
        .status_code
        == 303
    )
    assert tab.saved == mean("4321")


def test_passing_through_a_question_saves_nothing(site, in_quiz):
    in_quiz.open().post(mean(""), _go="2")
    assert count(site, Draft) == 0 and in_quiz.attempt.saved_at is None


def test_buttons_lead_only_to_the_sets_own_pages(in_quiz):
    assert in_quiz.open().post({}, _go="//example.org").location == f"{in_quiz.home}/questions/1"
