from datetime import timedelta

from classroom.answering import answer
from classroom.questions import find_exercise
from classroom.scores import rescore, rescore_member
from classroom.submitting import Assessment, add_grading
from classroom.work import attempts_for, find_work
from models.answers import Submission
from models.database import writing
from models.work import Score
from tests.support.records import rescore_all
from tests.support.working import WRONG_MEAN


def test_an_override_outlives_further_tries(site, homework, at_home):
    at_home.open().check(WRONG_MEAN)
    attempt = at_home.attempt
    with writing(site.db):
        site.db.get(Score, (attempt.id, homework.items[0].id)).override = 0.75
        rescore(site.db, homework, [attempt.id])
        assert attempt.points == 0.75
    tab = at_home.open()
    assert "Your teacher set your mark to 0.75" in tab.check(tab.key).text
    assert at_home.attempt.points == 0.75


def test_an_override_without_work_counts_until_it_is_removed(site, cast, homework):
    with writing(site.db):
        [attempt] = attempts_for(site.db, homework.id, [cast.student.id])
        score = site.add(Score(attempt_id=attempt.id, item_id=homework.items[0].id, override=1))
        rescore(site.db, homework, [attempt.id])
        assert attempt.points == 1
        score.override = None
        rescore(site.db, homework, [attempt.id])
        assert attempt.points is None


def test_points_and_voiding_change_the_total(site, homework, at_home):
    for number in (1, 2):
        tab = at_home.open(number)
        tab.check(tab.key)
    site.change(homework.items[0], voided=True)
    site.change(homework.items[1], points=2.5)
    rescore_all(site, homework)
    assert "<strong>2.5</strong> of 2.5" in at_home.client.get(at_home.class_page).text


def test_the_newest_grading_holds(site, cast, homework, at_home):
    at_home.open().check(WRONG_MEAN)
    with writing(site.db):
        submission = site.db.query(Submission).one()
        add_grading(
            site.db, submission.id, Assessment(1, {}), cast.student.user_id, homework.id, site.clock()
        )
    rescore_all(site, homework)
    assert at_home.attempt.points == 1


def test_extra_days_or_a_later_due_time_forgive_lateness(site, cast, homework, at_home):
    site.clock.advance(hours=30)
    tab = at_home.open()
    tab.check(tab.key)
    for days, expected in ((1, (1, False)), (0, (0.5, True))):
        site.change(cast.student, extra_days=days)
        rescore_member(site.db, cast.student)
        assert (at_home.attempt.points, at_home.attempt.late) == expected
    site.change(homework, due_at=homework.due_at + timedelta(days=1))
    rescore_all(site, homework)
    assert (at_home.attempt.points, at_home.attempt.late) == (1, False)


def test_points_changed_while_an_answer_is_on_its_way_are_the_ones_counted(site, cast, homework, at_home):
    tab = at_home.open()
    question = find_exercise(site.db, find_work(site.db, homework.id, cast.student.user_id), tab.exercise_id)
    site.change(homework.items[0], points=4)
    answer(site.db, question, tab.key, site.clock())
    assert at_home.attempt.points == 4
