from fractions import Fraction

import pytest

from tests.support.published import EIGHT_POINTS, INCOME, TWELVE_POINTS, data
from trees.evaluation import accuracy, confusion, examples_by_node, mean_squared_error, reaching, refitted
from trees.fit import fit
from trees.impurity import entropy, error_rate, gini, split_gain, split_score
from trees.prediction import majority, mean, squared_error
from trees.setting import Example
from trees.splits import best_splits, candidate_splits, thresholds
from trees.tree import Leaf, Node, depth, leaves, questions, replaced


def test_twelve_points():
    setting, examples = TWELVE_POINTS
    zero, one = Leaf("0"), Leaf("1")
    tree = fit(setting, examples)
    assert tree == Node(
        "x1",
        Fraction("3.5"),
        Node("x2", Fraction(4), zero, one),
        Node("x2", Fraction("4.5"), one, Node("x1", Fraction("5.5"), zero, one)),
    )
    assert (len(questions(tree)), len(leaves(tree)), depth(tree), accuracy(tree, examples)) == (4, 5, 3, 1)
    reached = examples_by_node(tree, examples)
    assert [len(here) for here in reached.values()] == [12, 6, 5, 1, 6, 4, 2, 1, 1]
    assert all(reaching(tree, path, examples) == here for path, here in reached.items())
    assert all(len(best_splits(setting, reached[path])) == 1 for path, _ in questions(tree))


def test_the_stump_of_the_twelve_points():
    setting, examples = TWELVE_POINTS
    stump = fit(setting, examples, max_depth=1)
    assert accuracy(stump, examples) == Fraction(10, 12)
    assert confusion(stump, examples) == {("0", "0"): 5, ("0", "1"): 1, ("1", "0"): 1, ("1", "1"): 5}
    assert best_splits(setting, examples)[0].score == Fraction(5, 18)
    pruned = replaced(replaced(fit(setting, examples), ("yes",), Leaf("")), ("no",), Leaf(""))
    assert refitted(setting, pruned, examples) == stump


def test_eight_points():
    setting, examples = EIGHT_POINTS
    tree = fit(setting, examples, max_depth=2)
    assert [node.threshold for _, node in questions(tree)] == [4.5, 3.5, 7.5]
    assert [leaf.value for _, leaf in leaves(tree)] == ["5/3", "4", "20/3", "9"]
    assert mean_squared_error(tree, examples) == Fraction(1, 6)


def test_the_mean_beats_the_median():
    targets = [Fraction(3), Fraction(5), Fraction(10)]
    assert (mean(targets), squared_error(targets, 6), squared_error(targets, 5)) == (6, 26, 29)


def test_income():
    scores = {split.threshold: split.score for split in candidate_splits(*INCOME)}
    assert list(scores) == thresholds(INCOME[1], "income")
    assert [split.threshold for split in best_splits(*INCOME)] == [97.5]
    assert (scores[97.5], scores[80], scores[110]) == (Fraction(3, 10), Fraction(12, 35), Fraction(12, 35))


def test_gini_tells_apart_splits_that_the_error_rate_does_not():
    def groups(*sides):
        return [[Example({}, "a")] * a + [Example({}, "b")] * b for a, b in sides]

    assert error_rate([300, 100]) == Fraction(3, 4) * error_rate([200, 400]) == Fraction(1, 4)
    assert split_score(groups((300, 100), (100, 300)), "gini") == Fraction(3, 8)
    assert split_score(groups((200, 400), (200, 0)), "gini") == Fraction(1, 3)
    assert split_gain(groups((200, 400), (200, 0)), "gini") == Fraction(1, 6)


def test_impurities():
    assert entropy([9, 5]) == pytest.approx(0.9403, abs=5e-5)
    assert (entropy([4, 4]), str(entropy([4, 0])), gini([4, 4]), gini([4, 0])) == (1, "0.0", 0.5, 0)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_tied_cuts_are_all_reported_and_fit_takes_the_lowest(criterion):
    setting, examples = data(["x"], enumerate("00100100", 1), "class")
    assert [split.threshold for split in best_splits(setting, examples, criterion)] == [2.5, 6.5]
    assert fit(setting, examples, criterion).threshold == 2.5


def test_a_tie_between_unlike_cuts():
    setting, examples = data(["x"], enumerate("00100010", 1), "class")
    assert [split.threshold for split in best_splits(setting, examples)] == [2.5, 6.5]


def test_a_tied_leaf_has_two_majorities():
    assert majority("BABABA") == ("A", "B")
    assert majority("BABABA", ("C", "B", "A")) == ("B", "A")
