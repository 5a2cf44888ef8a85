"""How mixed a group of examples is. Entropy is the one float."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from fractions import Fraction
from typing import Literal

from trees.exact import on_one_scale
from trees.setting import Example, Setting

type Criterion = Literal["gini", "entropy", "rss"]
type Score = Fraction | float


def usual_criterion(setting: Setting) -> Criterion:
    return "gini" if setting.classes else "rss"


def gini(counts: Collection[int]) -> Fraction:
    square = sum(counts) ** 2
    return Fraction(square - sum(count * count for count in counts), square)


def entropy(counts: Collection[int]) -> float:
    """In bits."""
    total = sum(counts)
    return math.fsum(count / total * math.log2(total / count) for count in counts if count)


def error_rate(counts: Collection[int]) -> Fraction:
    """The share that the majority class gets wrong."""
    return 1 - Fraction(max(counts), sum(counts))


def rss(numbers: Sequence[Fraction]) -> Fraction:
    """The residual sum of squares: the squared error of the mean."""
    whole, scale = on_one_scale(numbers)
    return Fraction(len(whole) * sum(y * y for y in whole) - sum(whole) ** 2, len(whole) * scale**2)


def impurity(examples: Sequence[Example], criterion: Criterion) -> Score:
    """Gini, entropy or RSS. RSS is a sum, not a mean."""
    if criterion == "rss":
        return rss([example.number for example in examples])
    counts = Counter(example.target for example in examples).values()
    return gini(counts) if criterion == "gini" else entropy(counts)


def split_score(groups: Collection[Sequence[Example]], criterion: Criterion) -> Score:
    """The groups' total RSS, or their impurities weighted by size. Lower is better."""
    total = sum(map(len, groups))
    score: Score = Fraction(0)
    for group in filter(None, groups):
        score += impurity(group, criterion) * (1 if criterion == "rss" else Fraction(len(group), total))
    return score


def split_gain(groups: Collection[Sequence[Example]], criterion: Criterion) -> Score:
    """How far the split lowers the impurity. With entropy, this is the information gain."""
    together = [example for group in groups for example in group]
    return max(impurity(together, criterion) - split_score(groups, criterion), Fraction(0))
