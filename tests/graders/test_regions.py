from fractions import Fraction

import pytest

from graders.region import RegionField
from graders.region_marks import mark_region, wrong_regions
from tests.support.fields import AWKWARD, NAMED, PLAIN, refusal
from trees.box import Box, Interval, box_at
from trees.setting import Feature
from trees.tree import Leaf, Node

FIELD = RegionField("region", "Region", PLAIN)
OWN = RegionField("region", "Region", AWKWARD)
TREE = Node(
    "x1",
    Fraction("3.5"),
    Leaf("0"),
    Node("x2", Fraction("4.5"), Leaf("1"), Node("x1", Fraction("5.5"), Leaf("0"), Leaf("1"))),
)
PATH = ("no", "no", "yes")


@pytest.mark.parametrize(
    "text",
    [
        "3.5<x1<=5.5 and x2>4.5",
        "x2 > 4.5, x1 <= 5.5, and x1 > 3.5.",
        "x2>4.5,x1<=5.5,x1>3.5",
        "5.5 >= x1 > 3.5 & 4.5 < x2",
        "3.5 < x₁ ≤ 5.5 ∧ x₂ > 4.5",
        "3.5 < X_1 =< 5.5 AND X_2 > 4.5",
        "3,5 < x1 <= 5,5; x2 > 4,5;",
        "7/2 < x1 <= 11/2\r\nx2 > 9/2",
        "(7/2) < x1 <= 5 1/2 && (x2 > 4½)",
        "x1 > 3.5 and x2 > 4.5 and x1 <= 5.5 and x2 > 1",
        "x1 in (3.5, 5.5] and x2 in (4.5, inf)",
        "x1 ∈ (3.5,5.5], x2 ∈ (4.5,+∞)",
        "x1 in ]3,5; 5,5] and x2 in ]4,5; inf[",
        r"$3.5 < x_{1} \le 5.5 \text{ and } x_{2} \gt \frac{9}{2}$",
        "not (x1 <= 3.5) and not x2 <= 4.5 and x1 <= 5.5",
        "(x1 > 3.5 and x1 ⩽ 5.5) and 4.5 < x2 < ∞",
        "３．５＜ｘ１＜＝５．５，𝑥₂＞4.5",
    ],
)
def test_a_box_is_read_however_it_is_typed(text):
    assert FIELD.read(text) == box_at(TREE, PATH)


def test_a_field_may_ask_for_a_single_inequality():
    field = RegionField("line", "Line", PLAIN, single=True)
    assert field.read("4 < x2") == FIELD.read("x2 > 4")
    assert "just one" in refusal(field, "1 < x2 <= 4")


def test_a_comma_alone_in_an_interval_parts_its_ends():
    assert FIELD.read("x1 in (3,5]") == FIELD.read("3 < x1 <= 5")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x1 > 3.5 or x2 > 4.5", "“or”"),
        ("x1 + x2 <= 6", "one feature"),
        ("x1 <= x2", "one feature"),
        ("2*x1 <= 6", "one feature"),
        ("x3 > 1", "no feature “x3”"),
        ("x12 > 1", "no feature “x12”"),
        ("3.5 < x1 > 5.5", "same way"),
        ("x1 > 3,5 < x2", "does not fit"),
        ("x1 between 3.5 and 5.5", "whether the ends count"),
        ("x1 in (3,5,6]", "two ends"),
        ("x1 > 3 x2 > 4", "“and”"),
        ("x1 ≠ 3", "Use <"),
        ("x1 <= 1,250", "1.250 or 1250"),
        ("not (1 < x1 <= 2)", "one inequality"),
        ("x1 > inf", "infinity"),
        ("x1 <=", "number is missing"),
        ("5", "Name a feature"),
    ],
)
def test_what_is_not_a_box_is_told_why(text, cause):
    assert cause in refusal(FIELD, text)


