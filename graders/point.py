"""A point: a value for every feature."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from graders.field import Field, Unreadable
from graders.grammar import parse
from graders.names import names_of, write_feature
from graders.text import listed, means_none
from trees.box import Box
from trees.exact import write_exact
from trees.setting import Feature
from trees.tree import Point

_NAME = re.compile(r"^[A-Z] ?=? ?(?=\([^()]*[,;])")
_SPACED_PAIR = re.compile(r"^(\(?-?[0-9.]+) (-?[0-9.]+\)?)$")


@dataclass(frozen=True)
class PointField(Field[Point | None]):
    """With `or_none`, the answer may be that there is no such point."""

    type: ClassVar[str] = "point"
    max_length: ClassVar[int] = 1000
    features: tuple[Feature, ...]
    or_none: bool = False

    @property
    def syntax(self) -> str:
        order = ", ".join(feature.label for feature in self.features)
        return f"Type it as ({order})" + (", or “none” if there is no such point." if self.or_none else ".")

    def parse(self, text: str) -> Point | None:
        if self.or_none and means_none(text):
            return None
        names = names_of(self.features)
        if len(self.features) == 2:
            text = _SPACED_PAIR.sub(r"\1; \2", _NAME.sub("", text))
        if re.search("[<>=]", text) or any(feature.category for feature in self.features):
            box = parse("region", text, names)
            return {feature.name: _value(feature, box) for feature in self.features}
        values = parse("coordinates", text if text[0] in "([" else f"({text})", names)
        if len(values) != len(self.features):
            raise Unreadable(
                f"Give one number each for {listed(names.labels)}."
                " With decimal commas, put “;” between the numbers."
            )
        return {feature.name: value for feature, value in zip(self.features, values, strict=True)}

    def write(self, value: Point | None) -> str:
        return "none" if value is None else write_point(value, self.features)


def _value(feature: Feature, box: Box) -> Fraction:
    side = box.side(feature.name)
    if feature.category and (side.low is None) != (side.high is None):
        return Fraction(side.high is None)
    if side.low is None or side.low != side.high or side.empty:
        raise Unreadable(f"Give exactly one value for {feature.label}, using =.")
    return side.low


def write_point(point: Point, features: Sequence[Feature]) -> str:
    def coordinate(feature: Feature) -> str:
        name, value = write_feature(feature), point[feature.name]
        if feature.category:
            return f"not ({name})" if value else name
        return f"{name} = {write_exact(value)}"

    return ", ".join(coordinate(feature) for feature in features if feature.name in point)
