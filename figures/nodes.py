"""The boxes and branches that tree diagrams are made of."""

from functools import lru_cache

from figures.canvas import label, rectangle
from figures.text import NORMAL, SMALL, width, wrap
from figures.tidy import Slot

type Line = tuple[str, int, bool]
"""Text, its size, and whether it is bold. Small lines are notes."""
type Lines = tuple[Line, ...]

TEXT_ROOM, NOTE_ROOM, STRETCH = 76, 84, 1.5
BADGE = 8.5


@lru_cache(maxsize=2048)
def main_lines(text: str, bold: bool = False) -> Lines:
    return tuple((line, NORMAL, bold) for line in wrap(text, TEXT_ROOM, NORMAL, bold, STRETCH))


@lru_cache(maxsize=512)
def note_lines(text: str) -> Lines:
    return tuple((line, SMALL, False) for line in wrap(text, NOTE_ROOM, SMALL, False, STRETCH))


def slot_for(lines: Lines, port: float = 0, letter: str = "") -> Slot:
    return Slot(*_size(lines, port, letter), port)


@lru_cache(maxsize=2048)
def _size(lines: Lines, port: float, letter: str) -> tuple[float, float]:
    across = max([width(*line) for line in lines], default=0)
    down = sum([size + 2 for _, size, _ in lines]) or 10
    badge = 2 * _badge_reach(letter) + 10 if letter else 0
    return max(across + 12, 32, badge), down + 8 + max(port - 3, 0)


def node(slot: Slot, lines: Lines, css: str, corner: int) -> str:
    half = slot.width / 2
    parts = [rectangle((slot.x - half, slot.y, slot.x + half, slot.y + slot.height), css, f' rx="{corner}"')]
    y = slot.y + 4 + max(slot.port - 3, 0)
    for text, size, bold in lines:
        parts.append(label(slot.x, y + size / 2 + 1, text, size, bold, "f-note" if size == SMALL else ""))
        y += size + 2
    return "".join(parts)


def _badge_reach(letter: str) -> float:
    return max(BADGE, width(letter, SMALL, True) / 2 + 3)


def badge_size(letter: str) -> tuple[float, float]:
    return 2 * _badge_reach(letter), 2 * BADGE


def badge(x: float, y: float, letter: str) -> str:
    reach = _badge_reach(letter)
    disc = rectangle((x - reach, y - BADGE, x + reach, y + BADGE), "f-badge", f' rx="{BADGE}"')
    return f"<g>{disc}{label(x, y, letter, SMALL, True, 'f-letter')}</g>"


def curve(x: float, y: float, to_x: float, bend_top: float, bend_bottom: float, to_y: float, css: str) -> str:
    """A branch: straight down, an S-bend between two heights, and straight down again."""
    middle = (bend_top + bend_bottom) / 2
    x, to_x, middle = round(x), round(to_x), round(middle)
    bend = f"C{x} {middle} {to_x} {middle} {to_x} {bend_bottom:.0f}"
    return f'<path class="{css}" d="M{x} {y:.0f}V{bend_top:.0f}{bend}V{to_y:.0f}"/>'


def cross(x: float, y: float) -> str:
    disc = f'<circle class="f-cross-disc" cx="{x:.0f}" cy="{y:.0f}" r="6"/>'
    return f'{disc}<path class="f-cross" d="M{x:.0f} {y:.0f}m-2.5-2.5 5 5m0-5-5 5"/>'
