import pytest
from sqlalchemy import select

from classroom import background, closing, mastery, regrading
from models.answers import Grading, Slip
from models.jobs import Change, Regrade
from models.work import Attempt
from tests.support.records import answer, faulty_grader, override, rescore_all, run_jobs, words, work_page
from tests.support.working import Worker, at_once, count

pytestmark = pytest.mark.storage


@pytest.fixture
def preview(site, teacher, home):
    def start(set_id="all"):
        page = teacher.post(f"{home}/regrades", data={"set_id": set_id}).location
        run_jobs(site)
        return page

    return start


@pytest.fixture
def apply(site, teacher):
    def confirm(page, never_lower=False):
        data = {"reason": "Grader fixed"} | ({"never_lower": "y"} if never_lower else {})
        assert teacher.post(page, data=data).status_code == 303
        run_jobs(site)

    return confirm


def all_points(site):
    return site.db.scalars(select(Attempt.points).order_by(Attempt.id)).all()


def test_a_grader_is_fixed_after_thirty_answers(site, cast, teacher, home, homework, preview, apply):
    students = [site.member(cast.course, f"Student {number:02}") for number in range(15)]
    with faulty_grader(0, "invented-slip"):
        for student in students:
            answer(site, student, homework, True, True)
    override(teacher, homework, students[0], "0.25")
    before = site.db.execute(select(Grading.__table__).order_by(Grading.id)).all()

    page = preview(homework.id)
    shown = words(teacher.get(page).text)
    assert "Answers checked 30 Higher 30" in shown
    assert (shown.count("0% 100%"), shown.count("the override stays")) == (30, 1)
    assert (all_points(site), count(site, Grading), count(site, Slip)) == ([0.25] + [0] * 14, 30, 30)
    assert teacher.post(page, data={"reason": ""}).status_code == 422

    apply(page)
    assert all_points(site) == [1.25] + [2] * 14
    after = site.db.execute(select(Grading.__table__).order_by(Grading.id)).all()
    assert (after[:30], len(after)) == (before, 60)
    assert (count(site, Slip), count(site, Change)) == (0, 0)
    assert mastery.standings(site.db, students[1].user_id)["leaf-mean"].points == 4
    assert "0% before a regrade" in teacher.get(work_page(homework, students[1])).text
    apply(page)
    assert teacher.get(f"{home}/log").text.count("Regraded 30 answers: 30 raised") == 1
    assert "Nothing would change" in teacher.get(preview()).text


@pytest.mark.parametrize(("never_lower", "points"), [(True, 1), (False, 0)])
def test_never_lower_outlasts_later_rescoring(site, cast, homework, preview, apply, never_lower, points):
    with faulty_grader(1):
        worker = answer(site, cast.student, homework, False)
    apply(preview(), never_lower)
    assert worker.attempt.points == points
    answer_two = worker.open(2)
    answer_two.check(answer_two.key)
    rescore_all(site, homework)
    assert worker.attempt.points == points + 1


def test_homework_that_is_no_longer_right_is_retried_on_a_fresh_variant(site, cast, homework, preview, apply):
    with faulty_grader(1):
        worker = answer(site, cast.student, homework, False)
    apply(preview())
    assert worker.open().dealt.variant == 2


def test_answers_that_the_grader_failed_on_are_shown_and_then_marked(
    site, cast, teacher, home, quiz, preview, apply
):
    worker = Worker(site, cast.student, quiz)
    worker.start()
    tab = worker.open()
    tab.autosave(tab.key)
    worker.hand_in()
    with faulty_grader(None):
        closing.settle(site.db, site.clock(), set_id=quiz.id)
    assert "failed on 1 answer," in teacher.get(f"{home}/gradebook").text
    assert "Test Student Test quiz, question 1" in words(teacher.get(f"{home}/regrades").text)
    assert "Grader failed" in teacher.get(work_page(quiz, cast.student)).text
    assert (
        "failed on" not in site.client(cast.outsider).get(f"/classes/{cast.outsider.course_id}/regrades").text
    )
    apply(preview(), never_lower=True)
    assert worker.attempt.points == 1
    assert "failed on" not in teacher.get(f"{home}/gradebook").text
    assert not mastery.standings(site.db, cast.student.user_id)["leaf-mean"].answered


