"""Exact numbers as text."""

import math
import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

MAX_DIGITS = 60
_DIGITS = f"[0-9]{{1,{MAX_DIGITS}}}"
_EXACT = re.compile(rf"-?{_DIGITS}(\.{_DIGITS}|/(?=0*[1-9]){_DIGITS})?")


def is_exact(text: str) -> bool:
    return _EXACT.fullmatch(text) is not None


@lru_cache(maxsize=4096)
def read_exact(text: str) -> Fraction:
    """The number in stored form, such as `3.5` or `5/3`. What people type goes through `graders`."""
    if not is_exact(text):
        raise ValueError(f"{text[:40]!r} is not an exact number such as '3.5' or '5/3'")
    return Fraction(text)


def write_exact(value: Fraction | int) -> str:
    """A decimal where one is exact, else a fraction."""
    numerator, denominator = value.as_integer_ratio()
    return str(numerator) if denominator == 1 else _write_ratio(numerator, denominator)


@lru_cache(maxsize=1024)
def _write_ratio(numerator: int, denominator: int) -> str:
    places = denominator.bit_length()
    if 10**places % denominator:
        return f"{numerator}/{denominator}"
    return write_rounded(Fraction(numerator, denominator), places).rstrip("0")


def write_rounded(value: Fraction | float, places: int) -> str:
    """The value to so many places, with halves rounded away from zero as at school."""
    numerator, denominator = value.as_integer_ratio()
    units = (2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    sign = "-" if numerator < 0 and units else ""
    whole, part = divmod(units, 10**places)
    return f"{sign}{whole}.{part:0{places}}" if places else f"{sign}{whole}"


def at_most(value: Fraction, bound: Fraction) -> bool:
    """`value <= bound`, at a third of the cost. Dealing makes thousands of these comparisons."""
    (a, b), (c, d) = value.as_integer_ratio(), bound.as_integer_ratio()
    return a * d <= c * b


def round_to(value: Fraction, step: Fraction) -> Fraction:
    """The nearest multiple of the step. A half goes up."""
    (a, b), (c, d) = value.as_integer_ratio(), step.as_integer_ratio()
    return Fraction((2 * a * d + b * c) // (2 * b * c) * c, d)


def on_one_scale(numbers: Iterable[Fraction | int]) -> tuple[list[int], int]:
    """The numbers times their least common denominator, and that denominator. Integers are far quicker."""
    ratios = [number.as_integer_ratio() for number in numbers]
    scale = math.lcm(*{below for _, below in ratios})
    return [above * (scale // below) for above, below in ratios], scale


def round_step(most: Fraction) -> Fraction:
    """The largest of ..., 0.5, 1, 2, 5, 10, ... that is at most the given positive number."""
    power = Fraction(10) ** (len(str(most.numerator)) - len(str(most.denominator)) - 1)
    return next(power * factor for factor in (50, 20, 10, 5, 2, 1) if power * factor <= most)
