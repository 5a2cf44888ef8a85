"""Hand-sized samples of a teacher's data set. The work depends on the sample's size, not the data set's."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

from numpy.random import Generator

from trees.exact import round_to, write_exact
from trees.landscape import target_step
from trees.setting import Dataset, Example, Setting

_DRAWS_PER_ROW = 40
_SURVEY_ROWS = 24


def drawn_rows(rng: Generator, dataset: Dataset, count: int) -> Iterator[Example]:
    """Up to so many different rows, in random order."""
    size = len(dataset.examples)
    return (dataset.examples[row] for row in rng.choice(size, min(count, size), replace=False).tolist())


def with_common_classes(rng: Generator, dataset: Dataset, count: int) -> Setting:
    """The data's setting with at most so many classes, the common ones being the likeliest."""
    if len(dataset.setting.classes) <= count:
        return dataset.setting
    seen: Counter[str] = Counter()
    for row in drawn_rows(rng, dataset, 400):
        seen[row.target] += 1
        if len(seen) >= count and seen.total() >= _SURVEY_ROWS:
            break
    kept = sorted(seen, key=lambda name: rng.exponential() / seen[name] ** 2)[:count]
    return replace(dataset.setting, classes=tuple(name for name in dataset.setting.classes if name in kept))


def coarsened(setting: Setting, values: int) -> Setting:
    """The setting with steps so long that a feature's range holds about that many values."""
    features = tuple(
        replace(f, step=f.step * max(1, -(-(f.high - f.low) // (f.step * values)))) for f in setting.features
    )
    return replace(setting, features=features)


def sampled_examples(rng: Generator, dataset: Dataset, setting: Setting, count: int) -> tuple[Example, ...]:
    """Up to so many rows of the setting's classes, rounded. Rows that share a point come last."""
    rows = drawn_rows(rng, dataset, max(count * _DRAWS_PER_ROW, _SURVEY_ROWS))
    survey = [] if setting.classes else list(islice(rows, _SURVEY_ROWS))
    step = target_step(survey) if survey else None
    distinct: dict[tuple[tuple[int, int], ...], Example] = {}
    repeats: list[Example] = []
    for row in chain(survey, rows):
        if len(distinct) == count or len(repeats) > 3 * count:
            break
        if step or row.target in setting.classes:
            point = {f.name: round_to(row.point[f.name], f.step) for f in setting.features}
            example = Example(point, write_exact(round_to(row.number, step)) if step else row.target)
            place = tuple(value.as_integer_ratio() for value in point.values())
            if distinct.setdefault(place, example) is not example:
                repeats.append(example)
    return (*distinct.values(), *repeats)[:count]
