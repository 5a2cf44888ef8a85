import base64
import csv
import io
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta

import pytest

from classroom import joining, matching
from models.courses import Course, Member
from models.people import User
from models.sets import Assignee
from models.work import Attempt, Score
from tests.support.accounts import link_in, new_account, rows

JOIN = "/join?code=TREE42AB"


def add_entry(site, cast, name="Ada Invented", **values):
    return site.add(Member(course_id=cast.course.id, role="student", name=name, on_roster=True, **values))


@pytest.fixture
def entry(site, cast):
    return add_entry(site, cast, email="ada@example.edu", student_id="00731", section="A", extra_days=2)


@pytest.fixture
def people(cast):
    return f"/classes/{cast.course.id}/people"


def personal_link(site, cast, entry):
    return link_in(
        site.client(cast.teacher).post(f"/classes/{cast.course.id}/people/{entry.id}/personal-link")
    )


@pytest.mark.parametrize("typed", ["TREE42AB", " tree 42ab ", "tree-42AB", "ＴＲＥＥ４２ＡＢ"])
def test_a_code_is_read_as_people_type_it(site, cast, typed):
    client = site.client()
    home = client.post("/join", query_string={"code": typed}, data=new_account()).location
    assert client.get(home).location == f"/classes/{cast.course.id}/work"


@pytest.mark.storage
def test_joining_many_times_at_once_makes_one_place(site, cast):
    clients = [site.client(cast.outsider) for _ in range(6)]
    with ThreadPoolExecutor(6) as tabs:
        assert {page.status_code for page in tabs.map(lambda client: client.post(JOIN), clients)} == {303}
    assert [row.role for row in rows(site, Member, Member.user_id == cast.outsider.user_id)] == [
        "teacher",
        "student",
    ]


def test_a_closed_or_renewed_code_lets_nobody_in(site, cast):
    teacher = site.client(cast.teacher)
    teacher.post(f"/classes/{cast.course.id}/code/renew")
    renewed = f"/join?code={rows(site, Course)[0].join_code}"
    assert [site.client().get(address).status_code for address in (JOIN, renewed)] == [404, 200]
    teacher.post(f"/classes/{cast.course.id}/code/close")
    for address in (renewed, "/join?code=-", "/join?code=None"):
        assert site.client().post(address, data=new_account()).status_code == 404
    assert len(rows(site, User)) == 5


def test_guessing_codes_is_limited_without_keeping_an_account_out(site, cast, monkeypatch):
    monkeypatch.setattr(joining, "CODES_FROM_AN_ADDRESS", replace(joining.CODES_FROM_AN_ADDRESS, most=2))
    guesser, account = site.client(), site.client(cast.outsider)
    tried = [JOIN, JOIN, JOIN, "/join?code=A", "/join?code=B", "/join?code=C", JOIN]
    assert [guesser.get(address).status_code for address in tried] == [200, 200, 200, 404, 404, 429, 429]
    assert account.get(JOIN).status_code == 200
    assert [account.get("/join?code=A").status_code for _ in range(21)][-2:] == [404, 429]


def test_the_code_never_claims_a_roster_entry(site, cast, entry):
    site.client().post(JOIN, data=new_account("Ada Invented", "ada@example.edu"))
    places = rows(site, Member, Member.name == "Ada Invented")
    assert [(place.user_id is None, place.student_id) for place in places] == [(True, "00731"), (False, None)]


def test_a_dropped_student_keeps_their_work_and_only_a_teacher_brings_them_back(site, cast, entry, people):
    site.add(Attempt(set_id=site.exercise_set(cast.course).id, member_id=cast.student.id, points=1))
    teacher, student, home = (
        site.client(cast.teacher),
        site.client(cast.student),
        f"/classes/{cast.course.id}",
    )
    teacher.post(f"{people}/{cast.student.id}/drop")
    for way_in in (JOIN, personal_link(site, cast, entry)):
        assert "You were dropped" in student.post(way_in).text
    assert student.get(home).status_code == 404
    teacher.post(f"{people}/{cast.student.id}/bring-back")
    assert student.get(home).status_code == 302
    assert [attempt.points for attempt in rows(site, Attempt)] == [1]


def test_a_personal_link_claims_its_entry(site, cast, entry):
    link = personal_link(site, cast, entry)
    assert 'value="ada@example.edu"' in site.client().get(link).text
    assert site.client(cast.teacher).post(link).status_code == 422
    site.client().post(link, data=new_account("A. Nickname"))
    [claimed] = rows(site, Member, Member.student_id == "00731")
    assert (claimed.name, site.db.get(User, claimed.user_id).name) == ("Ada Invented", "A. Nickname")


def test_an_entry_without_a_name_takes_the_students(site, cast):
    entry = add_entry(site, cast, "ada@example.edu", email="ada@example.edu")
    site.client().post(personal_link(site, cast, entry), data=new_account())
    assert rows(site, Member)[-1].name == "Invented Newcomer"


