"""Percentages, counted in bands of ten."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from figures.blocks import Figure, Table, TextBlock
from figures.canvas import AXIS_TITLE, Canvas, label, rectangle, stroke
from figures.text import SMALL

BANDS = 10
_TOP, _FLOOR, _MARGIN = 18, 130, 14


@dataclass(frozen=True)
class Histogram(Figure):
    """A band holds its lower edge, and the last holds 100 as well."""

    percents: Sequence[float]
    caption: str

    @cached_property
    def counts(self) -> list[int]:
        # Rounded first, so that 69.99999999 from adding floats is 70.
        bands: Counter[int] = Counter()
        for percent, count in Counter(self.percents).items():
            bands[min(int(round(percent, 6) // BANDS), BANDS - 1)] += count
        return [bands[band] for band in range(BANDS)]

    def svg(self) -> str:
        canvas = Canvas("histogram", "")
        across, most = (canvas.width - 2 * _MARGIN) / BANDS, max(self.counts)
        for band, count in enumerate(self.counts):
            if count:
                left, top = _MARGIN + band * across, _FLOOR - max((_FLOOR - _TOP) * count / most, 1)
                canvas.parts.append(rectangle((left + 1, top, left + across - 1, _FLOOR), "f-bar f-c0"))
                canvas.parts.append(label(left + across / 2, top - 8, str(count), SMALL))
        canvas.parts.append(stroke([(_MARGIN, _FLOOR, canvas.width - _MARGIN, _FLOOR)], "f-frame"))
        for edge in range(0, BANDS + 1, 2):
            canvas.parts.append(
                label(_MARGIN + edge * across, _FLOOR + 10, f"{edge * 10}", SMALL, css="f-note")
            )
        canvas.bottom = _FLOOR + 18
        canvas.write("Students by score (%)", canvas.width / 2, AXIS_TITLE, css="f-note")
        return canvas.svg(self.caption)

    def equivalent(self) -> tuple[TextBlock, ...]:
        names = [f"{low}% to under {low + 10}%" for low in range(0, 90, 10)] + ["90% to 100%"]
        rows = tuple(zip(names, map(str, self.counts), strict=True))
        return (Table(self.caption, ("Score", "Students"), rows),)
