"""What a leaf predicts, and how wrong that is."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction

from trees.exact import on_one_scale, write_exact
from trees.setting import Example, Setting
from trees.tree import Leaf


def class_counts(labels: Iterable[str], classes: Sequence[str] = ()) -> dict[str, int]:
    """How often each class occurs: `classes` first, absent ones too, then any others by name."""
    counts = Counter(labels)
    return {name: counts[name] for name in (*classes, *sorted(counts))}


def majority(labels: Iterable[str], classes: Sequence[str] = ()) -> tuple[str, ...]:
    """Every class that ties for most frequent, in the order of `class_counts`."""
    counts = class_counts(labels, classes)
    most = max(counts.values())
    return tuple(name for name, count in counts.items() if count == most)


def mean(numbers: Sequence[Fraction]) -> Fraction:
    whole, scale = on_one_scale(numbers)
    return Fraction(sum(whole), scale * len(whole))


def squared_error(numbers: Iterable[Fraction], value: Fraction) -> Fraction:
    """S(v): the sum of the squared distances from the value."""
    (centre, *whole), scale = on_one_scale((value, *numbers))
    return Fraction(sum((y - centre) ** 2 for y in whole), scale**2)


def best_leaf(setting: Setting, examples: Sequence[Example]) -> Leaf:
    """The mean, or the majority class. A tie goes to the setting's first class."""
    if setting.classes:
        return Leaf(max(setting.classes, key=[example.target for example in examples].count))
    return Leaf(write_exact(mean([example.number for example in examples])))
