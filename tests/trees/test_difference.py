from fractions import Fraction
from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from trees.box import Box, Interval
from trees.difference import box_difference, counterexample, friendly_point
from trees.evaluation import predict
from trees.setting import Feature, Setting
from trees.tree import Leaf, Node

SETTING = Setting((Feature("x1"), Feature("x2")))
CUTS = [Fraction(-3), Fraction(2), Fraction(5, 2), Fraction(12)]
PROBES = [cut + Fraction(nudge, 10) for cut in CUTS for nudge in (-1, 0, 1)]
POINTS = [{"x1": a, "x2": b} for a, b in product(PROBES, repeat=2)]

ends = st.none() | st.sampled_from(CUTS)
intervals = st.builds(Interval, ends, ends, st.booleans(), st.booleans())
boxes = st.builds(lambda a, b: Box().narrowed("x1", a).narrowed("x2", b), intervals, intervals)
trees = st.recursive(
    st.builds(Leaf, st.sampled_from("AB")),
    lambda below: st.builds(Node, st.sampled_from(["x1", "x2"]), st.sampled_from(CUTS), below, below),
    max_leaves=6,
)


@given(boxes, boxes)
def test_a_point_is_found_exactly_when_boxes_differ(first, second):
    point = box_difference(SETTING, first, second)
    if point is None:
        assert all((probe in first) == (probe in second) for probe in POINTS)
    else:
        assert (point in first) != (point in second)


@given(trees, trees)
def test_a_point_is_found_exactly_when_trees_differ(first, second):
    point = counterexample(SETTING, first, second)
    if point is None:
        assert all(predict(first, probe) == predict(second, probe) for probe in POINTS)
    else:
        assert predict(first, point) != predict(second, point)


def test_boxes_that_differ_only_on_an_edge_get_a_point_on_it():
    closed, opened = (Box({"x1": Interval(high=Fraction(7, 2), high_closed=end)}) for end in (True, False))
    assert box_difference(SETTING, closed, opened) == {"x1": 3.5, "x2": 5}


def test_a_box_that_stops_at_the_edge_of_the_plot_gets_a_point_beyond_it():
    assert box_difference(SETTING, Box(), Box({"x1": Interval(high=Fraction(10))})) == {"x1": 11, "x2": 5}


def test_points_are_as_round_as_the_box_allows():
    box = Box({"x1": Interval(Fraction(2), Fraction(3)), "x2": Interval(Fraction("4.5"), Fraction("4.7"))})
    assert friendly_point(SETTING, box) == {"x1": Fraction("2.5"), "x2": Fraction("4.6")}


def test_the_order_of_questions_and_the_spelling_of_numbers_do_not_matter():
    def corner(first, second, value):
        return Node(first, Fraction(3), Node(second, Fraction(3), Leaf(value), Leaf("0")), Leaf("0"))

    assert counterexample(SETTING, corner("x1", "x2", "4"), corner("x2", "x1", "4.00")) is None
