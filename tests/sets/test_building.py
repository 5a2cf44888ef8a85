from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from classroom import set_creation
from classroom.refusal import Refused
from classroom.set_creation import create_set
from classroom.set_plans import Line, Plan, Settings, plan_of
from classroom.set_rules import check
from classroom.set_templates import plan_from, templates
from exercises.registry import kinds, mistakes
from models.sets import ExerciseSet
from tests.support.building import Builder, words
from tests.support.site import START
from tests.support.working import Worker


def questions(builder):
    return [(item.kind, item.level, item.points) for item in builder.stored.items]


def test_every_kind_is_in_its_topics_template():
    assert all(kind in templates()[kind.topic].kinds for kind in kinds().values())
    assert [kind.topic for kind in templates()["mixed"].kinds] == list(templates())[:-2]


@pytest.mark.parametrize("mode", ["practice", "homework", "quiz"])
def test_every_template_can_be_published_as_it_is(site, cast, mode):
    for template in filter(lambda template: template.kinds, templates().values()):
        plan = plan_from(template, mode, (1, 2), "UTC", START)
        check(site.db, cast.course.id, plan, published=True)
        assert len(plan.questions) == 2 * len(template.kinds)


def test_a_template_makes_a_draft_due_a_week_later_on_the_class_clock(site, cast):
    site.change(cast.course, time_zone="America/New_York")
    site.clock.advance(days=7)
    chosen = {"template": "leaves", "mode": "homework", "levels": "3"}
    reply = site.client(cast.teacher).post(f"/classes/{cast.course.id}/sets/new", data=chosen)
    made = site.db.scalar(select(ExerciseSet))
    assert reply.location.endswith(f"/sets/{made.id}/edit")
    assert made.due_at == datetime(2027, 3, 16, 3, 59, tzinfo=UTC)
    assert {item.level for item in made.items} == {3}
    assert Worker(site, cast.student, made).get().status_code == 404


@pytest.mark.storage
def test_rows_are_added_moved_and_removed_and_only_saving_stores_them(build):
    builder = build(kinds=("leaf-mean", "walk"), published_at=None)
    builder.send(arrange="add", new_kind="region")
    builder.send({"lines-2-count": "2", "lines-2-points": "2.5", "lines-2-level": "3"}, arrange="up-2")
    builder.send(arrange="remove-0")
    assert questions(builder) == [("leaf-mean", 1, 1), ("walk", 1, 1)]
    assert builder.send().status_code == 303
    assert questions(builder) == [("region", 3, 2.5), ("region", 3, 2.5), ("walk", 1, 1)]


def test_the_last_row_can_leave_a_draft_but_not_a_published_set(build):
    for published_at, status, left in ((None, 303, 0), (START, 422, 2)):
        builder = build(published_at=published_at)
        builder.send(arrange="remove-0")
        assert (builder.send().status_code, len(questions(builder))) == (status, left)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"title": " "}, "Give the set a title"),
        ({"title": "x" * 121}, "at most 120"),
        ({"mode": "exam"}, "Not a valid choice"),
        ({"tries": "0"}, "from 1 to 20"),
        ({"tries": "many"}, "from 1 to 20"),
        ({"late_percent": "101"}, "from 1 to 100"),
        ({"mode": "quiz", "minutes": ""}, "from 1 to 1440"),
        ({"mode": "quiz", "minutes": "5", "access_code": "x" * 41}, "at most 40"),
        ({"due_at": "soon"}, "Give a date and a time"),
        ({"opens_at": "2027-03-05T09:00"}, "after the opening time"),
        ({"late_until": "2027-03-01T10:00"}, "must end after it"),
        ({"due_at": "", "late_until": "2027-03-09T10:00"}, "needs a deadline"),
        ({"lines-0-count": "9" * 30}, "1 to 60 questions"),
        ({"lines-0-count": "-1"}, "1 to 60 questions"),
        ({"lines-0-points": "nan"}, "Give points"),
        ({"lines-0-points": "0.125"}, "two decimal places"),
        ({"lines-0-level": "4"}, "Choose a level"),
        ({"lines-0-kind": "nothing"}, "no such kind"),
        ({"lines-0-expose": "nothing"}, "no such named mistake"),
        ({"lines-0-material": "9" * 30}, "no such data set"),
        ({"lines-0-kind": "", "same_for_all": "True"}, "cannot be the same for all"),
        ({"chosen_students": "True"}, "at least one student"),
    ],
)
def test_bad_input_is_named_and_stores_nothing(site, build, typed, message):
    builder = build()
    before = plan_of(site.db, builder.stored)
    reply = builder.send({"title": "Kept"} | typed)
    assert reply.status_code == 422
    assert message in words(reply)
    assert plan_of(site.db, builder.stored) == before
    assert "title" in typed or builder.typed["title"] == "Kept"


