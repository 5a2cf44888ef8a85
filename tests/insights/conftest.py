import pytest

from classroom.demo import add_demo
from classroom.simulated_term import Size
from models.people import User


@pytest.fixture
def demo(site, cast):
    """`demo(students)` is a simulated class of the cast's teacher."""

    def add(students=12):
        return add_demo(site.db, site.db.get(User, cast.teacher.user_id), site.clock(), Size(students))

    return add
