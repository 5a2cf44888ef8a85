"""How classes and numbers look. A class has a shape as well as a colour, so that colour is never needed."""

from collections.abc import Iterable
from functools import lru_cache

from figures.canvas import Key
from figures.nodes import cross
from figures.text import class_name, to_float
from trees.exact import is_exact, read_exact
from trees.setting import Setting

RADIUS = 5.5
"""No marker reaches further from its centre."""
_SHAPES = (
    "m-4.4 0a4.4 4.4 0 1 0 8.8 0a4.4 4.4 0 1 0-8.8 0",
    "m0-5.5 5.4 9.4h-10.8z",
    "m-4-4h8v8h-8z",
    "m0-5.5 5.5 5.5-5.5 5.5-5.5-5.5z",
    "m0 5.5 5.4-9.4h-10.8z",
    "m-1.8-5h3.6v3.2h3.2v3.6h-3.2v3.2h-3.6v-3.2h-3.2v-3.6h3.2z",
    "m-5-5h10l-3.5 5 3.5 5h-10l3.5-5z",
    "m5.5 0-9.4 5.4v-10.8z",
)
# One colour fewer than shapes, so that the pairs do not repeat for 56 classes.
_COLOURS, _SHADES = 7, 5
_SHRINK = 0.7


def colour(index: int) -> str:
    return f"f-c{index % _COLOURS}"


def markers(index: int, places: Iterable[tuple[float, float]], css: str = "", small: bool = False) -> str:
    shape = _SHAPES[index % len(_SHAPES)]
    if small:
        moves = "".join([f"M{x / _SHRINK:.0f} {y / _SHRINK:.0f}{shape}" for x, y in places])
        return f'<path class="f-mark {css or colour(index)}" transform="scale({_SHRINK})" d="{moves}"/>'
    moves = "".join([f"M{x:.1f} {y:.1f}{shape}" for x, y in places])
    return f'<path class="f-mark {css or colour(index)}" d="{moves}"/>'


def spot_marker(x: float, y: float, tone: str) -> str:
    """A point that is not data: a target, or a cross if it is the student's mistake."""
    if tone == "wrong":
        return cross(x, y)
    at = f'cx="{x:.1f}" cy="{y:.1f}"'
    return f'<circle class="f-spot f-{tone}" {at} r="6.5"/><circle class="f-pip f-{tone}" {at} r="2.5"/>'


def class_keys(setting: Setting, present: Iterable[str]) -> list[Key]:
    shown = set(present)
    return [_class_key(index, name) for index, name in enumerate(setting.classes) if name in shown]


@lru_cache(maxsize=256)
def _class_key(index: int, name: str) -> Key:
    return Key(markers(index, [(3, 0)]), class_name(name))


def tints(setting: Setting, values: Iterable[str]) -> dict[str, str]:
    """The CSS class for each prediction: its class's colour, or a shade that deepens with the number."""
    if setting.classes:
        return {name: colour(index) for index, name in enumerate(setting.classes)}
    numbers = {value: to_float(read_exact(value)) for value in values if is_exact(value)}
    low, high = min(numbers.values(), default=0), max(numbers.values(), default=0)
    return {
        value: f"f-v{round((number - low) / (high - low) * (_SHADES - 1)) if high > low else 1}"
        for value, number in numbers.items()
    }
