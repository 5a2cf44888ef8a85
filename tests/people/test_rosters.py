import html
import io
import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from xlsxwriter import Workbook

from classroom.roster_plan import Entry, plan_for
from models.courses import Member
from sheets.student import Student
from tests.support.accounts import new_account, rows

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1)\n"
    "    Points Possible,,,,,10\n"
    '"de la Núñez, Zoë",11,00731,znunez,Lab 1,9\n'
    '"Invented, Ada",12,00732,ainvented,Lab 2,\n'
)


class Uploader:
    """A teacher who sends a roster's forms as a browser would."""

    def __init__(self, site, cast):
        self.site, self.client = site, site.client(cast.teacher)
        self.address = f"/classes/{cast.course.id}/people/roster"

    def preview(self, roster):
        data = {"pasted": roster} if isinstance(roster, str) else {"file": (io.BytesIO(roster), "roster.csv")}
        return self.client.post(self.address, data=data)

    def send(self, page, **changes):
        hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
        selects = re.findall(r'<select id="(\w+)"(.*?)</select>', page.text, re.DOTALL)
        chosen = [(name, "".join(re.findall(r'value="(\w*)" selected', body))) for name, body in selects]
        data = {name: html.unescape(value) for name, value in hidden + chosen} | changes
        return self.client.post(self.address, data=data, content_type="multipart/form-data")

    def confirm(self, page, **changes):
        return self.send(page, confirm=re.search(r'name="confirm" value="(\w+)"', page.text)[1], **changes)

    def save(self, roster, **changes):
        assert self.confirm(self.preview(roster), **changes).status_code == 303

    def entries(self, *parts):
        members = rows(self.site, Member, Member.on_roster)
        return [tuple(getattr(member, part) for part in parts) for member in members]


@pytest.fixture
def teacher(site, cast):
    return Uploader(site, cast)


@pytest.mark.storage
def test_a_roster_is_previewed_then_saved_with_its_lms_details(teacher):
    page = teacher.preview(CANVAS.encode("cp1252"))
    assert "Zoë de la Núñez" in page.text
    assert teacher.entries("name") == []
    teacher.confirm(page)
    assert teacher.entries("name", "email", "student_id", "lms_id", "lms_login", "section") == [
        ("Zoë de la Núñez", None, "00731", "11", "znunez", "Lab 1"),
        ("Ada Invented", None, "00732", "12", "ainvented", "Lab 2"),
    ]
    assert teacher.entries("sort_name")[0][0].startswith("delanunez")


def test_an_email_in_another_case_is_one_student_and_a_second_upload_changes_nothing(teacher):
    roster = "Name,Email\nSam Invented,Sam@example.edu\nSam Invented,sam@example.edu\n"
    page = teacher.preview(roster)
    assert [teacher.confirm(page).status_code for _ in range(2)] == [303, 422]
    for again in (roster, roster.replace("example", "EXAMPLE")):
        assert "This file changes nothing" in teacher.preview(again).text
    assert teacher.entries("email") == [("sam@example.edu",)]


@pytest.mark.parametrize("email", ["sam@example.edu", ""])
def test_an_id_that_lost_its_zeros_is_flagged_and_changes_nothing(teacher, email):
    teacher.save(f"Name,Email,Student ID\nSam Invented,{email},00731\n")
    page = teacher.preview(f"Name,Email,Student ID\nSam Invented,{email},731\nAda Invented,,9\n")
    assert "The student id is 731 in the file, but 00731 for Sam Invented here." in page.text
    teacher.confirm(page, drop_absent="on")
    assert teacher.entries("student_id", "dropped_at") == [("00731", None), ("9", None)]


@pytest.mark.storage
def test_a_later_roster_updates_fills_in_and_erases_nothing(teacher):
    teacher.save(CANVAS)
    page = teacher.preview(
        "Name,Email,Student ID,Section\nZoë Renamed,,00731,Lab 3\nAda Invented,ada@example.edu,,\n"
    )
    assert "The section changes from Lab 1 to Lab 3." in page.text
    teacher.confirm(page)
    assert teacher.entries("name", "email", "lms_login", "section") == [
        ("Zoë Renamed", None, "znunez", "Lab 3"),
        ("Ada Invented", "ada@example.edu", "ainvented", "Lab 2"),
    ]


@pytest.mark.storage
def test_those_left_off_are_dropped_only_on_request_and_no_upload_brings_them_back(site, teacher):
    teacher.save(CANVAS)
    shorter = CANVAS.rpartition('"Invented')[0]
    teacher.save(shorter)
    assert teacher.entries("dropped_at") == [(None,), (None,)]
    teacher.save(shorter, drop_absent="on")
    assert "Was dropped" in teacher.preview(CANVAS).text
    assert [member.name for member in rows(site, Member, Member.dropped_at.is_not(None))] == ["Ada Invented"]


