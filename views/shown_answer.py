"""An answer made ready for the `result` macro. What may not be shown is left out here, not hidden there."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from exercises.contract import Mistake, Texts
from exercises.exercise import Exercise, Grade, Reading
from exercises.registry import mistakes
from figures.blocks import Block
from graders.field import Field, Mark

HEADLINES = {"good": "All correct", "warn": "Partly right", "bad": "Not this time", "plain": "Answer saved"}
VERDICTS = {"good": "Right", "warn": "Partly right", "bad": "Wrong", "plain": ""}


@dataclass(frozen=True, slots=True)
class ShownPart:
    label: str
    text: str
    read_as: str
    tone: str
    verdict: str
    message: str
    mistake: Mistake | None


@dataclass(frozen=True, slots=True)
class ShownAnswer:
    topic: str
    question: tuple[str, ...]
    blocks: tuple[Block, ...]
    parts: tuple[ShownPart, ...]
    tone: str
    headline: str
    percent: int | None


def shown_answer(exercise: Exercise, texts: Texts, grade: Grade | None, *, key: bool = True) -> ShownAnswer:
    """Without a grade, only what was typed. Without `key`, also the marks and the names of mistakes."""
    reading = exercise.read(texts)
    marks: Mapping[str, Mark] = grade.marks if grade else {}
    parts = tuple(
        _part(field, texts.get(field.name, "").strip(), reading, marks.get(field.name), key)
        for field in exercise.prompt.fields
    )
    tone = tone_of(grade.credit) if grade else "plain"
    return ShownAnswer(
        topic=exercise.kind.topic,
        question=exercise.prompt.question,
        blocks=exercise.feedback(reading) if grade and key else exercise.prompt.given,
        parts=parts,
        tone=tone,
        headline=HEADLINES[tone],
        percent=percent_of(grade.credit) if grade else None,
    )


def tone_of(credit: Fraction | float) -> str:
    return "good" if credit >= 1 else "warn" if credit > 0 else "bad"


def percent_of(credit: Fraction | float) -> int:
    """Rounded, but never to 0 or 100 from between them."""
    return min(max(round(credit * 100), 1), 99) if 0 < credit < 1 else round(credit * 100)


def _part(field: Field[Any], text: str, reading: Reading, mark: Mark | None, key: bool) -> ShownPart:
    read_as = field.write(reading.answers[field.name]) if field.name in reading.answers else ""
    tone = tone_of(mark.credit) if mark else "plain"
    if mark and key:
        message = mark.message
    else:
        message = reading.problems.get(field.name, "" if text else "Not answered.")
    return ShownPart(
        label=field.label,
        text=text,
        read_as="" if read_as == text else read_as,
        tone=tone,
        verdict=VERDICTS[tone],
        message=message,
        mistake=mistakes().get(mark.tag) if mark and mark.tag else None,
    )
