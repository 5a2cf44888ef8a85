"""The one split search, for twelve points or a hundred thousand: floats shortlist, exact numbers decide."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trees.criteria import Gain, Rows, targets_of
from trees.impurity import Criterion
from trees.setting import Example, Setting


class Cut(NamedTuple):
    """The first `size` rows, in the order of the feature in `column`, answer yes."""

    column: int
    size: int
    gain: Gain


class Search:
    """A node is given by its `orders`: for each feature, the node's rows sorted by that feature."""

    def __init__(self, setting: Setting, examples: Sequence[Example], criterion: Criterion) -> None:
        if not examples or not setting.features:
            raise ValueError("a tree needs at least one row and one feature")
        self.names = [feature.name for feature in setting.features]
        self.targets = targets_of(setting, examples, criterion)
        self._points = [example.point for example in examples]
        self._keys = np.array([_sort_keys([point[name] for point in self._points]) for name in self.names])
        self._columns = np.arange(len(self.names))[:, None]
        self._answers_yes = np.empty(len(examples), bool)
        self.root: Rows = self._keys.argsort(axis=1)

    def cuts(self, orders: Rows, min_leaf: int) -> list[Cut]:
        """Every cut that leaves `min_leaf` rows on each side, by feature and then by threshold."""
        return self._exact(orders, self._allowed(orders, min_leaf))

    def best_cuts(self, orders: Rows, min_leaf: int) -> list[Cut]:
        """Those of `cuts` that tie exactly for the highest gain."""
        allowed = self._allowed(orders, min_leaf)
        if not allowed.any():
            return []
        estimates, error = self.targets.estimates(orders)
        shortlist = self._exact(orders, allowed & (estimates >= estimates[allowed].max() - 2 * error))
        best = max(cut.gain for cut in shortlist)
        return [cut for cut in shortlist if cut.gain is best or cut.gain == best]

    def threshold(self, orders: Rows, cut: Cut) -> Fraction:
        name, order = self.names[cut.column], orders[cut.column]
        below: Fraction = self._points[order[cut.size - 1]][name]
        above: Fraction = self._points[order[cut.size]][name]
        return Fraction(below + above, 2)

    def divide(self, orders: Rows, cut: Cut) -> tuple[Rows, Rows]:
        self._answers_yes[orders[cut.column, : cut.size]] = True
        self._answers_yes[orders[cut.column, cut.size :]] = False
        yes = self._answers_yes[orders].ravel()
        return orders.compress(yes).reshape(len(orders), -1), orders.compress(~yes).reshape(len(orders), -1)

    def _allowed(self, orders: Rows, min_leaf: int) -> NDArray[np.bool_]:
        keys = self._keys[self._columns, orders]
        allowed: NDArray[np.bool_] = keys[:, :-1] != keys[:, 1:]
        if min_leaf > 1:
            allowed[:, : min_leaf - 1] = allowed[:, 1 - min_leaf :] = False
        return allowed

    def _exact(self, orders: Rows, chosen: NDArray[np.bool_]) -> list[Cut]:
        cuts = []
        for column, places in enumerate(chosen):
            if sizes := [place + 1 for place in places.nonzero()[0].tolist()]:
                gains = self.targets.gains(orders[column], sizes)
                cuts += [Cut(column, size, gain) for size, gain in zip(sizes, gains, strict=True)]
        return cuts


def _sort_keys(values: list[Fraction]) -> NDArray[np.float64]:
    """Floats that order and tie exactly as the values do: the values themselves, or else their ranks."""
    ratios = [value.as_integer_ratio() for value in values]
    try:
        keys = [numerator / denominator for numerator, denominator in ratios]
    except OverflowError:
        keys = []
    if len(set(keys)) != len(set(ratios)):
        ranks = {value: rank for rank, value in enumerate(sorted(set(values)))}
        keys = [ranks[value] for value in values]
    return np.array(keys, float)