def test_a_try_that_the_grader_failed_on_stays_free_once_it_is_marked(site, cast, homework, preview, apply):
    site.change(homework, tries=1)
    with faulty_grader(None):
        worker = answer(site, cast.student, homework, False)
    apply(preview())
    assert worker.attempt.points == 0
    tab = worker.open()
    tab.check(tab.key)
    assert worker.attempt.points == 1


def test_a_grader_that_now_fails_takes_no_mark_away(site, cast, teacher, homework, preview, apply):
    worker = answer(site, cast.student, homework, True)
    with faulty_grader(None):
        page = preview()
        assert "Grader fails 1" in words(teacher.get(page).text)
        apply(page)
    assert (worker.attempt.points, count(site, Grading)) == (1, 1)


def test_one_set_is_regraded_alone_and_a_preview_can_be_discarded(
    site, cast, teacher, home, homework, preview
):
    other = site.exercise_set(cast.course, "homework", ["leaf-mean"])
    with faulty_grader(0):
        answer(site, cast.student, homework, True, True)
        answer(site, cast.student, other, True)
    page = preview(other.id)
    assert count(site, Change) == 1
    assert teacher.post(f"{home}/regrades", data={"set_id": "all"}).status_code == 409
    assistant = site.client(cast.assistant)
    assert assistant.get(page).status_code == 200
    for address in (page, f"{page}/discard", f"{home}/regrades"):
        assert assistant.post(address, data={"reason": "No", "set_id": "all"}).status_code == 403
    elsewhere = page.replace(home, f"/classes/{cast.outsider.course_id}")
    assert site.client(cast.outsider).get(elsewhere).status_code == 404
    teacher.post(f"{page}/discard")
    assert teacher.post(page, data={"reason": "Too late"}).status_code == 404
    run_jobs(site)
    assert (count(site, Change), count(site, Regrade), all_points(site)) == (0, 0, [0, 0])


@pytest.fixture
def tiny_steps(site, cast, homework, monkeypatch):
    """Eight answers that will rise, and a regrade that takes one student a turn."""
    with faulty_grader(0):
        for number in range(4):
            answer(site, site.member(cast.course, f"Student {number}"), homework, True, True)
    monkeypatch.setattr(regrading, "CHECKED_AT_ONCE", 1)
    monkeypatch.setattr(regrading, "STUDENTS_AT_ONCE", 1)
    monkeypatch.setattr(background, "TURN_SECONDS", 0)


def test_a_regrade_carries_on_after_its_process_dies(site, teacher, tiny_steps, preview, monkeypatch):
    page = preview()
    teacher.post(page, data={"reason": "Fixed"})
    regrading.carry_on(site.db, site.clock())
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(mastery, "rebuild", lambda *_: 1 / 0)
        regrading.carry_on(site.db, site.clock())
    run_jobs(site)
    assert teacher.get(f"{page}/progress").json == {"stage": "applying", "done": 2}
    assert 'value="2.0" max="8.0"' in teacher.get(page).text
    site.clock.now += background.HELD_FOR
    run_jobs(site)
    assert (all_points(site), count(site, Grading)) == ([2] * 4, 16)


def test_workers_that_all_take_the_job_change_each_answer_once(site, teacher, home, tiny_steps, monkeypatch):
    monkeypatch.setattr(background, "HELD_FOR", background.HELD_FOR * 0)

    def work():
        with site.app.extensions["sessions"]() as session:
            while regrading.carry_on(session, site.clock()):
                pass

    page = teacher.post(f"{home}/regrades", data={"set_id": "all"}).location
    at_once(work, work, work)
    assert "Answers checked 8 Higher 8" in words(teacher.get(page).text)
    teacher.post(page, data={"reason": "Fixed"})
    at_once(work, work, work)
    assert (all_points(site), count(site, Grading)) == ([2] * 4, 16)


def test_a_student_may_be_erased_between_the_preview_and_the_changes(
    site, cast, teacher, home, homework, preview, apply
):
    with faulty_grader(0):
        for student in (cast.student, cast.classmate):
            answer(site, student, homework, True)
    page = preview()
    teacher.post(f"{home}/people/{cast.student.id}/data", data={"name": "Test Student"})
    apply(page)
    assert all_points(site) == [1]
    assert "The regrade is finished" in teacher.get(page).text
