"""A kind's key, wrong answers and marks, all from one list of its parts."""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from typing import Any

from exercises.contract import Answers, Texts
from graders.choices import ChoicesField, SequenceField
from graders.field import Field, Mark, Unreadable
from graders.marks import Slip, mark_value, sequence_credit, slips_that_show, ticks_credit
from graders.numbers import NumberField, NumbersField
from graders.text import listed


@dataclass(frozen=True, slots=True)
class Part:
    """A field with its key and its named wrong values. `working` shows how the key comes about.

    `judge` gives partial credit to a wrong value, and the message too if it is none of the slips.
    """

    field: Field[Any]
    key: Any
    working: str
    slips: Sequence[Slip] = ()
    _: KW_ONLY
    judge: Callable[[Any], Mark] | None = None

    def mark(self, value: Any) -> Mark:
        slips = [
            Slip(slip.tag, slip.value, f"{slip.message} {self.working}", slip.credit) for slip in self.slips
        ]
        mark = mark_value(self.field, value, self.key, slips, right=self.working, wrong=self.working)
        if self.judge is None or mark.credit:
            return mark
        judged = self.judge(value)
        return replace(mark, credit=judged.credit) if mark.tag and judged.credit < 1 else judged

    def typed(self, value: Any) -> str:
        if isinstance(self.field, NumberField | NumbersField):
            return self.field.rounded(value)
        return self.field.write(value)


def list_part(
    field: NumbersField | SequenceField,
    key: Sequence[Any],
    names: Sequence[str],
    working: str,
    slips: Sequence[Slip] = (),
) -> Part:
    """A list in which each right place earns its share. `names` say what the places stand for."""

    def judge(given: Sequence[Any]) -> Mark:
        same = field.each.matches if isinstance(field, NumbersField) else operator.eq
        wrong = [name for name, *pair in zip(names, given, key, strict=True) if not same(*pair)]
        return Mark(sequence_credit(given, key, same), f"Look again at {listed(wrong)}. {working}")

    return Part(field, tuple(key), working, slips, judge=judge)


def set_part(field: ChoicesField, key: Iterable[str], working: str, slips: Sequence[Slip] = ()) -> Part:
    """A set of options, with partial credit. Ticking them all earns nothing."""
    wanted = frozenset(key)

    def judge(given: frozenset[str]) -> Mark:
        return Mark(ticks_credit(given, wanted, len(field.options)), working)

    return Part(field, wanted, working, slips, judge=judge)


def follow_through(value: Any, message: str) -> Slip:
    """Full credit for another value that is also right, such as a tie. See too `graders.marks.carried`."""
    return Slip(None, value, message, Fraction(1))


@dataclass(frozen=True, slots=True)
class Marking[Params]:
    """`parts` gets the answers so far, so that it can add follow-through."""

    parts: Callable[[Params, Answers], Sequence[Part]]

    def key(self, params: Params) -> Texts:
        return {part.field.name: part.typed(part.key) for part in self.parts(params, {})}

    def grade(self, params: Params, answers: Answers) -> dict[str, Mark]:
        answered = (part for part in self.parts(params, answers) if part.field.name in answers)
        return {part.field.name: part.mark(answers[part.field.name]) for part in answered}

    def wrong_answers(self, params: Params) -> dict[str, Texts]:
        """For each tag, the key with that mistake made in the first part where it shows."""
        parts = self.parts(params, {})
        key = {part.field.name: part.typed(part.key) for part in parts}
        found: dict[str, Texts] = {}
        for part in parts:
            for slip in slips_that_show(part.field, part.key, part.slips):
                if slip.tag and slip.tag not in found:
                    texts = {**key, part.field.name: part.typed(slip.value)}
                    if slip.tag in self._tags_earned(params, parts, texts):
                        found[slip.tag] = texts
        return found

    def _tags_earned(self, params: Params, parts: Sequence[Part], texts: Texts) -> set[str | None]:
        """A wrong method can land on a tied key, or on what the field refuses, such as a share above 1."""
        try:
            answers = {part.field.name: part.field.read(texts[part.field.name]) for part in parts}
        except Unreadable:
            return set()
        return {mark.tag for mark in self.grade(params, answers).values()}
