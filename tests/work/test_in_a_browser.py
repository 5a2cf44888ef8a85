import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from sqlalchemy import delete, select

from models.database import writing
from models.people import SignIn
from models.work import Draft
from tests.support.accessibility import assert_accessible
from tests.support.accounts import PASSWORD, give_password
from tests.support.site import START
from tests.support.working import WRONG_MEAN, Worker, staff_page

MEAN = "#answer [name=mean]"
expect.set_options(timeout=20_000)


@pytest.fixture
def page(browse, cast, in_quiz):
    opened = browse(cast.student, width=360)
    open_question(opened, in_quiz)
    return opened


def open_question(page, worker, number=1):
    page.goto(f"{worker.home}/questions/{number}")
    expect(page.locator("[data-without-script]")).to_be_hidden()


def expect_status(page, text):
    expect(page.locator("#save-status")).to_have_text(re.compile(text))


def saved_means(site):
    return [texts["mean"] for texts in site.db.scalars(select(Draft.texts).order_by(Draft.exercise_id))]


def on_device(page):
    return page.evaluate("Object.values(localStorage).join()")


def test_typing_is_saved_and_unreadable_text_is_flagged_until_mended(site, page):
    page.fill(MEAN, "3 +* 4")
    expect_status(page, "cannot be read")
    expect(page.locator("#answer-mean-problem")).to_be_visible()
    assert_accessible(page)
    page.fill(MEAN, "3 + 4")
    expect_status(page, "^Saved$")
    expect(page.locator(".problem")).to_have_count(0)
    assert saved_means(site) == ["3 + 4"] and on_device(page) == ""


def test_moving_on_saves_first_and_handing_in_gives_a_receipt(site, page):
    page.fill(MEAN, "11")
    page.get_by_role("button", name="Next question").click()
    expect(page.locator("h1")).to_contain_text("Question 2")
    page.fill(MEAN, "22")
    page.get_by_role("button", name="Review and hand in").click()
    page.wait_for_url("**/hand-in")
    assert_accessible(page)
    page.get_by_role("button", name="Hand in anyway").click()
    expect(page.locator("#receipt")).to_contain_text("Handed in")
    assert_accessible(page)
    assert saved_means(site) == ["11", "22"]


def test_text_typed_offline_is_kept_and_sent_when_the_connection_returns(site, page):
    page.context.set_offline(True)
    page.fill(MEAN, "5/3")
    page.get_by_role("button", name="Next question").click()
    expect_status(page, "no connection.*kept on this device")
    assert page.input_value(MEAN) == "5/3" and saved_means(site) == []
    page.context.set_offline(False)
    expect_status(page, "^Saved$")
    assert saved_means(site) == ["5/3"] and on_device(page) == ""


def test_text_outlives_a_reload_while_the_server_cannot_save(site, page):
    page.route("**/draft", lambda route: route.fulfill(status=503, content_type="text/html", body="Down"))
    page.fill(MEAN, "5/3")
    expect_status(page, "^Not saved yet")
    page.reload()
    expect(page.locator(MEAN)).to_have_value("5/3")
    expect_status(page, "^Not saved yet")
    page.unroute("**/draft")
    expect_status(page, "^Saved$")
    assert saved_means(site) == ["5/3"]


def test_text_left_by_a_closed_tab_is_sent_from_the_hand_in_page(site, page, in_quiz):
    page.context.set_offline(True)
    page.fill(MEAN, "77")
    page.close()
    page.context.set_offline(False)
    again = page.context.new_page()
    again.goto(f"{in_quiz.home}/hand-in")
    expect(again.get_by_text("Partly answered")).to_be_visible()
    assert saved_means(site) == ["77"]


@pytest.mark.parametrize(("choice", "kept"), [("Keep the saved answer", "111"), ("Replace it", "222")])
def test_a_stale_tab_asks_which_answer_to_keep(site, page, in_quiz, choice, kept):
    in_quiz.open().autosave({"mean": "111"})
    page.fill(MEAN, "222")
    expect(page.locator("#kept")).to_contain_text("111")
    assert saved_means(site) == ["111"]
    page.get_by_role("button", name=choice).click()
    expect_status(page, "^Saved$")
    assert [page.input_value(MEAN)] == saved_means(site) == [kept] and on_device(page) == ""


