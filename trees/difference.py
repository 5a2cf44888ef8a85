"""A concrete point on which two boxes, or two trees, disagree."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, count

from trees.box import Box, Interval
from trees.exact import is_exact, on_one_scale, round_to
from trees.prediction import mean
from trees.setting import Feature, Setting
from trees.tree import Leaf, Point, Tree


def friendly_value(interval: Interval, feature: Feature) -> Fraction:
    """A round value in an interval that is not empty: near its middle, and on the plot if it can be."""
    shown = interval & Interval(feature.low, feature.high, True, True)
    low, high = (interval.low, interval.high) if shown.empty else (shown.low, shown.high)
    if low is None:
        assert high is not None
        low = high - 2 * feature.step
    if high is None:
        high = low + 2 * feature.step
    if low == high:
        return low
    middle, inside = mean((low, high)), Interval(low, high, high_closed=False)
    if feature.category:
        return next((Fraction(fact) for fact in (0, 1) if Fraction(fact) in interval), middle)
    finer = (feature.step / (10**places * halves) for places in count() for halves in (1, 2))
    return next(value for step in finer if (value := round_to(middle, step)) in inside)


def friendly_point(setting: Setting, box: Box) -> Point:
    """A round point well inside a box that is not empty."""
    return {feature.name: friendly_value(box.side(feature.name), feature) for feature in _all(setting, box)}


def box_difference(setting: Setting, first: Box, second: Box) -> Point | None:
    """A point in just one of the boxes, or `None` if they are the same set.

    It lies on an edge only if the boxes differ nowhere else, and on the plot if it can.
    """
    pieces = chain(_outside(first, second), _outside(second, first))
    best = max(pieces, key=lambda piece: _visibility(setting, piece), default=None)
    if best is None:
        return None
    return {f.name: friendly_value(best.side(f.name), f) for f in _all(setting, first, second)}


def counterexample(setting: Setting, first: Tree, second: Tree) -> Point | None:
    """A point for which the trees predict differently, or `None` if there is none anywhere."""
    pieces = (
        shared
        for box, leaf in reachable_leaves(first, Box())
        for shared, other in reachable_leaves(second, box)
        if not same_value(leaf.value, other.value)
    )
    best = max(pieces, key=lambda piece: _visibility(setting, piece), default=None)
    return None if best is None else friendly_point(setting, best)


def same_value(first: str, second: str) -> bool:
    """Whether two predictions agree. `4` and `4.00` do."""
    return first == second or (is_exact(first) and is_exact(second) and Fraction(first) == Fraction(second))


def reachable_leaves(tree: Tree, within: Box) -> Iterator[tuple[Box, Leaf]]:
    """From left to right, the leaves that some point of the box reaches, each with its part of the box."""
    waiting = [(within, tree)]
    while waiting:
        box, node = waiting.pop()
        if isinstance(node, Leaf):
            yield box, node
            continue
        for side, child in (
            (Interval(low=node.threshold), node.no),
            (Interval(high=node.threshold), node.yes),
        ):
            part = box.narrowed(node.feature, side)
            if not part.sides[node.feature].empty:
                waiting.append((part, child))


def _all(setting: Setting, *boxes: Box) -> list[Feature]:
    """The setting's features, and any others that the boxes mention."""
    mentioned = {name: Feature(name) for box in boxes for name in box.sides}
    known = {feature.name: feature for feature in setting.features}
    return list((known | mentioned | known).values())


def _outside(box: Box, other: Box) -> Iterator[Box]:
    """Boxes that together make up the part of one box that is outside the other."""
    if box.empty:
        return
    if other.empty:
        yield box
        return
    for name, side in other.sides.items():
        ends = []
        if side.low is not None:
            ends.append(Interval(high=side.low, high_closed=not side.low_closed))
        if side.high is not None:
            ends.append(Interval(low=side.high, low_closed=not side.high_closed))
        yield from (piece for end in ends if not (piece := box.narrowed(name, end)).empty)


def _visibility(setting: Setting, box: Box) -> tuple[bool, float, bool]:
    """Ranks boxes: more than an edge, then large on the plot, then at least touching it."""
    solid = all(side.low is None or side.low != side.high for side in box.sides.values())
    share, touches = 1.0, True
    for feature in setting.features:
        shown = box.side(feature.name) & Interval(feature.low, feature.high, True, True)
        assert shown.low is not None and shown.high is not None
        touches &= not shown.empty
        (low, high, first, last), scale = on_one_scale((shown.low, shown.high, feature.low, feature.high))
        share *= max(high - low, 0) / (last - first or scale)
    return solid, share, touches
