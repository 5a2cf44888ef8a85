from datetime import timedelta

import pytest
from sqlalchemy import select

from models.answers import Submission
from models.log import LogEntry
from models.work import Attempt
from tests.support.building import words
from tests.support.site import START
from tests.support.working import WRONG_MEAN, Worker, count

pytestmark = pytest.mark.storage


def answer(site, member, builder, number=1):
    worker = Worker(site, member, builder.stored)
    tab = worker.open(number)
    tab.check(tab.key)
    return worker


def test_new_points_are_shown_by_student_then_applied_and_logged(site, cast, build):
    builder = build()
    worker = answer(site, cast.student, builder)
    asked = builder.send({"lines-0-points": "3"})
    assert "Test Student: 1 of 2 becomes 3 of 6" in words(asked)
    assert "Test Classmate" not in words(asked)
    assert (worker.attempt.points, builder.stored.items[0].points, count(site, LogEntry)) == (1, 1, 0)
    builder.confirm(asked)
    assert worker.attempt.points == 3
    assert "Changed the points of question 1 from 1 to 3" in site.db.scalars(select(LogEntry.act)).all()


def test_an_edit_that_touches_no_work_asks_nothing(site, cast, build):
    builder = build()
    answer(site, cast.student, builder)
    assert builder.send(title="Renamed").status_code == 303


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"mode": "practice"}, "Students have started, so this cannot change"),
        ({"same_for_all": "True"}, "Students have started, so this cannot change"),
        ({"lines-0-level": "2"}, "Question 2 has students’ work"),
        ({"lines-0-count": "1"}, "Question 2 has students’ work"),
        ({"lines-0-items": "", "title": "Forged"}, "Question 2 has students’ work"),
        ({"due_at": "2027-03-01T08:00"}, "work done in time cannot become late"),
    ],
)
def test_what_would_lose_work_or_marks_is_refused(site, cast, build, typed, message):
    builder = build()
    worker = answer(site, cast.student, builder, 2)
    reply = builder.send(typed)
    assert (reply.status_code, count(site, Submission), worker.attempt.points) == (422, 1, 1)
    assert message in words(reply)


def test_a_question_that_was_only_opened_can_go_unless_it_is_typed_in_meanwhile(site, cast, build):
    builder = build()
    tab = Worker(site, cast.student, builder.stored).open(2)
    asked = builder.send({"lines-0-count": "1"})
    assert "were dealt, but have not answered, is taken away" in words(asked)
    tab.autosave({"mean": "4"})
    assert builder.confirm(asked).status_code == 422
    tab.autosave({"mean": ""})
    assert builder.confirm(asked).status_code == 303
    assert len(builder.stored.items) == 1


def test_answers_follow_their_question_when_it_moves(site, cast, build):
    builder = build(kinds=("leaf-mean", "walk"))
    worker = Worker(site, cast.student, builder.stored)
    tab = worker.open(1)
    tab.autosave({"mean": "4"})
    builder.send(arrange="down-0")
    asked = builder.send()
    assert "renumbered" in words(asked)
    builder.confirm(asked)
    assert worker.open(2).exercise_id == tab.exercise_id


def test_consent_does_not_cover_an_effect_that_arose_since(site, cast, build):
    builder = build()
    tab = Worker(site, cast.student, builder.stored).open()
    asked = builder.send({"lines-0-count": "3"})
    assert "get 1 new question" in words(asked)
    tab.check(tab.key)
    again = builder.confirm(asked)
    assert "1 of 2 becomes 1 of 3" in words(again)
    assert builder.confirm(again).status_code == 303


def test_going_back_from_the_question_keeps_the_edit(site, cast, build):
    builder = build()
    answer(site, cast.student, builder)
    assert "go from 3 to 1" in words(builder.send(tries="1"))
    builder.send(tries="1", arrange="return")
    assert (builder.typed["tries"], builder.stored.tries) == ("1", 3)


def test_a_later_deadline_gives_late_work_its_full_marks(site, cast, build):
    builder = build(late_until=START + timedelta(days=5))
    site.clock.advance(days=2)
    worker = answer(site, cast.student, builder)
    asked = builder.send(due_at="2027-03-04T09:00")
    assert "0.5 of 2 becomes 1 of 2" in words(asked)
    builder.confirm(asked)
    assert (worker.attempt.points, worker.attempt.late) == (1, False)


def test_moving_the_class_past_an_extension_moves_it_for_all(site, cast, build):
    builder = build()
    tuesday = START + timedelta(days=1, hours=8)
    site.add(Attempt(set_id=builder.set_id, member_id=cast.student.id, extended_to=tuesday))
    assert builder.send(due_at="2027-03-03T17:00").status_code == 303
    for member in (cast.student, cast.classmate):
        assert "Due Wed 3 Mar 2027, 17:00" in words(Worker(site, member, builder.stored).get())


def test_a_shorter_quiz_says_whose_time_it_ends_and_what_it_releases(site, cast, build):
    builder = build("quiz")
    worker = Worker(site, cast.student, builder.stored)
    worker.start()
    site.clock.advance(minutes=20)
    assert "Test Student: Mon 1 Mar 2027, 09:25" in words(builder.send(minutes="25"))
    assert "1 student. Their time is up at once" in words(builder.send(minutes="15"))
    closing = words(builder.send(due_at="2027-03-01T09:10"))
    assert "2 students. Their time is up at once" in closing
    assert "Scores and solutions are released to them at once" in closing


def test_reopening_a_shared_set_does_not_hand_out_a_variant_whose_key_was_seen(site, cast, build):
    builder = build(same_for_all=True)
    worker = Worker(site, cast.student, builder.stored)
    tab = worker.open()
    result = tab.post(WRONG_MEAN).location
    site.clock.advance(days=2)
    worker.client.get(result)
    asked = builder.send(due_at="2027-03-09T09:00")
    assert "2 students. Their time was up, and the set reopens" in words(asked)
    assert "held back again" in words(asked)
    builder.confirm(asked)
    for member in (cast.student, cast.classmate):
        assert Worker(site, member, builder.stored).open().dealt.params != tab.dealt.params


def test_leaving_out_a_student_who_started_asks_and_keeps_their_work(site, cast, build):
    builder = build()
    worker = answer(site, cast.student, builder)
    asked = builder.send(chosen_students="True", who=[cast.classmate.id])
    assert "no longer for them" in words(asked)
    builder.confirm(asked)
    assert (worker.get().status_code, worker.attempt.points) == (404, 1)
