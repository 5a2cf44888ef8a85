"""The keys of the kinds about the plane, against brute force."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from exercises.contract import LEVELS
from exercises.exercise import deal, load
from exercises.regions.diagonal import Diagonal
from exercises.regions.shapes import FORMS, Condition
from trees.tree import questions, walk

SEEDS = range(20)
every_level = pytest.mark.parametrize("level", LEVELS)


def node(feature, threshold, yes, no):
    branches = ({"value": side} if isinstance(side, str) else side for side in (yes, no))
    return {"feature": feature, "threshold": threshold, **dict(zip(("yes", "no"), branches, strict=True))}


def marks(exercise, **texts):
    reading = exercise.read(texts)
    assert not reading.problems
    return exercise.grade(reading).marks


def steps(feature, step, beyond=0):
    count = int((feature.high - feature.low) / step)
    return [feature.low + k * step for k in range(-beyond, count + beyond + 1)]


SMALL = node("x1", "4", "A", node("x2", "6", "B", "A"))


@every_level
def test_the_cuts_lie_exactly_between_cells_that_reach_different_leaves(level):
    for seed in range(4):
        exercise = deal("tree-to-plane", level, seed)
        tree, features = exercise.params.tree, exercise.params.setting.features
        cuts = exercise.read(exercise.key()).answers["cuts"]
        for one, other in (features, features[::-1]):
            for at, edge in product(steps(one, one.step), steps(other, other.step)[:-1]):
                along = edge + other.step / 2
                paths = {walk(tree, {one.name: x, other.name: along})[0] for x in (at, at + one.step / 2)}
                drawn = any((c.feature, c.at) == (one.name, at) and c.start < along < c.end for c in cuts)
                assert drawn == (len(paths) == 2)


@pytest.mark.parametrize(
    ("text", "credit", "tag"),
    [
        ("x2 = 6 from 4 to 7; x1 = 4; x2 = 6 from 7 to 12", 1, None),
        ("x1 = 4; x2 = 6", Fraction(3, 4), "cut-across-the-plane"),
        ("x1 = 4; x2 = 6 from 0 to 4", Fraction(3, 4), "swapped-branches"),
        ("x2 = 4; x1 = 6 from 4 to 10", 0, "cut-wrong-direction"),
        ("x1 = 4", Fraction(1, 2), None),
        ("x1 = 4; x2 = 6 from 4 to 10; x1 = 8", Fraction(2, 3), None),
    ],
)
def test_a_drawing_is_marked_cut_by_cut(text, credit, tag):
    exercise = load("tree-to-plane", {"tree": SMALL, "spots": [{"x1": "1", "x2": "1"}]})
    mark = marks(exercise, cuts=text)["cuts"]
    assert (mark.credit, mark.tag) == (credit, tag)


@pytest.mark.parametrize(
    "text",
    [
        "if x2 <= 6 then (if x1 <= 4 then A else B) else A",
        "if x1 > 4 then (if x2 > 6 then A else B) else (if x2 <= 1 then A else A)",
    ],
)
def test_any_tree_that_predicts_the_same_is_right(text):
    assert marks(load("plane-to-tree", {"tree": SMALL}), tree=text)["tree"].credit == 1


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("if x1 <= 4 then A else (if x2 <= 6 then A else B)", "swapped-branches"),
        ("if x1 <= 4 then A else (if x1 <= 6 then B else A)", "swapped-features"),
        ("if x2 <= 6 then B else A", "cut-across-the-plane"),
        ("if x1 <= 4 then A else B", "missed-a-cut"),
        ("if x1 <= 4 then A else (if x2 <= 6.001 then B else A)", None),
        ("if x1 <= 4 then A else (if x2 <= 6 then (if x1 <= 99 then B else A) else A)", None),
    ],
)
def test_a_wrong_tree_is_shown_a_point_that_it_gets_wrong(text, tag):
    exercise = load("plane-to-tree", {"tree": SMALL})
    reading = exercise.read({"tree": text})
    mark = exercise.grade(reading).marks["tree"]
    point = exercise.feedback(reading)[0].spots[0].point
    assert mark.tag == tag and mark.credit < 1
    assert walk(reading.answers["tree"], point)[1] != walk(exercise.params.tree, point)[1]


def test_the_given_tree_and_a_single_leaf_earn_nothing():
    for seed in SEEDS:
        adding, building = deal("plane-to-tree", 1, seed), deal("plane-to-tree", 2, seed)
        assert marks(adding, tree=adding.params.field.write(adding.params.start))["tree"].credit == 0
        for name in building.params.setting.classes:
            assert marks(building, tree=name)["tree"].credit == 0


@every_level
def test_the_verdict_and_any_point_are_marked_as_counting_the_boxes_would(level):
    verdicts = Counter()
    for seed in SEEDS:
        exercise = deal("cover", level, seed)
        across, up = exercise.params.setting.features
        found = {}
        for x, y in product(steps(across, across.step, 1), steps(up, up.step, 1)):
            for point in (
                {across.name: x + d * across.step, up.name: y + d * up.step} for d in (0, Fraction(1, 2))
            ):
                found[min(sum(point in box for box in exercise.params.boxes), 2)] = point
        verdict = {(1,): "tile", (0, 1): "gap", (1, 2): "overlap"}[tuple(sorted(found))]
        verdicts[verdict] += 1
        assert marks(exercise, verdict=verdict)["verdict"].credit == 1
        for holders, point in found.items():
            text = f"({point[across.name]}; {point[up.name]})"
            assert marks(exercise, point=text)["point"].credit == (holders != 1)
        assert marks(exercise, point="none")["point"].credit == (verdict == "tile")
    assert len(verdicts) == 3


def fewest_questions(diagonal):
    classes = {
        (e.point["x1"] - diagonal.left, e.point["x2"] - diagonal.bottom): e.target for e in diagonal.examples
    }

    @cache
    def fewest(columns, rows):
        if len({classes.get(cell) for cell in product(columns, rows)} - {None}) < 2:
            return 0
        upright = [fewest(columns[:k], rows) + fewest(columns[k:], rows) for k in range(1, len(columns))]
        level = [fewest(columns, rows[:k]) + fewest(columns, rows[k:]) for k in range(1, len(rows))]
        return 1 + min(upright + level)

    return fewest(range(diagonal.size), range(diagonal.size))


@pytest.mark.parametrize("rising", [True, False])
@pytest.mark.parametrize("size", [4, 6, 8])
def test_the_staircase_separates_the_diagonal_and_no_smaller_tree_does(size, rising):
    diagonal = Diagonal(size, 2, 5, rising)
    for example in diagonal.examples:
        assert (
            example.target == diagonal.side(example.point) == walk(diagonal.staircase, example.point)[1].value
        )
    assert len(questions(diagonal.staircase)) == fewest_questions(diagonal) == size - 1


def test_thirty_points_off_a_diagonal_take_five_cuts():
    exercise = load("slanted", {"diagonal": {"size": 6}, "larger": 10})
    five = "x1 <= 1.5 ? A : x2 <= 2.5 ? B : x1 <= 3.5 ? A : x2 <= 4.5 ? B : x1 <= 5.5 ? A : B"
    assert len(exercise.params.diagonal.examples) == 30
    assert marks(exercise, tree=five)["tree"].credit == 1
    assert marks(exercise, tree=f"x1 <= 0 ? A : {five}")["tree"].tag == "needless-steps"


def test_the_new_point_is_tried_on_the_students_own_tree():
    exercise = load("slanted", {"diagonal": {"size": 4}})
    own = "x2 <= 1.5 ? B : x1 <= 2.5 ? A : x2 <= 3.5 ? B : A"

    def credit(point, tree=own):
        return marks(exercise, tree=tree, point=point)["point"].credit

    assert (credit("(0, 1)"), credit("(1, 0.5)"), credit("(2, 2)")) == (1, 0, 0)
    assert credit("(4, 0)", tree="A") == 0
    poor = "x1 <= 0.5 ? B : x2 <= 0.5 ? B : A"
    assert (credit("(5, 2)", poor), credit("(2, 5)", poor)) == (0.5, 0)


@pytest.mark.parametrize("form", FORMS)
def test_a_test_takes_one_question_only_if_some_threshold_decides_it(form):
    test = Condition(form, 5, 2)
    python = test.text.replace("2x", "2*x").translate(
        str.maketrans({"≤": "<=", "≥": ">=", "×": "*", "−": "-", "₁": "1", "₂": "2"})
    )
    points = list(product(range(12), repeat=2))
    passing = {(x1, x2) for x1, x2 in points if eval(python, {"x1": x1, "x2": x2})}
    sides = [
        {p for p in points if (p[axis] <= at) == yes}
        for axis in (0, 1)
        for at in range(11)
        for yes in (True, False)
    ]
    assert (passing in sides) == (test.verdict == "one question")