def end_sign_in(site, page, member):
    give_password(site, member)
    with writing(site.db):
        site.db.execute(delete(SignIn))
    page.context.clear_cookies()


def sign_in(page, login):
    page.fill("[name=login]", login)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(lambda url: "sign-in" not in url)


@pytest.mark.parametrize("in_another_tab", [False, True])
def test_text_outlives_an_expired_sign_in(site, cast, page, in_another_tab):
    end_sign_in(site, page, cast.student)
    page.fill(MEAN, "4321")
    expect_status(page, "signed out")
    if in_another_tab:
        other = page.context.new_page()
        other.goto("/sign-in")
        sign_in(other, "test.student@example.edu")
    else:
        page.get_by_role("link", name="Sign in again").click()
        sign_in(page, "test.student@example.edu")
    expect(page.locator(MEAN)).to_have_value("4321")
    expect_status(page, "^Saved$")
    assert saved_means(site) == ["4321"]


def test_the_next_user_of_a_device_gets_none_of_the_last_ones_text(site, cast, quiz, page, in_quiz):
    end_sign_in(site, page, cast.classmate)
    page.fill(MEAN, "4321")
    expect_status(page, "signed out")
    Worker(site, cast.classmate, quiz).start()
    page.get_by_role("link", name="Sign in again").click()
    sign_in(page, "test.classmate@example.edu")
    expect_status(page, "as you type")
    assert "4321" not in page.content() and page.input_value(MEAN) == "" and saved_means(site) == []


@pytest.mark.parametrize("hours_out", [5, -5])
def test_only_the_servers_clock_ends_a_quiz(site, cast, quiz, browse, in_quiz, hours_out):
    page = browse(cast.student)
    page.clock.install(time=START + timedelta(hours=hours_out))
    open_question(page, in_quiz)
    timer = page.get_by_role("timer")
    expect(timer).to_have_text(re.compile("^(30:00|29:..)$"))
    site.client(cast.teacher).post(staff_page(quiz, "live/time"), data={"minutes": 15})
    site.clock.advance(minutes=31)
    page.clock.fast_forward("31:00")
    expect(timer).to_have_text(re.compile("^(14:00|13:..)$"))
    page.fill(MEAN, "8")
    expect_status(page, "^Saved$")
    site.clock.advance(minutes=15)
    page.clock.fast_forward("15:00")
    expect(page.locator("#receipt")).to_contain_text("Time is up")


def test_text_that_came_too_late_is_shown_rather_than_dropped(site, page):
    page.context.set_offline(True)
    page.fill(MEAN, "9876")
    site.clock.advance(minutes=31)
    page.context.set_offline(False)
    expect(page.locator("#kept")).to_contain_text(re.compile("Time is up.*9876"))
    page.get_by_role("button", name="Discard it").click()
    assert saved_means(site) == [] and on_device(page) == ""


def test_a_quiz_without_javascript(site, cast, browse, in_quiz):
    page = browse(cast.student, java_script_enabled=False)
    page.goto(f"{in_quiz.home}/questions/1")
    page.fill(MEAN, "11")
    page.press(MEAN, "Enter")
    page.wait_for_url("**/questions/2")
    page.fill(MEAN, "22")
    page.get_by_role("button", name="Question 1").click()
    expect(page.locator(MEAN)).to_have_value("11")
    assert saved_means(site) == ["11", "22"]


def test_homework_is_checked_with_enter_after_an_autosave(cast, browse, at_home):
    page = browse(cast.student)
    open_question(page, at_home)
    for name, text in WRONG_MEAN.items():
        page.fill(f"#answer [name={name}]", text)
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("2 tries left")
    assert on_device(page) == ""
    for address in (page.url, at_home.home, at_home.class_page):
        page.goto(address)
        assert_accessible(page)


def test_the_live_page_refreshes_itself_and_keeps_what_is_typed(cast, quiz, browse, in_quiz):
    page = browse(cast.assistant)
    page.goto(staff_page(quiz, "live"))
    page.get_by_label("Minutes to add").fill("12")
    in_quiz.hand_in()
    expect(page.locator("#seats")).to_contain_text("Handed in")
    assert page.get_by_label("Minutes to add").input_value() == "12"
    assert_accessible(page)
    page.get_by_role("link", name="Reopen").click()
    expect(page.get_by_label("Test Student")).to_be_checked()
    assert_accessible(page)
