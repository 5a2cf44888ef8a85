"""The data that the tree grower works on: invented samples, or a handful of a teacher's rows."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache

from numpy.random import Generator, default_rng

from exercises.settings import SCENES, plain_setting, typical_examples
from trees.exact import round_to
from trees.landscape import Landscape
from trees.random import random_points
from trees.setting import Dataset, Example, Feature, Setting

TRAINING, TEST = 70, 200
MOST_TRAINING = 150
"""Of a teacher's rows. More would only hide one another on the plane."""
SAMPLES: Mapping[str, str] = {
    "biomes": "Biomes",
    "ring": "A ring",
    "diagonal": "A diagonal",
    "rents": "Rents (numbers)",
}
_SEEDS = {"biomes": 18, "ring": 4, "diagonal": 23, "rents": 22}
"""Chosen so that the test error falls and then rises with depth, as it does on average."""


@dataclass(frozen=True, eq=False)
class Sample:
    """Rows with one or two features, to grow a tree on and to test it on."""

    setting: Setting
    training: tuple[Example, ...]
    test: tuple[Example, ...]


@cache
def invented(name: str) -> Sample:
    rng = default_rng(_SEEDS[name])
    if name in ("ring", "diagonal"):
        setting = _finer(plain_setting("class"), Fraction(1, 5))
        inside = _RULES[name]
        examples = tuple(
            Example(point, setting.classes[inside(*_blurred(rng, point["x1"], point["x2"]))])
            for point in random_points(rng, setting, TRAINING + TEST)
        )
    else:
        target = {"biomes": "biome", "rents": "rent"}[name]
        whole = next(scene.setting for scene in SCENES if scene.setting.target == target)
        setting = _finer(replace(whole, features=whole.features[:2]), Fraction(1, 2))
        points = random_points(rng, setting, TRAINING + TEST)
        examples = Landscape(setting, typical_examples(rng, setting)).examples(rng, points, noise=0.12)
    return Sample(setting, examples[:TRAINING], examples[TRAINING:])


def sampled(dataset: Dataset, across: int, up: int) -> Sample:
    """The same rows each time, on two features given by index. A third are held back for the test."""
    features = tuple(dict.fromkeys(dataset.setting.features[index] for index in (across, up)))
    count = min(len(dataset.examples), MOST_TRAINING * 3 // 2)
    rows = default_rng(0).choice(len(dataset.examples), count, replace=False).tolist()
    examples = tuple(_shortened(dataset.examples[row], features) for row in rows)
    return Sample(replace(dataset.setting, features=features), examples[count // 3 :], examples[: count // 3])


def _shortened(row: Example, features: tuple[Feature, ...]) -> Example:
    """Digits too fine to see on the plane would only make thresholds long."""
    places = {f.name: Fraction(10) ** math.floor(math.log10(f.step / 10)) for f in features}
    return Example({name: round_to(row.point[name], place) for name, place in places.items()}, row.target)


_RULES: Mapping[str, Callable[[float, float], bool]] = {
    "ring": lambda x, y: (x - 5) ** 2 + (y - 5) ** 2 < 13,
    "diagonal": lambda x, y: y > x,
}


def _finer(setting: Setting, share: Fraction) -> Setting:
    return replace(
        setting, features=tuple(replace(each, step=each.step * share) for each in setting.features)
    )


def _blurred(rng: Generator, x: Fraction, y: Fraction) -> tuple[float, float]:
    return float(x) + rng.normal(0, 0.8), float(y) + rng.normal(0, 0.8)
