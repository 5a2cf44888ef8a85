"""One number as people write it: decimal commas, thousands separators, mixed numbers and exponents."""

import re
import unicodedata
from fractions import Fraction

from graders.field import Unreadable
from graders.text import quoted
from trees.exact import MAX_DIGITS

MAX_EXPONENT = 50
_TOO_LARGE = 10**MAX_DIGITS
_SIGNS = "¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"

LITERAL = rf"""
    (?<![/^])(?<![/^]\ )(?P<whole>[0-9]+)\ (?P<top>[0-9]+)\ ?/\ ?(?P<bottom>[0-9]+)(?![.,]?[0-9])
  | (?:(?P<before>[0-9]+)\ ?)?(?P<sign>[{_SIGNS}])
  | (?P<digits>
        [1-9][0-9]{{0,2}}(?:[ '][0-9]{{3}})+(?:[.,][0-9]+)?(?![0-9])
      | \.?[0-9]+(?:[.,][0-9]+)*
    )(?:[eE](?P<exponent>[-+]?[0-9]+))?
"""
_DECIMAL = re.compile(r"([0-9]*)(?:[.,]([0-9]+))?")
_EITHER_WAY = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([., '])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")


class Ambiguous(Unreadable):
    """Text with two readings."""


def bounded(value: Fraction) -> Fraction:
    if abs(value.numerator) >= _TOO_LARGE or value.denominator >= _TOO_LARGE:
        raise Unreadable(f"That number is too long: the limit is {MAX_DIGITS} digits.")
    return value


def power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator != 1 or abs(exponent) > MAX_EXPONENT:
        raise Unreadable(f"An exponent must be a whole number from −{MAX_EXPONENT} to {MAX_EXPONENT}.")
    raised = base ** abs(exponent.numerator)
    return bounded(raised) if exponent >= 0 else quotient(Fraction(1), raised)


def quotient(top: Fraction, bottom: Fraction) -> Fraction:
    if not bottom:
        raise Unreadable("That divides by zero.")
    return bounded(top / bottom)


def literal_value(found: re.Match[str]) -> Fraction:
    """The value of a match of `LITERAL`."""
    if len(found[0]) > 4 * MAX_DIGITS:
        raise Unreadable(f"That number is too long: the limit is {MAX_DIGITS} digits.")
    if found["digits"]:
        value = _decimal(found["digits"])
        if found["exponent"]:
            value *= power(Fraction(10), Fraction(int(found["exponent"])))
    elif found["sign"]:
        part = Fraction(unicodedata.numeric(found["sign"])).limit_denominator(10)
        value = int(found["before"] or 0) + part
    else:
        part = quotient(Fraction(int(found["top"])), Fraction(int(found["bottom"])))
        if part >= 1 or (len(found["top"]) == 3 and len(found["whole"]) <= 3):
            raise Ambiguous(f"The space in {quoted(found[0])} is unclear. Use + or remove it.")
        value = int(found["whole"]) + part
    return bounded(value)


def _decimal(digits: str) -> Fraction:
    if _EITHER_WAY.fullmatch(digits):
        raise Ambiguous(
            f"{quoted(digits)} could mean {digits.replace(',', '.')} or {digits.replace(',', '')}."
            " Type the one you mean."
        )
    if plain := _DECIMAL.fullmatch(digits):
        whole, part = plain[1], plain[2] or ""
    elif grouped := _GROUPED.fullmatch(digits):
        whole, part = grouped[1].replace(grouped[2], ""), grouped[3] or ""
    else:
        raise Unreadable(f"{quoted(digits)} is not one number. Check its commas and points.")
    return Fraction(int(whole + part), 10 ** len(part))
