"""The keys of the staircase and the judging kinds, against scikit-learn and NumPy."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from sklearn.metrics import accuracy_score, confusion_matrix, mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from exercises.contract import LEVELS
from exercises.exercise import Exercise, deal
from exercises.source import Source
from tests.support.keys import credits, dealt, numbers, says
from trees.fit import fit
from trees.tree import depth

every_level = pytest.mark.parametrize("level", LEVELS)


def xy(rows):
    return np.array([[float(*row.point.values())] for row in rows]), np.array([float(r.number) for r in rows])


def wrong(tree, rows):
    return sum(says(tree, row.point) != row.target for row in rows)


@every_level
def test_a_staircase_is_as_good_as_scikit_learn_s_and_its_steps_are_means(level):
    agreed = 0
    for params, key in dealt("staircase", level):
        x, y = xy(params.examples)
        steps = np.searchsorted([float(edge) for edge in params.edges], x[:, 0])
        heights = np.array([y[steps == step].mean() for step in range(level + 1)])
        squares = (y - heights[steps]) ** 2
        assert numbers(key["heights"]) == pytest.approx(heights, abs=0.0051)
        assert float(key["error"]) == pytest.approx(
            squares.mean() if level == 3 else squares.sum(), abs=0.0051
        )
        assert params.beyond > x.max() and float(key["beyond"]) == pytest.approx(heights[-1], abs=0.0051)
        if level == 3:
            on_edge = Fraction(says(params.tree, {params.feature.name: params.on_edge}))
            assert float(key["on_edge"]) == pytest.approx(on_edge, abs=0.0051)
        model = DecisionTreeRegressor(max_leaf_nodes=level + 1, min_samples_leaf=2, random_state=0).fit(x, y)
        agreed += model.predict(x) == pytest.approx(heights[steps])
    assert agreed >= 18  # The two break ties differently.


@every_level
def test_tree_error_scores_as_scikit_learn_does(level):
    for params, key in dealt("tree-error", level):
        for name, rows in (("training", params.train), ("test", params.test)):
            true, said = [row.target for row in rows], [says(params.tree, row.point) for row in rows]
            if level == 3:
                error = mean_squared_error(np.array(true, float), np.array(said, float))
                assert float(key[f"{name}_error"]) == pytest.approx(error, abs=0.0051)
            else:
                assert float(key[f"{name}_accuracy"]) == pytest.approx(accuracy_score(true, said), abs=0.0051)
        if level == 2:
            matrix = confusion_matrix(true, said, labels=list(params.setting.classes))
            assert [int(key[name]) for name in params.cells] == matrix.ravel().tolist()


@every_level
def test_overfit_s_curves_are_those_of_trees_fitted_to_each_depth(level):
    for params, key in dealt("overfit", level):
        assert params.tree == fit(params.setting, params.train)
        trees = [fit(params.setting, params.train, max_depth=d + 1) for d in range(depth(params.tree))]
        train, test = ([wrong(tree, rows) for tree in trees] for rows in (params.train, params.test))
        best = test.index(min(test)) + 1
        assert test.count(min(test)) == 1 and int(key["best_depth"]) == best < len(trees)
        if level == 3:
            assert (numbers(key["training_errors"]), numbers(key["test_errors"])) == (train, test)
        else:
            assert (int(key["test_errors"]), int(key["gap"])) == (min(test), test[-1] - train[-1])
            side = np.sign(params.judged - best)
            assert key["verdict"] == {-1: "underfits", 0: "fits best", 1: "overfits"}[side]


def test_overfit_counts_depth_as_the_class_does():
    by_questions, by_nodes = (
        deal("overfit", 1, 3, Source(counts)).key() for counts in ("questions", "nodes")
    )
    assert by_nodes == by_questions | {"best_depth": str(int(by_questions["best_depth"]) + 1)}


@every_level
def test_cross_validation_is_that_of_fitting_every_fold_afresh(level):
    for params, key in dealt("cross-validate", level, 8):
        rows, means = params.examples, []
        for one in params.candidates:
            folds, training = [], []
            for start in (0, 10, 20):
                train = rows[:start] + rows[start + 10 :]
                tree = fit(params.setting, train, max_depth=one.max_depth, min_leaf=one.min_leaf)
                folds.append(Fraction(wrong(tree, rows[start : start + 10]), 10))
                training.append(Fraction(wrong(tree, train), 20))
            assert (list(one.folds), one.training) == (folds, sum(training) / 3)
            assert one.tree in (None, tree)
            means.append(sum(folds) / 3)
        assert numbers(key["means"]) == pytest.approx(means, abs=0.0051)
        assert means["ABCDEF".index(key["choice"][0])] == min(means)


def test_either_of_two_tied_settings_is_right():
    exercise = deal("cross-validate", 1, 0)
    first, second, third = exercise.params.candidates
    tied = replace(second, folds=first.folds), replace(third, folds=(Fraction(1),) * 3)
    exercise = Exercise(exercise.kind, replace(exercise.params, candidates=(first, *tied)))
    assert [credits(exercise, choice=name)["choice"] for name in "ABC"] == [1, 1, 0]


@every_level
def test_the_rivals_are_the_rounded_fits_and_are_scored_as_printed(level):
    for params, key in dealt("tree-or-line", level):
        (x, y), (test_x, test_y), rivals = xy(params.train), xy(params.test), params.rivals
        stages = [(rivals, y)]
        if move := params.move:
            stages.append((move.rivals, np.where(np.arange(len(y)) == move.row, float(move.target), y)))
        predictors = []
        for one, targets in stages:
            slope, left = np.polyfit(x[:, 0], targets, 1)[0], x[:, 0] <= one.threshold
            assert abs(one.line.slope - slope) * params.feature.step <= 0.0501
            assert float(one.line.at(Fraction(x.mean()))) == pytest.approx(targets.mean(), abs=0.0501)
            means = np.where(left, targets[left].mean(), targets[~left].mean())
            best = DecisionTreeRegressor(max_depth=1).fit(x, targets).predict(x)
            assert mean_squared_error(targets, means) == pytest.approx(mean_squared_error(targets, best))
            assert np.where(left, float(one.yes), float(one.no)) == pytest.approx(means, abs=0.501)
            predictors.append(
                {
                    "tree": lambda at, one=one: float(one.yes if at <= one.threshold else one.no),
                    "line": lambda at, line=one.line: float(line.intercept + line.slope * at),
                }
            )
        errors = {}
        for model, predict in predictors[0].items():
            errors[model] = sum(
                (predict(at) - true) ** 2 for at, true in zip(test_x[:, 0], test_y, strict=True)
            )
            assert float(key[f"{model}_error"]) == pytest.approx(errors[model])
            if level == 2:
                assert float(key[f"{model}_beyond"]) == pytest.approx(predict(params.beyond))
            if level == 3:
                change = predictors[1][model](move.asked) - predict(move.asked)
                assert float(key[f"{model}_change"]) == pytest.approx(abs(change))
        assert key["better"] == min(errors, key=errors.get)
        assert level < 3 or key["moves_more"] == max(errors, key=lambda model: float(key[f"{model}_change"]))


def test_both_models_win_and_a_choice_follows_the_student_s_own_errors():
    assert {key["better"] for _, key in dealt("tree-or-line", 1)} == {"tree", "line"}
    for better, tree, line in (("tree", "0.001", "999"), ("line", "999", "0.001")):
        earned = credits(deal("tree-or-line", 1, 0), tree_error=tree, line_error=line, better=better)
        assert earned == {"tree_error": 0, "line_error": 0, "better": 1}
