import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from classroom import quizzes
from classroom.closing import settle
from classroom.work import find_work
from models.answers import Dealt, Submission
from models.database import writing
from models.learning import Skill
from models.work import Attempt
from tests.support.working import WRONG_MEAN, Worker, count, staff_page


def test_questions_wait_for_the_start_and_are_dealt_on_first_view(site, cast, quiz):
    worker = Worker(site, cast.student, quiz)
    assert "Start the quiz" in worker.get("/questions/2").text and worker.attempt is None
    assert worker.start().location == f"{worker.home}/questions/1"
    worker.open(2)
    assert count(site, Dealt) == 1


def test_a_quiz_without_javascript_from_start_to_release(site, cast, in_quiz):
    second = in_quiz.open(2)
    assert second.post(second.key, _go="1").location.endswith("/questions/1")
    review = in_quiz.open(1).check({"mean": "3 +* 4"}, _go="hand-in").text
    assert "Question 1 is saved, but part of it cannot be read" in review and "Cannot be read" in review
    receipt = in_quiz.hand_in().text
    code = re.search("<code>(.*)</code>", receipt)[1]
    assert count(site, Submission) == 0
    assert code in site.client(cast.assistant).get(in_quiz.home.replace("work", "sets") + "/live").text
    site.clock.advance(hours=2, seconds=1)
    assert "<strong>1</strong> of 2" in in_quiz.get().text
    assert "3 +* 4" in in_quiz.get("/questions/1").text
    assert "Worked solution" in in_quiz.get("/questions/2?solution").text
    assert count(site, Skill) == 0


def test_no_page_depends_on_correctness_before_release(site, cast, quiz):
    site.change(quiz, same_for_all=True)
    site.change(cast.classmate, name=cast.student.name)
    seen = []
    for member in (cast.student, cast.classmate):
        worker = Worker(site, member, quiz)
        worker.start()
        tab = worker.open()
        texts = {name: f"{text}+{int(member is cast.classmate)}00" for name, text in tab.key.items()}
        reply = tab.autosave(texts).json | {"revision": ""}
        pages = [worker.get("/hand-in").text, worker.hand_in().text]
        settle(site.db, site.clock(), set_id=quiz.id)
        pages += [worker.get(path).text for path in ("", "/questions/1?solution", "/questions/2")]
        pages += [worker.client.get(path).text for path in (worker.class_page, "/progress")]
        assert worker.client.get(f"{tab.action}/tries/1").status_code == 404
        assert worker.attempt.points == (member is cast.student)
        typed = r"[-\d./]+\+[01]00|read as [^<]*"
        own = rf'{typed}|csrf_token" value="[^"]*|<code>.*</code>|Test \w+|/exercises/\d+|data-user="\d+'
        seen.append((reply, re.sub(own, "", "".join(pages))))
    assert seen[0] == seen[1]


def test_a_quiz_started_five_minutes_before_it_closes_shows_five(site, cast, quiz):
    worker = Worker(site, cast.student, quiz)
    site.clock.advance(minutes=115)
    assert "about 5 minutes" in worker.get().text
    worker.start()
    assert '<span role="timer">5:00</span>' in worker.open().page.text


def test_a_saved_answer_does_not_look_like_a_right_one(site, in_quiz):
    in_quiz.open().autosave(WRONG_MEAN)
    assert 'class="filled" aria-label="Question 1: Answered"' in in_quiz.open().page.text
    assert '<span role="timer">30:00</span>' in in_quiz.get().text
    site.clock.advance(hours=3)
    assert 'class="bad" aria-label="Question 1: No marks"' in in_quiz.get("/questions/2").text


@pytest.mark.parametrize(("open_for", "given"), [(30, 45), (24 * 60, 36 * 60), (24 * 60 + 1, 24 * 60 + 1)])
def test_extra_time_applies_to_a_sitting_that_only_its_closing_time_limits(site, cast, quiz, open_for, given):
    site.change(quiz, minutes=None, due_at=site.clock() + timedelta(minutes=open_for))
    site.change(cast.student, extra_time_percent=50)
    worker = Worker(site, cast.student, quiz)
    assert ("Extra time" in worker.get().text) == (given > open_for)
    worker.start()
    assert worker.get("/clock").json["seconds_left"] == given * 60


