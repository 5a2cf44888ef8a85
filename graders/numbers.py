"""Counts, numbers and lists of numbers, and the tolerance within which a number passes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from graders.field import Field, Unreadable
from graders.grammar import parse
from graders.lexer import SHARE_WORDS, WORDS
from graders.literals import Ambiguous
from graders.names import names_of
from graders.text import means_none
from trees.exact import on_one_scale, read_exact, write_exact, write_rounded

type Key = Fraction | int | float

MAX_NUMBERS = 50
_PLAIN = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]{1,15})?")
_INTRODUCTION = re.compile(r"(?:[^\W\d][\w ]*(?:\([\w. ]*\) ?)?)?(?:[=≈~]|\\approx) ?|[^\W\d]+: ?")
_RAISED_POINT = re.compile(r"-?[0-9]+·[0-9]+")
_RUN_TOGETHER = re.compile(r"[0-9.]+(?: ?([/-]) ?[0-9.]+)(?: ?\1 ?[0-9.]+)+")
_SPELT = "zero one two three four five six seven eight nine ten eleven twelve"
_COUNTED = (
    "leaf leaves question questions node nodes point points row rows error errors cut cuts level levels"
)
# Entropy is a float, so a value exactly on the edge of its tolerance may seem to be just outside.
_FLOAT_SLACK = Fraction(1, 10**12)


def read_number(text: str, units: Sequence[str] = (), share: bool = False) -> Fraction:
    """A number or a calculation in tidy text. It may follow `name =`, and one of the units may follow it."""
    if _PLAIN.fullmatch(text):
        value = read_exact(text)
    else:
        if introduction := _INTRODUCTION.match(text):
            text = text[introduction.end() :]
        if _RAISED_POINT.match(text) and not re.search("[+*/(]|·.*·", text):
            raise Ambiguous("“·” could be a decimal point or a product. Type “.” or “*” instead.")
        value = parse("sum", text, names_of(units=units), SHARE_WORDS if share else WORDS)
    if share and not 0 <= value <= 1:
        raise Unreadable("This lies between 0 and 1. If you mean a percentage, add the % sign.")
    return value


@dataclass(frozen=True)
class CountField(Field[int]):
    type: ClassVar[str] = "count"
    unit: str = ""

    def parse(self, text: str) -> int:
        if (word := text.lower()) in (spelt := _SPELT.split()):
            return spelt.index(word)
        plurals = re.findall(r"[a-z]{2,}[a-rt-z]s\b", self.label.lower())
        nouns = [self.unit, self.name, *plurals, *_COUNTED.split()]
        value = read_number(text, [*nouns, *(noun.removesuffix("s") for noun in (self.unit, *plurals))])
        if value.denominator != 1 or value < 0:
            raise Unreadable("A count is a whole number, 0 or more.")
        return value.numerator

    def write(self, value: int) -> str:
        return str(value)


@dataclass(frozen=True)
class NumberField(Field[Fraction]):
    """Exact without `places`. Otherwise a value passes within half a unit of the last place, edge included,
    or within a whole unit if it takes `several_steps`. A `share` lies in 0..1 and may be a percentage.
    """

    type: ClassVar[str] = "number"
    places: int | None = None
    several_steps: bool = False
    unit: str = ""
    share: bool = False

    @property
    def syntax(self) -> str:
        if self.places is None:
            return ""
        if self.places == 0:
            return "To the nearest whole number."
        return f"To {self.places} decimal place{'s' * (self.places > 1)}, or as a fraction."

    @property
    def tolerance(self) -> Fraction:
        if self.places is None:
            return Fraction(0)
        return Fraction(1, 10**self.places * (1 if self.several_steps else 2))

    def parse(self, text: str) -> Fraction:
        return read_number(text, (self.unit,), self.share)

    def write(self, value: Fraction) -> str:
        return write_exact(value)

    def rounded(self, key: Key) -> str:
        """The key as a student would give it."""
        return write_exact(Fraction(key)) if self.places is None else write_rounded(key, self.places)

    def matches(self, value: Fraction, key: Any) -> bool:
        if isinstance(key, float):
            return abs(value - Fraction(key)) <= self.tolerance + _FLOAT_SLACK
        (given, wanted, tolerance), _ = on_one_scale((value, key, self.tolerance))
        return abs(given - wanted) <= tolerance

    def tells_apart(self, key: Any, other: Any) -> bool:
        return abs(Fraction(key) - Fraction(other)) > 2 * (self.tolerance + _FLOAT_SLACK)


@dataclass(frozen=True)
class NumbersField(Field[tuple[Fraction, ...]]):
    """Numbers in the order typed, each read and compared as by a `NumberField`: `count` of them, if set."""

    type: ClassVar[str] = "numbers"
    max_length: ClassVar[int] = 600
    places: int | None = None
    several_steps: bool = False
    unit: str = ""
    share: bool = False
    count: int | None = None

    @property
    def each(self) -> NumberField:
        return NumberField(self.name, self.label, self.places, self.several_steps, self.unit, self.share)

    @property
    def syntax(self) -> str:
        return f"Put a comma and a space between the numbers. {self.each.syntax}".strip()

    def parse(self, text: str) -> tuple[Fraction, ...]:
        if self.count is None and means_none(text):
            return ()
        if _RUN_TOGETHER.fullmatch(text):
            raise Ambiguous("That reads as one calculation. Put a comma and a space between the numbers.")
        splits = _splits(text, self.unit)
        fitting = [items for items in splits if self.count in (None, len(items))]
        if not fitting:
            raise Unreadable(f"Give {self.count} numbers, with a comma and a space between them.")
        if max(map(len, fitting)) > MAX_NUMBERS:
            raise Unreadable(f"That is too many: the limit is {MAX_NUMBERS} numbers.")
        readings: set[tuple[Fraction, ...]] = set()
        problems: list[Unreadable] = []
        for items in fitting:
            try:
                readings.add(tuple(map(self.each.parse, items)))
            except Unreadable as problem:
                problems.append(problem)
        if not readings:
            raise problems[0]
        if len(readings) > 1 or any(isinstance(problem, Ambiguous) for problem in problems):
            raise Ambiguous("It is unclear where each number ends. Put “;” between the numbers.")
        return readings.pop()

    def write(self, value: tuple[Fraction, ...]) -> str:
        return ", ".join(map(write_exact, value)) or "none"

    def rounded(self, key: Sequence[Key]) -> str:
        return ", ".join(map(self.each.rounded, key)) or "none"

    def matches(self, value: tuple[Fraction, ...], key: Any) -> bool:
        return len(value) == len(key) and all(map(self.each.matches, value, key, strict=True))

    def tells_apart(self, key: Any, other: Any) -> bool:
        return len(key) != len(other) or any(map(self.each.tells_apart, key, other, strict=True))


def _splits(text: str, unit: str) -> list[list[str]]:
    """Each way to cut a list into its items. A comma between digits may or may not separate two."""
    if enclosed := re.fullmatch(r"[(\[{]([^()\[\]{}]*)[)\]}]\.?", text):
        text = enclosed[1]
    if ";" in text:
        separators = [r"[;\n]|\band\b"]
    elif re.search(r",(?![0-9])|(?<![0-9]),|\n|\band\b", text):
        separators = [r",(?![0-9])|(?<![0-9]),|\n|\band\b", r"[,\n]|\band\b"]
    else:
        # A space separates only where it cannot be part of a calculation, or come before a unit.
        space = rf"(?<![-+*/^(=]) (?![+*/^)%=]|- {'|' + re.escape(unit) if unit else ''})"
        separators = [space, ","] if "," in text or re.search(r"[0-9] [0-9]+/", text) else [space]
    splits = [[item.strip() for item in re.split(f"(?i){by}", text) if item.strip()] for by in separators]
    if re.fullmatch(r"[0-9]+(,[0-9]+){2,}", text):
        del splits[0]
    return [items or [text] for items in splits]
