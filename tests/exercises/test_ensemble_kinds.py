"""The keys of the pruning and forest kinds, against brute force and scikit-learn."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from numpy.random import default_rng
from sklearn.ensemble import BaggingClassifier
from sklearn.tree import DecisionTreeClassifier

from exercises.contract import LEVELS
from exercises.ensembles.bagging import Bagging
from exercises.ensembles.counted import CountedTree
from exercises.ensembles.importance import Importance
from exercises.exercise import Exercise, load
from exercises.registry import kinds
from exercises.settings import plain_setting
from tests.support.keys import credits, dealt, numbers, says
from trees.tree import Leaf, Node, leaves, subtree

SETTING = plain_setting("class", features=3)


def below(grown, path):
    """The class counts of the leaves under a node."""
    pairs = zip(leaves(grown.tree), grown.counts, strict=True)
    return np.array([counts for (end, _), counts in pairs if end[: len(path)] == path])


def errors(counts):
    return int((counts.sum(axis=-1) - counts.max(axis=-1)).sum())


def every_subtree(grown, path=()):
    """The errors and the leaves of each."""
    found = [(errors(below(grown, path).sum(axis=0)), 1)]
    if isinstance(subtree(grown.tree, path), Node):
        sides = product(*(every_subtree(grown, (*path, turn)) for turn in ("yes", "no")))
        found += [(yes[0] + no[0], yes[1] + no[1]) for yes, no in sides]
    return found


def after_pruning(grown, path):
    branch = below(grown, path)
    added = errors(branch.sum(axis=0)) - errors(branch)
    return errors(below(grown, ())) + added, len(grown.counts) - len(branch) + 1


def from_sklearn(model, node=0):
    """A fitted tree with its counts. Thresholds are halves, which floats hold exactly."""
    nodes = model.tree_
    if nodes.children_left[node] < 0:
        counts = (nodes.value[node, 0] * nodes.weighted_n_node_samples[node]).round().astype(int)
        return CountedTree(Leaf("AB"[counts.argmax()]), (tuple(counts.tolist()),))
    yes, no = (from_sklearn(model, side[node]) for side in (nodes.children_left, nodes.children_right))
    tree = Node(f"x{nodes.feature[node] + 1}", Fraction(nodes.threshold[node]), yes.tree, no.tree)
    return CountedTree(tree, yes.counts + no.counts)


def noisy(seed):
    rng = default_rng(seed)
    x = rng.integers(10, size=(24, 3))
    return x, (x.sum(axis=1) + rng.normal(0, 4, len(x)) > 13.5).astype(int)


def test_validation_errors_are_those_of_each_pruned_tree():
    for params, key in dealt("prune", 1):
        grown, classes, missed = params.grown, params.setting.classes, []
        for cut in (None, *params.cuts.values()):
            missed.append(0)
            for row in params.validation:
                path, node = (), grown.tree
                while isinstance(node, Node) and path != cut:
                    turn = "no" if row.point[node.feature] > node.threshold else "yes"
                    path, node = (*path, turn), getattr(node, turn)
                missed[-1] += classes[below(grown, path).sum(axis=0).argmax()] != row.target
        assert numbers(key["validation_errors"]) == missed
        assert missed[list(params.candidates).index(key["keep"])] == min(missed)


def test_costs_are_errors_plus_alpha_for_each_leaf():
    for params, key in dealt("prune", 2):
        a_leaf = leaves(params.grown.tree)[0][0]
        scored = [after_pruning(params.grown, path) for path in (a_leaf, *params.cuts.values())]
        costs = [wrong + params.alpha * size for wrong, size in scored]
        assert numbers(key["training_errors"]) == [wrong for wrong, _ in scored]
        assert numbers(key["costs"]) == costs
        assert costs[list(params.candidates).index(key["keep"])] == min(costs)


def test_the_cheapest_subtree_and_the_weakest_link_agree_with_trying_every_subtree():
    for params, key in dealt("prune", 3):
        grown, subtrees = params.grown, every_subtree(params.grown)
        whole_errors, whole_size = errors(below(grown, ())), len(grown.counts)
        cheapest = min((wrong + params.alpha * size, size) for wrong, size in subtrees)
        assert (Fraction(key["cost"]), int(key["leaves"])) == cheapest
        prices = dict(zip(grown.names.values(), numbers(key["break_even"]), strict=True))
        for path, name in grown.names.items():
            wrong, size = after_pruning(grown, path)
            assert wrong + prices[name] * size == pytest.approx(
                whole_errors + prices[name] * whole_size, abs=0.03
            )
        first = min(
            (wrong - whole_errors) / (whole_size - size) for wrong, size in subtrees if size < whole_size
        )
        assert prices[key["weakest"]] == pytest.approx(first, abs=0.0051) and first > 0


@pytest.mark.parametrize("seed", range(10))
def test_importances_are_scikit_learn_s(seed):
    model = DecisionTreeClassifier(max_leaf_nodes=6, random_state=0).fit(*noisy(seed))
    key = kinds()["importance"].key(Importance(from_sklearn(model), setting=SETTING))
    assert numbers(key["importances"]) == pytest.approx(model.feature_importances_, abs=0.0051)
    assert numbers(key["totals"]) == pytest.approx(
        model.tree_.compute_feature_importances(False), abs=0.00051
    )


@pytest.mark.parametrize("level", LEVELS)
def test_working_from_the_printed_figures_earns_full_credit_for_importance(level):
    for params, _ in dealt("importance", level, 60):
        n, gini = params.sizes, {path: round(float(g) + 1e-9, 3) for path, g in params.ginis.items()}
        gains = [
            gini[path] - sum(n[*path, turn] / n[path] * gini[*path, turn] for turn in ("yes", "no"))
            for path in params.grown.names
        ]
        if level == 1:
            gains = [round(float(gain) + 1e-9, 3) for gain in params.gains]
        own = [round(n[path] / 20 * gain, 3) for path, gain in zip(params.grown.names, gains, strict=True)]
        totals = [round(sum(own[place] for place in places), 3) for places in params.asked.values()]
        typed = {"credits": own, "totals": totals, "importances": [round(t / sum(totals), 2) for t in totals]}
        texts = {name: ", ".join(map(str, values)) for name, values in typed.items()}
        assert set(credits(Exercise(kinds()["importance"], params), **texts).values()) == {1}


@pytest.mark.parametrize("seed", range(6))
def test_bagging_combines_trees_as_scikit_learn_does(seed):
    x, y = noisy(seed)
    model = BaggingClassifier(DecisionTreeClassifier(max_leaf_nodes=3), 5, random_state=seed).fit(x, y)
    forest, samples = tuple(map(from_sklearn, model.estimators_)), model.estimators_samples_
    numbered = tuple(tuple((sample + 1).tolist()) for sample in samples)
    votes, probabilities = np.array([tree.predict(x) for tree in model.estimators_]), model.predict_proba(x)
    for row, values in enumerate(x.tolist()):
        if unseen := [k for k, sample in enumerate(samples) if row not in sample]:
            point = {f"x{k}": Fraction(value) for k, value in enumerate(values, 1)}
            key = kinds()["bagging"].key(Bagging(forest, point, True, numbered, row + 1, SETTING))
            assert float(key["probability"]) == pytest.approx(probabilities[row, 0], abs=0.0051)
            assert probabilities[row, "AB".index(key["likeliest"])] > 0.4999
            assert key["majority"] == "AB"[int(votes[:, row].mean() > 0.5)]
            assert key["out_of_bag"] == ", ".join(f"Tree {k + 1}" for k in unseen)
            assert key["fair_vote"] == "AB"[int(votes[unseen, row].mean() > 0.5)]


@pytest.mark.parametrize("level", LEVELS)
def test_dealt_forests_disagree_and_their_leaves_hold_their_samples(level):
    for params, _ in dealt("bagging", level):
        assert len({says(grown.tree, params.point) for grown in params.forest}) == 2
        assert len({below(grown, ()).sum() for grown in params.forest}) == 1
        assert all(len(sample) == below(params.forest[0], ()).sum() for sample in params.samples)


def stump(*counts):
    tree = {"feature": "x1", "threshold": "5", "yes": {"value": "A"}, "no": {"value": "B"}}
    return {"tree": tree, "counts": list(counts)}


def test_one_sure_tree_outweighs_two_doubtful_ones():
    flipped = stump([1, 0], [0, 9])
    flipped["tree"]["threshold"] = "1"
    forest = [stump([3, 2], [0, 5]), stump([3, 2], [1, 4]), flipped]
    key = load("bagging", {"forest": forest, "point": {"x1": "3"}, "compare": True}).key()
    assert (key["majority"], key["probability"], key["likeliest"]) == ("A", "0.40", "B")


@pytest.mark.parametrize("name", ["prune", "importance"])
@pytest.mark.parametrize(
    ("counts", "cause"),
    [
        ([[3, 1]], "each leaf needs its counts"),
        ([[3, 1], [4]], "a count for each class"),
        ([[3, 1], [0, 0]], "1 to a million rows"),
        ([[3, 1], [4, 1]], "predicts its majority"),
    ],
)
def test_counts_that_do_not_fit_the_tree_are_refused(name, counts, cause):
    with pytest.raises(ValueError, match=cause):
        load(name, {"grown": stump(*counts)})
