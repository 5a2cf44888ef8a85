"""Cuts and boxes made ready to draw, in an order that says nothing of the tree behind them."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from figures.overlays import Cut, Region, Tone
from figures.text import short, to_float
from trees.box import Box
from trees.tree import Leaf, Path, Tree


class Bound(NamedTuple):
    """A place on an axis, as a float to draw and as text to print. An unbounded end has no text."""

    at: float
    text: str


type Side = tuple[Bound, Bound]
EVERYWHERE: Side = (Bound(-math.inf, ""), Bound(math.inf, ""))


class Line(NamedTuple):
    """A cut at a place on axis 0 (across) or 1 (up), and its extent along the other axis."""

    axis: int
    place: Bound
    extent: Side
    tone: Tone = "plain"
    name: str = ""


class Area(NamedTuple):
    """`closed` says whether the low and high edge across, then up, belong to it. A leaf's has its `path`."""

    sides: tuple[Side, Side]
    value: str | None
    label: str
    path: Path | None = None
    tone: Tone = "plain"
    name: str = ""
    closed: tuple[bool, ...] = (False, True, False, True)

    @property
    def outlined(self) -> bool:
        return self.tone in ("marked", "right", "wrong")


def _bound(value: Fraction) -> Bound:
    return Bound(to_float(value), short(value))


def _side(box: Box, feature: str) -> Side:
    interval = box.side(feature)
    low, high = EVERYWHERE
    return low if interval.low is None else _bound(interval.low), high if interval.high is None else _bound(
        interval.high
    )


def line_of(cut: Cut, axes: tuple[str, str]) -> Line:
    axis = axes.index(cut.feature)
    return Line(axis, _bound(cut.threshold), _side(cut.within, axes[1 - axis]), cut.tone, cut.name)


def area_of(region: Region, axes: tuple[str, str]) -> Area:
    across, up = region.box.side(axes[0]), region.box.side(axes[1])
    closed = (across.low_closed, across.high_closed, up.low_closed, up.high_closed)
    sides = _side(region.box, axes[0]), _side(region.box, axes[1])
    return Area(sides, region.value, region.label, None, region.tone, region.name, closed)


def partition(
    tree: Tree, axes: tuple[str, str], shaded: bool, letters: Mapping[Path, str]
) -> tuple[list[Line], list[Area]]:
    """A tree's cuts and boxes. A question about a feature that is not on an axis leaves its box blank."""
    lines: list[Line] = []
    areas: list[Area] = []
    waiting: list[tuple[Path, Tree, tuple[Side, Side]]] = [((), tree, (EVERYWHERE, EVERYWHERE))]
    while waiting:
        path, node, sides = waiting.pop()
        if isinstance(node, Leaf) or node.feature not in axes:
            value = node.value if shaded and isinstance(node, Leaf) else None
            areas.append(Area(sides, value, letters.get(path, ""), path))
            continue
        axis, place = axes.index(node.feature), _bound(node.threshold)
        (low, high), other = sides[axis], sides[1 - axis]
        if low.at < place.at < high.at:
            lines.append(Line(axis, place, other))
        if low.at < place.at:
            side = (low, min(place, high))
            waiting.append(((*path, "yes"), node.yes, (other, side) if axis else (side, other)))
        if place.at < high.at:
            side = (max(place, low), high)
            waiting.append(((*path, "no"), node.no, (other, side) if axis else (side, other)))
    return sorted(lines), sorted(areas, key=lambda area: area.sides)
