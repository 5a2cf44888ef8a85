"""Scales, ticks and axes, for planes and plots."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from figures.canvas import Rect, label, stroke
from figures.text import SMALL, width

type Ticks = tuple[tuple[float, str], ...]
PADDING = 9
"""The room inside the frame beyond each end of a scale, so that a marker there is clear of the edge."""


class Scale(NamedTuple):
    """Maps `low` to the position `start` and `high` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def place(self, value: float) -> float:
        low, high, start, end = self
        return start + (value - low) / (high - low) * (end - start)


class Frame(NamedTuple):
    rect: Rect
    x: Scale
    y: Scale

    def clamp_x(self, value: float) -> float:
        return min(max(self.x.place(value), self.rect[0]), self.rect[2])

    def clamp_y(self, value: float) -> float:
        return min(max(self.y.place(value), self.rect[1]), self.rect[3])

    def pull_in(self, x: float, y: float) -> tuple[float, float, bool]:
        """Where to draw a marker, and whether its true place is off the plot."""
        left, top, right, bottom = self.rect
        across, down = self.x.place(x), self.y.place(y)
        shown = min(max(across, left + 4), right - 4), min(max(down, top + 4), bottom - 4)
        return *shown, shown != (across, down)

    def clip(self, x: float, y: float, to_x: float, to_y: float) -> Rect | None:
        """Where to draw the part of a straight line that is on the plot."""
        x, y, to_x, to_y = self.x.place(x), self.y.place(y), self.x.place(to_x), self.y.place(to_y)
        left, top, right, bottom = self.rect
        if left <= x <= right and left <= to_x <= right and top <= y <= bottom and top <= to_y <= bottom:
            return x, y, to_x, to_y
        first, last = 0.0, 1.0
        for start, change, low, high in ((x, to_x - x, left, right), (y, to_y - y, top, bottom)):
            if change:
                enters, leaves = sorted([(low - start) / change, (high - start) / change])
                first, last = max(first, enters), min(last, leaves)
            elif not low <= start <= high:
                return None
        if first > last:
            return None
        return x + (to_x - x) * first, y + (to_y - y) * first, x + (to_x - x) * last, y + (to_y - y) * last


def frame_in(rect: Rect, across: tuple[float, float], up: tuple[float, float]) -> Frame:
    left, top, right, bottom = rect
    return Frame(
        rect, Scale(*across, left + PADDING, right - PADDING), Scale(*up, bottom - PADDING, top + PADDING)
    )


def span(values: Sequence[float]) -> tuple[float, float]:
    """The least and the greatest, moved apart if floats could not tell places between them."""
    low, high = min(values, default=0), max(values, default=1)
    if high - low > max(abs(low) * 1e-12, 1e-100):
        return low, high
    return low - (abs(low) / 10 or 1) - 1e-99, high + (abs(low) / 10 or 1) + 1e-99


def round_step(low: float, high: float, most: int) -> float:
    """The least of 1, 2 and 5 times a power of ten that crosses the range in at most so many steps."""
    rough = (high - low) / most
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.999)


def tick_text(value: float) -> str:
    return f"{value + 0.0:.12g}".replace("-", "−")


@lru_cache(maxsize=512)
def round_ticks(low: float, high: float, most: int) -> Ticks:
    step = round_step(low, high, most)
    counts = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    return tuple((count * step, tick_text(count * step)) for count in counts)


@lru_cache(maxsize=512)
def ticks_room(ticks: Ticks) -> float:
    return max([width(text, SMALL) for _, text in ticks], default=0) + 8


@lru_cache(maxsize=256)
def axes(frame: Frame, across: Ticks, up: Ticks, right_limit: float) -> str:
    """Grid lines and tick labels. Where the labels would touch, only every second or third is written."""
    left, top, right, bottom = frame.rect
    xs = [(frame.x.place(value), text) for value, text in across]
    ys = [(frame.y.place(value), text) for value, text in up]
    lines = [(x, top, x, bottom + 3) for x, _ in xs] + [(left - 3, y, right, y) for y, _ in ys]
    labels = [
        label(x, bottom + 11, text, SMALL)
        for x, text in _thinned(xs, ticks_room(across) - 3)
        if width(text, SMALL) / 2 + 1 < min(x, right_limit - x)
    ]
    labels += [label(left - 5, y, text, SMALL, anchor="end") for y, text in _thinned(ys, SMALL + 3)]
    return f'{stroke(lines, "f-grid")}<g class="f-note">{"".join(labels)}</g>'


def _thinned(ticks: list[tuple[float, str]], room: float) -> list[tuple[float, str]]:
    for every in range(1, len(ticks)):
        kept = ticks[::every]
        if all(abs(after[0] - before[0]) >= room for before, after in pairwise(kept)):
            return kept
    return ticks[:1]
