"""One of every sort of field, over features as awkward as teachers' tables make them."""

from fractions import Fraction

import pytest

from graders.choices import ChoiceField, ChoicesField, Option, SequenceField
from graders.cuts import CutsField
from graders.field import Unreadable
from graders.numbers import CountField, NumberField, NumbersField
from graders.path import PathField
from graders.point import PointField
from graders.region import RegionField
from graders.split import SplitField
from graders.tree import TreeField
from trees.setting import Feature, Setting

PLAIN = (Feature("x1"), Feature("x2"))
NAMED = (
    Feature("rainfall", "mm", high=Fraction(2000), step=Fraction(100)),
    Feature("temperature", "°C", Fraction(-10), Fraction(30)),
)
AWKWARD = (
    Feature("petal length (cm)"),
    Feature("Größe", "m²"),
    Feature("âge"),
    Feature("2020"),
    Feature("rain and snow", "in"),
    Feature("from"),
    Feature("sugar", "%"),
    Feature("soil is clay", category="clay"),
    Feature("soil is sand", category="sand"),
)
OPTIONS = (Option("A"), Option("B"), Option("mixed", "Forêt, and scrub"), Option("1.5"))

FIELDS = (
    CountField("leaves", "Leaves"),
    NumberField("mean", "Mean", 2, unit="t/ha"),
    NumberField("share", "Share", 2, share=True),
    NumbersField("cuts", "Thresholds", unit="mm"),
    NumbersField("steps", "Steps", 1, count=3),
    ChoiceField("class", "Class", OPTIONS),
    ChoicesField("nodes", "Nodes", OPTIONS),
    SequenceField("boxes", "Boxes", OPTIONS, ("A", "B", "C")),
    PathField("path", "Path"),
    CutsField("cuts", "Cuts", PLAIN),
    CutsField("cuts", "Cuts", NAMED),
    *(RegionField("region", "Region", features) for features in (PLAIN, AWKWARD)),
    *(SplitField("split", "Split", features, or_none=True) for features in (PLAIN, AWKWARD)),
    *(PointField("point", "Point", features, or_none=True) for features in (PLAIN, AWKWARD[-3:])),
    TreeField("tree", "Tree", Setting(PLAIN, classes=("A", "B", "0", "1"))),
    TreeField("tree", "Tree", Setting(AWKWARD, unit="t/ha")),
)

PIECES = (
    *[
        "0",
        "1",
        "2",
        "3.5",
        "4,5",
        "1,250",
        "1.250,5",
        "007",
        "1e5",
        "1e-50",
        "99999999999999999999",
        "½",
        "²",
        "⁻",
        "٣",
        "３",
    ],
    *[
        "+",
        "-",
        "−",
        "*",
        "/",
        "^",
        "**",
        "%",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "<",
        "<=",
        ">",
        ">=",
        "=",
        "≤",
        "≠",
        ",",
        ";",
        ":",
        "?",
        ".",
        "...",
        "'",
        '"',
        "$",
        "\\",
        "\\frac",
        "\\le",
        "\\text{",
        "_",
    ],
    *[
        "x1",
        "x2",
        "x₁",
        "x_{2}",
        "x3",
        "rainfall",
        "temp",
        "Größe",
        "âge",
        "from",
        "sugar",
        "mm",
        "°C",
        "t/ha",
        "A",
        "B",
        "mixed",
        "none",
        "yes",
        "no",
        "yes:",
        "no:",
    ],
    *["and", "or", "not", "in", "inf", "to", "for", "if", "then", "else", "elif", "return"],
    *("petal length", '"2020"', "soil is clay", "soil is not sand", "Forêt, and scrub", "out of"),
    *("x1 <= 3", "x2 = 4", "if x1 <= 3 then A else", "from 1 to 5", "x1 in (1, 2]", "A: A, B: B, C:"),
    *(" ", "\n", "\0", "\ud800", "\u200b", "\u0301", "İ", "ß"),
)
"""What answers are made of, for building text that gets deep into a reader."""


def refusal(field, text):
    with pytest.raises(Unreadable) as caught:
        field.read(text)
    return str(caught.value)


def check_reader(field, text):
    """Whether the text was read. A value must read back as written, and a refusal must be fit to show."""
    try:
        value = field.read(text)
    except Unreadable as problem:
        assert 0 < len(str(problem).encode()) < 400 and "\0" not in str(problem)
        return False
    written = field.write(value)
    assert len(written) > field.max_length or field.read(written) == value
    return True
