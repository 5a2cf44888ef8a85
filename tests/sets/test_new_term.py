from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from classroom import materials_support
from classroom.materials_saving import save, tree_columns
from classroom.times import when
from exercises.registry import kinds
from models.courses import Course, Member
from models.materials import Material
from models.sets import ExerciseSet
from tests.support.building import Controls, words
from tests.support.materials import Teacher
from tests.support.site import START
from tests.support.working import Worker

NEW_YORK = "America/New_York"
STUMP = '{"feature": "x1", "threshold": "3.5", "yes": {"value": "A"}, "no": {"value": "B"}}'


@pytest.fixture
def tree(site, cast):
    return save(site.db, cast.course.id, None, "Lecture tree", tree_columns(STUMP), START)


@pytest.fixture
def data(site, cast, monkeypatch):
    monkeypatch.setattr(materials_support, "kinds", lambda: {"walk": kinds()["walk"]})
    return Teacher(site, cast.teacher).add(feature=[0, 1])


def copy(site, cast, **typed):
    address, typed = f"/classes/{cast.course.id}/copy", {"name": "Next term"} | typed
    page = site.client(cast.teacher).post(address, data=typed, follow_redirects=True)
    copies = select(ExerciseSet).join(Course).where(Course.name == "Next term").order_by(ExerciseSet.id)
    return page, site.db.scalars(copies).all()


@pytest.mark.storage
def test_a_copy_has_shifted_drafts_with_new_seeds_and_no_students(site, cast, build):
    site.change(cast.course, time_zone=NEW_YORK)
    times = {
        "opens_at": datetime(2027, 3, 2, 14, tzinfo=UTC),
        "due_at": datetime(2027, 3, 16, 3, 59, tzinfo=UTC),
    }
    old = build(
        "quiz", access_code="acorn", released_at=START, added_minutes=5, chosen_students=True, **times
    )
    _, [new] = copy(site, cast, first_day="2027-10-26")
    assert when(new.opens_at, NEW_YORK) == "Tue 26 Oct 2027, 09:00 EDT"
    assert when(new.due_at, NEW_YORK) == "Mon 8 Nov 2027, 23:59 EST"
    assert (new.published_at, new.released_at, new.added_minutes, new.chosen_students) == (
        None,
        None,
        0,
        False,
    )
    assert (new.minutes, len(new.items), len(old.stored.items)) == (30, 2, 2)
    assert new.seed != old.stored.seed
    assert new.access_code not in (None, "acorn")
    assert site.db.scalars(select(Member.role).where(Member.course_id == new.course_id)).all() == ["teacher"]


@pytest.mark.parametrize(
    ("hour", "day", "reading"), [(7, "2027-03-14", "03:30 EDT"), (6, "2027-11-07", "01:30 EST")]
)
def test_a_time_that_lands_on_a_change_of_the_clocks_is_pointed_out(site, cast, build, hour, day, reading):
    site.change(cast.course, time_zone=NEW_YORK)
    build(title="Small hours", due_at=datetime(2027, 3, 7, hour, 30, tzinfo=UTC))
    page, [new] = copy(site, cast, first_day=day)
    assert when(new.due_at, NEW_YORK).endswith(reading)
    assert "The clocks change at a time in “Small hours”" in words(page)


@pytest.mark.parametrize("day", ["", "soon", "9999-12-31"])
def test_a_bad_date_copies_nothing(site, cast, build, day):
    build()
    page, copies = copy(site, cast, first_day=day)
    assert (page.status_code, copies) == (422, [])


@pytest.mark.storage
def test_a_copy_uses_its_own_copy_of_the_teachers_tree(site, cast, build, tree):
    builder = build("practice", kinds=("leaf-count",))
    assert builder.send({"lines-0-material": tree.id}).status_code == 303
    _, [new] = copy(site, cast)
    material = site.db.get(Material, new.items[0].material_id)
    assert (material.course_id, material.name) == (new.course_id, "Lecture tree")


def test_a_material_that_cannot_support_a_question_is_refused_when_it_is_built(site, cast, build, tree):
    builder = build("practice", kinds=("leaf-count", "leaf-mean"))
    assert builder.send({"lines-1-material": tree.id}).status_code == 422
    assert builder.send({"lines-0-material": tree.id, "lines-1-material": 0}).status_code == 303
    refused = builder.send(mode="homework")
    assert refused.status_code == 422
    assert "practice" in refused.text.partition('id="line-0-problem"')[2].partition("</p>")[0]


def test_the_builder_takes_a_data_set_only_for_the_kinds_that_it_supports(site, cast, build, data):
    builder = build(kinds=("walk", "leaf-mean"))
    refused = builder.send({"lines-0-material": data.id, "lines-1-material": data.id})
    assert refused.status_code == 422
    assert "predicts a number" in refused.text.partition('id="line-1-problem"')[2].partition("</p>")[0]
    assert builder.send({"lines-1-material": 0}).status_code == 303
    assert "Wing" in builder.client.get(f"{builder.home}/preview").text
    assert "Wing" in Worker(site, cast.student, builder.stored).open().page.text
    assert "built-in" not in builder.client.get(builder.home).text


@pytest.mark.storage
def test_a_copy_deals_from_its_own_copy_of_a_data_set(site, cast, build, data):
    builder = build("practice", kinds=("walk",))
    builder.send({"lines-0-material": data.id})
    page, [new] = copy(site, cast)
    builder.press("archive")
    assert builder.client.post(f"/classes/{cast.course.id}/materials/{data.id}/delete").status_code == 303
    assert builder.client.post(page.request.path, data={"set": new.id}).status_code == 303
    newcomer = site.member(site.db.get(Course, new.course_id), "Newcomer")
    assert "Wing" in Worker(site, newcomer, new).open().page.text


def test_a_copys_drafts_are_published_together_or_not_at_all(site, cast, build):
    teacher = build().client
    build("quiz")
    build(title="Empty", kinds=())
    page, [homework, quiz, empty] = copy(site, cast, first_day="2027-10-26")
    assert "needs at least one question" in page.text
    ticked = Controls(page.text, "publish").values.getlist("set", type=int)
    assert ticked == [homework.id, quiz.id]

    def published(*ids):
        reply = teacher.post(page.request.path, data={"set": list(ids)})
        site.db.expire_all()
        return reply.status_code, [bool(each.published_at) for each in (homework, quiz, empty)]

    assert published(*ticked, empty.id) == (422, [False, False, False])
    assert published(site.exercise_set(cast.outsider.course, "practice", ["walk"]).id)[0] == 422
    assert published(*ticked) == published(*ticked) == (303, [True, True, False])
