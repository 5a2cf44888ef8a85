import re
from datetime import timedelta

import pytest

from models.sets import Assignee
from models.work import Attempt
from tests.support.site import START
from tests.support.working import WRONG_MEAN, Worker


def listed(site, member):
    """Each set's line by its title, with the heading that it is under."""
    page = site.client(member).get(f"/classes/{member.course_id}/work").text
    lines = {}
    for heading, section in re.findall("<h2>(.*?)</h2>(.*?)</section>", page, re.S):
        for title, rest in re.findall('">([^<]*)</a></h3>(.*?)</li>', section, re.S):
            lines[title] = " ".join([heading, *re.sub("<.*?>", " ", rest).split()])
    return lines


def test_missing_zero_late_and_excused_are_four_different_things(site, cast):
    times = {"due_at": START + timedelta(hours=1), "late_until": START + timedelta(hours=3)}
    sets = {
        title: site.exercise_set(cast.course, "homework", ("leaf-mean",), title=title, **times)
        for title in ("missing", "looked", "zero", "late", "excused")
    }
    Worker(site, cast.student, sets["looked"]).open()
    Worker(site, cast.student, sets["zero"]).open().check(WRONG_MEAN)
    site.add(Attempt(set_id=sets["excused"].id, member_id=cast.student.id, excused=True))
    site.clock.advance(hours=2)
    tab = Worker(site, cast.student, sets["late"]).open()
    tab.check(tab.key)
    site.clock.advance(hours=2)
    assert {title: line.partition("UTC ")[2] for title, line in listed(site, cast.student).items()} == {
        "missing": "Missing",
        "looked": "Missing",
        "zero": "Closed 0 of 1",
        "late": "Closed Late 0.5 of 1",
        "excused": "Excused",
    }


def test_a_late_joiner_gets_the_open_work_on_their_own_deadline(site, cast, homework):
    site.exercise_set(cast.course, "quiz", title="Later", opens_at=START + timedelta(days=7))
    site.clock.advance(hours=12)
    joiner = site.member(cast.course, "Late Joiner", extra_days=2)
    lines = listed(site, joiner)
    assert lines[homework.title].startswith("Open now Homework · Due Thu 4 Mar 2027, 09:00 UTC")
    assert lines["Later"].startswith("Coming up Quiz · Opens Mon 8 Mar")
    assert Worker(site, joiner, homework).open().exercise_id


@pytest.mark.parametrize(
    "hidden", [{"published_at": None}, {"archived_at": START}, {"chosen_students": True}]
)
def test_drafts_archived_sets_and_sets_for_others_are_out_of_reach(site, cast, hidden):
    exercise_set = site.exercise_set(cast.course, **hidden)
    site.add(Assignee(set_id=exercise_set.id, member_id=cast.classmate.id))
    assert listed(site, cast.student) == {}
    assert Worker(site, cast.student, exercise_set).get("/questions/1").status_code == 404
    assert bool(listed(site, cast.classmate)) == ("chosen_students" in hidden)


def test_nobody_else_reaches_or_changes_a_students_exercise(site, cast, homework, at_home):
    tab = at_home.open()
    tab.check(WRONG_MEAN)
    Worker(site, cast.classmate, homework).open()
    for who, status in (
        (cast.classmate, 404),
        (cast.outsider, 404),
        (cast.teacher, 403),
        (cast.assistant, 403),
    ):
        client = site.client(who)
        assert {client.get(tab.action + path).status_code for path in ("", "/tries/1")} == {status}
        posts = [client.post(tab.action + path, data=tab.key) for path in ("", "/draft", "/read")]
        assert {reply.status_code for reply in posts} == {status}
    assert (tab.saved, at_home.attempt.points) == (WRONG_MEAN, 0)


def test_a_dropped_student_can_do_no_more(site, cast, at_home):
    tab = at_home.open()
    site.change(cast.student, dropped_at=site.clock())
    assert tab.autosave(WRONG_MEAN).status_code == at_home.get().status_code == 404
