import pytest
from playwright.sync_api import expect

from exercises.exercise import deal

URL = "/practice/leaf-mean?level=1&seed=7"
EXERCISE = deal("leaf-mean", 1, 7)
KEY = EXERCISE.key()


def tab_to(page, selector):
    for _ in range(40):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"the keyboard never reaches {selector}")


@pytest.mark.parametrize("scripts", [True, False], ids=["JavaScript", "no JavaScript"])
def test_the_keyboard_alone_takes_a_hint_mends_a_typo_answers_and_goes_on(browse, scripts):
    page = browse(java_script_enabled=scripts)
    page.goto(URL)
    tab_to(page, "[value=hint]")
    page.keyboard.press("Enter")
    expect(page.locator(".hints li")).to_be_focused()
    tab_to(page, "[name=mean]")
    page.keyboard.type(KEY["mean"])
    tab_to(page, "[name=error]")
    page.keyboard.type("lots\n")
    expect(page.locator("[name=error][aria-invalid]")).to_be_focused()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type(KEY["error"] + "\n")
    expect(page.locator("#result")).to_be_focused()
    expect(page.locator("#result")).to_contain_text("All correct")
    page.keyboard.press("Tab")
    expect(page.get_by_role("link", name="Next exercise")).to_be_focused()


def test_enter_visits_an_empty_part_before_it_sends_the_answer(browse):
    page = browse()
    page.goto(URL)
    page.locator("[name=mean]").press_sequentially(KEY["mean"] + "\n")
    expect(page.locator("[name=error]")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#result")).to_contain_text("Not answered")


def test_a_solution_is_stepped_through_on_one_figure(browse):
    page, steps = browse(), deal("walk", 2, 3).solution()
    page.goto("/practice/walk?level=2&seed=3")
    page.get_by_role("button", name="Show the solution").click()
    expect(page.locator("#solution")).to_be_focused()
    current, drawings = page.locator(".steps [aria-current]"), set()
    for step in steps:
        expect(current).to_have_text(step.text)
        drawings.add(page.locator("#solution .stage > .blocks:visible").inner_html())
        page.get_by_role("button", name="Next step").press("Enter")
    assert len(drawings) > 2
    page.get_by_role("button", name="Back").click()
    expect(current).to_have_text(steps[-2].text)


def test_without_javascript_a_solution_is_a_list(browse):
    page = browse(java_script_enabled=False)
    page.goto(URL)
    page.get_by_role("button", name="Show the solution").click()
    expect(page.locator(".steps > li:visible > p")).to_have_text([step.text for step in EXERCISE.solution()])


def test_nothing_is_animated_under_reduced_motion(browse):
    page = browse(reduced_motion="reduce")
    for url in ("/", "/practice/walk?level=1&seed=1"):
        page.goto(url)
        assert not page.evaluate(
            """[...document.querySelectorAll("*")].map(element => getComputedStyle(element))
                .filter(style => parseFloat(style.transitionDuration) || style.animationName !== "none")
                .length"""
        )
