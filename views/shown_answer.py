"""An answer made ready for the `result` macro. What may not be shown is left out here, not hidden there."""

from dataclasses import dataclass
from typing import Any

from classroom.submitting import Assessment
from exercises.contract import Mistake, Texts
from exercises.exercise import Exercise, Reading
from exercises.registry import mistakes
from figures.blocks import Block
from graders.field import Field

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


def shown_answer(
    exercise: Exercise, texts: Texts, assessment: Assessment | None, *, key: bool = True
) -> ShownAnswer:
    """Without an assessment, only what was typed. Without `key`, also the marks and the names of mistakes."""
    reading, prompt = exercise.read(texts), exercise.prompt
    credit, marks = (assessment.credit, assessment.marks) if assessment else (None, {})
    parts = tuple(
        _part(field, texts.get(field.name, "").strip(), reading, marks.get(field.name), key)
        for field in prompt.fields
    )
    tone = "plain" if credit is None else tone_of(credit)
    return ShownAnswer(
        topic=exercise.kind.topic,
        question=prompt.question,
        blocks=exercise.feedback(reading) if key and credit is not None else prompt.given,
        parts=parts,
        tone=tone,
        headline=HEADLINES[tone],
        percent=None if credit is None else percent_of(credit),
    )


def tone_of(credit: float) -> str:
    return "good" if credit >= 1 else "warn" if credit > 0 else "bad"


def percent_of(credit: float) -> int:
    """Rounded, but never to 0 or 100 from between them."""
    return min(max(round(credit * 100), 1), 99) if 0 < credit < 1 else round(credit * 100)


def _part(
    field: Field[Any], text: str, reading: Reading, mark: dict[str, Any] | None, key: bool
) -> ShownPart:
    read_as = field.write(reading.answers[field.name]) if field.name in reading.answers else ""
    tone = tone_of(mark["credit"]) if mark else "plain"
    if mark and key:
        message = mark["message"]
    else:
        message = reading.problems.get(field.name, "" if text else "Not answered.")
    return ShownPart(
        label=field.label,
        text=text,
        read_as="" if read_as == text else read_as,
        tone=tone,
        verdict=VERDICTS[tone],
        message=message,
        mistake=mistakes().get(mark["tag"]) if mark and mark["tag"] else None,
    )
