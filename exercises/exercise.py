"""One variant of a kind, as the command and the classroom use it: deal, store, read and grade."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from numpy.random import default_rng

from exercises.contract import Answers, Kind, Prompt, Step, Texts
from exercises.plain_text import prompt_text
from exercises.registry import kind_named, kinds
from exercises.source import Source
from exercises.stored import from_json, to_json
from figures.blocks import Block
from graders.field import Mark, Unreadable

TRIES_TO_EXPOSE = 30


@dataclass(frozen=True, slots=True)
class Reading:
    """Typed texts after reading. A field left empty is in neither `answers` nor `problems`."""

    answers: Answers
    problems: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Grade:
    credit: Fraction
    marks: Mapping[str, Mark]


@dataclass(frozen=True)
class Exercise:
    kind: Kind[Any]
    params: Any

    @cached_property
    def prompt(self) -> Prompt:
        return self.kind.prompt(self.params)

    def to_json(self) -> dict[str, Any]:
        return to_json(self.params)

    def text(self) -> str:
        return prompt_text(self.prompt)

    def key(self) -> Texts:
        return self.kind.key(self.params)

    def wrong_answers(self) -> Mapping[str, Texts]:
        return self.kind.wrong_answers(self.params)

    def hints(self) -> tuple[str, ...]:
        return self.kind.hints(self.params)

    def solution(self) -> tuple[Step, ...]:
        return self.kind.solution(self.params)

    def read(self, texts: Texts) -> Reading:
        answers, problems = {}, {}
        for field in self.prompt.fields:
            if (text := texts.get(field.name, "")).strip():
                try:
                    answers[field.name] = field.read(text)
                except Unreadable as problem:
                    problems[field.name] = str(problem)
        return Reading(answers, problems)

    def grade(self, reading: Reading) -> Grade:
        """A mark for every field. One that is empty or unreadable earns 0."""
        given = self.kind.grade(self.params, reading.answers)
        fields = self.prompt.fields
        marks = {
            field.name: given[field.name]
            if field.name in reading.answers
            else Mark(Fraction(0), reading.problems.get(field.name, "Not answered."))
            for field in fields
        }
        earned = sum((marks[field.name].credit * field.weight for field in fields), Fraction(0))
        return Grade(earned / sum(field.weight for field in fields), marks)

    def feedback(self, reading: Reading) -> tuple[Block, ...]:
        return self.kind.feedback(self.params, reading.answers)


def deal(
    kind: str,
    level: int,
    seed: int,
    source: Source | None = None,
    expose: Collection[str] = (),
    tries: int = TRIES_TO_EXPOSE,
) -> Exercise:
    """The variant for a seed. With `expose`, one on which such a mistake shows, if the level has any."""
    chosen, rng = kinds()[kind], default_rng([seed, level, *kind.encode()])
    for _ in range(tries):
        exercise = Exercise(chosen, (source or Source()).variant(partial(chosen.generate, rng, level)))
        if not expose or not exercise.wrong_answers().keys().isdisjoint(expose):
            break
    return exercise


def load(kind: str, params: object) -> Exercise:
    """An exercise from stored or hand-written parameters. Raises `ValueError` with the cause."""
    chosen = kind_named(kind)
    return Exercise(chosen, from_json(params, chosen.params))
