import pytest
from playwright.sync_api import expect

from tests.support.accessibility import assert_accessible
from tests.support.records import answer, faulty_grader, run_jobs, work_page
from tests.support.working import staff_page


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_every_page_is_accessible_and_fits(
    browse, site, cast, teacher, home, homework, closed, width, scheme
):
    with faulty_grader(0):
        regrade = teacher.post(f"{home}/regrades", data={"set_id": "all"}).location
        run_jobs(site)
    page = browse(cast.teacher, width=width, color_scheme=scheme)
    ends = ("gradebook", "log", "data", f"exports?lms=moodle&set={homework.id}")
    for address in [
        *(f"{home}/{end}" for end in ends),
        staff_page(homework, "scores"),
        work_page(homework, closed["Full"]),
        regrade,
        "/privacy",
        "/account/data",
    ]:
        assert page.goto(address).ok
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address


def test_from_a_cell_to_an_override_without_javascript(browse, cast, home, closed):
    page = browse(cast.assistant, width=360, java_script_enabled=False)
    page.goto(f"{home}/gradebook")
    page.get_by_role("link", name="0.5 late").click()
    question = page.locator(".reviewed").first
    question.get_by_text("Override the mark").click()
    question.get_by_label("Points").fill("1")
    question.get_by_label("Reason").fill("The bus was late")
    page.keyboard.press("Enter")
    expect(page.locator(".earned-big")).to_contain_text("1 of 2")
    expect(page.locator(".log")).to_contain_text("The bus was late")


def test_a_regrade_moves_on_by_itself(browse, site, cast, home, homework):
    with faulty_grader(0):
        worker = answer(site, cast.student, homework, True)
    page = browse(cast.teacher)
    page.goto(f"{home}/regrades")
    page.get_by_role("button", name="Preview the changes").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_jobs(site)
    expect(page.get_by_label("Never lower a score")).to_be_checked()
    page.get_by_label("Reason").fill("Updated")
    page.get_by_role("button", name="Apply the changes").click()
    expect(page.get_by_text("Changing the marks")).to_be_visible()
    run_jobs(site)
    expect(page.get_by_text("The regrade is finished")).to_be_visible()
    assert worker.attempt.points == 1
