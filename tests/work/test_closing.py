import pytest
from sqlalchemy import select

from classroom import closing
from classroom.closing import settle
from models.answers import Grading, Submission
from tests.support.working import WRONG_MEAN, Worker, at_once, count, staff_page

pytestmark = pytest.mark.storage


def test_a_closed_tab_is_graded_at_the_deadline_and_an_unreadable_field_earns_nothing(site, in_quiz):
    tab = in_quiz.open()
    tab.autosave({"mean": tab.key["mean"], "error": "3 +* 4"})
    site.clock.advance(minutes=30)
    assert settle(site.db, site.clock()) == 0
    site.clock.advance(seconds=1)
    assert [settle(site.db, site.clock()) for _ in range(2)] == [1, 0]
    assert (in_quiz.attempt.points, count(site, Submission)) == (0.5, 1)
    assert tab.autosave(tab.key).status_code == 409


def test_a_quiz_left_blank_is_zero_and_not_missing(site, in_quiz):
    assert in_quiz.attempt.points is None
    site.clock.advance(minutes=31)
    settle(site.db, site.clock())
    assert in_quiz.attempt.points == 0


def test_extra_time_keeps_an_attempt_open(site, cast, in_quiz):
    site.change(cast.student, extra_time_percent=50)
    site.clock.advance(minutes=45)
    assert settle(site.db, site.clock()) == 0
    assert in_quiz.open().autosave(WRONG_MEAN).status_code == 200


def test_a_hand_in_waits_out_the_rush_unless_someone_is_looking(site, cast, quiz, in_quiz):
    other = Worker(site, cast.classmate, quiz)
    other.start()
    in_quiz.hand_in(), other.hand_in()
    assert settle(site.db, site.clock()) == 0
    assert settle(site.db, site.clock(), attempt_id=in_quiz.attempt.id) == 1
    site.clock.advance(seconds=30)
    assert settle(site.db, site.clock()) == 1


def test_time_added_after_the_close_reopens_without_losing_or_double_counting(site, cast, quiz, in_quiz):
    first, second = in_quiz.open(1), in_quiz.open(2)
    first.autosave(first.key)
    second.autosave(second.key)
    site.clock.advance(minutes=32)
    settle(site.db, site.clock())
    site.client(cast.assistant).post(staff_page(quiz, "live/time"), data={"minutes": 15})
    assert in_quiz.get("/clock").json["seconds_left"] == 13 * 60
    assert f'value="{first.key["mean"]}"' in in_quiz.open(1).page.text
    assert second.autosave({"mean": second.key["mean"]}).status_code == 200
    site.clock.advance(minutes=14)
    settle(site.db, site.clock())
    assert (in_quiz.attempt.points, count(site, Submission)) == (1.5, 3)


def test_many_settling_at_once_grade_each_answer_once(site, cast, quiz):
    workers = [Worker(site, site.member(cast.course, f"Student {n}"), quiz) for n in range(12)]
    for worker in workers:
        worker.start()
        tab = worker.open()
        tab.autosave(tab.key)
    site.clock.advance(minutes=31)
    assert settle(site.db, site.clock(), most=2) == 2

    def run():
        with site.app.extensions["sessions"]() as session:
            return settle(session, site.clock())

    assert sum(at_once(run, run, run)) == 10
    assert count(site, Submission) == count(site, Grading) == 12
    assert {worker.attempt.points for worker in workers} == {1}


def test_a_save_that_lands_during_grading_is_the_one_graded(site, in_quiz, monkeypatch):
    tab = in_quiz.open()
    tab.autosave(WRONG_MEAN)
    in_time, real, key = site.clock(), closing.assess, tab.key
    site.clock.advance(minutes=31)
    too_late, site.clock.now = site.clock(), in_time

    def overtaken(*arguments):
        monkeypatch.setattr(closing, "assess", real)
        tab.autosave(key)
        return real(*arguments)

    monkeypatch.setattr(closing, "assess", overtaken)
    settle(site.db, too_late)
    assert (in_quiz.attempt.points, count(site, Submission)) == (1, 1)


def test_a_save_racing_a_hand_in_is_either_refused_or_graded(site, cast, quiz):
    for n in range(6):
        member = site.member(cast.course, f"Student {n}")
        saver, other = Worker(site, member, quiz), Worker(site, member, quiz)
        saver.start()
        tab = saver.open()
        reply, _ = at_once(lambda tab=tab, key=tab.key: tab.autosave(key), other.hand_in)
        settle(site.db, site.clock(), set_id=quiz.id)
        assert saver.attempt.points == {200: 1, 409: 0}[reply.status_code]


def test_an_exercise_that_will_not_open_is_flagged_and_stops_nothing(site, in_quiz):
    broken, sound = in_quiz.open(1), in_quiz.open(2)
    broken.autosave(WRONG_MEAN)
    sound.autosave(sound.key)
    site.change(broken.dealt, params={})
    site.clock.advance(minutes=31)
    settle(site.db, site.clock())
    assert site.db.scalars(select(Grading.credit).order_by(Grading.id)).all() == [None, 1]


def test_archiving_closes_a_set_and_grades_what_was_saved(site, homework, at_home):
    tab = at_home.open()
    tab.autosave(tab.key)
    site.change(homework, archived_at=site.clock())
    site.clock.advance(seconds=1)
    settle(site.db, site.clock())
    assert at_home.attempt.points == 1
    assert "<strong>1</strong> of 2" in at_home.get().text
