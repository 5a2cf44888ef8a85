from datetime import timedelta

import pytest

from tests.support.building import Builder
from tests.support.site import START

MEANS = ("leaf-mean", "leaf-mean")


@pytest.fixture
def build(site, cast):
    """Opens the builder on a new set of two like questions, due on 2 March at 09:00 unless it is practice."""

    def open_builder(mode="homework", kinds=MEANS, **values):
        if mode != "practice":
            values = {"due_at": START + timedelta(days=1), "minutes": 30 if mode == "quiz" else None} | values
        return Builder(site, cast.teacher, site.exercise_set(cast.course, mode, kinds, **values))

    return open_builder