def test_an_upload_gives_nothing_to_someone_who_only_took_a_students_email(site, teacher):
    site.client().post("/join?code=TREE42AB", data=new_account("Ada Invented", "ada@example.edu"))
    teacher.save("Name,Email\nAda Invented,ada@example.edu\nTest Teacher,test.teacher@example.edu\n")
    assert teacher.entries("name", "user_id") == [("Ada Invented", None)]


def test_unknown_headings_open_the_picker(teacher):
    page = teacher.preview("Etunimi;Sukunimi;Tunnus\nAda;Invented;007\nZoë;Núñez;008\n")
    assert "Which column is which?" in page.text
    teacher.confirm(teacher.send(page, name="", given="0", surname="1", student_id="2", header_row="1"))
    assert teacher.entries("name", "student_id") == [("Ada Invented", "007"), ("Zoë Núñez", "008")]


def test_the_separator_can_be_chosen(teacher):
    page = teacher.preview("First name:Last name:ID number\nAda:Invented:007\n")
    assert 'name="separator"' in page.text
    teacher.confirm(teacher.send(page, separator="colon"))
    assert teacher.entries("name", "student_id") == [("Ada Invented", "007")]


def test_columns_changed_after_the_preview_are_shown_before_they_are_saved(teacher):
    page = teacher.confirm(teacher.preview(CANVAS), section="")
    assert (page.status_code, teacher.entries("name")) == (422, [])
    teacher.confirm(page)
    assert teacher.entries("section") == [("",), ("",)]


def test_a_workbook_is_carried_through_the_preview(teacher):
    file = io.BytesIO()
    with Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["Name", "Student ID"])
        sheet.write_row(1, 0, ["Ada Invented", 731])
    teacher.save(file.getvalue())
    assert teacher.entries("name", "student_id") == [("Ada Invented", "731")]


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        ("", "Choose a file"),
        (b"", "The file is empty"),
        ("Name,Email\n", "no students"),
        ("Name,Student ID\nAda Invented,7\nSam Invented,7\n", "Rows 2 and 3"),
        (b"x" * (10 * 2**20 + 1), "at most 10 MB"),
    ],
    ids=["nothing", "empty", "headings", "clash", "large"],
)
def test_a_bad_roster_names_the_cause(teacher, roster, message):
    page = teacher.preview(roster)
    assert page.status_code == 422
    assert message in page.text


def test_a_body_past_the_cap_is_refused_unread(teacher):
    assert "at most 10 MB" in teacher.client.get(teacher.preview(b"x" * 15 * 2**20).location).text


def test_only_a_teacher_gets_room_for_a_large_body_and_only_where_it_is_marked(site, cast, teacher):
    pasted = "Name,Notes\n" + "".join(f"Invented {number},{'n' * 300}\n" for number in range(2000))
    teacher.save(pasted)
    assert len(teacher.entries("name")) == 2000
    assert teacher.client.post("/classes/new", data={"name": pasted}).status_code == 413
    # Past the usual cap, the student's body is refused before the view can say 403.
    assert (
        site.client(cast.student).post(teacher.address, data={"pasted": pasted}).location == teacher.address
    )


def test_namesakes_with_different_ids_are_different_students():
    known = [Entry(1, Student("Wei Zhang", student_id="1")), Entry(2, Student("Wei Zhang", student_id="2"))]
    assert len(plan_for([Student("Wei Zhang", student_id="3")], known).new) == 1
    plan = plan_for([Student("Wei Zhang", email="wei@example.edu")], known)
    assert (len(plan.flagged), plan.new, plan.changes, plan.absent) == (1, [], [], [])


def some(*texts):
    return st.sampled_from(["", *texts])


PEOPLE = st.builds(
    Student,
    name=st.sampled_from(["Ada", "Sam", "Zoë"]),
    email=some("a@example.edu", "b@example.edu", "c@example.edu"),
    student_id=some("7", "007", "8"),
    section=some("A", "B"),
)
ROSTERS = st.lists(
    PEOPLE, max_size=4, unique_by=(lambda s: s.email or id(s), lambda s: s.student_id or id(s))
)


@given(ROSTERS, ROSTERS)
def test_no_roster_changes_anything_the_second_time(known, students):
    entries = [Entry(number, student) for number, student in enumerate(known)]
    plan = plan_for(students, entries)
    for change in plan.changes:
        entries[change.entry.member_id] = replace(
            change.entry, student=replace(change.entry.student, **change.values)
        )
    entries += [Entry(number, student) for number, student in enumerate(plan.new, len(entries))]
    again = plan_for(students, entries)
    assert (again.new, again.changes) == ([], [])
