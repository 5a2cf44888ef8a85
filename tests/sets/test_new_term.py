from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from classroom.materials_saving import save, tree_columns
from classroom.times import when
from models.courses import Course, Member
from models.materials import Material
from models.sets import ExerciseSet
from tests.support.building import words
from tests.support.site import START

NEW_YORK = "America/New_York"
STUMP = '{"feature": "x1", "threshold": "3.5", "yes": {"value": "A"}, "no": {"value": "B"}}'


@pytest.fixture
def tree(site, cast):
    return save(site.db, cast.course.id, None, "Lecture tree", tree_columns(STUMP), START)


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
