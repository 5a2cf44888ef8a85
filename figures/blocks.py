"""What prompts, feedback and solutions are made of. All text in a block is plain text, never markup."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Table:
    """`marked` lists the rows to emphasise."""

    caption: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    marked: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Code:
    caption: str
    text: str


@dataclass(frozen=True, slots=True)
class Outline:
    """A line with a nested list below it."""

    text: str
    children: tuple["Outline", ...] = ()


TextBlock: TypeAlias = str | Table | Code | Outline


class Figure(ABC):
    """A drawing as data."""

    caption: str

    @abstractmethod
    def svg(self) -> str:
        """One `<svg>` element, with all text escaped."""

    @abstractmethod
    def equivalent(self) -> tuple[TextBlock, ...]:
        """The same data as text: enough to answer, and no more than the drawing shows."""


Block: TypeAlias = TextBlock | Figure
