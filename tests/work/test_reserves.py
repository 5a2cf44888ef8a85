from datetime import timedelta

import pytest
from sqlalchemy import select

from classroom import chores, reserves
from classroom.dealing import deal_item
from classroom.erasing import erase_student
from classroom.submitting import reopen
from models.answers import Dealt
from models.work import Attempt, Reserve
from tests.support.materials import Teacher, birds
from tests.support.site import START
from tests.support.working import Worker, at_once, count

pytestmark = pytest.mark.storage


def deal_ahead(site):
    with site.app.extensions["sessions"]() as session:
        while reserves.deal_ahead(session, site.clock()):
            pass


def sit(site, student, quiz):
    """How many variants came with the start. Each question must be what a first view would deal."""
    worker = Worker(site, student, quiz)
    worker.start()
    handed_out = count(site, Dealt)
    site.db.expire_all()
    for number, item in enumerate(quiz.items, 1):
        assert reopen(worker.open(number).dealt) == deal_item(site.db, quiz, item, student).exercise
    assert count(site, Dealt) == len(quiz.items)
    return handed_out


def test_a_student_gets_the_same_variants_all_at_the_start(site, cast, quiz):
    assert {reserves.deal_ahead, reserves.clear_unused} <= chores.CHORES.keys()
    deal_ahead(site)
    assert (count(site, Reserve), count(site, Attempt), count(site, Dealt)) == (2, 0, 0)
    assert sit(site, cast.student, quiz) == 2
    deal_ahead(site)
    assert site.db.scalars(select(Reserve.member_id)).all() == [cast.classmate.id]


def test_a_wrong_access_code_hands_out_nothing(site, cast, quiz):
    site.change(quiz, access_code="oak")
    deal_ahead(site)
    assert Worker(site, cast.student, quiz).start("elm").status_code == 422
    assert (count(site, Reserve), count(site, Dealt)) == (2, 0)


EDITS = {
    "kind": lambda site, quiz: site.change(quiz.items[0], kind="walk"),
    "level": lambda site, quiz: site.change(quiz.items[0], level=3),
    "mistakes": lambda site, quiz: site.change(quiz.items[0], expose=["invented"]),
    "depth": lambda site, quiz: site.change(quiz.course, depth_counts="nodes"),
    "questions": lambda site, quiz: site.change(quiz, items=quiz.items[:1]),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("dealt_again", [False, True])
def test_an_edit_outdates_the_reserves(site, cast, quiz, edit, dealt_again):
    deal_ahead(site)
    EDITS[edit](site, quiz)
    if dealt_again:
        deal_ahead(site)
    assert sit(site, cast.student, quiz) == len(quiz.items) * dealt_again


def test_new_data_outdates_the_reserves(site, cast):
    teacher = Teacher(site, cast.teacher)
    material = teacher.add()
    quiz = teacher.set_on(material, mode="quiz")
    deal_ahead(site)
    assert count(site, Reserve) == 2
    teacher.add(birds(rows=90), replacing=material)
    assert sit(site, cast.student, quiz) == 0


def test_a_quiz_that_becomes_the_same_for_all_hands_out_no_own_variants(site, cast, quiz):
    deal_ahead(site)
    site.change(quiz, same_for_all=True)
    assert sit(site, cast.student, quiz) == 0


def test_a_fitted_question_waits_for_its_first_view(site, cast, quiz):
    site.change(quiz.items[0], kind=None)
    deal_ahead(site)
    assert sit(site, cast.student, quiz) == 1


@pytest.mark.parametrize(
    "values",
    [
        {"mode": "homework"},
        {"same_for_all": True},
        {"published_at": None},
        {"archived_at": START},
        {"opens_at": START + timedelta(hours=13)},
        {"opens_at": START - timedelta(days=15)},
        {"due_at": START - timedelta(seconds=1)},
    ],
    ids=lambda values: next(iter(values)),
)
def test_only_a_quiz_at_hand_keeps_reserves(site, quiz, values):
    deal_ahead(site)
    reserves.clear_unused(site.db, site.clock())
    assert count(site, Reserve) == 2
    site.change(quiz, **values)
    reserves.clear_unused(site.db, site.clock())
    deal_ahead(site)
    assert count(site, Reserve) == 0


def test_two_processes_and_a_starting_student_store_each_variant_once(site, cast, quiz):
    worker = Worker(site, cast.student, quiz)
    at_once(lambda: deal_ahead(site), lambda: deal_ahead(site), worker.start)
    assert worker.open(1).exercise_id != worker.open(2).exercise_id
    assert (count(site, Reserve), count(site, Dealt)) == (1, 2)


def test_erasing_a_student_takes_their_reserve(site, cast, quiz):
    deal_ahead(site)
    erase_student(site.db, cast.teacher, cast.student, site.clock())
    assert count(site, Reserve) == 1
