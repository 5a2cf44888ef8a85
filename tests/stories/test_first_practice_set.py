"""From an empty site to a teacher reading a student's answer, by the pages' own links and buttons."""

from playwright.sync_api import expect

from classroom import staff
from exercises.exercise import deal
from exercises.registry import kinds
from tests.support.browsing import exercise_on, give_answer, make_account, press

CORE_KINDS = ("walk", "leaf-count", "leaf-majority", "leaf-mean", "region")
MISCOUNT = "9" * 60


def test_from_the_set_up_link_to_the_scores(site, browse):
    teacher, student = browse(), browse(width=360)
    teacher.goto(f"/setup?token={staff.setup_token(site.db, site.clock())}")
    make_account(teacher, "Invented Teacher", "teacher", "Start teaching")
    press(teacher, "New class")
    teacher.get_by_label("Class name").fill("Invented Trees")
    press(teacher, "Create class")
    code = teacher.get_by_text("Students join with the code").inner_text().split()[-1].rstrip(".")
    set_the_core_kinds(teacher)

    student.goto("/practice/leaf-mean?level=1&seed=1")
    give_answer(student, deal("leaf-mean", 1, 1).key())
    press(student, "Check my answer")
    expect(student.locator("#result")).to_contain_text("All correct")
    answer_as_a_visitor = student.url

    press(student, "Classes")
    student.get_by_label("Join code").fill(code)
    press(student, "Find my class")
    make_account(student, "Ada Invented", "ada", "Join the class")
    press(student, "First steps")
    press(student, "Start", exact=True)
    asked = {}
    for number, kind in enumerate(CORE_KINDS, 1):
        expect(student.locator("h1")).to_contain_text(f"Question {number}")
        asked[kind] = exercise = exercise_on(site, student)
        assert exercise.kind.name == kind
        miscounts = kind == "leaf-count"
        give_answer(student, dict(exercise.key()) | ({"leaves": MISCOUNT} if miscounts else {}))
        press(student, "Check my answer")
        expect(student.locator("#result")).to_contain_text("Partly right" if miscounts else "All correct")
        press(student, "Next question" if number < len(CORE_KINDS) else "Back to the set")
    expect(student.locator(".facts")).to_contain_text("4.67 of 5")
    student.goto(answer_as_a_visitor)
    expect(student.locator("#result")).to_contain_text("All correct")

    press(teacher, "Scores", exact=True)
    cells = teacher.get_by_role("row", name="Ada Invented").get_by_role("cell")
    expect(cells).to_have_text(["4.67", "1", "0.67", "1", "1", "1"])
    press(teacher, "0.67", exact=True)
    reviewed = teacher.locator(".reviewed")
    expect(reviewed.nth(1).locator(".marks .bad")).to_contain_text(MISCOUNT)
    expect(reviewed.nth(0).locator(".ask p")).to_have_text(list(asked["walk"].prompt.question))
    expect(reviewed.nth(4).locator(".marks .typed")).to_have_text(asked["region"].key()["region"])


def set_the_core_kinds(teacher):
    press(teacher, "New set")
    press(teacher, "Use this template: An empty set")
    teacher.get_by_label("Title").fill("First steps")
    for kind in CORE_KINDS:
        teacher.get_by_label("Add a kind of question").select_option(kind)
        press(teacher, "Add", exact=True)
        expect(teacher.locator(".line").last).to_contain_text(kinds()[kind].title)
    press(teacher, "Save and preview")
    press(teacher, "Publish", exact=True)
    expect(teacher.get_by_text("The set is published")).to_be_visible()
