"""From a Canvas roster to released marks. Ada's connection drops, Sam has extra time, and Zoë is absent."""

import re

from playwright.sync_api import expect

from tests.support.accounts import PASSWORD
from tests.support.browsing import exercise_on, give_answer, press

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Invented, Ada",11,00731,ada@example.edu,Lab 1
"Madeup, Zoë",12,00732,zoe@example.edu,Lab 2
"Pretend, Sam",13,00733,sam@example.edu,Lab 2
"""


def test_from_a_canvas_roster_to_a_timed_quiz(site, cast, browse):
    teacher, ada, sam = browse(cast.teacher), browse(width=360), browse(width=360)
    teacher.goto(f"/classes/{cast.course.id}")
    links = enrol(teacher)
    set_a_quiz(teacher)

    for page, name, time_left in ((ada, "Ada Invented", "20:00|19:.."), (sam, "Sam Pretend", "30:00|29:..")):
        page.goto(links[name])
        page.get_by_label("Password").fill(PASSWORD)
        press(page, "Join the class")
        press(page, "Quiz 1")
        page.get_by_label("Access code").fill("acorn")
        press(page, "Start the quiz")
        expect(page.get_by_role("timer")).to_have_text(re.compile(f"^({time_left})$"))
        answer_rightly(site, page, 1)
        press(page, "Next question")

    expect(ada.locator("h1")).to_contain_text("Question 2")
    expect(ada.locator("#save-status")).to_contain_text("as you type")
    ada.context.set_offline(True)
    give_answer(ada, exercise_on(site, ada).key())
    expect(ada.locator("#save-status")).to_contain_text("kept on this device")
    press(teacher, "Live", exact=True)
    expect(teacher.get_by_role("row", name="Ada Invented")).to_contain_text("1 of 2")
    site.clock.advance(minutes=10)
    ada.context.set_offline(False)
    expect(ada.locator("#save-status")).to_have_text("Saved")

    # Ada never hands in. Her time ends, and Sam's does not.
    site.clock.advance(minutes=15)
    ada.goto(ada.locator("#timer").get_attribute("data-home"))
    expect(ada.locator("#receipt")).to_contain_text("Time is up")
    answer_rightly(site, sam, 2)
    expect(sam.get_by_role("timer")).to_have_text(re.compile("^(5:00|4:..)$"))
    ada.reload()
    expect(ada.locator("#receipt")).to_contain_text("once they are released")

    press(sam, "Review and hand in")
    sam.wait_for_url("**/hand-in")
    press(sam, "Hand in", exact=True)
    receipt = sam.locator("#receipt code").inner_text()
    teacher.reload()
    for name, state in (("Ada Invented", "Time is up"), ("Sam Pretend", receipt), ("Zoë", "Not started")):
        expect(teacher.get_by_role("row", name=name)).to_contain_text(state)

    for page in (ada, sam):
        page.reload()
        expect(page.locator("#receipt")).to_contain_text("2 of 2")
    press(teacher, "Scores", exact=True)
    for name, total in (("Ada Invented", "2"), ("Sam Pretend", "2"), ("Zoë", re.compile("missing", re.I))):
        expect(teacher.get_by_role("row", name=name).locator(".total")).to_have_text(total)


def enrol(teacher):
    """Gives each student's personal link."""
    press(teacher, "People", exact=True)
    press(teacher, "Upload a roster")
    roster = {"name": "grades.csv", "mimeType": "text/csv", "buffer": CANVAS.encode()}
    teacher.get_by_label("Roster file").set_input_files(roster)
    press(teacher, "Preview")
    expect(teacher.get_by_text("a file from Canvas")).to_be_visible()
    press(teacher, "Save the roster")
    press(teacher, "Sam Pretend")
    teacher.get_by_label("Extra time").fill("50")
    press(teacher, "Save accommodations")
    press(teacher, "People", exact=True)
    press(teacher, "Personal links")
    press(teacher, "Make the links")
    slips = teacher.locator(".slips > *")
    return {
        name: slips.filter(has_text=name).locator("code").text_content()
        for name in ("Ada Invented", "Sam Pretend")
    }


def set_a_quiz(teacher):
    """Two questions in 20 minutes, closing 20 minutes from now."""
    press(teacher, "Sets", exact=True)
    press(teacher, "New set")
    teacher.get_by_role("radio", name="Quiz").check()
    press(teacher, "Use this template: An empty set")
    teacher.get_by_label("Title").fill("Quiz 1")
    teacher.get_by_label("Add a kind of question").select_option("leaf-mean")
    press(teacher, "Add", exact=True)
    teacher.get_by_label("How many").fill("2")
    teacher.get_by_label("Deadline", exact=True).fill("2027-03-01T09:20")
    teacher.get_by_label("Time limit in minutes").fill("20")
    teacher.get_by_label("Access code").fill("Acorn")
    press(teacher, "Save and preview")
    press(teacher, "Publish", exact=True)
    expect(teacher.get_by_text("The set is published")).to_be_visible()


def answer_rightly(site, page, number):
    expect(page.locator("h1")).to_contain_text(f"Question {number}")
    give_answer(page, exercise_on(site, page).key())
    expect(page.locator("#save-status")).to_have_text("Saved")
