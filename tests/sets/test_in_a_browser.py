import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from classroom.set_plans import plan_of
from models.sets import ExerciseSet
from tests.support.accessibility import assert_accessible
from tests.support.working import WRONG_MEAN, Worker

expect.set_options(timeout=20_000)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


@pytest.mark.parametrize("scripts", [True, False], ids=["with scripts", "without"])
def test_from_a_template_to_a_published_set(site, cast, browse, scripts):
    page = browse(cast.teacher, java_script_enabled=scripts)

    def arrive(text):
        expect(page.get_by_text(text).first).to_be_visible()
        if scripts:
            assert_accessible(page)

    page.goto(f"/classes/{cast.course.id}")
    arrive("Make the first set")
    press(page, "New set", "link")
    arrive("Choose a template")
    page.get_by_label("Level 1", exact=True).check()
    press(page, "Use this template: What a leaf predicts")
    expect(page.get_by_label("Tries", exact=True)).to_be_hidden()
    page.get_by_role("radio", name="Homework").check()
    page.get_by_label("Deadline", exact=True).fill("2027-03-15T23:59")
    press(page, "Move row 2 up")
    expect(page.get_by_role("button", name="Move row 1 down")).to_be_focused()
    page.get_by_label("How many").first.fill("2")
    page.get_by_label("Add a kind of question").select_option("walk")
    press(page, "Add")
    expect(page.locator(".line").last).to_contain_text("Walk a point")
    page.get_by_label("Chosen students").first.check()
    if scripts:
        page.get_by_label("Find by name or section").fill("student")
        press(page, "Tick these")
        expect(page.locator("#total")).to_contain_text("Not saved yet")
    else:
        page.get_by_label("Test Student").check()
    arrive("Late work is taken until")
    press(page, "Save and preview")
    arrive("Worked solution")
    press(page, "Publish")
    arrive("The set is published")

    made = site.db.scalar(select(ExerciseSet))
    plan = plan_of(site.db, made)
    assert (plan.lines[0].kind, plan.lines[0].count, plan.lines[-1].kind) == ("leaf-mean", 2, "walk")
    assert (made.mode, made.due_at.day, plan.students) == ("homework", 15, {cast.student.id})

    Worker(site, cast.student, made).open().check(WRONG_MEAN)
    press(page, "Edit", "link")
    page.get_by_label("Points each").first.fill("2")
    page.keyboard.press("Enter")
    arrive("This edit affects students")
    press(page, "Save the edit")
    arrive("2 points each")
    page.goto(f"/classes/{cast.course.id}/sets")
    arrive("1 of 1 started")
    page.goto(f"/classes/{cast.course.id}/copy")
    arrive("New first date")
