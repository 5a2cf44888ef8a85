"""Marking a leaf's box, and recognising how a wrong one came about."""

from collections.abc import Sequence
from fractions import Fraction

from graders.field import Mark
from graders.point import write_point
from graders.region import RegionField, without_implied
from graders.split import write_question
from trees.box import Box, Interval, box_at
from trees.difference import box_difference
from trees.setting import Feature, Setting
from trees.tree import Node, Path, Tree, Turn, subtree

LAST_TEST_ONLY = "last-test-only"
UNFLIPPED_NO = "unflipped-no"
BOUNDARY_SIDE = "boundary-side"
SWAPPED_FEATURES = "swapped-features"
PLOT_EDGE = "plot-edge"
MISSING_BOUND = "missing-bound"

_Ends = dict[tuple[str, str, Fraction], bool]
"""Whether each end of a box is closed, by its feature, "low" or "high", and value."""


def wrong_regions(features: Sequence[Feature], tree: Tree, path: Path) -> dict[str, Box]:
    """By tag, the box that each mistake gives, where `mark_region` would recognise it."""
    field, key, tests = RegionField("", "", tuple(features)), box_at(tree, path), _tests(tree, path)
    measured = {feature.name: feature for feature in features if not feature.category}
    candidates = {
        LAST_TEST_ONLY: _box(tests[-1:]),
        UNFLIPPED_NO: _box([(node, "yes") for node, _ in tests]),
        SWAPPED_FEATURES: _swapped(key, features),
        MISSING_BOUND: _box(tests[1:]),
        BOUNDARY_SIDE: Box({n: _reversed_ends(s) if n in measured else s for n, s in key.sides.items()}),
        PLOT_EDGE: _within_plot(key, list(measured.values())),
    }
    return {
        tag: box
        for tag, box in candidates.items()
        if not field.matches(box, key) and _diagnosis(field, box, key, tests)[0] == tag
    }


def mark_region(field: RegionField, box: Box, tree: Tree, path: Path) -> Mark:
    """Each right bound earns its share, and half of that if it differs only in `<` and `<=`."""
    key = box_at(tree, path)
    if field.matches(box, key):
        return Mark(Fraction(1), "Exactly these points reach the leaf.")
    tag, cause = _diagnosis(field, box, key, _tests(tree, path))
    given, wanted = (_ends(without_implied(one, field.features)) for one in (box, key))
    halves = sum(1 + (given[end] == closed) for end, closed in wanted.items() if end in given)
    credit = Fraction(0 if box.empty else halves, 2 * max(len(given), len(wanted), 1))
    return Mark(credit, f"{cause} {_evidence(field, box, key)} The box is {field.write(key)}.".strip(), tag)


def _evidence(field: RegionField, box: Box, key: Box) -> str:
    if box.empty:
        return "No point meets all of your conditions."
    point = box_difference(Setting(field.features), box, key)
    assert point is not None
    fate = (
        "reaches the leaf but is outside your box" if point in key else "is in your box but misses the leaf"
    )
    return f"The point {write_point(point, field.features)} {fate}."


def _diagnosis(
    field: RegionField, box: Box, key: Box, tests: list[tuple[Node, Turn]]
) -> tuple[str | None, str]:
    given, wanted = _ends(box), _ends(key)
    if given.keys() == wanted.keys():
        return (
            BOUNDARY_SIDE,
            "The numbers are right, but a value equal to a threshold answers yes: use ≤ and >.",
        )
    if field.matches(box, _box(tests[-1:])):
        return LAST_TEST_ONLY, "That is only the last question. A point must pass every one on the way."
    noes = [place for place, (_, turn) in enumerate(tests) if turn == "no"]
    for kept in (noes, *([place] for place in noes)) if noes else ():
        if box == _box(
            [(node, "yes" if place in kept else turn) for place, (node, turn) in enumerate(tests)]
        ):
            node = tests[kept[0]][0]
            asked = write_question(node.feature, node.threshold, field.features)
            return UNFLIPPED_NO, f"The path answers no to {asked}, so the opposite holds in this box."
    if box == _swapped(key, field.features):
        return SWAPPED_FEATURES, "The bounds are right, but each is on the other feature."
    edges = {end for f in field.features for end in ((f.name, "low", f.low), (f.name, "high", f.high))}
    if wanted.keys() < given.keys() <= wanted.keys() | edges:
        return PLOT_EDGE, "The box does not stop at the edge of the plot: only a question can bound it."
    if given.items() < wanted.items():
        name, _, threshold = next(end for end in wanted if end not in given)
        return MISSING_BOUND, f"You left out the answer to {write_question(name, threshold, field.features)}."
    return None, ""


def _tests(tree: Tree, path: Path) -> list[tuple[Node, Turn]]:
    passed = ((subtree(tree, path[:place]), turn) for place, turn in enumerate(path))
    return [(node, turn) for node, turn in passed if isinstance(node, Node)]


def _box(tests: list[tuple[Node, Turn]]) -> Box:
    box = Box()
    for node, turn in tests:
        side = Interval(high=node.threshold) if turn == "yes" else Interval(low=node.threshold)
        box = box.narrowed(node.feature, side)
    return box


def _ends(box: Box) -> _Ends:
    return {
        (name, end, value): closed
        for name, side in box.sides.items()
        for end, value, closed in (("low", side.low, side.low_closed), ("high", side.high, side.high_closed))
        if value is not None
    }


def _swapped(box: Box, features: Sequence[Feature]) -> Box:
    if len(features) != 2 or any(feature.category for feature in features):
        return box
    other = {features[0].name: features[1].name, features[1].name: features[0].name}
    return Box({other.get(name, name): side for name, side in box.sides.items()})


def _reversed_ends(side: Interval) -> Interval:
    return Interval(side.low, side.high, side.low is not None, side.high is None)


def _within_plot(box: Box, features: Sequence[Feature]) -> Box:
    for feature in features:
        box = box.narrowed(feature.name, Interval(feature.low, feature.high, low_closed=True))
    return box
