"""The candidate splits of some examples, and the best of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from trees.exact import at_most
from trees.impurity import Criterion, Score, impurity, usual_criterion
from trees.search import Cut, Search
from trees.setting import Example, Setting


@dataclass(frozen=True, slots=True)
class Split:
    """`score` and `gain` are as in `split_score` and `split_gain`. `sizes` counts the yes and no sides."""

    feature: str
    threshold: Fraction
    sizes: tuple[int, int]
    score: Score
    gain: Score


def thresholds(examples: Sequence[Example], feature: str) -> list[Fraction]:
    """The midpoints between neighbouring distinct values."""
    values = sorted({example.point[feature] for example in examples})
    return [(below + above) / 2 for below, above in pairwise(values)]


def divide(
    examples: Sequence[Example], feature: str, threshold: Fraction
) -> tuple[list[Example], list[Example]]:
    """Those that answer yes, and those that answer no."""
    yes: list[Example] = []
    no: list[Example] = []
    for example in examples:
        (yes if at_most(example.point[feature], threshold) else no).append(example)
    return yes, no


def candidate_splits(
    setting: Setting, examples: Sequence[Example], criterion: Criterion | None = None, min_leaf: int = 1
) -> list[Split]:
    """Every split that leaves `min_leaf` examples on each side, by feature and then by threshold."""
    criterion = criterion or usual_criterion(setting)
    search = Search(setting, examples, criterion)
    return _described(search, search.cuts(search.root, min_leaf), examples, criterion)


def best_splits(
    setting: Setting, examples: Sequence[Example], criterion: Criterion | None = None, min_leaf: int = 1
) -> list[Split]:
    """The candidates that tie exactly for best, even if they gain nothing. `fit` takes the first."""
    criterion = criterion or usual_criterion(setting)
    search = Search(setting, examples, criterion)
    return _described(search, search.best_cuts(search.root, min_leaf), examples, criterion)


def _described(
    search: Search, cuts: list[Cut], examples: Sequence[Example], criterion: Criterion
) -> list[Split]:
    before, count = impurity(examples, criterion), len(examples)
    splits = []
    for cut in cuts:
        fall = max(float(cut.gain), 0.0) if criterion == "entropy" else cut.gain
        gain = fall if criterion == "rss" else fall / count
        question = search.names[cut.column], search.threshold(search.root, cut)
        splits.append(Split(*question, (cut.size, count - cut.size), abs(before - gain), gain))
    return splits