def test_links_in_bulk_come_as_slips_and_as_a_file(site, cast, entry, people):
    add_entry(site, cast, "=1+1", section="A, B")
    add_entry(site, cast, "Elsewhere", section="AB")
    teacher = site.client(cast.teacher)
    page = teacher.post(f"{people}/links", data={"section": "A"}).text
    file = base64.b64decode(re.search(r'base64,([^"]+)"', page)[1]).decode("utf-8-sig")
    ada, formula = csv.DictReader(io.StringIO(file))
    assert (ada["Student id"], formula["Name"]) == ("00731", "'=1+1")
    assert page.count('class="qr"') == 2
    assert f"<code>{ada['Link']}</code>" in page
    teacher.post(f"{people}/links")
    assert site.client().get(ada["Link"]).status_code == 200
    teacher.post(f"{people}/links", data={"cancel_earlier": "on"})
    assert site.client().get(ada["Link"]).status_code == 410


@pytest.mark.storage
@pytest.mark.parametrize("by", ["teacher", "personal link"])
def test_matching_keeps_the_work_and_all_that_staff_had_granted(site, cast, entry, people, by):
    quiz, other = site.exercise_set(cast.course, "quiz"), site.exercise_set(cast.course, "homework")
    later, student_id, entry_id = site.clock() + timedelta(days=3), cast.student.id, entry.id
    own = site.add(Attempt(set_id=quiz.id, member_id=student_id, started_at=site.clock(), points=1))
    site.add(Score(attempt_id=own.id, item_id=quiz.items[0].id, override=1))
    granted = site.add(Attempt(set_id=quiz.id, member_id=entry_id, extended_to=later, extra_tries=1))
    site.add(Score(attempt_id=granted.id, item_id=quiz.items[1].id, override=0.5))
    site.add(Attempt(set_id=other.id, member_id=entry_id, excused=True))
    site.add(Assignee(set_id=other.id, member_id=entry_id))
    link = personal_link(site, cast, entry)
    if by == "teacher":
        site.client(cast.teacher).post(f"{people}/match", data={"pair": f"{student_id}-{entry_id}"})
    else:
        site.client(cast.student).post(link)

    [ada] = rows(site, Member, Member.name == "Ada Invented")
    assert (ada.id, ada.student_id, ada.section, ada.extra_days, ada.on_roster) == (
        student_id,
        "00731",
        "A",
        2,
        True,
    )
    assert [
        (a.member_id, a.points, a.extended_to, a.extra_tries, a.excused) for a in rows(site, Attempt)
    ] == [
        (student_id, 1.5, later, 1, False),
        (student_id, None, None, 0, True),
    ]
    assert [row.member_id for row in rows(site, Assignee)] == [student_id]
    assert site.client().get(link).status_code == 410


def test_only_a_student_and_a_free_entry_of_the_class_can_be_matched(site, cast, entry, people):
    foreign = site.add(Member(course_id=cast.outsider.course_id, role="student", name="Foreign"))
    pairs = [(cast.student, cast.classmate), (cast.assistant, entry), (entry, entry), (cast.student, foreign)]
    teacher = site.client(cast.teacher)
    statuses = [
        teacher.post(f"{people}/match", data={"pair": f"{a.id}-{b.id}"}).status_code for a, b in pairs
    ]
    assert statuses == [409, 409, 409, 404]
    assert teacher.post(f"{people}/match", data={"pair": ["", "1-2-3", "x-y"]}).status_code == 303
    assert len(rows(site, Member)) == 7


def test_a_match_is_suggested_only_where_nobody_else_fits(site, cast):
    by_email = add_entry(site, cast, "Another Name", email="test.student@example.edu")
    by_name = add_entry(site, cast, "Classmaté, Test")
    add_entry(site, cast, "Twin Name", email="twin.name@example.edu")
    site.member(cast.course, "Twin Name")
    site.member(cast.course, "Name Twin")
    found = {
        candidate.student.name: candidate.entry for candidate in matching.candidates(site.db, cast.course.id)
    }
    assert found == {
        "Test Student": by_email,
        "Test Classmate": by_name,
        "Twin Name": None,
        "Name Twin": None,
    }


def test_an_entry_claimed_by_the_wrong_account_can_be_freed(site, cast, entry, people):
    site.client(cast.student).post(personal_link(site, cast, entry))
    site.client(cast.teacher).post(f"{people}/{cast.student.id}/unmatch")
    [kept], [freed] = (
        rows(site, Member, Member.id == cast.student.id),
        rows(site, Member, Member.user_id.is_(None)),
    )
    assert (kept.name, kept.student_id, kept.extra_days) == ("Test Student", None, 0)
    assert (freed.name, freed.student_id, freed.extra_days) == ("Ada Invented", "00731", 2)
