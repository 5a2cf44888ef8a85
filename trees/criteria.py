"""The targets of a data set as arrays, and how much each cut of some rows gains under a criterion.

A gain here is the fall in size × impurity (or in RSS), so gains compare across nodes. Each criterion
estimates all gains in floats, with a bound on the error, and works out exactly those asked for.
"""

from abc import ABC, abstractmethod
from fractions import Fraction
from operator import add, sub
from typing import Any

import numpy as np
from numpy.typing import NDArray

from trees.bits import Bits
from trees.columns import Column, Labels
from trees.exact import write_exact
from trees.impurity import Criterion
from trees.tree import Leaf

type Rows = NDArray[np.intp]
type Floats = NDArray[np.float64]
type Gain = Any
"""A `Fraction`, or `Bits` for entropy. One search never mixes the two."""

_EPSILON = 2.0**-52


class Targets(ABC):
    values: NDArray[Any]

    def pure(self, rows: Rows) -> bool:
        values = self.values[rows]
        return not np.count_nonzero(values != values[0])

    @abstractmethod
    def leaf(self, rows: Rows) -> Leaf: ...

    @abstractmethod
    def estimates(self, orders: Rows) -> tuple[Floats, float]:
        """For each order and each cut in it, a float that rises with the gain; and a bound on its error."""

    @abstractmethod
    def gains(self, order: Rows, sizes: list[int]) -> list[Gain]:
        """The exact gain of cutting after each number of rows."""


class _Classes(Targets):
    def __init__(self, labels: Labels) -> None:
        self.names, self.values = labels.names, labels.codes

    def leaf(self, rows: Rows) -> Leaf:
        return Leaf(self.names[np.bincount(self.values[rows]).argmax()])

    def estimates(self, orders: Rows) -> tuple[Floats, float]:
        labels = self.values[orders]
        totals = np.bincount(labels[0]).tolist()
        size = orders.shape[1]
        numbers = np.arange(size + 1.0)
        terms, before_last = self._terms(numbers[: max(totals) + 1]), labels[:, :-1]
        yes, no = np.zeros((len(orders), size - 1)), np.zeros((len(orders), size - 1))
        for code, total in enumerate(totals):
            if total:
                counts = np.add.accumulate(before_last == code, axis=1, dtype=np.intp)
                yes += terms.take(counts)
                no += terms[total::-1].take(counts)
        error = 4 * _EPSILON * (len(totals) + 4) * size * size.bit_length()
        return self._estimate(yes, no, numbers[1:size]), error

    def gains(self, order: Rows, sizes: list[int]) -> list[Gain]:
        labels = self.values[order]
        totals = np.bincount(labels).tolist()
        yes, start, gains = [0] * len(totals), 0, []
        for size in sizes:
            passed = np.bincount(labels[start:size], minlength=len(totals)).tolist()
            yes = list(map(add, yes, passed, strict=True))
            gains.append(self._gain(yes, list(map(sub, totals, yes, strict=True)), totals))
            start = size
        return gains

    @abstractmethod
    def _terms(self, counts: Floats) -> Floats: ...

    @abstractmethod
    def _estimate(self, yes: Floats, no: Floats, sizes: Floats) -> Floats: ...

    @abstractmethod
    def _gain(self, yes: list[int], no: list[int], both: list[int]) -> Gain: ...


class _Gini(_Classes):
    def _terms(self, counts: Floats) -> Floats:
        return counts * counts

    def _estimate(self, yes: Floats, no: Floats, sizes: Floats) -> Floats:
        return _add_per_row(yes, no, sizes)

    def _gain(self, yes: list[int], no: list[int], both: list[int]) -> Gain:
        return _fall_in_squares(yes, both, sum(yes), sum(both))


class _Entropy(_Classes):
    def _terms(self, counts: Floats) -> Floats:
        return counts * np.log2(np.maximum(counts, 1))

    def _estimate(self, yes: Floats, no: Floats, sizes: Floats) -> Floats:
        terms = self._terms(sizes)
        yes += no
        yes -= terms + terms[::-1]
        return yes

    def _gain(self, yes: list[int], no: list[int], both: list[int]) -> Gain:
        return Bits([*yes, *no, sum(both)], [*both, sum(yes), sum(no)])


class _Numbers(Targets):
    def __init__(self, column: Column) -> None:
        largest = max(-int(column.values[0]), int(column.values[-1]))
        sums_fit = largest * len(column.codes) < 2**62
        self.values = column.values.astype(np.int64 if sums_fit else object)[column.codes]
        self.scale = column.scale
        self._centred = np.empty(len(column.codes))

    def leaf(self, rows: Rows) -> Leaf:
        return Leaf(write_exact(Fraction(int(self.values[rows].sum()), len(rows) * self.scale)))

    def estimates(self, orders: Rows) -> tuple[Floats, float]:
        # Centring in integers keeps the digits that differ, however many digits the targets share.
        size = orders.shape[1]
        values = self.values[orders[0]]
        values = values - values.sum() // size
        self._centred[orders[0]] = values / (abs(values).max() or 1)
        centred = self._centred[orders]
        error = 16 * _EPSILON * size**1.5 * float(np.square(centred[0]).sum())
        sums = centred.cumsum(axis=1, out=centred)
        yes, no, sizes = sums[:, :-1], sums[:, -1:] - sums[:, :-1], np.arange(1.0, size)
        return _add_per_row(np.square(yes, out=yes), np.square(no, out=no), sizes), error

    def gains(self, order: Rows, sizes: list[int]) -> list[Gain]:
        sums = self.values[order].cumsum()
        return [
            _fall_in_squares([int(sums[size - 1])], [int(sums[-1])], size, len(order), self.scale)
            for size in sizes
        ]


def _add_per_row(yes: Floats, no: Floats, sizes: Floats) -> Floats:
    """Each side's total over its size, added. In place, since large arrays are slow to allocate."""
    yes /= sizes
    no /= sizes[::-1]
    yes += no
    return yes


def _fall_in_squares(part: list[int], whole: list[int], size: int, total: int, scale: int = 1) -> Fraction:
    """The fall in RSS, from the sums of one side and of both. Gini is the RSS of the class indicators."""
    spread = sum((side * total - both * size) ** 2 for side, both in zip(part, whole, strict=True))
    return Fraction(spread, size * (total - size) * total * scale**2)


def targets_of(target: Column | Labels, criterion: Criterion) -> Targets:
    if isinstance(target, Column) != (criterion == "rss"):
        raise ValueError("numbers are split by RSS, and classes by Gini or entropy")
    if isinstance(target, Column):
        return _Numbers(target)
    return _Gini(target) if criterion == "gini" else _Entropy(target)
