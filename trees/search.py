"""The one split search, for twelve points or a hundred thousand: floats shortlist, exact numbers decide."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trees.columns import Columns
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
        data = Columns.of(setting, examples)
        self.targets = targets_of(data.target, criterion)
        self._features = [data.features[name] for name in self.names]
        self._keys = np.array([column.codes for column in self._features])
        self._starts = np.arange(len(self.names))[:, None] * len(examples)
        self._answers_yes = np.empty(len(examples), bool)
        self.root: Rows = self._keys.argsort(axis=1)

    def cuts(self, orders: Rows, min_leaf: int) -> list[Cut]:
        """Every cut that leaves `min_leaf` rows on each side, by feature and then by threshold."""
        return self._exact(orders, self._allowed(orders, min_leaf))

    def best_cuts(self, orders: Rows, min_leaf: int) -> list[Cut]:
        """Those of `cuts` that tie exactly for the highest gain."""
        allowed = self._allowed(orders, min_leaf)
        # On a hand-sized node, `count_nonzero` and `argmax` cost a fraction of `any` and `max`.
        if not np.count_nonzero(allowed):
            return []
        estimates, error = self.targets.estimates(orders)
        estimates[~allowed] = -np.inf
        shortlist = self._exact(orders, estimates >= estimates.item(estimates.argmax()) - 2 * error)
        best = max(cut.gain for cut in shortlist)
        return [cut for cut in shortlist if cut.gain is best or cut.gain == best]

    def threshold(self, orders: Rows, cut: Cut) -> Fraction:
        column, order = self._features[cut.column], orders[cut.column]
        below, above = column.values[column.codes[order[cut.size - 1 : cut.size + 1]]].tolist()
        return Fraction(below + above, 2 * column.scale)

    def divide(self, orders: Rows, cut: Cut) -> tuple[Rows, Rows]:
        self._answers_yes[orders[cut.column, : cut.size]] = True
        self._answers_yes[orders[cut.column, cut.size :]] = False
        yes = self._answers_yes[orders].ravel()
        return orders.compress(yes).reshape(len(orders), -1), orders.compress(~yes).reshape(len(orders), -1)

    def _allowed(self, orders: Rows, min_leaf: int) -> NDArray[np.bool_]:
        keys = self._keys.take(orders + self._starts)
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
