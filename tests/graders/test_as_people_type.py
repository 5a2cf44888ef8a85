"""Spellings that students reach for, often because the page itself shows them."""

from fractions import Fraction

import pytest

from exercises.growing.scoring import score_field
from exercises.settings import plain_setting
from graders.cuts import CutsField
from graders.field import Unreadable
from graders.marks import ticks_credit
from graders.numbers import CountField, NumberField, NumbersField
from graders.path import PathField
from graders.point import PointField
from graders.region import RegionField
from graders.split import SplitField
from graders.tree import TreeField
from trees.setting import Feature

SETTING = plain_setting("class")
PLANE = SETTING.features
FIELDS = {
    "count": CountField("leaves", "Leaves"),
    "number": NumberField("n", "N"),
    "numbers": NumbersField("n", "N"),
    "entropy": score_field("n", "N", "entropy"),
    "path": PathField("n", "N"),
    "region": RegionField("n", "N", (Feature("sleep", unit="h"),)),
    "line": RegionField("n", "N", PLANE, single=True),
    "split": SplitField("n", "N", PLANE, or_none=True),
    "lone split": SplitField("n", "N", PLANE[:1]),
    "point": PointField("n", "N", PLANE, or_none=True),
    "cuts": CutsField("n", "N", PLANE),
    "tree": TreeField("n", "N", SETTING),
}


@pytest.mark.parametrize(
    ("sort", "typed", "plain"),
    [
        ("count", "Five", "5"),
        ("count", "leaves: 5", "5"),
        ("number", "3/4·2", "1.5"),
        ("number", "15 · 4", "60"),
        ("entropy", "0.92 bits", "0.92"),
        ("entropy", "1 bit", "1"),
        ("path", "go left => go right", "yes, no"),
        ("region", "sleep < = 8 hours", "sleep <= 8"),
        ("line", "if x1 <= 3:", "x1 <= 3"),
        ("line", "|   |--- x1 >  3.00", "x1 > 3"),
        ("split", "“none”", "none"),
        ("split", "don’t split", "none"),
        ("lone split", "4,5", "x1 <= 4.5"),
        ("lone split", "x ≤ 4.5", "x1 <= 4.5"),
        ("point", "5 8.5", "(5, 8.5)"),
        ("point", "P = (5, 9)", "(5, 9)"),
        ("cuts", "x2 = 4 from 3 on; x1 = 3", "x1 = 3; x2 = 4 from 3 to 10"),
        ("cuts", "x2 = 4 from x1 = 3 to 6", "x2 = 4 from 3 to 6"),
        ("tree", "x₁ ≤ 4?\n  yes: A\n  no: x₂ ≤ 6?\n    yes: B\n    no: A", "x1 <= 4 ? A : x2 <= 6 ? B : A"),
    ],
)
def test_it_reads_as_the_plain_form(sort, typed, plain):
    assert FIELDS[sort].read(typed) == FIELDS[sort].read(plain)


@pytest.mark.parametrize(
    ("sort", "typed"),
    [
        ("number", "15·4"),
        ("number", "mean = -0·75"),
        ("numbers", "2.5 / 4.5 / 7"),
        ("numbers", "2-4-7"),
        ("split", "4.5"),
        ("cuts", "x2 = 4 from x2 = 3 to 6"),
    ],
)
def test_a_second_reading_is_refused_and_not_marked_wrong(sort, typed):
    with pytest.raises(Unreadable):
        FIELDS[sort].read(typed)


@pytest.mark.parametrize(
    ("chosen", "key", "credit"),
    [
        ("ABC", "ABC", 1),
        ("AB", "ABC", "2/3"),
        ("AB", "A", "1/2"),
        ("ABCDE", "ABCD", 0),
        ("", "A", 0),
        ("", "", 1),
    ],
)
def test_ticking_everything_earns_nothing(chosen, key, credit):
    assert ticks_credit(set(chosen), set(key), 5) == Fraction(credit)
