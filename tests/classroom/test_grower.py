from dataclasses import replace
from fractions import Fraction

import pytest

from classroom.grower import Growth, Plan, Step
from classroom.grower_data import SAMPLES, Sample, invented, sampled
from classroom.refusal import Refused
from tests.support.published import TWELVE_POINTS
from trees.fit import fit
from trees.impurity import split_score
from trees.setting import Dataset
from trees.splits import divide
from trees.tree import depth

TWELVE = Sample(TWELVE_POINTS[0], tuple(TWELVE_POINTS[1]), ())


def grown(sample, questions, **limits):
    plan = Plan(**limits)
    for _ in range(questions):
        plan = Growth(sample, plan).with_best()
    return Growth(sample, plan)


@pytest.mark.parametrize("name", SAMPLES)
def test_best_questions_one_by_one_give_the_best_first_tree(name):
    sample = invented(name)
    assert grown(sample, 6).tree == fit(sample.setting, sample.training, max_depth=5, max_leaves=7)


def test_growing_ends_with_the_reason():
    with pytest.raises(Refused, match="pure"):
        grown(TWELVE, 4).with_best()
    with pytest.raises(Refused, match="within the limits"):
        grown(TWELVE, 1, max_depth=1).with_best()


def test_a_cut_keeps_its_own_threshold_and_is_ranked():
    setting, rows = TWELVE_POINTS
    growth = Growth(TWELVE, Plan((Step((), 1, Fraction(21, 10)),)))
    verdict = growth.verdict
    assert growth.tree.threshold == Fraction(21, 10)
    assert verdict.chosen.score == split_score(divide(rows, "x2", Fraction(21, 10)), "gini")
    assert (verdict.best.threshold, verdict.best.score) == (Fraction(7, 2), Fraction(5, 18))
    assert verdict.rank > 1
    assert Growth(TWELVE, growth.with_last_improved()).tree == fit(setting, rows, max_depth=1)


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (Step((), 0, Fraction(99)), "no training points on one side"),
        (Step((), 0, Fraction(3, 2)), "a leaf needs 5"),
        (Step(("yes",), 0, Fraction(2)), "not in the tree"),
    ],
)
def test_a_cut_that_is_not_allowed_says_why(step, reason):
    with pytest.raises(Refused, match=reason):
        Growth(TWELVE, Plan(min_leaf=5)).with_cut(step)


def test_a_limit_hides_cuts_without_forgetting_them():
    growth = grown(TWELVE, 4)
    limited = Growth(TWELVE, replace(growth.plan, max_depth=1))
    assert depth(limited.tree) == 1
    assert Growth(TWELVE, replace(limited.plan, max_depth=5)).tree == growth.tree


def test_a_full_tree_keeps_the_cuts_made_by_hand():
    growth = Growth(TWELVE, Plan((Step((), 1, Fraction(2)),), max_depth=3, full=True))
    assert (growth.tree.feature, growth.tree.threshold, depth(growth.tree)) == ("x2", 2, 3)
    assert depth(Growth(TWELVE, growth.undone()).tree) == 1


def test_a_teachers_rows_are_split_the_same_way_each_time():
    dataset = Dataset(*TWELVE_POINTS)
    one, again = sampled(dataset, 1, 0), sampled(dataset, 1, 0)
    assert one.training == again.training
    assert (len(one.training), len(one.test)) == (8, 4)
    assert not [row for row in one.test if row in one.training]
    assert [feature.name for feature in one.setting.features] == ["x2", "x1"]