def test_a_closed_quiz_cannot_be_started(site, cast, quiz):
    worker = Worker(site, cast.student, quiz)
    site.clock.advance(hours=2, seconds=1)
    assert worker.start().status_code == 409 and worker.attempt is None
    assert "Missing" in worker.get().text


def test_starting_again_does_not_reset_the_clock(site, in_quiz):
    site.clock.advance(minutes=10)
    in_quiz.start()
    assert in_quiz.get("/clock").json["seconds_left"] == 20 * 60


def test_guessing_the_access_code_stops_only_the_guesser(site, cast, quiz):
    site.change(quiz, access_code="Oak 7é")
    prankster, classmate = Worker(site, cast.student, quiz), Worker(site, cast.classmate, quiz)
    assert "Oak" not in prankster.get().text
    assert [prankster.start(f"guess {n}").status_code for n in range(11)] == [422] * 10 + [429]
    assert prankster.start("Oak 7é").status_code == 429
    assert classmate.start(" oak7É ").status_code == 303
    site.clock.advance(minutes=2)
    assert prankster.start("Oak 7é").status_code == 303


@pytest.mark.storage
def test_200_students_pressing_start_twice_make_200_attempts(site, cast, quiz):
    with writing(site.db):
        users = [site.member(cast.course, f"Student {n}").user_id for n in range(200)]
    set_id = quiz.id

    def press(user_id):
        with site.app.extensions["sessions"]() as session:
            return quizzes.start(session, find_work(session, set_id, user_id), "", site.clock()).attempt_id

    with ThreadPoolExecutor(8) as pool:
        attempts = list(pool.map(press, sorted(users * 2)))
    assert len(set(attempts)) == count(site, Attempt) == 200


def test_a_save_after_hand_in_from_a_second_browser_is_refused_and_says_so(site, cast, quiz, in_quiz):
    other = Worker(site, cast.student, quiz).open()
    other.autosave(WRONG_MEAN)
    in_quiz.hand_in()
    reply = other.autosave(other.key)
    assert reply.status_code == 409 and "handed in" in reply.json["message"]
    page = other.post({"mean": "12345"}, _action="save")
    assert page.status_code == 409 and "handed in" in page.text and "12345" in page.text
    assert other.saved == WRONG_MEAN


def test_handing_in_twice_gives_one_receipt(site, in_quiz):
    first = in_quiz.hand_in().text
    site.clock.advance(minutes=1)
    assert in_quiz.hand_in().text == first


def test_only_the_teacher_releases_while_an_extension_runs(site, cast, quiz, in_quiz):
    in_quiz.hand_in()
    given = {"member": cast.classmate.id, "until": "2027-03-02T09:00"}
    site.client(cast.teacher).post(staff_page(quiz, "extensions"), data=given)
    site.clock.advance(hours=5)
    assert "Score to come" in in_quiz.client.get(in_quiz.class_page).text
    site.change(quiz, released_at=site.clock())
    assert "<strong>0</strong> of 2" in in_quiz.client.get(in_quiz.class_page).text
    late = Worker(site, cast.classmate, quiz)
    late.start()
    late.open().autosave(WRONG_MEAN)
    assert "Score" not in late.get().text


def test_a_make_up_quiz_is_not_the_variant_whose_key_is_out(site, cast, quiz, in_quiz):
    site.change(quiz, same_for_all=True)
    shared = in_quiz.open().dealt.seed
    site.clock.advance(hours=3)
    assert "Worked solution" in in_quiz.get("/questions/1").text
    given = {"member": cast.classmate.id, "until": "2027-03-02T09:00"}
    site.client(cast.teacher).post(staff_page(quiz, "extensions"), data=given)
    make_up = Worker(site, cast.classmate, quiz)
    make_up.start()
    assert make_up.open().dealt.seed != shared
