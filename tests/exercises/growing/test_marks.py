"""Ties, follow-through and partial credit in the growing kinds."""

from fractions import Fraction

import pytest

from exercises.exercise import Exercise, deal, load
from exercises.growing import best_split, grow, split_score, stopping
from exercises.growing.decision import Rules
from exercises.source import Source
from exercises.wording import DEPTH_RULES
from tests.support.published import EIGHT_POINTS, PLAY_TENNIS, PLAY_TENNIS_HEAD, TWELVE_POINTS, data
from trees.fit import fit
from trees.setting import Dataset, Example, Feature, Setting

TWELVE = TWELVE_POINTS[1]


def in_a_row(labels):
    return data(["x"], enumerate(labels, 1), "class")[1]


def marks(exercise, **texts):
    reading = exercise.read(texts)
    assert not reading.problems
    return {
        name: (mark.credit, mark.tag) for name, mark in exercise.grade(reading).marks.items() if name in texts
    }


RIGHT, WRONG = (1, None), (0, None)


def test_gini_follows_from_the_student_s_shares_unless_they_make_it_trivial():
    exercise = load("impurity", {"leaves": [list("AAAAABBB")], "with_entropy": False})
    assert marks(exercise, share_1="0.7", share_2="0.3", gini="0.42")["gini"] == RIGHT
    assert marks(exercise, share_1="1", share_2="0", gini="0")["gini"] == WRONG


def test_leaves_that_tie_are_both_purest():
    exercise = load("impurity", {"leaves": [list("AAB"), list("AB"), list("BBBBAA")]})
    assert marks(exercise, purest="Leaf 3", confident="Leaf 3") == {"purest": RIGHT, "confident": RIGHT}
    assert marks(exercise, entropy_2="0.5")["entropy_2"] == (0, "entropy-peaks-at-half")


def test_the_weighted_score_follows_from_the_student_s_sides():
    exercise = Exercise(split_score.KIND, split_score.SplitScore(in_a_row("AABABBBB"), "x", Fraction(7, 2)))
    assert marks(exercise, yes="1/3", no="0.2", score="0.25") == {
        "yes": (0, "error-rate-for-gini"),
        "no": (0, "error-rate-for-gini"),
        "score": RIGHT,
    }
    assert marks(exercise, yes="0", no="0", score="0")["score"] == WRONG
    assert marks(exercise, yes="0.3", no="0.3", score="0.3")["score"] == WRONG


@pytest.mark.parametrize("split", ["x <= 2.5", "x <= 6.5", "x <= 2", "x <= 6.99", "x > 6.5"])
def test_any_threshold_that_parts_the_rows_as_a_tied_best_does_is_right(split):
    exercise = Exercise(best_split.KIND, best_split.BestSplit(in_a_row("00100010")))
    assert marks(exercise, split=split, gini="1/3") == {"split": RIGHT, "gini": RIGHT}


def test_thresholds_earn_credit_in_any_order_and_in_part():
    exercise = Exercise(best_split.KIND, best_split.BestSplit(in_a_row("AABAB")))
    assert marks(exercise, thresholds="4.5, 1.5, 3.5, 2.5")["thresholds"] == RIGHT
    assert marks(exercise, thresholds="1.5, 3.5, 4.5", split="x <= 4.5", gini="0.3") == {
        "thresholds": (Fraction(3, 4), None),
        "split": RIGHT,
        "gini": RIGHT,
    }
    assert marks(exercise, thresholds="4.5", split="x <= 4.5")["split"][0] == 0
    assert marks(exercise, split="x <= 9")["split"] == WRONG


def test_later_steps_are_marked_on_the_student_s_own_root():
    exercise = Exercise(grow.KIND, grow.Grow(EIGHT_POINTS[1], Rules("rss", 2), point={"x": Fraction(4)}))
    found = marks(exercise, root="x <= 3.5", yes="x <= 1.5", no="x <= 5.5", prediction="5")
    assert found == {"root": WRONG, "yes": RIGHT, "no": RIGHT, "prediction": RIGHT}


def test_cutting_off_one_row_does_not_make_none_a_free_mark():
    exercise = Exercise(grow.KIND, grow.Grow(in_a_row("AAABBA")))
    assert marks(exercise, root="x <= 1.5", yes="none", no="none")["yes"] == WRONG
    assert marks(exercise, root="x <= 1.5", yes="none", no="x <= 3.5")["yes"] == RIGHT
    assert marks(exercise, root="x <= 3.5", yes="none", no="none") == {
        "root": RIGHT,
        "yes": RIGHT,
        "no": (0, "never-reuses-a-feature"),
    }


def test_a_tree_that_predicts_the_same_but_was_not_grown_greedily_loses_credit():
    exercise = Exercise(grow.KIND, grow.Grow(in_a_row("AAABBA"), Rules(), whole_tree=True))
    assert marks(exercise, tree="if x <= 3 then A else (if x <= 5.2 then B else A)")["tree"] == RIGHT
    credit, _ = marks(exercise, tree="if x <= 5.5 then (if x <= 3.5 then A else B) else A")["tree"]
    assert credit == Fraction(1, 2)
    assert marks(exercise, tree="A")["tree"] == (0, "stopped-too-soon")


def test_a_barred_best_split_does_not_end_the_growing():
    rules = Rules(min_leaf=2)
    exercise = Exercise(stopping.KIND, stopping.Stopping(in_a_row("ABBBB"), rules))
    assert exercise.key() == {"allowed": "x ≤ 2.5, x ≤ 3.5", "made": "x ≤ 2.5"}
    assert marks(exercise, made="no split")["made"] == (0, "stopped-at-barred-split")


@pytest.mark.parametrize(("counts", "stated", "other"), [("questions", 2, "A"), ("nodes", 3, "A, B, C, D")])
def test_depth_is_stated_and_marked_in_the_class_s_convention(counts, stated, other):
    params = stopping.Stopping(TWELVE, Rules(max_depth=2, depth_counts=counts), fit(*TWELVE_POINTS))
    exercise = Exercise(stopping.KIND, params)
    assert f"The maximum depth is {stated}. {DEPTH_RULES[counts]}" in exercise.text()
    assert exercise.key() == {"kept": "A, B, C", "leaves": "4"}
    assert marks(exercise, kept=other)["kept"][1] == "other-depth-convention"


def test_a_teacher_s_text_columns_become_categories_again():
    *columns, _ = zip(*PLAY_TENNIS, strict=True)
    facts = [(k, value) for k, cells in enumerate(columns) for value in sorted(set(cells))]
    features = [
        Feature(f"{PLAY_TENNIS_HEAD[k]} is {value}", high=Fraction(1), category=value) for k, value in facts
    ]
    examples = [
        Example(
            {f.name: Fraction(row[k] != value) for f, (k, value) in zip(features, facts, strict=True)},
            row[-1],
        )
        for row in PLAY_TENNIS
    ]
    source = Source(dataset=Dataset(Setting(tuple(features), "Play", ("No", "Yes")), examples))
    params = deal("categorical", 3, 0, source).params
    places = [PLAY_TENNIS_HEAD.index(name) for name in params.head]
    assert set(params.rows) <= {tuple(row[place] for place in places) for row in PLAY_TENNIS}
