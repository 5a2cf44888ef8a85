"""CART: recursive binary splitting, with scikit-learn's stopping rules."""

import heapq
from collections.abc import Sequence
from fractions import Fraction

from trees.criteria import Gain, Rows
from trees.impurity import Criterion, usual_criterion
from trees.search import Cut, Search
from trees.setting import Example, Setting
from trees.tree import Node, Tree


def fit(
    setting: Setting,
    examples: Sequence[Example],
    criterion: Criterion | None = None,
    *,
    max_depth: int | None = None,
    min_leaf: int = 1,
    min_split: int = 2,
    max_leaves: int | None = None,
) -> Tree:
    """The greedy tree. A mixed node is split whenever the limits allow, even for no gain.

    `max_depth` counts questions. Ties go to the first feature, then the lowest threshold, and in a leaf to
    the first class. Under `max_leaves` the leaf that gains most is split first, and of equals the oldest.
    """
    search = Search(setting, examples, criterion or usual_criterion(setting))
    fewest_to_split = max(min_split, 2 * min_leaf)
    built: dict[int, Tree] = {}
    asked: list[tuple[int, str, Fraction]] = []
    waiting: list[tuple[Gain, int, int, Rows, Cut]] = []

    def consider(number: int, depth: int, orders: Rows) -> None:
        may_split = (max_depth is None or depth < max_depth) and orders.shape[1] >= fewest_to_split
        if may_split and not search.targets.pure(orders[0]) and (cuts := search.best_cuts(orders, min_leaf)):
            heapq.heappush(waiting, (-cuts[0].gain if max_leaves else 0, number, depth, orders, cuts[0]))
        else:
            built[number] = search.targets.leaf(orders[0])

    # The children of the k-th question are numbered 2k - 1 and 2k. No recursion: trees can be very deep.
    consider(0, 0, search.root)
    while waiting and (max_leaves is None or len(asked) + 1 < max_leaves):
        _, number, depth, orders, cut = heapq.heappop(waiting)
        asked.append((number, search.names[cut.column], search.threshold(orders, cut)))
        yes, no = search.divide(orders, cut)
        consider(2 * len(asked) - 1, depth + 1, yes)
        consider(2 * len(asked), depth + 1, no)
    for _, number, _, orders, _ in waiting:
        built[number] = search.targets.leaf(orders[0])
    for k, (number, feature, threshold) in reversed(list(enumerate(asked, 1))):
        built[number] = Node(feature, threshold, built.pop(2 * k - 1), built.pop(2 * k))
    return built[0]
