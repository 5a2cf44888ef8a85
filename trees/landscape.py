"""Targets that make sense: a few typical examples stand for the truth, and the rest lies between them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from operator import truediv

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from trees.exact import on_one_scale, round_step, write_exact
from trees.setting import Example, Setting
from trees.tree import Leaf, Node, Point, Tree, leaves


def target_step(examples: Sequence[Example]) -> Fraction:
    """The power of ten to which these targets can be rounded for work by hand."""
    numbers = [example.number for example in examples]
    step = round_step((max(numbers) - min(numbers)) / 4 or Fraction(1))
    step /= int(write_exact(step).strip("0.")[0])
    return max(step, Fraction(1)) if all(number.denominator == 1 for number in numbers) else step


class Landscape:
    """A class is likeliest near its typical examples. A number blends those of the nearest."""

    def __init__(self, setting: Setting, typical: Sequence[Example]) -> None:
        self._setting = setting
        self._ends = {feature.name: (float(feature.low), float(feature.high)) for feature in setting.features}
        self._low = np.array([low for low, _ in self._ends.values()])
        self._span = np.array([high - low or 1.0 for low, high in self._ends.values()])
        typical = [row for row in typical if not setting.classes or row.target in setting.classes]
        self._places = self._scaled([self._coordinates(row.point) for row in typical])
        self._labels = [row.target for row in typical]
        if not setting.classes:
            self._step = target_step(typical)
            (step, *heights), _ = on_one_scale([self._step, *(row.number for row in typical)])
            self._heights = np.array([height / step for height in heights])
            self._height_range = min(heights) / step, max(heights) / step

    def examples(self, rng: Generator, points: Sequence[Point], noise: float) -> tuple[Example, ...]:
        """The points with their targets. `noise` blurs the truth by that share of each range."""
        places = self._scaled([self._coordinates(point) for point in points])
        if self._setting.classes:
            nearest = self._distances(places + rng.normal(0, noise, places.shape)).argmin(axis=1)
            targets = [self._labels[row] for row in nearest.tolist()]
        else:
            targets = [write_exact(height * self._step) for height in self._heights_at(rng, places, noise)]
        return tuple(map(Example, points, targets, strict=True))

    def labelled(self, rng: Generator, tree: Tree) -> Tree:
        """The tree with a fitting value in each leaf. Sibling classes differ, and so do all numbers."""
        places = self._leaf_places(tree)
        if self._setting.classes:
            distances = self._distances(places + rng.normal(0, 0.05, places.shape))
            return self._with_classes(tree, iter(distances.tolist()))
        heights: list[int] = []
        for height in self._heights_at(rng, places, 0.08):
            while height in heights:
                height += 1
            heights.append(height)
        return _with_values(tree, (write_exact(height * self._step) for height in heights))

    def strain(self, tree: Tree) -> float:
        """How far a class tree's leaves are from the likeliest class of each box: 0 if all agree."""
        rows = map(self._by_class, self._distances(self._leaf_places(tree)).tolist())
        pairs = zip(rows, leaves(tree), strict=True)
        return sum(distances[leaf.value] - min(distances.values()) for distances, (_, leaf) in pairs)

    def _leaf_places(self, tree: Tree) -> NDArray[np.float64]:
        return self._scaled(list(_centres(tree, self._ends)))

    def _coordinates(self, point: Point) -> list[float]:
        return [truediv(*point[feature.name].as_integer_ratio()) for feature in self._setting.features]

    def _scaled(self, coordinates: list[list[float]]) -> NDArray[np.float64]:
        scaled: NDArray[np.float64] = (np.array(coordinates) - self._low) / self._span
        return scaled

    def _distances(self, places: NDArray[np.float64]) -> NDArray[np.float64]:
        squares: NDArray[np.float64] = np.square(places[:, None] - self._places).sum(axis=2)
        return squares

    def _heights_at(self, rng: Generator, places: NDArray[np.float64], noise: float) -> list[int]:
        weights = (self._distances(places) + 0.05) ** -2
        low, high = self._height_range
        heights = (weights * self._heights).sum(axis=1) / weights.sum(axis=1)
        blurred = heights + rng.normal(0, noise * (high - low), len(places))
        return [round(min(max(height, low), high)) for height in blurred.tolist()]

    def _with_classes(self, tree: Tree, distances: Iterator[list[float]]) -> Tree:
        if isinstance(tree, Leaf):
            return Leaf(min(zip(next(distances), self._labels, strict=True))[1])
        if isinstance(tree.yes, Node) or isinstance(tree.no, Node) or len(set(self._labels)) < 2:
            yes, no = self._with_classes(tree.yes, distances), self._with_classes(tree.no, distances)
            return Node(tree.feature, tree.threshold, yes, no)
        left, right = self._by_class(next(distances)), self._by_class(next(distances))
        _, first, second = min((left[a] + right[b], a, b) for a in left for b in right if a != b)
        return Node(tree.feature, tree.threshold, Leaf(first), Leaf(second))

    def _by_class(self, distances: list[float]) -> dict[str, float]:
        farthest_first = sorted(zip(distances, self._labels, strict=True), reverse=True)
        return {label: distance for distance, label in farthest_first}


def _centres(tree: Tree, spans: dict[str, tuple[float, float]]) -> Iterator[list[float]]:
    if isinstance(tree, Leaf):
        yield [(low + high) / 2 for low, high in spans.values()]
    else:
        (low, high), cut = spans[tree.feature], float(tree.threshold)
        yield from _centres(tree.yes, spans | {tree.feature: (low, cut)})
        yield from _centres(tree.no, spans | {tree.feature: (cut, high)})


def _with_values(tree: Tree, values: Iterator[str]) -> Tree:
    if isinstance(tree, Leaf):
        return Leaf(next(values))
    return Node(tree.feature, tree.threshold, _with_values(tree.yes, values), _with_values(tree.no, values))
