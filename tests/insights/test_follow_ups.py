from datetime import timedelta

import pytest
from sqlalchemy import delete, select

from classroom import chances, closing
from classroom.chances import Rate
from classroom.dealing import deal_item
from classroom.follow_ups import kinds_with, line_to_expose
from classroom.set_creation import create_set
from classroom.set_plans import Plan, Settings
from exercises.registry import mistakes
from models.answers import Slip
from models.database import writing
from models.follow_ups import Chance, FollowUp
from models.sets import Assignee, ExerciseSet
from tests.support.site import START
from tests.support.slipping import ON_THE_CUT, answer, walks
from tests.support.working import Worker, count, staff_page

pytestmark = pytest.mark.storage


def make(site, cast, who, tags=(ON_THE_CUT,), source=None):
    """The new set, or the page that says why there is none."""
    client = site.client(cast.teacher)
    page = staff_page(source, "insights") if source else f"/classes/{cast.course.id}/insights"
    sent = client.post(f"{page}/practice", data={"for": who, "tag": list(tags)})
    if sent.location == page:
        return client.get(page).text
    return site.db.get(ExerciseSet, int(sent.location.rpartition("/")[2]))


def test_every_mistake_can_be_practised_and_every_variant_exposes_it(site, cast):
    for tag in mistakes():
        plan = Plan(Settings(title=tag), (line_to_expose(tag, kinds_with([tag])[0], 1),))
        made = create_set(site.db, cast.course.id, plan, START)
        for item in made.items:
            exercise = deal_item(site.db, made, item, cast.student).exercise
            grade = exercise.grade(exercise.read(exercise.wrong_answers()[tag]))
            assert tag in {mark.tag for mark in grade.marks.values()}


def test_practice_for_the_makers_or_for_the_class(site, cast):
    homework = walks(site, cast.course)
    answer(site, cast.student, homework, ON_THE_CUT)
    answer(site, cast.classmate, homework)
    theirs = make(site, cast, "makers")
    assert make(site, cast, "makers").id == theirs.id
    assert site.db.scalars(select(Assignee.member_id)).all() == [cast.student.id]
    assert [(item.kind, item.level, item.expose) for item in theirs.items] == [("walk", 2, [ON_THE_CUT])] * 3
    assert (theirs.mode, theirs.published_at) == ("practice", None)
    assert not make(site, cast, "class").chosen_students


def test_fitted_practice_starts_from_the_students_weakest_kind(site, cast):
    answer(site, cast.student, site.exercise_set(cast.course, kinds=["region"]), "unflipped-no")
    fitted = make(site, cast, "fitted", tags=())
    site.change(fitted, published_at=START)
    assert answer(site, cast.student, fitted).dealt.kind == "region"
    assert "Trees and regions" in site.client(cast.teacher).get(staff_page(fitted, "insights/mastery")).text


@pytest.mark.parametrize(
    ("tags", "message"),
    [((), "Choose from 1 to 6"), ("abcdefg", "Choose from 1 to 6"), (["unheard-of"], "Nobody has made")],
)
def test_a_bad_choice_makes_nothing(site, cast, tags, message):
    assert message in make(site, cast, "class", tags)
    assert count(site, ExerciseSet) == 0


def test_an_unreleased_quiz_gives_nothing_away(site, cast):
    quiz = walks(site, cast.course, "quiz", due_at=START + timedelta(hours=1))
    worker = Worker(site, cast.student, quiz)
    worker.start()
    tab = worker.open()
    tab.autosave(
        dict(deal_item(site.db, quiz, quiz.items[0], cast.student).exercise.wrong_answers()[ON_THE_CUT])
    )
    worker.hand_in()
    closing.settle(site.db, START, set_id=quiz.id)
    assert "Release the quiz first" in (page := make(site, cast, "makers"))
    assert "not released yet" in page
    assert "The path is" not in page
    site.clock.advance(hours=2)
    assert make(site, cast, "makers").chosen_students
    assert "The path is" in site.client(cast.teacher).get(staff_page(quiz, "insights")).text


def test_mistakes_are_counted_against_chances_before_during_and_since(site, cast):
    homework = walks(site, cast.course, questions=3)
    for number, tag in enumerate([ON_THE_CUT, ON_THE_CUT, None], 1):
        answer(site, cast.student, homework, tag, number)
    answer(site, cast.classmate, homework)
    site.clock.advance(hours=1)
    practice = make(site, cast, "makers", source=homework)
    site.change(practice, published_at=site.clock())
    for number, tag in enumerate([ON_THE_CUT, None, None], 1):
        answer(site, cast.student, practice, tag, number)
    answer(site, cast.student, walks(site, cast.course))
    # No value lies on a threshold at level 1, so this is no chance.
    answer(site, cast.student, site.exercise_set(cast.course, kinds=["walk"]))

    def outcome():
        [found] = chances.outcomes(site.db, site.db.get(FollowUp, practice.id), practice)
        return found.practice.before, found.practice.after, found.later.after

    assert not chances.count_for_a_while(site.db, practice.id, 0)
    while site.db.get(FollowUp, practice.id).behind:
        chances.carry_on_counting(site.db, site.clock())
    assert outcome() == (Rate(2, 3), Rate(1, 3), Rate(0, 1))
    page = site.client(cast.teacher).get(staff_page(practice, "insights")).text
    assert all(text in page for text in ("2 of 3 chances", "Too few to tell", "picked for making"))
    assert count(site, Chance) == 8

    with writing(site.db):  # As a regrade would.
        site.db.execute(delete(Slip).where(Slip.set_id == homework.id))
    assert outcome()[0] == Rate(0, 3)
