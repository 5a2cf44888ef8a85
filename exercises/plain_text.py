"""A prompt as plain text, with each figure given by its text equivalent."""

from collections.abc import Iterator
from typing import Any

from exercises.contract import Prompt
from figures.blocks import Block, Code, Figure, Outline, Table
from graders.choices import ChoiceField, ChoicesField, SequenceField
from graders.field import Field


def prompt_text(prompt: Prompt) -> str:
    parts = [*prompt.question, *map(block_text, prompt.given), "\n".join(map(_field_text, prompt.fields))]
    return "\n\n".join(parts)


def block_text(block: Block) -> str:
    match block:
        case Figure():
            return "\n".join([f"{block.caption}:", *map(block_text, block.equivalent())])
        case Table():
            rows = (block.head, *block.rows)
            widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
            lines = ("  ".join(map(str.ljust, row, widths, strict=False)).rstrip() for row in rows)
            return "\n".join([f"{block.caption}:", *lines])
        case Code():
            return f"{block.caption}:\n{block.text}"
        case Outline():
            return "\n".join(_outline_lines(block))
    return block


def _outline_lines(outline: Outline, indent: str = "") -> Iterator[str]:
    yield indent + outline.text
    for child in outline.children:
        yield from _outline_lines(child, indent + "  ")


def _field_text(field: Field[Any]) -> str:
    parts = [f"[{field.name}] {field.label}"]
    if isinstance(field, SequenceField):
        parts.append(f"(for {', '.join(field.items)})")
    if isinstance(field, ChoiceField | ChoicesField | SequenceField):
        parts.append(f"({' | '.join(option.text for option in field.options)})")
    return "\n  ".join(filter(None, [" ".join(parts), field.help, field.syntax]))
