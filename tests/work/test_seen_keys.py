"""However shared work reopens, nobody gets back the variant whose key a classmate has seen."""

from datetime import timedelta

import pytest

from tests.support.site import START
from tests.support.working import WRONG_MEAN, Worker, staff_page


def add_time(site, cast, quiz):
    site.client(cast.teacher).post(staff_page(quiz, "live/time"), data={"minutes": 30})


def accommodate(site, cast, _set):
    address = f"/classes/{cast.course.id}/people/{cast.classmate.id}/accommodations"
    site.client(cast.teacher).post(address, data={"extra_time_percent": 100, "extra_days": 5})


def move_the_date(site, _cast, exercise_set):
    site.change(exercise_set, due_at=START + timedelta(days=9), late_until=None)


@pytest.mark.storage
@pytest.mark.parametrize("reopen", [add_time, accommodate, move_the_date])
@pytest.mark.parametrize("looked", [True, False])
def test_a_shared_quiz_that_reopens(site, cast, quiz, reopen, looked):
    site.change(quiz, same_for_all=True, due_at=START + timedelta(minutes=20))
    first, second = (Worker(site, who, quiz) for who in (cast.student, cast.classmate))
    first.start()
    second.start()
    shared = first.open().dealt.seed
    second.open().autosave(WRONG_MEAN)
    site.clock.advance(minutes=21)
    if looked:
        assert "Worked solution" in first.get("/questions/1").text
    reopen(site, cast, quiz)
    again = second.open()
    assert (again.dealt.seed == shared, again.saved) == ((False, None) if looked else (True, WRONG_MEAN))


@pytest.mark.parametrize("reopen", [accommodate, move_the_date])
@pytest.mark.parametrize("opened", [True, False])
def test_shared_homework_that_reopens(site, cast, homework, at_home, reopen, opened):
    site.change(homework, same_for_all=True)
    classmate, tab = Worker(site, cast.classmate, homework), at_home.open()
    tab.check(tab.key)
    if opened:
        classmate.open()
    site.clock.advance(days=3)
    assert "?solution" in at_home.get("/questions/1").text
    reopen(site, cast, homework)
    assert classmate.open().dealt.seed != tab.dealt.seed


def test_an_early_release_takes_nobodys_question_away_mid_quiz(site, cast, quiz, in_quiz):
    site.change(quiz, same_for_all=True, released_at=START)
    classmate = Worker(site, cast.classmate, quiz)
    classmate.start()
    working = classmate.open()
    in_quiz.open()
    in_quiz.hand_in()
    assert "Worked solution" in in_quiz.get("/questions/1").text
    assert working.autosave(WRONG_MEAN).status_code == 200