@pytest.mark.parametrize(
    "text",
    [
        "Temperature > 15,1 and Rainfall ≤ 583",
        "rainfall <= 583 mm and temperature > 15.1°C",
        "rainfall (mm) <= 583mm, 15.1 °C < temperature",
        "rain <= 583 and temp > 15.1",
    ],
)
def test_named_features_take_units_and_clear_abbreviations(text):
    wanted = Box({"rainfall": Interval(high=Fraction(583)), "temperature": Interval(low=Fraction("15.1"))})
    assert RegionField("region", "Region", NAMED).read(text) == wanted


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("petal length (cm)", ["Petal Length (cm) <= 2", "petal_length <= 2", "'petal length (cm)' <= 2"]),
        ("Größe", ["größe <= 2 m²", "GROSSE <= 2"]),
        ("âge", ["age <= 2", "a\u0302ge <= 2", "ÂGE <= 2"]),
        ("2020", ['"2020" <= 2', "“2020” <= 2"]),
        ("rain and snow", ["rain and snow <= 2 in", "rain and snow in (-inf, 2]"]),
        ("from", ["2 >= from"]),
        ("sugar", ["sugar <= 2%"]),
    ],
)
def test_a_teachers_own_names_are_read(name, texts):
    assert {text: OWN.read(text) for text in texts} == dict.fromkeys(
        texts, Box({name: Interval(high=Fraction(2))})
    )


def test_names_that_differ_only_in_case_must_be_typed_exactly():
    field = RegionField("region", "Region", (Feature("age"), Feature("AGE")))
    assert list(field.read("AGE <= 2").sides) == ["AGE"]
    assert "more than one name" in refusal(field, "Age <= 2")


def test_a_category_is_stated_or_denied():
    assert OWN.read("Soil = clay") == Box({"soil is clay": Interval(high=Fraction(1, 2))})
    for text in ("not soil is clay", "not (soil is clay)", "soil is not clay", "soil ≠ clay"):
        assert OWN.read(text) == Box({"soil is clay": Interval(low=Fraction(1, 2))})


def test_one_category_of_a_column_rules_out_the_others():
    assert OWN.matches(OWN.read("soil is sand"), OWN.read("soil is not clay and soil is sand"))
    assert not OWN.matches(OWN.read("soil is sand"), OWN.read("soil is not clay"))


@pytest.mark.parametrize(
    ("text", "tag", "credit"),
    [
        ("3.5 < x1 <= 5.5 and x2 > 4.5", None, 1),
        ("3.5 <= x1 < 5.5 and x2 >= 4.5", "boundary-side", Fraction(1, 2)),
        ("3.5 < x1 < 5.5 and x2 > 4.5", "boundary-side", Fraction(5, 6)),
        ("x1 <= 5.5", "last-test-only", Fraction(1, 3)),
        ("x1 <= 3.5 and x2 <= 4.5 and x1 <= 5.5", "unflipped-no", 0),
        ("3.5 < x1 <= 5.5 and x2 <= 4.5", "unflipped-no", Fraction(2, 3)),
        ("3.5 < x2 <= 5.5 and x1 > 4.5", "swapped-features", 0),
        ("3.5 < x1 <= 5.5 and 4.5 < x2 <= 10", "plot-edge", Fraction(3, 4)),
        ("3.5 < x1 <= 5.5", "missing-bound", Fraction(2, 3)),
        ("3.5 < x1 <= 5.6 and x2 > 4.5", None, Fraction(2, 3)),
        ("x1 > 5.5 and x1 <= 3.5 and x2 > 4.5", None, 0),
    ],
)
def test_a_box_earns_its_credit_and_its_mistake_is_named(text, tag, credit):
    mark = mark_region(FIELD, FIELD.read(text), TREE, PATH)
    assert (mark.tag, mark.credit) == (tag, credit)


def test_a_wrong_box_is_shown_a_point_that_it_gets_wrong():
    message = mark_region(FIELD, FIELD.read("3.5 < x1 < 5.5 and x2 > 4.5"), TREE, PATH).message
    assert "x₁ = 5.5" in message and "reaches the leaf but is outside your box" in message


def test_only_the_mistakes_that_show_are_listed():
    assert len(wrong_regions(PLAIN, TREE, PATH)) == 6
    assert wrong_regions(PLAIN, TREE, ("yes",)).keys().isdisjoint({"last-test-only", "unflipped-no"})
