"""Splits, points, cuts and trees."""

from fractions import Fraction

import pytest

from graders.cuts import CutsField, DrawnCut
from graders.point import PointField
from graders.split import Question, SplitField
from graders.tree import TreeField
from tests.support.fields import AWKWARD, PLAIN, refusal
from trees.setting import Setting
from trees.text import nested_ifs
from trees.tree import Leaf, Node

SPLIT = SplitField("split", "Split", PLAIN)
POINT = PointField("point", "Point", PLAIN)
CUTS = CutsField("cuts", "Cuts", PLAIN)
TREE = TreeField("tree", "Tree", Setting(PLAIN, classes=("A", "B")))
SMALL = Node("x1", Fraction("3.5"), Leaf("A"), Node("x2", Fraction(4), Leaf("B"), Leaf("A")))


@pytest.mark.parametrize("text", ["x1 <= 3.5", "x₁ ≤ 3,5?", "7/2 >= x1", "x1 > 3.5"])
def test_either_side_names_a_split(text):
    assert SPLIT.read(text) == Question("x1", Fraction("3.5"))


def test_a_split_is_one_question():
    assert "Use <=" in refusal(SPLIT, "x1 < 3.5")
    assert "one feature with one number" in refusal(SPLIT, "x1 <= 3 and x2 <= 4")
    assert "no feature “none”" in refusal(SPLIT, "none")
    assert SplitField("split", "Split", PLAIN, or_none=True).read("Stop") is None
    assert SplitField("split", "Split", AWKWARD).read("soil is clay?") == Question(
        "soil is clay", Fraction(1, 2)
    )


@pytest.mark.parametrize(
    "text",
    ["(2, 4.5)", "(2,4.5)", "2, 4.5", "2; 4,5", "(2, 4,5)", "[2, 9/2]", "x2 = 4,5, x1 = 2", "(x1=2,x2=4.5)"],
)
def test_a_point_is_a_pair_or_named_values(text):
    assert POINT.read(text) == {"x1": 2, "x2": Fraction("4.5")}


def test_a_point_has_one_value_for_each_feature():
    assert POINT.read("2,4") == {"x1": 2, "x2": 4}
    assert "decimal commas" in refusal(POINT, "(2,4,5)")
    assert "one value for x₂" in refusal(POINT, "x1 = 2")
    assert "one value for x₁" in refusal(POINT, "x1 = 2, x1 = 3, x2 = 1")
    assert "one value for x₁" in refusal(POINT, "x1 <= 2, x2 = 1")


@pytest.mark.parametrize(
    "text",
    [
        "x1 = 3.5; x2 = 4 from 0 to 3.5",
        "x2 = 4 from 3,5 to 0\nx1 = 3,5 from 0 to 10",
        "x1 = 3.5, x2 = 4 for x1 <= 3.5",
        "x1 = 3.5 and x2 = 4 for x1 from -inf to 3.5",
        "x1 = 3.5; x1 = 3.5; x2 = 4 from -5 to 2; x2 = 4 from 2 to 3.5",
    ],
)
def test_cuts_are_read_as_the_picture_they_make(text):
    assert CUTS.read(text) == (DrawnCut("x1", Fraction("3.5"), 0, 10), DrawnCut("x2", 4, 0, Fraction("3.5")))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x1 <= 3.5", "write it with ="),
        ("x1 = 3 for x1 <= 4", "runs along x₂"),
        ("x1 = 3 from 4 to 4", "no length"),
        ("x1 = 3 from 11 to 12", "no length"),
        ("x1 = 3;" * 41, "40 cuts"),
    ],
)
def test_what_is_not_a_cut_is_told_why(text, cause):
    assert cause in refusal(CUTS, text)


@pytest.mark.parametrize(
    "text",
    [
        "if x1 <= 3.5 then A else if x2 <= 4 then B else A",
        "IF x₁ ≤ 3,5 THEN a, ELSE (IF x₂ ≤ 4 THEN class b ELSE a).",
        "x1 <= 3.5 ? A : x2 <= 4 ? B : A",
        "(x1 <= 3.5) ? A : (x2 > 4 ? A : B)",
        "if x1 <= 3.5:\n    return 'A'\nelif (x2 <= 4):\n    return 'B'\nelse:\n    return 'A'",
        "if 3.5 < x1 then if x2 <= 4 then B else A else A",
        "x1 <= 3.5\n  yes: A\n  no: x2 <= 4\n    yes: B\n    no: A",
        nested_ifs(SMALL, TREE.setting),
    ],
)
def test_a_tree_is_read_in_any_of_its_spellings(text):
    assert TREE.read(text) == SMALL


@pytest.mark.parametrize(
    "classes", [("0", "1"), ("yes", "no"), ("-", "+"), ("<=50K", ">50K"), ("if", "x1"), ("1", "1.5")]
)
def test_classes_may_look_like_syntax(classes):
    field = TreeField("tree", "Tree", Setting(PLAIN, classes=classes))
    tree = Node(
        "x1", Fraction(-1), Leaf(classes[0]), Node("x2", Fraction(1), Leaf(classes[1]), Leaf(classes[0]))
    )
    assert field.read(field.write(tree)) == tree


def test_a_number_leaf_is_exact():
    field = TreeField("tree", "Tree", Setting(PLAIN, unit="kg"))
    assert field.read("if x1 <= 2 then -10/6 else 2,50 kg") == Node("x1", 2, Leaf("-5/3"), Leaf("2.5"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("if x1 <= 3 then A", "“else”"),
        ("if x1 <= 3 then A else ?", "no prediction yet"),
        ("if x1 <= 3 then A else C", "“C”"),
        ("if x1 <= 3 then A else 7", "not a class"),
        ("if x1 < 3 then A else B", "Use <="),
        ("if x1 <= 3 and x2 <= 4 then A else B", "one feature with one number"),
        ("if x1 <= x2 then A else B", "one feature"),
        ("if x1 <= 3 then A else " * 21 + "B", "20 deep"),
    ],
)
def test_what_is_not_a_tree_is_told_why(text, cause):
    assert cause in refusal(TREE, text)
