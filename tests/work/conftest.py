from datetime import timedelta

import pytest

from tests.support.site import START
from tests.support.working import Worker


@pytest.fixture
def homework(site, cast):
    """Two questions with three tries each, due in a day, and taken at half credit for a day more."""
    due = START + timedelta(days=1)
    kinds = ("leaf-mean", "leaf-mean")
    return site.exercise_set(cast.course, "homework", kinds, due_at=due, late_until=due + timedelta(days=1))


@pytest.fixture
def quiz(site, cast):
    """Two questions in 30 minutes. It closes in two hours."""
    kinds = ("leaf-mean", "leaf-mean")
    return site.exercise_set(cast.course, "quiz", kinds, minutes=30, due_at=START + timedelta(hours=2))


@pytest.fixture
def at_home(site, cast, homework):
    return Worker(site, cast.student, homework)


@pytest.fixture
def in_quiz(site, cast, quiz):
    worker = Worker(site, cast.student, quiz)
    worker.start()
    return worker
