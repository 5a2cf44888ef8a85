"""Labels: how wide they are, how they wrap, and how numbers are written in them.

Widths are those of Helvetica and Arial, which figures.css asks for, with a little to spare.
"""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache
from operator import truediv

from trees.exact import is_exact, read_exact, write_exact, write_rounded
from trees.setting import Setting

type Number = Fraction | float

NORMAL, SMALL = 13, 11
LONGEST_NUMBER = 10
HUGE = 1e150

_EMS = {
    character: ems
    for ems, characters in {
        0.23: "ijl'’‘",
        0.28: " !,./:;I[\\]ft|",
        0.36: '"()-`r{}·“”²³',
        0.42: "*°",
        0.5: "Jcksvxyz^₀₁₂₃₄₅₆₇₈₉",
        0.56: "#$0123456789?L_abdeghnopqu–£€",
        0.62: "+<=>~FTZ−×≤≥≈±µß↑",
        0.67: "&ABEKPSVXY",
        0.73: "CDHNRUw",
        0.78: "GOQ",
        0.84: "Mm",
        0.95: "%W",
    }.items()
    for character in characters
}
_BOLD_EXTRA, _SPARE = 0.05, 1.02
_ESCAPES = {ord("&"): "&amp;", ord("<"): "&lt;", ord(">"): "&gt;", ord('"'): "&quot;"} | dict.fromkeys(
    [*range(32), 0xFFFE, 0xFFFF], " "
)


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    return text.translate(_ESCAPES)


@lru_cache(maxsize=4096)
def width(text: str, size: int = NORMAL, bold: bool = False) -> float:
    ems = sum(_EMS.get(character) or _unlisted_ems(character) for character in text)
    return (ems + bold * _BOLD_EXTRA * len(text)) * size * _SPARE


def _unlisted_ems(character: str) -> float:
    unaccented = unicodedata.normalize("NFD", character)[0]
    if unaccented in _EMS:
        return max(_EMS[unaccented], 0.28)
    return 1.3 if ord(character) > 0xFFFF or unicodedata.category(character) == "So" else 1.02


@lru_cache(maxsize=1024)
def wrap(
    text: str, room: float, size: int = NORMAL, bold: bool = False, stretch: float = 1
) -> tuple[str, ...]:
    """Lines no wider than `room`. A word is broken only if it is `stretch` times that wide."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line = ""
        for word in re.findall(r"[^ _]*[ _]*", paragraph):
            if line and word and width((line + word).rstrip(), size, bold) > room:
                lines.append(line.rstrip())
                line = ""
            for character in word:
                if character != " " and line and width(line + character, size, bold) > room * stretch:
                    lines.append(line)
                    line = ""
                line += character
        lines.append(line.rstrip())
    return tuple(lines)


def to_float(value: Number) -> float:
    """Quicker than `float`, and finite whatever a student typed."""
    try:
        near = value if isinstance(value, float) else truediv(*value.as_integer_ratio())
    except OverflowError:
        return HUGE if value > 0 else -HUGE
    return near if -HUGE < near < HUGE else HUGE if near > 0 else -HUGE


def exact(value: Fraction) -> str:
    return write_exact(value).replace("-", "−")


def short(value: Fraction) -> str:
    """The exact number if it is of a readable length."""
    numerator, denominator = value.as_integer_ratio()
    if abs(numerator) + denominator < 10**18 and len(text := exact(value)) <= LONGEST_NUMBER:
        return text
    return f"≈ {to_float(value):.4g}".replace("-", "−")


def rounded(value: Number, places: int) -> str:
    """Without trailing zeros."""
    near = to_float(value)
    text = write_rounded(value, places) if abs(near) < 10**LONGEST_NUMBER else f"{near:.4g}"
    return (text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text).replace("-", "−")


@lru_cache(maxsize=1024)
def amount(value: str, places: int = 2) -> str:
    """A number leaf's value: exact if it is a short decimal, else rounded and marked as such."""
    if not is_exact(value):
        return value
    number = read_exact(value)
    if 10 ** max(places, 3) % number.denominator == 0:
        return short(number)
    if abs(number) < Fraction(1, 10):
        return f"≈ {to_float(number):.{max(places, 1)}g}".replace("-", "−")
    return "≈ " + rounded(number, places)


def class_name(name: str) -> str:
    """A class called 0 or A needs the word."""
    return f"class {name}" if len(name) == 1 or name.isdigit() else name


def prediction(value: str, setting: Setting, places: int = 2) -> str:
    return class_name(value) if setting.classes else amount(value, places) + unit_after(setting.unit)


def unit_after(unit: str) -> str:
    """A unit as it follows a number."""
    if unit.startswith(("£", "$", "€")):
        return f" ({unit})"
    return unit if unit in ("", "%", "°") else f" {unit}"


def with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name
