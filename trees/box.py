"""Boxes: one interval per feature. A tree's are open below and closed above; a student's may differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from trees.tree import Leaf, Path, Point, Tree


@dataclass(frozen=True, slots=True)
class Interval:
    """`None` is unbounded. Unbounded ends keep the default flags, so equal sets compare equal."""

    low: Fraction | None = None
    high: Fraction | None = None
    low_closed: bool = False
    high_closed: bool = True

    def __contains__(self, value: Fraction) -> bool:
        above = self.low is None or value > self.low or (self.low_closed and value == self.low)
        below = self.high is None or value < self.high or (self.high_closed and value == self.high)
        return above and below

    def __and__(self, other: "Interval") -> "Interval":
        lows = [(end.low, not end.low_closed) for end in (self, other) if end.low is not None]
        highs = [(end.high, end.high_closed) for end in (self, other) if end.high is not None]
        low, low_open = max(lows) if lows else (None, True)
        high, high_closed = min(highs) if highs else (None, True)
        return Interval(low, high, not low_open, high_closed)

    @property
    def empty(self) -> bool:
        if self.low is None or self.high is None:
            return False
        return self.low > self.high or (self.low == self.high and self.low not in self)


@dataclass(frozen=True, slots=True)
class Box:
    """A feature that is not listed is unbounded."""

    sides: Mapping[str, Interval] = field(default_factory=dict)

    def side(self, feature: str) -> Interval:
        return self.sides.get(feature, Interval())

    def narrowed(self, feature: str, interval: Interval) -> "Box":
        if interval.low is None and interval.high is None:
            return self
        known = self.sides.get(feature)
        return Box({**self.sides, feature: known & interval if known else interval})

    def __contains__(self, point: Point) -> bool:
        return all(point[feature] in interval for feature, interval in self.sides.items())

    @property
    def empty(self) -> bool:
        return any(interval.empty for interval in self.sides.values())


def box_at(tree: Tree, path: Path) -> Box:
    """The points that reach the node at the end of the path."""
    box = Box()
    for turn in path:
        if isinstance(tree, Leaf):
            raise ValueError("the path goes on past a leaf")
        side = Interval(high=tree.threshold) if turn == "yes" else Interval(low=tree.threshold)
        box, tree = box.narrowed(tree.feature, side), tree.child(turn)
    return box