def test_sixty_questions_are_the_most(build):
    builder = build(kinds=("walk", "region"))
    assert "at most 60 questions" in words(builder.send({"lines-0-count": "60"}))
    assert builder.send({"lines-0-count": "59"}).status_code == 303


def test_another_modes_settings_are_dropped_unread(build):
    builder = build(late_until=START + timedelta(days=2), released_at=START)
    assert builder.send(mode="practice", tries="many", due_at="soon").status_code == 303
    assert (builder.stored.due_at, builder.stored.late_until, builder.stored.released_at) == (None,) * 3


def test_new_york_deadlines(site, cast, build):
    site.change(cast.course, time_zone="America/New_York")
    builder = build()
    builder.send(due_at="2027-03-15T23:59")
    assert builder.stored.due_at == datetime(2027, 3, 16, 3, 59, tzinfo=UTC)
    assert "There is no 02:30" in words(builder.send(due_at="2027-03-14T02:30"))
    assert "comes twice" in words(builder.send(due_at="2027-11-07T01:30"))
    builder.send({"due_at-fold": "1"})
    assert builder.send(title="Renamed").status_code == 303
    assert builder.stored.due_at == datetime(2027, 11, 7, 6, 30, tzinfo=UTC)


def test_only_students_of_the_class_can_be_chosen(site, cast, build):
    builder = build()
    builder.send(chosen_students="True", who=[cast.student.id, cast.outsider.id, cast.assistant.id, "9" * 30])
    assert plan_of(site.db, builder.stored).students == {cast.student.id}
    assert Worker(site, cast.classmate, builder.stored).get().status_code == 404


def test_a_stale_page_cannot_silently_undo_a_colleagues_edit(site, cast, build):
    first = build()
    second = Builder(site, cast.teacher, first.stored)
    first.send(tries="5")
    assert "changed from another page" in words(second.send(title="Mine"))
    assert first.stored.tries == 5
    second.send()
    assert (first.stored.title, first.stored.tries) == ("Mine", 3)


def test_the_same_save_twice_adds_its_questions_once(build):
    builder = build()
    data = builder.typed.to_dict() | {"lines-0-count": "3"}
    assert [builder.client.post(f"{builder.home}/edit", data=data).status_code for _ in "12"] == [303, 303]
    assert len(questions(builder)) == 3


def test_a_remedial_set_survives_editing_and_duplicating(site, cast):
    lines = (Line("walk", 2, 2, expose=(next(iter(mistakes())),)), Line(None, count=2))
    settings = Settings(title="Cure", mode="homework", due_at=START + timedelta(hours=1, seconds=7))
    plan = Plan(settings, lines, frozenset([cast.student.id]))
    builder = Builder(site, cast.teacher, create_set(site.db, cast.course.id, plan, START))
    builder.send(title="Cured")
    builder.press("duplicate")
    original, copy = site.db.scalars(select(ExerciseSet).order_by(ExerciseSet.id))
    copied = plan_of(site.db, copy)
    assert (copied.lines, copied.students, copy.due_at) == (lines, plan.students, settings.due_at)
    assert (copy.title, copy.published_at) == ("Cured (copy)", None)
    assert copy.seed != original.seed


def test_a_class_has_a_limit_of_sets(site, cast, build, monkeypatch):
    monkeypatch.setattr(set_creation, "MAX_SETS", 1)
    with pytest.raises(Refused, match="at most 1 sets"):
        set_creation.duplicate(site.db, build().stored, START)
