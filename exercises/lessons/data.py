"""The small data sets that the lessons return to. All are invented."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import cycle, islice, product
from random import Random

from exercises.settings import plain_setting
from trees.setting import Dataset, Example, Feature, Setting
from trees.tree import Point


def point(setting: Setting, *values: float) -> Point:
    return {f.name: Fraction(str(value)) for f, value in zip(setting.features, values, strict=True)}


def _classified(setting: Setting, *groups: Iterable[tuple[float, float]]) -> Dataset:
    """One group of points for each of the setting's classes."""
    labelled = zip(setting.classes, groups, strict=True)
    return Dataset(
        setting, tuple(Example(point(setting, *at), name) for name, group in labelled for at in group)
    )


def _axes(high: int, *names: str) -> tuple[Feature, ...]:
    return tuple(Feature(name, high=Fraction(high)) for name in names)


SITES = _classified(
    Setting(
        (
            Feature("rainfall", "mm", Fraction(0), Fraction(2000), Fraction(100)),
            Feature("temperature", "°C", Fraction(-10), Fraction(30), Fraction(2)),
        ),
        "biome",
        ("tundra", "desert", "grass", "forest"),
        noun="site",
    ),
    [(200, -7), (400, 0), (700, -7), (1000, -1), (1300, -7), (1500, 0), (1800, -6), (1900, -1)],
    [(100, 8), (200, 26), (400, 6), (400, 22)],
    [(800, 7), (900, 26), (1100, 4), (1100, 21)],
    [(1500, 7), (1500, 22), (1800, 10), (1800, 27), (1900, 5)],
)

TWELVE_POINTS = _classified(
    Setting(_axes(7, "x1", "x2"), "class", ("A", "B")),
    [(1, 1), (2, 1), (1, 2), (2, 3), (3, 2), (5, 5)],
    [(4, 1), (5, 2), (5, 3), (4, 4), (2, 5), (6, 5)],
)

_GRID = [(across, up) for across in range(1, 7) for up in range(1, 7)]
DIAGONAL = _classified(
    TWELVE_POINTS.setting, [at for at in _GRID if at[1] > at[0]], [at for at in _GRID if at[1] < at[0]]
)

_ONE_FEATURE = Setting(_axes(9, "x"))


def along_a_line(*targets: int) -> Dataset:
    """The targets at x = 1, 2, ..."""
    examples = (Example(point(_ONE_FEATURE, x), str(y)) for x, y in enumerate(targets, 1))
    return Dataset(_ONE_FEATURE, tuple(examples))


EIGHT_POINTS = along_a_line(1, 2, 2, 4, 6, 7, 7, 9)


def noisy_corner(count: int, seed: int) -> Dataset:
    """Class B fills the upper right corner, but one label in eight is wrong."""
    # Python promises that `random()` gives the same stream in every version, so the lesson stays true.
    setting, draw = plain_setting("class"), Random(seed).random
    places = sorted(product(range(1, 10), repeat=2), key=lambda _: draw())
    examples = []
    for across, up in islice(cycle(places), count):
        in_corner, mislabelled = across > 3 and up > 3, draw() < 1 / 8
        examples.append(Example(point(setting, across, up), setting.classes[in_corner != mislabelled]))
    return Dataset(setting, tuple(examples))
