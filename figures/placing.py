"""Finds room for labels, so that none covers another label or a marker."""

from collections.abc import Iterable, Iterator, Sequence

from figures.canvas import Rect, label, stroke
from figures.text import SMALL, width

_DIRECTIONS = ((1, 0), (0, -1), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1))
_DETOURS = tuple((detour, ()) for detour in (8, 16, 26, 38, 52, 70, 95))
_FRACTIONS = ((0.5, 0.5), (0.5, 0.1), (0.5, 0.9), (0.1, 0.5), (0.9, 0.5), (0, 0), (1, 0), (0, 1), (1, 1))


def text_size(text: str, size: int, bold: bool = False) -> tuple[float, float]:
    """With room for rounding the position to whole units."""
    return width(text, size, bold) + 2, size + 3


class Placer:
    """A label never covers what is `taken`, and covers `lines` only when there is no other place nearby."""

    def __init__(self, bounds: Rect) -> None:
        self.bounds = bounds
        self.taken: list[Rect] = []
        self.lines: list[Rect] = []

    def take(self, x: float, y: float, reach: float) -> None:
        self.taken.append((x - reach, y - reach, x + reach, y + reach))

    def avoid_line(self, x: float, y: float, to_x: float, to_y: float) -> None:
        pieces = min(int(min(abs(to_x - x), abs(to_y - y)) / 8) + 1, 40)
        across, down = (to_x - x) / pieces, (to_y - y) / pieces
        for piece in range(pieces):
            left, top = x + across * piece + min(across, 0), y + down * piece + min(down, 0)
            self.lines.append((left - 1, top - 1, left + abs(across) + 1, top + abs(down) + 1))

    def inside(self, box: Rect, across: float, down: float) -> tuple[float, float] | None:
        """The centre of a free place within the box, as far from markers as is easily had."""
        spare_x, spare_y = box[2] - box[0] - across, box[3] - box[1] - down
        if spare_x < 1 or spare_y < 1:
            return None
        pad_x, pad_y = min(3, spare_x / 2), min(3, spare_y / 2)
        x, y = box[0] + across / 2 + pad_x, box[1] + down / 2 + pad_y
        spare_x, spare_y = spare_x - 2 * pad_x, spare_y - 2 * pad_y
        centres = [(x + spare_x * right, y + spare_y * low) for right, low in _FRACTIONS]
        return self._first(centres, across, down, 7, self.lines) or self._first(centres, across, down, 0, ())

    def beside(
        self, x: float, y: float, reach: float, across: float, down: float, always_lead: bool = False
    ) -> tuple[float, float, str] | None:
        """The centre of a free place by a marker, and a line to it if it had to go further off."""
        for detour, lines in ((0, self.lines), (0, ()), *_DETOURS):
            if found := self._first(_around(x, y, reach + detour, across, down), across, down, 0, lines):
                if not detour and not always_lead:
                    return *found, ""
                to_x = min(max(x, found[0] - across / 2), found[0] + across / 2)
                to_y = min(max(y, found[1] - down / 2), found[1] + down / 2)
                return *found, stroke([(x, y, to_x, to_y)], "f-leader")
        return None

    def caption(self, x: float, y: float, reach: float, text: str, css: str = "", bold: bool = False) -> str:
        """Markup for a marker's label, or nothing if the figure is too crowded to hold it."""
        found = self.beside(x, y, reach, *text_size(text, SMALL, bold))
        return (
            found[2] + label(found[0], found[1], text, SMALL, bold, f"f-halo {css}".rstrip()) if found else ""
        )

    def _first(
        self,
        centres: Iterable[tuple[float, float]],
        across: float,
        down: float,
        clear: float,
        lines: Sequence[Rect],
    ) -> tuple[float, float] | None:
        bounds = self.bounds
        for x, y in centres:
            left, top, right, bottom = rect = (x - across / 2, y - down / 2, x + across / 2, y + down / 2)
            if left < bounds[0] or top < bounds[1] or right > bounds[2] or bottom > bounds[3]:
                continue
            if _is_free(left - clear, top - clear, right + clear, bottom + clear, self.taken) and _is_free(
                *rect, lines
            ):
                self.taken.append(rect)
                return x, y
        return None


def _is_free(left: float, top: float, right: float, bottom: float, others: Sequence[Rect]) -> bool:
    for other in others:
        if left < other[2] and other[0] < right and top < other[3] and other[1] < bottom:
            return False
    return True


def _around(x: float, y: float, reach: float, across: float, down: float) -> Iterator[tuple[float, float]]:
    for right, low in _DIRECTIONS:
        yield x + right * (reach + across / 2 + 0.1), y + low * (reach + down / 2 + 0.1)


def spread(wanted: Sequence[float], sizes: Sequence[float], start: float, end: float) -> list[float] | None:
    """Centres for labels in a row, in order, each near the place it wants. None if they cannot all fit."""
    if sum(sizes) > end - start:
        return None
    runs: list[tuple[float, float, float, int]] = []  # Start, length, the sum of wished-for starts, count.
    for centre, length in zip(wanted, sizes, strict=True):
        wished, count = centre - length / 2, 1
        while True:
            first = min(max(wished / count, start), end - length)
            if not runs or runs[-1][0] + runs[-1][1] <= first:
                break
            _, before, wished_before, more = runs.pop()
            wished, length, count = wished_before + wished - count * before, before + length, count + more
        runs.append((first, length, wished, count))
    centres: list[float] = []
    for first, _, _, count in runs:
        for length in sizes[len(centres) : len(centres) + count]:
            centres.append(first + length / 2)
            first += length
    return centres
