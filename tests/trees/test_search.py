"""The split search against brute force and scikit-learn."""

import math
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.support.published import data
from trees.bits import Bits
from trees.columns import Columns
from trees.evaluation import examples_by_node, predict
from trees.exact import write_exact
from trees.fit import fit
from trees.impurity import split_gain, split_score
from trees.setting import Example
from trees.splits import best_splits, candidate_splits, divide, thresholds
from trees.tree import Leaf, Node, depth, leaves, questions, subtrees

CRITERIA = ["gini", "entropy", "rss"]


def random_data(seed, criterion, most_rows=25):
    rng = np.random.default_rng(seed)
    x = rng.integers(0, 9, (rng.integers(4, most_rows), rng.integers(1, 4)))
    y = rng.integers(0, 12 if criterion == "rss" else rng.integers(2, 5), len(x))
    names = [f"f{column}" for column in range(x.shape[1])]
    return x, y, *data(names, np.column_stack([x, y]), "number" if criterion == "rss" else "class")


def exact_cost(groups, criterion):
    """For entropy, 2 to the power of the total bits: a fraction that orders as the score does."""
    if criterion != "entropy":
        return split_score(groups, criterion)
    return math.prod(
        Fraction(len(group), count) ** count
        for group in groups
        for count in Counter(example.target for example in group).values()
    )


def brute_force(setting, examples, criterion, min_leaf=1):
    costs = {
        (feature.name, threshold): exact_cost(sides, criterion)
        for feature in setting.features
        for threshold in thresholds(examples, feature.name)
        if min(map(len, sides := divide(examples, feature.name, threshold))) >= min_leaf
    }
    return [question for question, cost in costs.items() if cost == min(costs.values())]


def asked(splits):
    return [(split.feature, split.threshold) for split in splits]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_every_optimum_is_found(criterion):
    ties = 0
    for seed in range(200):
        _, _, setting, examples = random_data(seed, criterion, 14)
        best = best_splits(setting, examples, criterion, 1 + seed % 3)
        assert asked(best) == brute_force(setting, examples, criterion, 1 + seed % 3)
        ties += len(best) > 1
    assert ties > 5


@pytest.mark.parametrize("criterion", CRITERIA)
def test_candidates_carry_their_scores(criterion):
    for seed in range(30):
        _, _, setting, examples = random_data(seed, criterion)
        for split in candidate_splits(setting, examples, criterion):
            sides = divide(examples, split.feature, split.threshold)
            expected = (split_score(sides, criterion), split_gain(sides, criterion))
            assert (split.score, split.gain) == (
                pytest.approx(expected) if criterion == "entropy" else expected
            )
            assert split.sizes == tuple(map(len, sides))


def their_tree(x, y, criterion, **limits):
    if criterion == "rss":
        return DecisionTreeRegressor(random_state=0, **limits).fit(x, y)
    return DecisionTreeClassifier(criterion=criterion, random_state=0, **limits).fit(x, y)


