"""The growing kinds' keys against scikit-learn and the published tables."""

from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from exercises.contract import LEVELS
from exercises.exercise import Exercise, deal, load
from exercises.growing import best_split, grow
from exercises.growing.decision import Rules
from tests.support.published import EIGHT_POINTS, INCOME, PLAY_TENNIS, PLAY_TENNIS_HEAD, TWELVE_POINTS
from trees.fit import fit
from trees.tree import Leaf, Node

every_level = pytest.mark.parametrize("level", LEVELS)


def dealt(kind, level):
    return [deal(kind, level, seed) for seed in range(25)]


def near(text, value):
    return float(Fraction(text)) == pytest.approx(value, abs=0.00501)


def arrays(params):
    x = np.array([[float(row.point[f.name]) for f in params.setting.features] for row in params.examples])
    y = np.array([row.target for row in params.examples])
    return x, y if params.setting.classes else y.astype(float)


def fitted(x, y, criterion, **limits):
    if criterion == "rss":
        return DecisionTreeRegressor(random_state=0, **limits).fit(x, y)
    return DecisionTreeClassifier(criterion=criterion, random_state=0, **limits).fit(x, y)


def stump_scores(x, y, criterion, **limits):
    """Before, yes side, no side, and the split's score."""
    inner = fitted(x, y, criterion, max_depth=1, **limits).tree_
    totals = inner.impurity * inner.n_node_samples
    if criterion == "rss":
        return *totals, totals[1:].sum()
    return *inner.impurity, totals[1:].sum() / len(y)


def as_tree(model, setting, node=0):
    inner = model.tree_
    if inner.children_left[node] < 0:
        value = inner.value[node][0]
        return Leaf(model.classes_[value.argmax()] if setting.classes else f"{value[0]:.4f}")
    sides = (as_tree(model, setting, side[node]) for side in (inner.children_left, inner.children_right))
    return Node(setting.features[inner.feature[node]].name, Fraction(inner.threshold[node]), *sides)


def their_answer(exercise):
    """scikit-learn's tree, typed into the exercise's fields."""
    params, fields = exercise.params, exercise.prompt.fields
    rules = params.rules
    limits = {"min_samples_leaf": rules.min_leaf, "min_samples_split": rules.min_split}
    model = fitted(*arrays(params), rules.criterion, max_depth=rules.max_depth, **limits)
    tree = as_tree(model, params.setting)
    if params.whole_tree:
        return {"tree": fields[0].write(tree)}
    nodes = {"root": tree, "yes": tree.yes, "no": tree.no}
    texts = {name: fields[0].write(node if isinstance(node, Node) else None) for name, node in nodes.items()}
    if params.point:
        texts["prediction"] = f"{model.predict([[float(x) for x in params.point.values()]])[0]:.3f}"
    return texts


def credit(exercise, texts):
    return exercise.grade(exercise.read(texts)).credit


@every_level
def test_impurity(level):
    for exercise in dealt("impurity", level):
        key = exercise.key()
        shares = [np.unique(leaf, return_counts=True)[1] / len(leaf) for leaf in exercise.params.leaves]
        for place, p in enumerate(shares, 1):
            suffix = f"_{place}" if level == 3 else ""
            assert near(key[f"gini{suffix}"], (p * (1 - p)).sum())
            assert level == 1 or near(key[f"entropy{suffix}"], entropy(p, base=2))
        if level == 3:
            assert key["purest"] == f"Leaf {1 + np.argmin([entropy(p) for p in shares])}"
            assert key["confident"] == f"Leaf {1 + np.argmax([p.max() for p in shares])}"


@every_level
def test_split_score(level):
    for exercise in dealt("split-score", level):
        params, key = exercise.params, exercise.key()
        side = [[row.point[params.feature] > params.threshold] for row in params.examples]
        before, yes, no, score = stump_scores(side, arrays(params)[1], params.criterion)
        assert near(key["yes"], yes) and near(key["no"], no) and near(key["score"], score)
        assert level < 3 or (near(key["before"], before) and near(key["gain"], before - score))


