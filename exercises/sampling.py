"""Hand-sized samples of a teacher's data set. The work depends on the sample's size, not the data set's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain, islice

import numpy as np
from numpy.random import Generator

from trees.columns import Columns
from trees.exact import round_to, write_exact
from trees.landscape import target_step
from trees.random import grid, shuffled
from trees.setting import Dataset, Example, Feature, Setting

_DRAWS_PER_ROW = 40
_SURVEY_ROWS = 24
_AMPLE_CLASS = 50
_ROOMY_VALUES = 7
_FACTS_FOR_A_TREE = 4


def column_name(feature: Feature) -> str:
    """The table's column: a text column gives a yes-or-no feature for each of its values."""
    return feature.name.removesuffix(f" is {feature.category}") if feature.category else feature.label


def drawn_features(
    rng: Generator, dataset: Dataset, usable: Sequence[Feature], count: int
) -> tuple[Feature, ...]:
    """Up to so many, in the table's order, with room between them for a tree of several leaves.

    No two come from one text column, since an invented point could then be both "sunny" and "rainy".
    Where all are yes-or-no facts, there may be more than were asked for.
    """
    mixed = shuffled(rng, list({column_name(feature): feature for feature in shuffled(rng, usable)}.values()))
    columns = Columns.of(dataset.setting, dataset.examples).features
    roomy = [f for f in mixed if min(len(grid(f)), len(columns[f.name].values)) >= _ROOMY_VALUES]
    if count > 1 and all(feature.category for feature in mixed):
        count = max(count, _FACTS_FOR_A_TREE)
    chosen = list(dict.fromkeys([*roomy[:2], *mixed] if count > 2 else [*roomy[:1], *mixed]))[:count]
    return tuple(feature for feature in usable if feature in chosen)


def drawn_classes(
    rng: Generator, dataset: Dataset, features: Sequence[Feature], count: int
) -> tuple[str, ...]:
    """At most so many classes. Those that overlap on the features are likeliest, as they leave work to do."""
    classes, table = dataset.setting.classes, Columns.of(dataset.setting, dataset.examples)
    if len(classes) <= count or not features:
        return classes[:count]
    columns = [table.features[feature.name] for feature in features]
    samples = [
        table.rows_by_class[name][:: len(table.rows_by_class[name]) // _AMPLE_CLASS + 1] for name in classes
    ]
    ranks = [np.array([column.codes[rows] for column in columns], float) for rows in samples]
    sizes = np.array([min(len(table.rows_by_class[name]), _AMPLE_CLASS) for name in classes]) + 0.001
    centres = np.array([each.sum(axis=1) / max(each.shape[1], 1) for each in ranks])
    centres /= np.mean([each.std(axis=1) for each in ranks if each.size], axis=0) + 0.001
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    affinity = np.outer(sizes, sizes) ** 2 / (1 + apart) ** 5 * (1 - np.eye(len(classes)))
    kept: list[int] = []
    while len(kept) < count:
        weights = affinity[kept or slice(None)].sum(axis=0)
        weights[kept] = 0
        kept.append(int(rng.choice(len(classes), p=weights / weights.sum())))
    return tuple(classes[index] for index in sorted(kept))


def drawn_rows(rng: Generator, dataset: Dataset, setting: Setting, count: int) -> Iterator[Example]:
    """Up to so many different rows, on the setting's features, in random order.

    Each of its classes is as likely as any other until it runs out, so that a rare one still turns up.
    """
    table = Columns.of(dataset.setting, dataset.examples)
    if setting.classes:
        pools = [table.rows_by_class[name] for name in setting.classes]
        drawn = [rng.choice(pool, min(count, len(pool)), replace=False) for pool in pools]
        arrivals = np.concatenate([rng.exponential(size=len(rows)).cumsum() for rows in drawn])
        rows = np.concatenate(drawn)[arrivals.argsort()[:count]]
    else:
        rows = rng.choice(len(table), min(count, len(table)), replace=False)
    narrow = Columns({f.name: table.features[f.name] for f in setting.features}, table.target)
    return (narrow[row] for row in rows.tolist())


def coarsened(setting: Setting, values: int) -> Setting:
    """The setting with steps so long that a feature's range holds about that many values."""
    features = tuple(
        replace(f, step=f.step * max(1, -(-(f.high - f.low) // (f.step * values)))) for f in setting.features
    )
    return replace(setting, features=features)


def sampled_examples(rng: Generator, dataset: Dataset, setting: Setting, count: int) -> tuple[Example, ...]:
    """Up to so many rows within the setting's ranges, rounded. Rows share a point only if they must."""
    drawn = drawn_rows(rng, dataset, setting, max(count * _DRAWS_PER_ROW, _SURVEY_ROWS))
    rows = (row for row in drawn if all(f.low <= row.point[f.name] <= f.high for f in setting.features))
    step = None
    if not setting.classes and (survey := list(islice(rows, _SURVEY_ROWS))):
        # One far-off target would round all the others to the same number.
        low, high = _fences([row.number for row in survey]) if len(dataset.examples) > 3 * count else (0, 0)
        usual = [row for row in survey if low == high or low <= row.number <= high]
        step = target_step(usual)
        rows = (row for row in chain(usual, rows) if low == high or low <= row.number <= high)
    distinct: dict[tuple[tuple[int, int], ...], Example] = {}
    repeats: list[Example] = []
    for row in rows:
        if len(distinct) == count or len(repeats) > 3 * count:
            break
        point = {f.name: round_to(row.point[f.name], f.step) for f in setting.features}
        example = Example(point, write_exact(round_to(row.number, step)) if step else row.target)
        place = tuple(value.as_integer_ratio() for value in point.values())
        if distinct.setdefault(place, example) is not example:
            repeats.append(example)
    return tuple(shuffled(rng, (*distinct.values(), *repeats)[:count]))


def _fences(numbers: Sequence[Fraction]) -> tuple[Fraction, Fraction]:
    ordered = sorted(numbers)
    lower, upper = ordered[len(ordered) // 4], ordered[len(ordered) * 3 // 4]
    return lower - 2 * (upper - lower), upper + 2 * (upper - lower)
