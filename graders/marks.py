"""Comparing an answer with its key and with named wrong answers, and partial credit."""

import operator
from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from typing import Any

from graders.field import Field, Mark


@dataclass(frozen=True, slots=True)
class Slip:
    """The value that a wrong method gives. Follow-through is a slip with full credit and no tag."""

    tag: str | None
    value: Any
    message: str
    credit: Fraction | int = 0


def carried(value: Any, basis: str = "your own earlier values", own_working: str = "") -> Slip:
    """Follow-through. The message leads into the key's working, so that it is not taken for the student's."""
    credited = f"That is right for {basis}, so it earns its credit. {own_working}".strip()
    return Slip(None, value, f"{credited} For comparison, the solution says:", Fraction(1))


def mark_value[Value](
    field: Field[Value], value: Value, key: Any, slips: Iterable[Slip] = (), *, right: str, wrong: str
) -> Mark:
    """The key wins over any slip, and an earlier slip over a later one."""
    if field.matches(value, key):
        return Mark(Fraction(1), right)
    for slip in slips:
        if field.matches(value, slip.value):
            return Mark(Fraction(slip.credit), slip.message, slip.tag)
    return Mark(Fraction(0), wrong)


def slips_that_show(field: Field[Any], key: Any, slips: Iterable[Slip]) -> list[Slip]:
    """Those that no answer could share with the key or with an earlier slip."""
    shown, earlier = [], [key]
    for slip in slips:
        if all(field.tells_apart(other, slip.value) for other in earlier):
            shown.append(slip)
        earlier.append(slip.value)
    return shown


def set_credit(chosen: Set[Any], key: Set[Any]) -> Fraction:
    """What the two share, out of all that is in either: extra picks cost as much as missed ones."""
    return Fraction(len(chosen & key), len(chosen | key)) if chosen or key else Fraction(1)


def ticks_credit(chosen: Set[Any], key: Set[Any], options: int) -> Fraction:
    """As `set_credit`, but never more than the ticks deserve over chance: ticking everything earns 0."""
    found = Fraction(len(chosen & key), len(key)) if key else Fraction(1)
    stray = Fraction(len(chosen - key), max(options - len(key), 1))
    return max(min(set_credit(chosen, key), found - stray), Fraction(0))


def sequence_credit(
    given: Sequence[Any], key: Sequence[Any], matches: Callable[[Any, Any], bool] = operator.eq
) -> Fraction:
    """The share of places that are right, out of the longer of the two."""
    return _share(sum(map(matches, given, key, strict=False)), given, key)


def prefix_credit(given: Sequence[Any], key: Sequence[Any]) -> Fraction:
    """The share of places that come before the first wrong one, out of the longer of the two."""
    return _share(sum(takewhile(bool, map(operator.eq, given, key, strict=False))), given, key)


def _share(right: int, given: Sequence[Any], key: Sequence[Any]) -> Fraction:
    return Fraction(right, max(len(given), len(key))) if given or key else Fraction(1)