@every_level
def test_best_split(level):
    for exercise in dealt("best-split", level):
        params, key = exercise.params, exercise.key()
        before, _, _, score = stump_scores(*arrays(params), params.criterion)
        assert near(list(key.values())[-1], before - score if level == 3 else score)
        root = as_tree(fitted(*arrays(params), params.criterion, max_depth=1), params.setting)
        assert credit(exercise, {**key, "split": f"{root.feature} <= {root.threshold}"}) == 1


@pytest.mark.parametrize(("kind", "level"), [("grow", 1), ("grow", 2), ("grow", 3), ("stopping", 3)])
def test_scikit_learn_s_tree_earns_full_credit_however_it_breaks_ties(kind, level):
    for exercise in dealt(kind, level):
        assert credit(exercise, their_answer(exercise)) == 1


def test_the_split_that_is_made_under_limits():
    for exercise in dealt("stopping", 1):
        params = exercise.params
        limits = {"min_samples_leaf": params.rules.min_leaf, "min_samples_split": params.rules.min_split}
        root = as_tree(fitted(*arrays(params), "gini", max_depth=1, **limits), params.setting)
        made = "no split"
        if isinstance(root, Node):
            made = params.setting.feature(root.feature).question(root.threshold)
        assert credit(exercise, {**exercise.key(), "made": made}) == 1


def test_cutting_back_leaves_what_a_recursion_on_the_rows_leaves():
    def leaves(tree, rows, room, least):
        if isinstance(tree, Leaf) or not room or len(rows) < least:
            return 1
        return sum(
            leaves(tree.child(turn), [row for row in rows if tree.turn(row.point) == turn], room - 1, least)
            for turn in ("yes", "no")
        )

    for exercise in dealt("stopping", 2):
        params = exercise.params
        expected = leaves(params.tree, params.examples, params.rules.max_depth, params.rules.min_split)
        assert exercise.key()["leaves"] == str(expected)


@every_level
def test_categorical(level):
    for exercise in dealt("categorical", level):
        *columns, labels = zip(*exercise.params.rows, strict=True)
        gains = [mutual_info_score(column, labels) / np.log(2) for column in columns]
        key = exercise.key()
        typed = [text for name, text in key.items() if name.startswith("gain")]
        assert len(typed) == level and all(map(near, typed, gains, strict=True))
        assert level == 1 or key["root"] == exercise.params.head[np.argmax(gains)]


def test_play_tennis():
    exercise = load("categorical", {"head": [*PLAY_TENNIS_HEAD], "rows": [[*row] for row in PLAY_TENNIS]})
    params = exercise.params
    assert round(params.before, 4) == 0.9403
    assert [round(params.gain(column), 4) for column in params.columns] == [0.2467, 0.0292, 0.1518, 0.0481]
    assert exercise.key()["root"] == "Outlook"


def test_income():
    exercise = Exercise(best_split.KIND, best_split.BestSplit(INCOME[1]))
    assert (exercise.key()["split"], exercise.key()["gini"]) == ("income ≤ 97.5", "0.30")
    scores = {row[0]: row[-1] for row in exercise.params.node.table().rows}
    assert (scores["income ≤ 80"], scores["income ≤ 110"]) == ("0.343", "0.343")


def test_the_twelve_and_eight_point_trees():
    twelve = Exercise(grow.KIND, grow.Grow(TWELVE_POINTS[1], Rules(), whole_tree=True))
    assert twelve.read(twelve.key()).answers["tree"] == fit(*TWELVE_POINTS)
    eight = Exercise(grow.KIND, grow.Grow(EIGHT_POINTS[1], Rules("rss", 2), point={"x": Fraction(2)}))
    assert eight.key() == {"root": "x ≤ 4.5", "yes": "x ≤ 3.5", "no": "x ≤ 7.5", "prediction": "1.67"}
