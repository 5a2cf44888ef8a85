from fractions import Fraction

from graders.field import Mark
from graders.marks import Slip, mark_value, prefix_credit, sequence_credit, set_credit, slips_that_show
from graders.numbers import NumberField

FIELD = NumberField("mean", "Mean", 2)
SLIPS = [
    Slip("median", Fraction(6), "Median."),
    Slip("sum", Fraction(18), "Sum."),
    Slip("mode", Fraction("18.004"), "Mode."),
    Slip(None, Fraction(7), "Follows.", credit=1),
]


def mark(text):
    return mark_value(FIELD, FIELD.read(text), Fraction(6), SLIPS, right="Yes.", wrong="No.")


def test_the_key_comes_first_and_then_the_first_slip():
    assert mark("6") == Mark(1, "Yes.")
    assert mark("18") == Mark(0, "Sum.", "sum")
    assert mark("7") == Mark(1, "Follows.")
    assert mark("8") == Mark(0, "No.")


def test_a_slip_shows_only_if_it_differs_from_all_before_it():
    assert [slip.message for slip in slips_that_show(FIELD, Fraction(6), SLIPS)] == ["Sum.", "Follows."]


def test_extra_picks_cost_as_much_as_missed_ones():
    assert set_credit({1}, {1, 2}) == set_credit({1, 2}, {1}) == Fraction(1, 2)
    assert set_credit(set(), set()) == 1


def test_a_sequence_earns_by_place_and_a_prefix_until_it_goes_wrong():
    assert sequence_credit("axc", "abc") == Fraction(2, 3)
    assert prefix_credit("axc", "abc") == Fraction(1, 3)
    assert sequence_credit("abcd", "abc") == prefix_credit("abcd", "abc") == Fraction(3, 4)
