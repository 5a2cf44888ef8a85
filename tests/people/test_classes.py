import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import event

from classroom.courses import sort_name
from models.answers import Dealt, Grading, Submission
from models.courses import Course, Member
from models.database import writing
from models.log import LogEntry
from models.work import Attempt
from tests.support.accounts import rows

SETTINGS = {"name": "Trees 101", "time_zone": "America/New_York", "depth_counts": "nodes"}


def test_a_new_class_has_its_settings_a_code_and_its_teacher(site, cast):
    teacher = site.client(cast.teacher)
    assert teacher.post("/classes/new", data=SETTINGS | {"time_zone": "../etc"}).status_code == 422
    home = teacher.post("/classes/new", data=SETTINGS).location
    course = rows(site, Course)[-1]
    assert {name: getattr(course, name) for name in SETTINGS} == SETTINGS
    assert re.fullmatch("[A-Z2-9]{8}", course.join_code)
    assert teacher.get(home).location == f"/classes/{course.id}/sets"


def test_settings_are_saved(site, cast):
    site.client(cast.teacher).post(f"/classes/{cast.course.id}/settings", data=SETTINGS)
    assert {name: getattr(rows(site, Course)[0], name) for name in SETTINGS} == SETTINGS


def test_students_do_not_see_the_code_in_their_list(site, cast):
    assert [
        "TREE42AB" in site.client(who).get("/classes").text for who in (cast.assistant, cast.student)
    ] == [True, False]


def test_nobody_real_joins_a_simulated_class(site, cast):
    site.change(cast.course, simulated=True, join_code=None)
    for page in ("code/renew", "people/links", "people/roster"):
        assert site.client(cast.teacher).post(f"/classes/{cast.course.id}/{page}").status_code == 409


@pytest.mark.parametrize(
    ("host", "warns"), [("127.0.0.1:8000", True), ("[::1]", True), ("trees.example.edu", False)]
)
def test_the_projector_warns_of_an_address_that_phones_cannot_reach(site, cast, host, warns):
    client = site.app.test_client(use_cookies=False)
    headers = {"Host": host, "Cookie": f"leafwalk={site.cookie(cast.assistant)[0]}"}
    page = client.get(f"/classes/{cast.course.id}/projector", headers=headers).text
    assert f"http://{host}/join?code=TREE42AB" in page
    assert ("works only on this computer" in page) == warns


def test_the_last_teacher_can_neither_leave_nor_step_down(site, cast):
    teacher, staff = site.client(cast.teacher), f"/classes/{cast.course.id}/staff"
    assert teacher.post(f"{staff}/{cast.teacher.id}/remove").status_code == 409
    assert teacher.post(f"{staff}/{cast.teacher.id}/role", data={"role": "assistant"}).status_code == 409
    assert teacher.post(f"/classes/{cast.course.id}/people/{cast.teacher.id}/drop").status_code == 404
    teacher.post(f"{staff}/{cast.assistant.id}/role", data={"role": "teacher"})
    assert teacher.post(f"{staff}/{cast.teacher.id}/remove").location == "/classes"


@pytest.mark.storage
def test_two_teachers_who_leave_at_once_leave_one(site, cast):
    teachers = [cast.teacher, site.member(cast.course, "Second Teacher", "teacher")]
    leaving = [(site.client(who), f"/classes/{cast.course.id}/staff/{who.id}/remove") for who in teachers]
    with ThreadPoolExecutor(2) as both:
        assert sorted(both.map(lambda pair: pair[0].post(pair[1]).status_code, leaving)) == [303, 409]


def test_extra_days_rescore_late_work(site, cast):
    now = site.clock()
    homework = site.exercise_set(cast.course, "homework", due_at=now - timedelta(days=1), late_until=now)
    attempt = site.add(Attempt(set_id=homework.id, member_id=cast.student.id, points=0.5, late=True))
    exercise = {"kind": "leaf-mean", "level": 1, "seed": "1", "version": 1, "params": {}, "dealt_at": now}
    dealt = site.add(
        Dealt(user_id=cast.student.user_id, attempt_id=attempt.id, item_id=homework.items[0].id, **exercise)
    )
    submission = site.add(Submission(exercise_id=dealt.id, number=1, texts={}, submitted_at=now))
    site.add(Grading(submission_id=submission.id, credit=1, marks={}, graded_at=now))
    assistant, address = (
        site.client(cast.assistant),
        f"/classes/{cast.course.id}/people/{cast.student.id}/accommodations",
    )
    for days, status, points in [
        ("2", 303, 1),
        ("-1", 422, 1),
        ("1.5", 422, 1),
        ("9" * 80, 422, 1),
        ("", 303, 0.5),
    ]:
        assert (
            assistant.post(address, data={"extra_time_percent": "50", "extra_days": days}).status_code
            == status
        )
        assert rows(site, Attempt)[0].points == points
    assert cast.student.extra_time_percent == 50


