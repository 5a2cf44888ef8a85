"""Exercises on which other graders have given wrong marks, set as homework."""

from html import unescape

import pytest

from classroom.dealing import deal_item
from exercises.contract import LEVELS
from exercises.registry import kinds
from tests.support.working import Worker


def homework_on(site, cast, kind, params):
    worker = Worker(site, cast.student, site.exercise_set(cast.course, "homework", (kind,)))
    site.change(worker.open().dealt, params=params)
    return worker


@pytest.mark.parametrize("level", LEVELS)
def test_no_two_options_read_the_same(site, cast, level):
    homework = site.exercise_set(cast.course, "homework", tuple(kinds()), level, seed="fixed")
    dealt = [deal_item(site.db, homework, item, "A").exercise for item in homework.items]
    choices = [field for exercise in dealt for field in exercise.prompt.fields if hasattr(field, "options")]
    assert choices
    for field in choices:
        assert len({option.text for option in field.options}) == len(field.options), field


@pytest.mark.parametrize("chosen", "AB")
def test_either_class_of_a_tied_leaf_is_right(site, cast, chosen):
    worker = homework_on(site, cast, "leaf-majority", {"labels": list("ABABAB")})
    worker.open().check({"class": chosen, "errors": "3", "share": "1/2"})
    assert worker.attempt.points == 1


def test_a_threshold_is_shown_as_it_is_marked(site, cast):
    tree = {"feature": "x1", "threshold": "2.46", "yes": {"value": "A"}, "no": {"value": "B"}}
    worker = homework_on(site, cast, "walk", {"tree": tree, "point": {"x1": "2.48"}})
    tab = worker.open()
    assert "≤ 2.46" in unescape(tab.page.text) and "≤ 2.5" not in unescape(tab.page.text)
    tab.check({"path": "no", "prediction": "B"})
    assert worker.attempt.points == 1
