"""What prompts, feedback and solutions are made of. All text in a block is plain text, never markup."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from figures.text import escape

_MARKED_ROW = '<tr class="marked"><td><span class="visually-hidden">Highlighted: </span>'


@dataclass(frozen=True, slots=True)
class Table:
    """`marked` lists the rows to emphasise."""

    caption: str
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    marked: tuple[int, ...] = ()

    def html(self) -> str:
        """The head and the body, with all text escaped. A template takes five times as long over cells."""
        head = [f'<th scope="col">{escape(cell)}</th>' if cell else "<td></td>" for cell in self.head]
        rows = [
            f"{_MARKED_ROW if place in self.marked else '<tr><td>'}{'<td>'.join(map(escape, row))}</tr>"
            for place, row in enumerate(self.rows)
        ]
        return f"<thead><tr>{''.join(head)}</tr></thead><tbody>{''.join(rows)}</tbody>"


@dataclass(frozen=True, slots=True)
class Code:
    caption: str
    text: str


@dataclass(frozen=True, slots=True)
class Outline:
    """A line with a nested list below it."""

    text: str
    children: tuple[Outline, ...] = ()

    def html(self) -> str:
        """One `<li>` element, with all text escaped."""
        below = f"<ul>{''.join(map(Outline.html, self.children))}</ul>" if self.children else ""
        return f"<li>{escape(self.text)}{below}</li>"


type TextBlock = str | Table | Code | Outline


class Figure(ABC):
    """A drawing as data."""

    caption: str

    @abstractmethod
    def svg(self) -> str:
        """One `<svg>` element, with all text escaped."""

    @abstractmethod
    def equivalent(self) -> tuple[TextBlock, ...]:
        """The same data as text: enough to answer, and no more than the drawing shows."""


type Block = TextBlock | Figure