def as_questions(model, node=0):
    inner = model.tree_
    if inner.children_left[node] < 0:
        return Leaf("")
    sides = (as_questions(model, side[node]) for side in (inner.children_left, inner.children_right))
    return Node(f"f{inner.feature[node]}", Fraction(inner.threshold[node]), *sides)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_agrees_with_scikit_learn_up_to_ties(criterion):
    untied = 0
    for seed in range(200):
        x, y, setting, examples = random_data(seed, criterion)
        max_depth, min_leaf, min_split = 1 + seed % 5, 1 + seed % 3, 2 + seed % 7
        model = their_tree(
            x, y, criterion, max_depth=max_depth, min_samples_leaf=min_leaf, min_samples_split=min_split
        )
        theirs, tied = as_questions(model), False
        reached = examples_by_node(theirs, examples)
        for path, node in questions(theirs):
            best = asked(best_splits(setting, reached[path], criterion, min_leaf))
            assert (node.feature, node.threshold) in best
            tied |= len(best) > 1
        # Rounding decides whether scikit-learn takes a split that gains nothing: a tie with not splitting.
        tied |= any(
            split.gain == 0 and len({example.target for example in reached[path]}) > 1
            for path, _ in leaves(theirs)
            for split in best_splits(setting, reached[path], criterion, min_leaf)
        )
        if not tied:
            untied += 1
            ours = fit(
                setting, examples, criterion, max_depth=max_depth, min_leaf=min_leaf, min_split=min_split
            )
            assert [path for path, _ in subtrees(ours)] == list(reached)
            predictions = [float(Fraction(predict(ours, example.point))) for example in examples]
            assert predictions == pytest.approx(model.predict(x))
    assert untied > 80


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("max_leaves", [2, 5, 9])
def test_the_best_leaf_grows_first_as_in_scikit_learn(criterion, max_leaves):
    rng = np.random.default_rng(max_leaves)
    x = rng.integers(0, 1000, (1500, 3))
    y = (x @ [3, 2, 1] + rng.integers(0, 1500, len(x))) // (10 if criterion == "rss" else 2000)
    setting, examples = data(
        ["f0", "f1", "f2"], np.column_stack([x, y]), "number" if criterion == "rss" else "class"
    )
    ours = fit(setting, examples, criterion, max_leaves=max_leaves)
    theirs = as_questions(their_tree(x, y, criterion, max_leaf_nodes=max_leaves))
    assert len(leaves(ours)) == max_leaves
    assert asked(node for _, node in questions(ours)) == asked(node for _, node in questions(theirs))


@pytest.mark.parametrize("digits", [9, 17, 25])
def test_digits_beyond_a_float_still_count(digits):
    tiny = Fraction(1, 10**digits)
    for seed in range(40):
        _, _, setting, plain = random_data(seed, "rss", 12)
        nudges = np.random.default_rng(seed).integers(0, 3, len(plain)).tolist()
        examples = [
            Example(
                {name: 1000 + x * tiny for name, x in row.point.items()},
                write_exact(10**12 + row.number % 2 + nudge * tiny),
            )
            for row, nudge in zip(plain, nudges, strict=True)
        ]
        assert asked(best_splits(setting, examples)) == brute_force(setting, examples, "rss")


def test_entropies_tie_exactly_whatever_their_terms():
    assert Bits([4], []) == Bits([2, 2, 2, 2], [])
    assert Bits([60_000, 30_000], [20_000]) == Bits([30_000, 60_000, 1], [20_000])
    assert Bits([6, 6], [3, 3, 3, 3]) == Bits([2] * 6, [])
    assert -Bits([3], []) < Bits([], []) < Bits([3], [2])
    # These differ by far less than floats can see beside the shared term.
    assert Bits([10**9, 500, 500], [10**9]) < Bits([10**9, 499, 501], [10**9])
    assert Bits([10**9, 50_000, 50_000], [10**9]) < Bits([10**9, 49_999, 50_001], [10**9])


def test_a_split_that_gains_nothing_is_still_taken():
    setting, examples = data(["x1", "x2"], [(0, 0, "a"), (0, 1, "b"), (1, 0, "b"), (1, 1, "a")], "class")
    assert len(leaves(fit(setting, examples, "entropy"))) == 4


def test_rows_that_cannot_be_told_apart_share_a_leaf():
    assert fit(*data(["x"], [(1, "b"), (1, "a")], "class")) == Leaf("a")


def test_a_very_deep_tree_needs_no_recursion():
    assert depth(fit(*data(["x"], [(x, x % 2) for x in range(1200)], "class"))) == 1199


def test_columns_give_back_their_examples():
    _, _, setting, examples = random_data(1, "rss")
    columns = Columns.of(setting, examples)
    assert (list(columns), columns[1:3]) == (list(examples), list(examples[1:3]))
    assert fit(setting, columns) == fit(setting, examples)


def test_a_criterion_must_suit_the_task():
    with pytest.raises(ValueError, match="RSS"):
        fit(*random_data(1, "rss")[2:], "gini")
