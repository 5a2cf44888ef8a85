import pytest
from playwright.sync_api import expect

from classroom import staff
from models.courses import Member
from tests.support.accessibility import assert_accessible
from tests.support.accounts import PASSWORD, give_password, rows
from tests.support.browsing import make_account, press

ROSTER = """Student,ID,SIS User ID,SIS Login ID,Section
    Points Possible,,,,
"Invented, Ada",11,00731,ada@example.edu,Lab 1
"Madeup-Featherstonehaugh, Zoë",12,00732,zoe.madeup.featherstonehaugh@students.example.edu,Lab 2
"Pretend, Sam",13,00733,sam@example.edu,Lab 2
"""


def fresh_link(page):
    return page.locator(".fresh-link .copy code").inner_text()


@pytest.fixture
def people(cast):
    return f"/classes/{cast.course.id}/people"


def test_from_the_set_up_link_to_a_student_in_the_class(site, browse):
    teacher = browse(timezone_id="America/New_York")
    teacher.goto(f"/setup?token={staff.setup_token(site.db, site.clock())}")
    assert_accessible(teacher)
    make_account(teacher, "Invented Teacher", "teacher", "Start teaching")
    assert_accessible(teacher)
    press(teacher, "New class")
    expect(teacher.get_by_label("Time zone")).to_have_value("America/New_York")
    assert_accessible(teacher)
    teacher.get_by_label("Class name").fill("Invented Trees")
    press(teacher, "Create class")
    home = f"/classes/{rows(site, Member)[0].course_id}"
    teacher.goto(f"{home}/people")
    assert_accessible(teacher)
    press(teacher, "Show on the projector")
    assert_accessible(teacher)

    student = browse(width=360, java_script_enabled=False)
    student.goto("/classes")
    student.get_by_label("Join code").fill(teacher.locator(".projector .code").inner_text().lower())
    press(student, "Find my class")
    make_account(student, "Ada Invented", "ada", "Join the class")
    expect(student.get_by_text("You have joined Invented Trees.")).to_be_visible()
    teacher.goto(f"{home}/people")
    expect(teacher.get_by_role("row", name="Ada Invented")).to_contain_text("Joined")


def test_a_time_zone_that_browsers_know_by_an_old_name_is_preselected(cast, browse):
    page = browse(cast.teacher, timezone_id="Asia/Kolkata")
    page.goto("/classes/new")
    assert page.get_by_label("Time zone").input_value() in ("Asia/Kolkata", "Asia/Calcutta")


def test_from_a_roster_to_personal_links_and_a_match(site, cast, browse, people):
    site.member(cast.course, "Sam Pretend")
    teacher = browse(cast.teacher)
    teacher.goto(f"{people}/roster")
    assert_accessible(teacher)
    teacher.get_by_label("Or paste").fill("Etunimi\tSukunimi\tTunnus\nAda\tInvented\t007")
    press(teacher, "Preview")
    assert_accessible(teacher)
    press(teacher, "Use another file")
    teacher.get_by_label("Roster file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": ROSTER.encode()}
    )
    press(teacher, "Preview")
    assert_accessible(teacher)
    press(teacher, "Save the roster")
    assert_accessible(teacher)
    press(teacher, "Match them")
    assert_accessible(teacher)
    press(teacher, "Match those ticked")
    expect(teacher.get_by_role("row", name="Sam Pretend")).to_contain_text("00733")
    press(teacher, "Personal links")
    assert_accessible(teacher)
    press(teacher, "Make the links")
    assert_accessible(teacher)
    link = teacher.locator(".slips code").first.text_content()
    with teacher.expect_download() as download:
        press(teacher, "Download as CSV")
    assert link in download.value.path().read_text("utf-8-sig")

    student = browse(width=360)
    student.goto(link)
    expect(student.get_by_label("Your name")).to_have_value("Ada Invented")
    student.get_by_label("Password").fill(PASSWORD)
    press(student, "Show")
    expect(student.get_by_label("Password")).to_have_attribute("type", "text")
    press(student, "Join the class")
    expect(student.get_by_text("You have joined Invented Class.")).to_be_visible()
    student.goto(link)
    assert_accessible(student)


def test_helping_a_student_back_in(site, cast, browse, people):
    login, student, teacher = give_password(site, cast.student), browse(width=360), browse(cast.teacher)
    site.add(Member(course_id=cast.course.id, role="student", name="Invented Entry", on_roster=True))
    teacher.goto(f"{people}/{cast.student.id}")
    teacher.get_by_label("Extra time").fill("50")
    press(teacher, "Save accommodations")
    press(teacher, "Make an unlock link")
    assert_accessible(teacher)
    student.goto(fresh_link(teacher))
    assert_accessible(student)
    press(student, "Unlock this browser")
    student.get_by_label("Email or username").fill(login)
    student.get_by_label("Password").fill("forgotten")
    student.get_by_label("Password").press("Enter")
    expect(student.get_by_role("alert")).to_contain_text("do not go together")
    assert_accessible(student)
    press(teacher, "Make a reset link")
    student.goto(fresh_link(teacher))
    assert_accessible(student)
    student.get_by_label("New password").fill("nine green woodpeckers")
    press(student, "Save and sign in")
    press(student, "Account: Test Student")
    assert_accessible(student)
    press(student, "Sign out")
    expect(student.get_by_text("You are signed out.")).to_be_visible()


def test_inviting_an_assistant_who_already_has_an_account(site, cast, browse):
    teacher, colleague = browse(cast.teacher), browse()
    teacher.goto(f"/classes/{cast.course.id}/staff")
    press(teacher, "Invite an assistant")
    assert_accessible(teacher)
    colleague.goto(fresh_link(teacher))
    press(colleague, "Sign in with it")
    colleague.get_by_label("Email or username").fill(give_password(site, cast.outsider))
    colleague.get_by_label("Password").fill(PASSWORD)
    colleague.get_by_role("button", name="Sign in").click()
    colleague.get_by_text("You are signed in as").wait_for()
    assert_accessible(colleague)
    press(colleague, "Accept the invitation")
    expect(colleague.get_by_role("listitem").filter(has_text="Invented Class")).to_contain_text("Assistant")
    assert_accessible(colleague)


def test_the_remaining_pages_are_accessible(cast, browse, people):
    teacher, visitor = browse(cast.teacher), browse()
    own = [
        f"/classes/{cast.course.id}/settings",
        f"{people}/{cast.student.id}/details",
        "/invitations",
        "/account/password",
    ]
    for page, addresses in ((teacher, own), (visitor, ["/classes", "/join?code=WRONG", "/register"])):
        for address in addresses:
            page.goto(address)
            assert_accessible(page)
