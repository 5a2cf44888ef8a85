"""What a tree is about: its features, their units, and what it predicts."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from trees.exact import read_exact, write_exact
from trees.tree import Point

type Task = Literal["class", "number"]
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@lru_cache(maxsize=512)
def _label(name: str) -> str:
    return name.translate(_SUBSCRIPTS) if re.fullmatch(r"x[0-9]+", name) else name


@dataclass(frozen=True, slots=True)
class Feature:
    """A measurement. Plots span `low` to `high`, and dealt values are multiples of `step`.

    With a `category` it is a yes-or-no fact about a text column: 0 where the column holds that
    category and 1 elsewhere, so that the cut at 0.5 answers yes for the category.
    """

    name: str
    unit: str = ""
    low: Fraction = Fraction(0)
    high: Fraction = Fraction(10)
    step: Fraction = Fraction(1)
    category: str = ""
    opposite: str = ""
    """The column's other value, if it has only two."""

    @property
    def label(self) -> str:
        return _label(self.name)

    def question(self, threshold: Fraction) -> str:
        return self.label if self.category else f"{self.label} ≤ {write_exact(threshold)}"


@dataclass(frozen=True, slots=True)
class Setting:
    """`noun` names one row, such as "site". A setting without `classes` predicts a number."""

    features: tuple[Feature, ...]
    target: str = "y"
    classes: tuple[str, ...] = ()
    unit: str = ""
    noun: str = "point"

    @property
    def task(self) -> Task:
        return "class" if self.classes else "number"

    def feature(self, name: str) -> Feature:
        return next(feature for feature in self.features if feature.name == name)


@dataclass(frozen=True, slots=True)
class Example:
    """One row of data. Like a leaf's value, its target is a class name or a number as exact text."""

    point: Point
    target: str

    @property
    def number(self) -> Fraction:
        return read_exact(self.target)


@dataclass(frozen=True, slots=True)
class Dataset:
    setting: Setting
    examples: Sequence[Example]


def all_apart(examples: Sequence[Example]) -> bool:
    """Whether no two lie on one point."""
    return len({tuple(map(Fraction.as_integer_ratio, row.point.values())) for row in examples}) == len(
        examples
    )
