"""Seeded random points and trees on a setting's grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from numpy.random import Generator

from trees.box import Box, Interval
from trees.difference import friendly_value
from trees.exact import on_one_scale
from trees.setting import Feature, Setting
from trees.tree import Leaf, Node, Point, Tree

_TRIES = 200
_fraction = lru_cache(maxsize=1024)(Fraction)


class NoRoom(Exception):
    """The features' grids are too coarse for what was asked."""


def pick[Item](rng: Generator, items: Sequence[Item]) -> Item:
    """One of the items. Unlike `rng.choice`, it keeps their type, and it is ten times as quick."""
    return items[int(rng.random() * len(items))]


def shuffled[Item](rng: Generator, items: Sequence[Item]) -> list[Item]:
    mixed = list(items)
    rng.shuffle(mixed)
    return mixed


def grid(feature: Feature) -> range:
    """The multiples of the step that points may take: off the plot's edges, unless there are very few."""
    first, last = _ends_in_steps(feature)
    return range(first + 1, last) if last - first >= 4 else range(first, max(first, last) + 1)


def _ends_in_steps(feature: Feature) -> tuple[int, int]:
    (low, high, step), _ = on_one_scale((feature.low, feature.high, feature.step))
    return -(-low // step), high // step


def random_point(rng: Generator, setting: Setting, box: Box | None = None) -> Point:
    """A grid point in the box, and off its edges where there is room."""
    return {f.name: _random_value(rng, f, box.side(f.name) if box else Interval()) for f in setting.features}


def _random_value(rng: Generator, feature: Feature, side: Interval) -> Fraction:
    places = grid(feature)
    start = places.start if side.low is None else max(places.start, side.low // feature.step + 1)
    stop = places.stop if side.high is None else min(places.stop, -(-side.high // feature.step))
    return pick(rng, range(start, stop)) * feature.step if start < stop else friendly_value(side, feature)


def random_points(rng: Generator, setting: Setting, count: int, values: int | None = None) -> list[Point]:
    """Grid points, on which each feature takes at most so many `values`.

    A feature's values repeat only once they are used up. With several features, no point repeats.
    """
    grids: list[Sequence[int]] = [grid(feature) for feature in setting.features]
    if values:
        grids = [_spread(rng, places, min(values, len(places))) for places in grids]
    chosen: list[tuple[int, ...]] = []
    for _ in range(_TRIES):
        chosen += zip(*(_spread(rng, places, count - len(chosen)) for places in grids), strict=True)
        chosen = list(dict.fromkeys(chosen)) if len(grids) > 1 else chosen
        if len(chosen) == count:
            return _on_grid(setting, chosen)
    raise NoRoom(f"the features do not have {count} different combinations of values")


def _on_grid(setting: Setting, places: Sequence[tuple[int, ...]]) -> list[Point]:
    points: list[dict[str, Fraction]] = [{} for _ in places]
    for feature, column in zip(setting.features, zip(*places, strict=True), strict=False):
        above, below = feature.step.as_integer_ratio()
        for point, place in zip(points, column, strict=True):
            point[feature.name] = _fraction(place * above, below)
    return list(points)


def _spread(rng: Generator, places: Sequence[int], count: int) -> list[int]:
    if len(places) > 1000:
        return [pick(rng, places) for _ in range(count)]
    rounds, rest = divmod(count, len(places))
    return shuffled(rng, [*places] * rounds + shuffled(rng, places)[:rest])


@dataclass(frozen=True, slots=True)
class _Ruler:
    """A feature's span as `cells` cells, of which a box must be `least` wide."""

    name: str
    origin: int
    """In half steps."""
    step: Fraction
    cells: int
    least: int


class _Plan(NamedTuple):
    """A tree before its thresholds. `needs` is the room it takes on each ruler."""

    needs: list[int]
    question: tuple[int, _Plan, _Plan] | None = None


type _Spans = dict[int, tuple[int, int]]


def random_questions(
    rng: Generator, setting: Setting, leaves: int, depth: int | None = None, between: bool = False
) -> Tree:
    """A tree with blank leaves, of exactly that size and depth (in questions), with no sliver of a box.

    Thresholds are grid values, or with `between` lie halfway between them. It uses as many features as it
    has questions for, if the grids allow.
    """
    if depth is not None and not depth < leaves <= 2**depth:
        raise ValueError(f"no tree of depth {depth} has {leaves} leaves")
    roomy = len(setting.features) > 1 and leaves <= 10
    rulers = [_ruler(feature, roomy, between) for feature in setting.features]
    shallowest = (leaves - 1).bit_length()
    depths = range(shallowest, min(leaves, shallowest + 2)) if depth is None else [depth]
    for attempt in range(_TRIES):
        plan = _plan(rng, rulers, leaves, pick(rng, depths))
        used = sum(need > ruler.least for need, ruler in zip(plan.needs, rulers, strict=True))
        varied = used >= min(leaves - 1, len(rulers)) or attempt > _TRIES // 4
        if varied and all(need <= ruler.cells for need, ruler in zip(plan.needs, rulers, strict=True)):
            return _placed(rng, plan, rulers, {k: (0, ruler.cells) for k, ruler in enumerate(rulers)})
    raise NoRoom(f"the features have too few different values for a tree of {leaves} leaves")


def _ruler(feature: Feature, roomy: bool, between: bool) -> _Ruler:
    """A `roomy` box is two steps wide or more, so that a grid value lies strictly inside it."""
    first, last = _ends_in_steps(feature)
    cells = max(last - first, 0)
    least = 1 if cells < 6 else max(math.ceil(cells * (0.15 if roomy else 0.08)), 1 + (roomy or between))
    if between or cells < 6:
        return _Ruler(feature.name, 2 * first - 1, feature.step, cells + 1, least)
    return _Ruler(feature.name, 2 * first, feature.step, cells, least)


def _plan(rng: Generator, rulers: list[_Ruler], leaves: int, depth: int) -> _Plan:
    if leaves == 1:
        return _Plan([ruler.least for ruler in rulers])
    most = 2 ** (depth - 1)
    deep = pick(rng, range(max(depth, leaves - most), min(most, leaves - 1) + 1))
    rest = leaves - deep
    sides = [
        _plan(rng, rulers, deep, depth - 1),
        _plan(rng, rulers, rest, pick(rng, range((rest - 1).bit_length(), min(depth, rest)))),
    ]
    yes, no = sides if rng.random() < 0.5 else sides[::-1]
    roomy = [k for k, ruler in enumerate(rulers) if yes.needs[k] + no.needs[k] <= ruler.cells]
    cut = pick(rng, roomy or [0])
    needs = list(map(max, yes.needs, no.needs, strict=False))
    needs[cut] = yes.needs[cut] + no.needs[cut]
    return _Plan(needs, (cut, yes, no))


def _placed(rng: Generator, plan: _Plan, rulers: list[_Ruler], spans: _Spans) -> Tree:
    if plan.question is None:
        return Leaf("")
    cut, yes, no = plan.question
    (low, high), ruler = spans[cut], rulers[cut]
    first, last = low + yes.needs[cut], high - no.needs[cut]
    place = first + int(rng.random() * (last - first + 1))
    return Node(
        ruler.name,
        Fraction((ruler.origin + 2 * place) * ruler.step.numerator, 2 * ruler.step.denominator),
        _placed(rng, yes, rulers, spans | {cut: (low, place)}),
        _placed(rng, no, rulers, spans | {cut: (place, high)}),
    )
