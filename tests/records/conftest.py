from datetime import timedelta

import pytest

from classroom import closing
from tests.support.records import answer, excuse
from tests.support.site import START


@pytest.fixture
def homework(site, cast):
    """Two questions of a point each, due in a day, and taken at half credit for a day more."""
    dates = {"due_at": START + timedelta(days=1), "late_until": START + timedelta(days=2)}
    return site.exercise_set(cast.course, "homework", ["leaf-mean"] * 2, title="Means", **dates)


@pytest.fixture
def quiz(site, cast):
    """Only its teacher releases it."""
    terms = {"minutes": 30, "due_at": START + timedelta(hours=2), "releases_itself": False}
    return site.exercise_set(cast.course, "quiz", ["leaf-mean"] * 2, title="Test quiz", **terms)


@pytest.fixture
def teacher(site, cast):
    return site.client(cast.teacher)


@pytest.fixture
def home(cast):
    return f"/classes/{cast.course.id}"


@pytest.fixture
def closed(site, cast, homework, teacher):
    """The homework is over, with a student in each state. The cast's two are not on the roster."""
    people = {
        name: site.member(
            cast.course,
            name,
            on_roster=True,
            email=f"{name.lower()}@example.edu",
            student_id=f"00{place}",
            lms_login=name.lower(),
            section="Red" if place < 2 else "Blue",
        )
        for place, name in enumerate(["Full", "Zero", "Late", "Missing", "Excused"])
    }
    answer(site, people["Full"], homework, True, True)
    answer(site, people["Zero"], homework, False)
    answer(site, people["Excused"], homework, True)
    excuse(teacher, homework, people["Excused"])
    site.clock.advance(hours=30)
    answer(site, people["Late"], homework, True)
    site.clock.advance(days=2)
    closing.settle(site.db, site.clock())
    return people