def test_accommodations_and_drops_are_logged_once_each(site, cast):
    teacher = site.client(cast.teacher)
    for action in ("accommodations", "accommodations", "drop", "drop", "bring-back"):
        address = f"/classes/{cast.course.id}/people/{cast.student.id}/{action}"
        teacher.post(address, data={"extra_time_percent": 25, "extra_days": 1})
    assert [entry.act for entry in rows(site, LogEntry, LogEntry.student_id == cast.student.id)] == [
        "Set 25% extra time and 1 extra day",
        "Dropped from the class",
        "Brought back to the class",
    ]


def test_two_students_cannot_be_given_one_id(site, cast):
    teacher, people = site.client(cast.teacher), f"/classes/{cast.course.id}/people"
    details = {"name": "Ada Invented", "email": "Ada@example.edu", "student_id": "00731", "section": "A,B"}
    teacher.post(f"{people}/{cast.student.id}/details", data=details)
    page = teacher.post(f"{people}/{cast.classmate.id}/details", data=details | {"email": ""})
    assert "00731 already belongs to Ada Invented" in page.text
    [ada] = rows(site, Member, Member.on_roster)
    assert (ada.email, ada.section) == ("ada@example.edu", "A, B")


def listed(site, cast, **query):
    page = site.client(cast.assistant).get(f"/classes/{cast.course.id}/people", query_string=query)
    return re.findall(r'<th scope="row"><a [^>]+>([^<]+)', page.text)


def enrol(site, cast, people):
    with writing(site.db):
        for name, values in people.items():
            site.db.add(
                Member(
                    course_id=cast.course.id, role="student", name=name, sort_name=sort_name(name), **values
                )
            )


@pytest.mark.storage
@pytest.mark.parametrize(
    ("query", "names"),
    [
        ({"q": "nunez"}, ["Zoë Núñez"]),
        ({"q": "ÑEZ zoe"}, ["Zoë Núñez"]),
        ({"q": "0731"}, ["Yan Abara"]),
        ({"q": "test.classmate@"}, ["Test Classmate"]),
        ({"q": "%"}, []),
        ({"section": "Lab 1"}, ["Zoë Núñez"]),
        ({"section": "Lab 10"}, ["Yan Abara", "Zoë Núñez"]),
        ({"show": "waiting", "page": "9" * 30}, ["Yan Abara", "Zoë Núñez"]),
        ({"show": "accommodated"}, ["Yan Abara"]),
        ({"show": "dropped"}, ["Gone Away"]),
    ],
)
def test_finding_students(site, cast, query, names):
    people = {
        "Zoë Núñez": {"section": "Lab 1, Lab 10"},
        "Yan Abara": {"section": "Lab 10", "student_id": "00731", "extra_days": 1},
        "Gone Away": {"section": "Lab 1", "dropped_at": site.clock()},
    }
    enrol(site, cast, people)
    assert listed(site, cast, **query) == names


def test_queries_do_not_grow_with_the_class(site, cast):
    teacher, people, statements = site.client(cast.teacher), f"/classes/{cast.course.id}/people", []

    def note(*arguments):
        statements.append(arguments[2])

    def cost_with(size):
        enrol(site, cast, {f"Invented {size} {number}": {} for number in range(size)})
        pasted = "Name,Email\n" + "".join(f"New {n},{size}.{n}@example.edu\n" for n in range(size))
        statements.clear()
        event.listen(site.db.get_bind(), "before_cursor_execute", note)
        pages = [teacher.get(page) for page in (people, f"{people}/match", f"{people}/{cast.student.id}")]
        pages += [teacher.post(f"{people}/links"), teacher.post(f"{people}/roster", data={"pasted": pasted})]
        event.remove(site.db.get_bind(), "before_cursor_execute", note)
        assert {page.status_code for page in pages} == {200}
        return len(statements)

    assert cost_with(2) == cost_with(2000)
    assert len(listed(site, cast, page=21)) == 4
