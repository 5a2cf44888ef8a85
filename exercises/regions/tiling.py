"""Whether boxes tile the plane, and where they fail to."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, product
from typing import Literal

from trees.box import Box, Interval
from trees.setting import Feature


@dataclass(frozen=True, slots=True)
class Flaw:
    sort: Literal["gap", "overlap"]
    box: Box


def flaws(features: Sequence[Feature], boxes: Sequence[Box]) -> list[Flaw]:
    """At most one gap and one overlap: the whole of each if that is a box, and otherwise a part of it."""
    across, up = (_strips(feature.name, boxes) for feature in features)
    holders = {
        (i, j): (across[i][1] & up[j][1]).bit_count() for i, j in product(range(len(across)), range(len(up)))
    }
    gaps, overlaps = (
        [cell for cell, n in holders.items() if n == 0],
        [cell for cell, n in holders.items() if n > 1],
    )
    found = []
    for cells in filter(None, (gaps, overlaps)):
        (left, bottom), (right, top) = cells[0], cells[-1]
        if cells != list(product(range(left, right + 1), range(bottom, top + 1))):
            right, top = left, bottom
        box = Box().narrowed(features[0].name, _spanning(across[left][0], across[right][0]))
        box = box.narrowed(features[1].name, _spanning(up[bottom][0], up[top][0]))
        found.append(Flaw("gap" if cells is gaps else "overlap", box))
    return found


def _strips(feature: str, boxes: Sequence[Box]) -> list[tuple[Interval, int]]:
    """The axis as single bounds and the open stretches between them, each with a bit for each box over it."""
    sides = [box.side(feature) for box in boxes]
    bounds = sorted({end for side in sides for end in (side.low, side.high) if end is not None})
    strips: list[Interval] = []
    ends: list[Fraction | None] = [None, *bounds, None]
    for low, high in pairwise(ends):
        strips += (
            [Interval(low)]
            if high is None
            else [Interval(low, high, False, False), Interval(high, high, True)]
        )
    place = {bound: 2 * index + 1 for index, bound in enumerate(bounds)}
    masks = [0] * len(strips)
    for bit, side in enumerate(sides):
        first = 0 if side.low is None else place[side.low] + (not side.low_closed)
        stop = len(strips) if side.high is None else place[side.high] + side.high_closed
        for index in range(first, stop):
            masks[index] |= 1 << bit
    return list(zip(strips, masks, strict=True))


def _spanning(first: Interval, last: Interval) -> Interval:
    return Interval(first.low, last.high, first.low_closed, last.high_closed)
