"""One question of a tree."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from graders.field import Field
from graders.grammar import as_question, parse
from graders.lexer import SKIP, WORDS
from graders.names import names_of, write_feature
from graders.numbers import read_number
from graders.text import means_none
from trees.exact import write_exact
from trees.setting import Feature

_WORDS = WORDS | {"?": SKIP}
_NO_SPLIT = ("leaf", "stop", "no split", "don't split", "pure", "no", "n/a", "-")
_THRESHOLD_ALONE = re.compile(r"(?:x? ?<= ?)?(-?[0-9][0-9.,/]*)")


@dataclass(frozen=True, slots=True)
class Question:
    feature: str
    threshold: Fraction


@dataclass(frozen=True)
class SplitField(Field[Question | None]):
    """`x1 > 3` names the same split as `x1 <= 3`. With `or_none`, the answer may be not to split."""

    type: ClassVar[str] = "split"
    features: tuple[Feature, ...]
    or_none: bool = False

    @property
    def syntax(self) -> str:
        return "Type it as feature <= threshold" + (", or “none” for no split." if self.or_none else ".")

    def parse(self, text: str) -> Question | None:
        if self.or_none and (means_none(text) or text.lower() in _NO_SPLIT):
            return None
        only, *others = self.features
        if not others and not only.category and (alone := _THRESHOLD_ALONE.fullmatch(text)):
            return Question(only.name, read_number(alone[1]))
        feature, threshold, _ = as_question(parse("region", text, names_of(self.features), _WORDS))
        return Question(feature, threshold)

    def write(self, value: Question | None) -> str:
        return write_question(value.feature, value.threshold, self.features) if value else "none"


def write_question(name: str, threshold: Fraction, features: Sequence[Feature]) -> str:
    feature = next(feature for feature in features if feature.name == name)
    return write_feature(feature) + ("" if feature.category else f" ≤ {write_exact(threshold)}")
