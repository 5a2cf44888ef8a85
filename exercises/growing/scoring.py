"""Impurities and scores as the growing kinds state them, work them out and recognise them done wrongly."""

import math
from collections.abc import Collection, Sequence
from fractions import Fraction

from exercises.contract import Answers
from exercises.growing import mistakes
from exercises.marking import Part
from exercises.wording import equals, listed, number
from graders.marks import Slip
from graders.numbers import NumberField
from trees.exact import write_exact
from trees.impurity import Criterion, Score, entropy, error_rate, gini
from trees.prediction import class_counts
from trees.setting import Example, Setting

IMPURITY_NAMES: dict[Criterion, str] = {"gini": "Gini impurity", "entropy": "entropy", "rss": "RSS"}
SCORE_NAMES: dict[Criterion, str] = {"gini": "weighted Gini", "entropy": "information gain", "rss": "RSS"}
DEFINITIONS: dict[Criterion, str] = {
    "gini": "Gini impurity is 1 − Σ p², where p is each class’s share.",
    "entropy": "Entropy is −Σ p log₂ p, in bits, where p is each class’s share and 0 log₂ 0 counts as 0.",
    "rss": "RSS is the sum of the squared distances of the targets from their mean.",
}
SCORE_RULES: dict[Criterion, str] = {
    "gini": "Weighted Gini weights each side by its share of the rows.",
    "entropy": "Information gain is the entropy before the split minus the branches’ entropies, each "
    "weighted by its share of the rows. Keep three decimal places as you work.",
    "rss": "A split’s RSS adds that of its two sides.",
}


def conventions(criterion: Criterion) -> str:
    return f"{DEFINITIONS[criterion]} {SCORE_RULES[criterion]}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def shown(value: Score, places: int = 2) -> str:
    """With one place more than an answer needs, as in good working."""
    return number(Fraction(value), places + 1)


def comes_to(value: Score, places: int = 2) -> str:
    return equals(Fraction(value), places + 1)


def score_field(name: str, label: str, criterion: Criterion, places: int = 2, weight: int = 1) -> NumberField:
    unit = "bits" if criterion == "entropy" else ""
    return NumberField(name, capital(label), places=places, several_steps=True, unit=unit, weight=weight)


def all_alike(setting: Setting) -> str:
    """What the rows of a pure node do."""
    return "are all of one class" if setting.classes else f"all have the same {setting.target}"


def places_for(setting: Setting, examples: Sequence[Example]) -> int:
    """Two, unless the targets are so small that their squares need more."""
    if setting.classes:
        return 2
    return max(2, *(2 * len(write_exact(row.number).partition(".")[2]) for row in examples))


def counts_of(setting: Setting, examples: Sequence[Example]) -> list[int]:
    return list(class_counts((row.target for row in examples), setting.classes).values())


def mix(setting: Setting, counts: Sequence[int]) -> str:
    """`3 desert and 1 forest`, or `3 of class 0` where the name alone would not read well."""
    return listed(
        f"{count} {name}" if len(name) > 1 and name[0].isalpha() else f"{count} of class {name}"
        for name, count in zip(setting.classes, counts, strict=True)
        if count
    )


def class_impurity(counts: Collection[int], criterion: Criterion) -> Score:
    return gini(counts) if criterion == "gini" else entropy(counts)


def impurity_sum(counts: Collection[int], criterion: Criterion) -> str:
    """`1 − (3/4)² − (1/4)² = 0.375`."""
    shares = [f"({count}/{sum(counts)})" for count in counts if count]
    if len(shares) == 1:
        return "0, as there is only one class"
    if criterion == "gini":
        return f"1 − {' − '.join(f'{p}²' for p in shares)} {comes_to(gini(counts))}"
    return f"−{' − '.join(f'{p} log₂{p}' for p in shares)} {comes_to(entropy(counts))}"


def impurity_slips(counts: Collection[int], criterion: Criterion) -> list[Slip]:
    if criterion == "gini":
        return [
            Slip(mistakes.NO_ONE_MINUS.tag, 1 - gini(counts), "That is Σ p², not yet taken from 1."),
            Slip(mistakes.ERROR_FOR_GINI.tag, error_rate(counts), "That is the error rate."),
        ]
    even = [Slip(mistakes.PEAK_AT_HALF.tag, 0.5, "An even mix has Gini 0.5, but more entropy than that.")]
    return [
        *(even if [count for count in counts if count] == [max(counts)] * 2 else []),
        Slip(mistakes.NEGATIVE_ENTROPY.tag, -entropy(counts), "The size is right, but entropy is positive."),
        *log_slips(entropy(counts)),
    ]


def log_slips(bits: Score) -> list[Slip]:
    return [
        Slip(mistakes.WRONG_LOG.tag, bits * math.log(2), "That comes from natural logarithms."),
        Slip(mistakes.WRONG_LOG.tag, bits * math.log10(2), "That comes from logarithms to base 10."),
    ]


def impurity_part(
    field: NumberField,
    setting: Setting,
    counts: Sequence[int],
    criterion: Criterion,
    own: Sequence[Slip] = (),
) -> Part:
    working = (
        f"With {mix(setting, counts)}, the {IMPURITY_NAMES[criterion]} is {impurity_sum(counts, criterion)}."
    )
    return Part(field, class_impurity(counts, criterion), working, [*own, *impurity_slips(counts, criterion)])


def weighted(values: Sequence[Score], sizes: Sequence[int]) -> Score:
    total: Score = sum(value * size for value, size in zip(values, sizes, strict=True))
    return total / sum(sizes)


def weighted_sum(values: Sequence[Score], sizes: Sequence[int]) -> str:
    """`4/6 × 0.375 + 2/6 × 0`."""
    return " + ".join(
        f"{size}/{sum(sizes)} × {shown(value)}" for value, size in zip(values, sizes, strict=True)
    )


def weighting_slips(values: Sequence[Score], sizes: Sequence[int], before: Score | None = None) -> list[Slip]:
    """Wrong ways to combine the branches. Given the impurity `before`, they are wrong gains."""
    plain: Score = sum(values)
    by_counts = weighted(values, sizes) * sum(sizes)
    wrong = [
        (
            mistakes.UNWEIGHTED,
            plain / len(values),
            "That averages the branches as if they were the same size.",
        ),
        (mistakes.UNWEIGHTED, plain, "That adds the branches without weights."),
        (mistakes.WEIGHTED_BY_COUNTS, by_counts, f"The weights still need dividing by {sum(sizes)}."),
    ]
    return [
        Slip(mistake.tag, value if before is None else before - value, why) for mistake, value, why in wrong
    ]


def own_values(answers: Answers, earlier: Sequence[Part]) -> list[Score] | None:
    """The student's values for earlier parts, or `None` if they would make the next step trivial."""
    values = [answers.get(part.field.name, part.key) for part in earlier]
    keys = [part.key for part in earlier]
    emptied = sum(map(bool, values)) < min(2, sum(map(bool, keys)))
    flattened = len(set(values)) < min(2, len(set(keys)))
    return None if emptied or flattened or values == keys else values
