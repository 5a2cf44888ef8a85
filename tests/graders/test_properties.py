"""What is written reads back the same, and no text makes a reader raise."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from graders.choices import ChoiceField, ChoicesField, SequenceField, options_of
from graders.cuts import CutsField, DrawnCut, joined
from graders.numbers import NumberField, NumbersField
from graders.point import PointField
from graders.region import RegionField
from graders.text import tidy
from graders.tree import TreeField
from tests.support.fields import AWKWARD, FIELDS, PIECES, PLAIN, check_reader, refusal
from trees.box import Box, Interval
from trees.exact import write_exact
from trees.setting import Feature, Setting
from trees.tree import Leaf, Node

numbers = st.fractions(-(10**9), 10**9, max_denominator=10**4) | st.integers(-9999, 9999).map(
    lambda units: Fraction(units, 1000)
)
intervals = st.one_of(
    st.builds(Interval, numbers, numbers, st.booleans(), st.booleans()),
    st.builds(Interval, low=numbers, low_closed=st.booleans()),
    st.builds(Interval, high=numbers, high_closed=st.booleans()),
)
measured = [feature.name for feature in AWKWARD if not feature.category]
names = st.lists(
    st.text(
        st.sampled_from("abIé ß1_()-.,<=%?'²") | st.characters(categories=["L"]), min_size=1, max_size=6
    ).filter(tidy),
    min_size=2,
    max_size=2,
    unique_by=tidy,
)


def reads_back(field, value):
    return field.read(field.write(value)) == value


@given(numbers, st.lists(numbers, max_size=6))
def test_numbers_read_back(number, several):
    assert reads_back(NumberField("y", "y"), number)
    assert reads_back(NumbersField("y", "y"), tuple(several))


@given(numbers, st.integers(0, 4))
def test_a_rounded_key_passes(key, places):
    field = NumberField("y", "y", places)
    assert field.matches(field.read(field.rounded(key)), key)


@given(st.dictionaries(st.sampled_from(measured), intervals, max_size=4))
def test_boxes_read_back(sides):
    assert reads_back(RegionField("box", "Box", AWKWARD), Box(sides))


@given(
    st.lists(
        st.tuples(st.sampled_from(["x1", "x2"]), numbers, st.integers(0, 4), st.integers(5, 10)),
        min_size=1,
        max_size=6,
    )
)
def test_cuts_read_back(cuts):
    assert reads_back(CutsField("cuts", "Cuts", PLAIN), joined(DrawnCut(*cut) for cut in cuts))


@given(
    st.recursive(
        numbers.map(write_exact).map(Leaf),
        lambda trees: (
            st.builds(Node, st.sampled_from(measured), numbers, trees, trees)
            | st.builds(Node, st.just("soil is clay"), st.just(Fraction(1, 2)), trees, trees)
        ),
        max_leaves=8,
    )
)
def test_trees_read_back(tree):
    assert reads_back(TreeField("tree", "Tree", Setting(AWKWARD)), tree)


@given(names, names, intervals, numbers)
def test_any_names_read_back(columns, classes, side, number):
    features = tuple(map(Feature, columns))
    tree = Node(
        columns[0], number, Leaf(classes[0]), Node(columns[1], number, Leaf(classes[1]), Leaf(classes[0]))
    )
    assert reads_back(RegionField("box", "Box", features), Box(dict.fromkeys(columns, side)))
    assert reads_back(PointField("point", "Point", features), dict.fromkeys(columns, number))
    assert reads_back(TreeField("tree", "Tree", Setting(features, classes=tuple(classes))), tree)
    assert reads_back(ChoiceField("class", "Class", options_of(classes)), classes[1])
    assert reads_back(ChoicesField("classes", "Classes", options_of(classes)), frozenset(classes))
    assert reads_back(SequenceField("boxes", "Boxes", options_of(classes), ("P", "Q")), tuple(classes))


@given(st.text(st.characters(), max_size=30) | st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join))
def test_any_text_is_read_or_refused(text):
    for field in FIELDS:
        check_reader(field, text)


@pytest.mark.parametrize("field", FIELDS, ids=lambda field: field.type)
def test_text_past_the_limit_is_refused_unread(field):
    assert "too long" in refusal(field, "1" * (field.max_length + 1))
