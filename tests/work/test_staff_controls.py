import re

import pytest
from sqlalchemy import event

from classroom.closing import settle
from models.courses import Member
from models.database import writing
from models.log import LogEntry
from models.work import Attempt
from tests.support.accounts import rows
from tests.support.working import WRONG_MEAN, Worker, count, staff_page


def give(site, who, exercise_set, query="", **form):
    return site.client(who).post(staff_page(exercise_set, f"extensions{query}"), data=form)


def test_an_extension_for_many_rescores_late_work_and_never_shortens(site, cast, homework, at_home):
    site.clock.advance(hours=30)
    tab = at_home.open()
    tab.check(tab.key)
    everyone = [cast.student.id, cast.classmate.id, cast.outsider.id, cast.teacher.id]
    give(site, cast.assistant, homework, member=everyone, until="2027-03-05T09:00")
    give(site, cast.assistant, homework, member=everyone, until="2027-03-02T10:00")
    assert (at_home.attempt.points, at_home.attempt.late, count(site, Attempt)) == (1, False, 2)
    classmate = Worker(site, cast.classmate, homework).get().text
    assert "Fri 5 Mar 2027, 09:00" in classmate and "Not started" in classmate


def test_everyone_means_everyone_found(site, cast, homework):
    site.change(cast.classmate, section="Lab 2")
    give(site, cast.teacher, homework, "?section=Lab 2", everyone="on", tries=1)
    assert [(each.member_id, each.extra_tries) for each in site.db.query(Attempt)] == [(cast.classmate.id, 1)]


def test_more_tries_reopen_homework_on_a_fresh_variant(site, cast, homework, at_home):
    site.change(homework, tries=1)
    first = at_home.open()
    first.check(WRONG_MEAN)
    give(site, cast.assistant, homework, member=cast.student.id, tries=1)
    assert first.post(first.key).status_code == 409
    second = at_home.open()
    second.check(second.key)
    assert second.exercise_id != first.exercise_id and at_home.attempt.points == 1


@pytest.mark.parametrize(("waited", "left"), [(5, 25), (25, 10), (600, 10)])
def test_a_reopened_quiz_has_its_answers_and_at_least_the_minutes_given(
    site, cast, quiz, in_quiz, waited, left
):
    tab = in_quiz.open()
    tab.autosave(WRONG_MEAN)
    in_quiz.hand_in()
    site.clock.advance(minutes=waited)
    settle(site.db, site.clock())
    give(site, cast.assistant, quiz, member=cast.student.id, minutes=10)
    assert in_quiz.get("/clock").json["seconds_left"] == left * 60
    assert 'value="-987"' in in_quiz.open().page.text
    tab.autosave(tab.key)
    in_quiz.hand_in()
    settle(site.db, site.clock(), set_id=quiz.id)
    assert in_quiz.attempt.points == 1


@pytest.mark.parametrize("shared", [True, False])
def test_a_quiz_reopened_after_its_key_is_out_is_dealt_afresh(site, cast, quiz, in_quiz, shared):
    site.change(quiz, same_for_all=shared)
    tab = in_quiz.open()
    tab.autosave({"mean": tab.key["mean"]})
    site.clock.advance(hours=3)
    settle(site.db, site.clock())
    if not shared:
        in_quiz.get()
    give(site, cast.teacher, quiz, member=cast.student.id, minutes=10)
    assert tab.autosave(tab.key).status_code == 409
    assert "An earlier answer stands" in in_quiz.open().page.text
    in_quiz.hand_in()
    assert "<strong>0.5</strong> of 2" in in_quiz.get().text


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"everyone": "on"}, "Say what to give"),
        ({"minutes": "5"}, "Choose at least one"),
        ({"everyone": "on", "minutes": "-5"}, "between 0 and 1440"),
        ({"everyone": "on", "minutes": "9" * 30}, "between 0 and 1440"),
        ({"everyone": "on", "until": "soon"}, "a date and a time"),
    ],
)
def test_an_unclear_extension_names_the_cause_and_changes_nothing(site, cast, quiz, form, cause):
    reply = give(site, cast.teacher, quiz, **form)
    assert reply.status_code == 422 and cause in reply.text and count(site, Attempt) == 0


def test_the_live_page_counts_each_stage(site, cast, quiz):
    workers = [Worker(site, site.member(cast.course, f"Student {n}"), quiz) for n in range(4)]
    workers[0].start()
    site.clock.advance(minutes=31)
    for worker in workers[1:]:
        worker.start()
    workers[2].open().autosave(WRONG_MEAN)
    workers[3].hand_in()
    page = site.client(cast.assistant).get(staff_page(quiz, "live?stage=saved")).text
    counts = dict(re.findall(r'<dt>(.*)</dt>\s*<dd class="stat-value">(\d+)', page))
    assert counts == {
        "Not started": "2",
        "Started": "1",
        "Saved work": "1",
        "Handed in": "1",
        "Time is up": "1",
    }
    assert "Student 2" in page and "1 of 2" in page and "Student 3" not in page


def test_a_class_of_2000_needs_no_more_queries_and_gets_a_page_at_a_time(site, cast, quiz):
    client, statements, address = site.client(cast.teacher), [], staff_page(quiz, "live")

    def note(*arguments):
        statements.append(arguments[2])

    def queries():
        statements.clear()
        event.listen(site.db.get_bind(), "before_cursor_execute", note)
        page = client.get(address)
        event.remove(site.db.get_bind(), "before_cursor_execute", note)
        return len(statements), page.text

    few, _ = queries()
    with writing(site.db):
        site.db.add_all(
            Member(course_id=cast.course.id, role="student", name=f"Entry {n}") for n in range(1998)
        )
    many, page = queries()
    assert many == few and "Page 1 of 40" in page
    give(site, cast.teacher, quiz, everyone="on", minutes=5)
    assert count(site, Attempt) == 2000


def test_extensions_and_added_time_are_logged(site, cast, quiz):
    both = [cast.student.id, cast.classmate.id]
    give(site, cast.assistant, quiz, member=both, until="2027-03-02T09:00", minutes=1, reason="Fire alarm")
    site.client(cast.teacher).post(staff_page(quiz, "live/time"), data={"minutes": 15})
    act = "Gave time until Tue 2 Mar 2027, 09:00 UTC and 1 more minute"
    assert [(each.staff_id, each.student_id, each.act, each.reason) for each in rows(site, LogEntry)] == [
        *((cast.assistant.id, student_id, act, "Fire alarm") for student_id in both),
        (cast.teacher.id, None, "Gave everyone 15 more minutes", ""),
    ]


@pytest.mark.parametrize(
    ("form", "warned"), [({"minutes": 10}, True), ({"until": "2027-03-02T09:00"}, False)]
)
def test_staff_are_told_if_an_absent_student_still_cannot_start(site, cast, quiz, form, warned):
    site.clock.advance(hours=3)
    page = site.client(cast.teacher).post(
        staff_page(quiz, "extensions"), data=form | {"member": cast.student.id}, follow_redirects=True
    )
    assert ("still closed for Test Student" in page.text) == warned
    assert (Worker(site, cast.student, quiz).start().status_code == 409) == warned
