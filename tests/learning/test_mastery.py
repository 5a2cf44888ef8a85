import re
from datetime import timedelta

import pytest

from classroom import mastery
from classroom.mastery import Standing, points_after, standings, weakest
from classroom.next_step import habits, next_step
from classroom.submitting import add_grading, add_submission, assess, stored_form
from exercises.exercise import deal
from exercises.registry import kinds, mistakes
from models.answers import Dealt
from models.database import writing
from models.work import Attempt
from tests.support.site import START

FIRST, SECOND, *_ = kinds()
TAG = next(iter(deal("leaf-mean", 1, 0).wrong_answers()))


def step_for(now=START, **points):
    """The next step of someone who practised these kinds just before `START`, the last named last."""
    known = {kind: Standing() for kind in kinds()}
    for place, (kind, earned) in enumerate(points.items()):
        known[kind] = Standing(earned, 1, START + timedelta(seconds=place - 100))
    return next_step(known, [], now)


def slip_twice_in_a_set(site, cast, mode):
    exercise_set = site.exercise_set(cast.course, mode, kinds=["leaf-mean"] * 2)
    attempt = site.add(Attempt(set_id=exercise_set.id, member_id=cast.student.id))
    user_id = cast.student.user_id
    for item in exercise_set.items:
        exercise = deal("leaf-mean", 1, item.position, expose=[TAG])
        texts, owners = exercise.wrong_answers()[TAG], {"attempt_id": attempt.id, "item_id": item.id}
        dealt = site.add(
            Dealt(user_id=user_id, level=1, seed="1", dealt_at=START, **owners, **stored_form(exercise))
        )
        with writing(site.db):
            submission_id = add_submission(site.db, dealt.id, 1, texts, START)
            add_grading(
                site.db,
                submission_id,
                assess(exercise, exercise.read(texts)),
                user_id,
                exercise_set.id,
                START,
            )
            mastery.rebuild(site.db, user_id)


@pytest.mark.parametrize(
    ("before", "level", "credit", "helped", "after"),
    [
        (0, 1, 1, False, 2),
        (0, 1, 1, True, 1),
        (3, 1, 1, False, 4),
        (9, 1, 1, False, 9),
        (11, 3, 1, False, 12),
        (5, 2, 0.5, False, 5),
        (5, 2, 0.49, False, 4),
        (5, 2, 0, True, 5),
        (0, 1, 0, False, 0),
    ],
)
def test_the_rule(before, level, credit, helped, after):
    assert points_after(before, level, credit, helped) == after


@pytest.mark.storage
def test_six_right_answers_master_a_kind_and_rebuilding_agrees(site, cast, learner):
    user_id = cast.student.user_id
    for level in (1, 1, 2, 2, 3, 3):
        learner.answer(level=level)
        site.clock.advance(minutes=1)
    learner.answer("walk")
    learner.client.submit("/practice/region?level=1&seed=1", {"_action": "solution"})
    counted = standings(site.db, user_id)
    assert [counted[kind].name for kind in ("leaf-mean", "walk", "leaf-count")] == [
        "Mastered",
        "Learning",
        "Not started",
    ]
    with writing(site.db):
        mastery.rebuild(site.db, user_id)
    assert standings(site.db, user_id) == counted
    ranked = weakest(site.db, user_id)
    assert ranked[:2] + ranked[-1:] == [("region", 1), ("walk", 1), ("leaf-mean", 3)]


@pytest.mark.storage
def test_quiz_work_leaves_no_trace_on_progress(site, cast):
    client = site.client(cast.student)
    before = [client.get(page).text for page in ("/progress", "/progress/answers", "/")]
    slip_twice_in_a_set(site, cast, "quiz")
    assert [client.get(page).text for page in ("/progress", "/progress/answers", "/")] == before


def test_homework_counts(site, cast):
    slip_twice_in_a_set(site, cast, "homework")
    assert standings(site.db, cast.student.user_id)["leaf-mean"].answered == 2
    assert [habit.mistake.tag for habit in habits(site.db, cast.student.user_id)] == [TAG]
    assert "Invented homework" in site.client(cast.student).get("/progress/answers").text


def test_a_newcomer_starts_at_the_beginning_in_one_click(site):
    reply = site.client().get("/continue", follow_redirects=True)
    assert reply.request.path == f"/practice/{FIRST}"
    assert 'id="answer"' in reply.text


def test_continue_stays_with_a_kind_until_it_is_secure():
    assert (step_for(**{FIRST: 6}).kind, step_for(**{FIRST: 6}).level) == (FIRST, 2)
    assert (step_for(**{FIRST: 8}).kind, step_for(**{FIRST: 8}).level) == (SECOND, 1)


def test_continue_goes_back_to_the_weakest_prerequisite():
    need = kinds()["region"].needs[0]
    others = {kind: 8 for kind in kinds() if kind not in (need, "region")}
    step = step_for(**others, **{need: 1, "region": 2})
    assert step.kind == need
    assert kinds()["region"].title in step.why
    assert step_for(**others, **{need: 4, "region": 2}).kind == "region"


def test_a_review_comes_due_later_for_a_higher_level():
    assert step_for(START + timedelta(days=9), **{FIRST: 8}).kind == SECOND
    review = step_for(START + timedelta(days=10), **{FIRST: 8})
    assert (review.kind, review.level) == (FIRST, 2)
    assert "10 days ago" in review.why


def test_continue_has_an_answer_when_all_is_secure_or_mastered():
    assert step_for(**dict.fromkeys(kinds(), 12) | {"region": 9}).kind == "region"
    assert step_for(**dict.fromkeys(kinds(), 12)).kind == FIRST


@pytest.mark.storage
def test_a_repeated_mistake_is_dealt_again_until_it_is_cured(learner):
    client = learner.client
    learner.answer(mistake=TAG)
    assert "expose" not in client.get("/continue").location
    learner.answer(mistake=TAG)
    assert "Watch out for" in client.get("/progress").text
    reply = client.get("/continue", follow_redirects=True)
    assert (reply.request.path, reply.request.args["expose"]) == ("/practice/leaf-mean", TAG)
    assert f"{mistakes()[TAG].name}” came up 2 times" in reply.text
    learner.answer()
    assert "expose" in client.get("/continue").location
    learner.answer()
    assert "expose" not in client.get("/continue").location


@pytest.mark.storage
def test_every_past_answer_can_be_reopened(site, learner, monkeypatch):
    monkeypatch.setattr("views.progress.ANSWERS_A_PAGE", 2)
    results = [learner.answer() for _ in range(3)]
    site.clock.advance(hours=2)
    first, last = (learner.client.get(f"/progress/answers?page={page}").text for page in (1, 10**30))
    assert re.findall(r'"(/answers/\d+)"', first + last) == results[::-1]
    assert "2 hours ago" in first
