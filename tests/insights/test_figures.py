from random import Random

import numpy as np
import pytest

from classroom.chances import Rate, compare
from classroom.item_analysis import FEWEST_STUDENTS, figures_for
from figures.histogram import Histogram
from models.sets import Item


def items(count, voided=()):
    return [Item(id=number, voided=number in voided) for number in range(count)]


@pytest.mark.parametrize("seed", range(5))
def test_discrimination_agrees_with_numpy(seed):
    rng = np.random.default_rng(seed)
    table = np.clip(np.round(2 * (rng.random((60, 1)) + rng.normal(0, 0.4, (60, 5)))) / 2, 0, 1)
    table[rng.random(table.shape) < 0.25] = np.nan
    credits = {
        item: {student: float(credit) for student, credit in enumerate(column) if not np.isnan(credit)}
        for item, column in enumerate(table.T)
    }
    for item, found in enumerate(figures_for(items(5, voided={4}), credits)):
        others = table[:, [other for other in range(4) if other != item]]
        kept = ~np.isnan(table[:, item]) & ~np.isnan(others).all(axis=1)
        expected = np.corrcoef(table[kept, item], np.nanmean(others[kept], axis=1))[0, 1]
        assert found.discrimination == pytest.approx(expected)
        assert (found.compared, found.right) == (kept.sum(), (table[:, item] == 1).sum())


def test_too_few_or_identical_students_give_no_discrimination():
    def strength(students, first):
        rng = Random(0)
        credits = {0: {each: first(rng) for each in range(students)}}
        credits[1] = {each: rng.random() for each in range(students)}
        return [each.discrimination for each in figures_for(items(2), credits)]

    assert None not in strength(FEWEST_STUDENTS, Random.random)
    assert strength(FEWEST_STUDENTS - 1, Random.random) == [None, None]
    assert strength(50, lambda _: 1 / 3) == [None, None]


def test_a_band_holds_its_lower_edge_and_the_last_holds_100():
    figure = Histogram([0, 9.99, 10, 100 * sum([0.1] * 8), 90, 100], "Scores")
    assert figure.counts == [2, 1, 0, 0, 0, 0, 0, 0, 1, 2]
    assert figure.equivalent()[0].rows[-1] == ("90% to 100%", "2")


@pytest.mark.parametrize(
    ("fell", "rose", "verdict"),
    [(6, 0, "rarer"), (5, 0, "unclear"), (15, 5, "rarer"), (14, 6, "unclear"), (1, 9, "commoner")],
)
def test_the_verdict_is_a_two_sided_sign_test(fell, rose, verdict):
    before = dict.fromkeys(range(fell + rose), Rate(2, 4))
    after = {student: Rate(1 if student < fell else 3, 4) for student in before}
    assert compare(before, after).verdict == verdict


def test_only_students_with_chances_on_both_sides_are_compared():
    change = compare({1: Rate(1, 2), 2: Rate(50, 50)}, {1: Rate(0, 3), 3: Rate(0, 50)})
    assert (change.students, change.before, change.after) == (1, Rate(1, 2), Rate(0, 3))
    assert change.verdict == "too few"


def test_fewer_mistakes_in_fewer_chances_is_not_rarer():
    before, after = dict.fromkeys(range(20), Rate(5, 10)), dict.fromkeys(range(20), Rate(1, 2))
    assert compare(before, after).verdict == "unclear"
