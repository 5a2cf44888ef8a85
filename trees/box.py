"""Boxes: one interval per feature. A tree's are open below and closed above; a student's may differ."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from trees.exact import at_most
from trees.tree import Leaf, Path, Point, Tree


@dataclass(frozen=True, slots=True)
class Interval:
    """`None` is unbounded. Unbounded ends keep the default flags, so equal sets compare equal."""

    low: Fraction | None = None
    high: Fraction | None = None
    low_closed: bool = False
    high_closed: bool = True

    def __contains__(self, value: Fraction) -> bool:
        return _precedes(self.low, value, self.low_closed) and _precedes(value, self.high, self.high_closed)

    def __and__(self, other: Interval) -> Interval:
        lower = other if other.low is not None and _precedes(self.low, other.low, self.low_closed) else self
        upper = (
            other if other.high is not None and _precedes(other.high, self.high, self.high_closed) else self
        )
        return Interval(lower.low, upper.high, lower.low_closed, upper.high_closed)

    @property
    def empty(self) -> bool:
        return not _precedes(self.low, self.high, self.low_closed and self.high_closed)


def _precedes(low: Fraction | None, high: Fraction | None, or_equals: bool) -> bool:
    if low is None or high is None:
        return True
    return at_most(low, high) if or_equals else not at_most(high, low)


_UNBOUNDED = Interval()


@dataclass(frozen=True, slots=True)
class Box:
    """A feature that is not listed is unbounded."""

    sides: Mapping[str, Interval] = field(default_factory=dict)

    def side(self, feature: str) -> Interval:
        return self.sides.get(feature, _UNBOUNDED)

    def narrowed(self, feature: str, interval: Interval) -> Box:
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
