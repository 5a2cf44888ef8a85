"""The built-in settings. All their data is invented, around a few typical examples that make sense."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from numpy.random import Generator

from trees.landscape import Landscape
from trees.random import random_points, shuffled
from trees.setting import Example, Feature, Setting, Task


@dataclass(frozen=True, slots=True)
class Scene:
    """The first features matter most: a setting with fewer features keeps those."""

    setting: Setting
    typical: tuple[Example, ...]


def _feature(name: str, unit: str, low: float, high: float, step: float) -> Feature:
    return Feature(name, unit, Fraction(str(low)), Fraction(str(high)), Fraction(str(step)))


def _scene(
    noun: str, target: str, unit: str, features: list[Feature], typical: list[tuple[str | int, list[float]]]
) -> Scene:
    classes = tuple(dict.fromkeys(value for value, _ in typical if isinstance(value, str)))
    examples = tuple(
        Example({f.name: Fraction(str(x)) for f, x in zip(features, place, strict=True)}, str(value))
        for value, place in typical
    )
    return Scene(Setting(tuple(features), target, classes, unit, noun), examples)


_SITE = [
    _feature("rainfall", "mm", 0, 2000, 100),
    _feature("temperature", "°C", -10, 30, 2),
    _feature("altitude", "m", 0, 3000, 200),
    _feature("slope", "°", 0, 40, 2),
]
_STUDY = [
    _feature("study", "h", 0, 20, 1),
    _feature("sleep", "h", 4, 10, 0.5),
    _feature("absences", "days", 0, 12, 1),
]

# fmt: off
SCENES = (
    _scene("site", "biome", "", _SITE, [
        ("desert", [200, 22, 800, 10]), ("forest", [1400, 14, 800, 20]),
        ("tundra", [600, -6, 2200, 24]), ("grassland", [750, 14, 1200, 8]),
    ]),
    _scene("fruit", "variety", "", [
        _feature("weight", "g", 0, 300, 20), _feature("sugar", "%", 0, 20, 1),
        _feature("firmness", "N", 0, 80, 5),
    ], [("lemon", [100, 3, 45]), ("apple", [200, 12, 65]), ("plum", [60, 13, 20])]),
    _scene("student", "result", "", _STUDY, [
        ("fail", [4, 5.5, 9]), ("pass", [11, 7, 5]), ("merit", [17, 8.5, 2]),
    ]),
    _scene("day", "weather", "", [
        _feature("humidity", "%", 20, 100, 5), _feature("temperature", "°C", -10, 20, 2),
        _feature("wind", "km/h", 0, 60, 5), _feature("pressure", "hPa", 980, 1040, 5),
    ], [
        ("dry", [35, 8, 25, 1025]), ("rain", [80, 14, 40, 995]),
        ("snow", [72, -6, 35, 1000]), ("fog", [90, 4, 5, 1020]),
    ]),
    _scene("loan", "outcome", "", [
        _feature("income", "£k", 10, 90, 5), _feature("debt", "£k", 0, 40, 2),
        _feature("employed", "years", 0, 20, 1),
    ], [("repaid", [65, 12, 13]), ("unpaid", [35, 28, 6])]),
    _scene("journey", "transport", "", [
        _feature("distance", "km", 0, 12, 1), _feature("luggage", "kg", 0, 20, 1),
        _feature("rain", "mm", 0, 10, 1),
    ], [("walk", [1, 7, 3]), ("bike", [6, 3, 2]), ("bus", [6, 12, 7]), ("taxi", [10, 17, 7])]),
    _scene("plot", "crop", "", [
        _feature("pH", "", 4, 9, 0.5), _feature("moisture", "%", 0, 60, 5),
        _feature("sunshine", "h", 0, 12, 1),
    ], [("potato", [5, 25, 5]), ("barley", [7.5, 18, 6]), ("rice", [6.5, 50, 9])]),
    _scene("motor", "state", "", [
        _feature("vibration", "mm/s", 0, 6, 0.5), _feature("heat", "°C", 20, 100, 5),
        _feature("age", "years", 0, 15, 1), _feature("noise", "dB", 50, 100, 5),
    ], [("sound", [1.5, 40, 3, 60]), ("faulty", [4.5, 80, 10, 90]), ("worn", [3.5, 50, 12, 75])]),
    _scene("site", "biomass", "t/ha", _SITE, [
        (1, [100, 24, 800, 10]), (2, [400, -6, 2400, 28]), (9, [900, 12, 1200, 14]),
        (8, [1700, -2, 2000, 24]), (20, [1800, 24, 400, 8]),
    ]),
    _scene("student", "score", "marks", _STUDY, [
        (3, [2, 5, 10]), (7, [3, 9, 7]), (12, [10, 7, 5]), (14, [18, 5, 4]), (20, [18, 9, 1]),
    ]),
    _scene("flat", "rent", "£100", [
        _feature("area", "m²", 20, 120, 5), _feature("distance", "km", 0, 15, 1),
        _feature("age", "years", 0, 100, 10),
    ], [(4, [30, 13, 70]), (10, [30, 2, 50]), (11, [70, 7, 50]), (13, [110, 13, 50]), (22, [110, 2, 20])]),
    _scene("car", "price", "£k", [
        _feature("age", "years", 0, 15, 1), _feature("power", "kW", 40, 200, 10),
        _feature("owners", "", 0, 6, 1),
    ], [(2, [13, 60, 5]), (6, [13, 180, 4]), (9, [7, 120, 3]), (12, [1, 60, 1]), (24, [1, 180, 1])]),
    _scene("day", "sales", "tubs", [
        _feature("temperature", "°C", 10, 34, 2), _feature("sunshine", "h", 0, 12, 1),
        _feature("wind", "km/h", 0, 60, 5), _feature("price", "£", 1, 6, 0.5),
    ], [
        (1, [12, 1, 50, 5]), (5, [12, 10, 30, 3]), (8, [22, 6, 30, 3.5]),
        (11, [32, 2, 25, 4]), (19, [32, 11, 10, 2]),
    ]),
    _scene("order", "wait", "min", [
        _feature("queue", "people", 0, 12, 1), _feature("items", "", 0, 10, 1),
        _feature("staff", "people", 0, 6, 1),
    ], [(2, [1, 1, 5]), (7, [1, 9, 3]), (9, [6, 5, 3]), (12, [11, 1, 3]), (20, [11, 9, 1])]),
)
# fmt: on


def plain_setting(task: Task, features: int = 2, classes: int = 2) -> Setting:
    """x1, x2, ... from 0 to 10, predicting classes A, B, ... or a number y."""
    plain = tuple(Feature(f"x{number}") for number in range(1, features + 1))
    return Setting(plain) if task == "number" else Setting(plain, "class", tuple("ABCDEFGH"[:classes]))


def typical_examples(rng: Generator, setting: Setting) -> tuple[Example, ...]:
    """Those of the setting's scene. A plain setting has no truth of its own, so it gets a random one."""
    if scene := _scene_of(setting):
        return scene.typical
    values = list(setting.classes or ("1", "4", "8", "12"))
    if len(values) == 2 and len(setting.features) > 1:
        values *= 2
    return tuple(map(Example, random_points(rng, setting, len(values)), shuffled(rng, values), strict=True))


def built_in_landscape(rng: Generator, setting: Setting) -> Landscape:
    return _scene_landscape(setting) or Landscape(setting, typical_examples(rng, setting))


@lru_cache(maxsize=256)
def _scene_landscape(setting: Setting) -> Landscape | None:
    return Landscape(setting, scene.typical) if (scene := _scene_of(setting)) else None


def _scene_of(setting: Setting) -> Scene | None:
    names = {feature.name for feature in setting.features}
    for scene in SCENES:
        known = scene.setting
        if known.target == setting.target and names <= {feature.name for feature in known.features}:
            return scene
    return None
