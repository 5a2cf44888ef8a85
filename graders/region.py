"""A box, typed as inequalities."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from graders.field import Field, Unreadable
from graders.grammar import one_bound, parse
from graders.names import column_of, names_of, write_feature
from trees.box import Box, Interval
from trees.exact import write_exact
from trees.setting import Feature

_EVERYWHERE = ("everywhere", "everything", "anywhere", "the whole plane", "all points")
_AROUND_A_LINE = re.compile(r"(?i)^(?:[| ]*--- ?|if )|[:?]$")


@dataclass(frozen=True)
class RegionField(Field[Box]):
    """With `single`, the answer is one inequality, which may be typed as its whole line of code."""

    type: ClassVar[str] = "region"
    max_length: ClassVar[int] = 1000
    features: tuple[Feature, ...]
    single: bool = False

    @property
    def syntax(self) -> str:
        facts = " Put “not” before a statement that is false." * any(f.category for f in self.features)
        form = "Give one inequality" if self.single else "Join inequalities with “and”"
        return f"{form}. You can type <= for ≤.{facts}"

    def parse(self, text: str) -> Box:
        if self.single:
            text = _AROUND_A_LINE.sub("", text)
        box: Box = Box() if text.lower() in _EVERYWHERE else parse("region", text, names_of(self.features))
        if self.single and not one_bound(box):
            raise Unreadable("Give just one inequality: a feature, a sign and a number.")
        return box

    def write(self, value: Box) -> str:
        return write_region(value, self.features)

    def matches(self, value: Box, key: Any) -> bool:
        """Whether they hold the same points."""
        if value.empty or key.empty:
            return bool(value.empty and key.empty)
        return without_implied(value, self.features) == without_implied(key, self.features)

    def tells_apart(self, key: Any, other: Any) -> bool:
        return not self.matches(key, other)


def without_implied(box: Box, features: Sequence[Feature]) -> Box:
    """Where "soil is clay" holds, "not soil is sand" adds nothing."""
    columns = {f.name: column for f in features if f.category and (column := column_of(f))}
    settled = {column for name, column in columns.items() if box.side(name).high is not None}
    return Box(
        {
            name: side
            for name, side in box.sides.items()
            if side.high is not None or columns.get(name) not in settled
        }
    )


def write_region(box: Box, features: Sequence[Feature]) -> str:
    tests = [
        write_side(feature, box.sides[feature.name]) for feature in features if feature.name in box.sides
    ]
    return " and ".join(tests) or _EVERYWHERE[0]


def write_side(feature: Feature, side: Interval) -> str:
    name = write_feature(feature)
    if feature.category:
        return " and ".join([name] * (side.high is not None) + [f"not ({name})"] * (side.low is not None))
    if side.high is None:
        return f"{name} {'≥' if side.low_closed else '>'} {write_exact(side.low or 0)}"
    if side.low == side.high and not side.empty:
        return f"{name} = {write_exact(side.high)}"
    lower = "" if side.low is None else f"{write_exact(side.low)} {'≤' if side.low_closed else '<'} "
    return f"{lower}{name} {'≤' if side.high_closed else '<'} {write_exact(side.high)}"
