import re

import pytest
from sqlalchemy import select

from classroom.mastery import standings
from classroom.reporting import MAX_MESSAGE, REPORTS
from classroom.submitting import stored_form
from exercises.exercise import deal
from models.answers import Dealt
from models.courses import Member
from models.learning import Report
from models.work import Attempt
from tests.support.site import START


@pytest.fixture
def address(learner):
    return re.search(r"/exercises/\d+/report", learner.client.get(learner.answer()).text)[0]


def reports(site):
    return site.db.execute(select(Report.member_id, Report.message)).all()


def join_another_class(site, cast):
    return site.add(
        Member(course_id=cast.outsider.course_id, user_id=cast.student.user_id, role="student", name="T")
    )


@pytest.mark.storage
def test_a_report_reaches_the_class_once(site, cast, learner, address):
    for _ in range(2):
        assert learner.client.post(address, data={"message": " The mean looks wrong "}).status_code == 303
    assert reports(site) == [(cast.student.id, "The mean looks wrong")]


def test_an_exercise_can_be_reported_before_answering_and_still_counts(site, cast, learner):
    url = "/practice/walk?level=1&seed=1"
    address = learner.client.submit(url, {"_action": "report"}).location
    learner.client.post(address, data={"message": "Unclear"})
    learner.client.submit(url, deal("walk", 1, 1).key())
    assert len(reports(site)) == 1
    assert standings(site.db, cast.student.user_id)["walk"].points == 2


def test_a_student_in_two_classes_chooses_among_their_own(site, cast, learner, address):
    other = join_another_class(site, cast)
    assert (
        learner.client.post(address, data={"message": "Hm", "member": cast.classmate.id}).status_code == 422
    )
    learner.client.post(address, data={"message": "Hm", "member": other.id})
    assert reports(site) == [(other.id, "Hm")]


def test_a_sets_exercise_goes_to_its_own_class(site, cast, learner):
    other, quiz = join_another_class(site, cast), site.exercise_set(cast.course, "quiz")
    attempt = site.add(Attempt(set_id=quiz.id, member_id=cast.student.id))
    owners = {"user_id": cast.student.user_id, "attempt_id": attempt.id, "item_id": quiz.items[0].id}
    dealt = site.add(Dealt(level=1, seed="1", dealt_at=START, **owners, **stored_form(deal("walk", 1, 1))))
    reply = learner.client.post(f"/exercises/{dealt.id}/report", data={"message": "Hm", "member": other.id})
    assert reply.location == f"/classes/{cast.course.id}/work/{quiz.id}"
    assert reports(site) == [(cast.student.id, "Hm")]


def test_nobody_reports_anothers_exercise(site, cast, address):
    assert site.client(cast.classmate).post(address, data={"message": "Hm"}).status_code == 404
    assert "/sign-in" in site.client().get(address).location


def test_a_dropped_student_is_told_that_there_is_nobody_to_tell(site, cast, learner, address):
    site.change(cast.student, dropped_at=START)
    assert "no teacher to tell" in learner.client.post(address, data={"message": "Hm"}).text
    assert not reports(site)


def test_a_refused_report_keeps_its_text(site, learner, address):
    long = "x" * (MAX_MESSAGE + 1)
    assert long in learner.client.post(address, data={"message": long}).text
    replies = [learner.client.post(address, data={"message": f"Note {n}"}) for n in range(REPORTS.most + 1)]
    assert "Too many tries" in replies[-1].text
    assert f"Note {REPORTS.most}" in replies[-1].text
    assert len(reports(site)) == REPORTS.most
