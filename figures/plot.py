"""One quantity against another: curves, staircases and scatters."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from itertools import pairwise
from typing import Literal

from figures.blocks import Figure, Table, TextBlock
from figures.canvas import AXIS_TITLE, Canvas, Key, Rect, stroke
from figures.frame import Frame, Ticks, axes, frame_in, round_step, round_ticks, span, tick_text, ticks_room
from figures.overlays import Tone
from figures.palette import RADIUS, colour, markers, spot_marker
from figures.placing import Placer
from figures.text import Number, rounded, to_float

CURVE_ROWS, MOST_LARGE_MARKERS = 9, 16


@dataclass(frozen=True, slots=True)
class Axis:
    """An end that is not given is fitted to what is drawn."""

    label: str
    low: Number | None = None
    high: Number | None = None
    ticks: Sequence[Number] = ()


@dataclass(frozen=True, slots=True)
class Series:
    """A `line` joins markers, a `curve` has no markers, and `dots` are not joined."""

    name: str
    points: Sequence[tuple[Number, Number]]
    style: Literal["line", "curve", "dots"] = "line"


@dataclass(frozen=True, slots=True)
class Steps:
    """A staircase with one more value than thresholds. Each step includes its right end."""

    name: str
    thresholds: Sequence[Number]
    values: Sequence[Number]


@dataclass(frozen=True, slots=True)
class Pin:
    """A point with a label."""

    x: Number
    y: Number
    label: str
    tone: Tone = "marked"


@dataclass(frozen=True, slots=True)
class Rule:
    """A reference line at a value on one axis."""

    axis: Literal["x", "y"]
    value: Number
    name: str = ""
    tone: Tone = "faint"


@dataclass(frozen=True)
class PlotFigure(Figure):
    """`places` rounds the heights in the text equivalent."""

    x: Axis
    y: Axis
    series: Sequence[Series | Steps]
    _: KW_ONLY
    caption: str = "The plot"
    title: str = ""
    pins: Sequence[Pin] = ()
    rules: Sequence[Rule] = ()
    places: int = 2

    def svg(self) -> str:
        canvas = Canvas("plot", self.title)
        floats = [_floats(series) for series in self.series]
        frame = self._lay_out(canvas, floats)
        placer = Placer(frame.rect)
        keys = [key for rule in self.rules for key in _draw_rule(rule, frame, canvas, placer)]
        drawn = [
            _draw_steps(index, *floats[index], frame, placer)
            if isinstance(series, Steps)
            else _draw_series(index, series.style, *floats[index], frame, placer, self._dashes(index))
            for index, series in enumerate(self.series)
        ]
        canvas.parts += [markup for markup, _ in drawn]
        pins = [frame.pull_in(to_float(pin.x), to_float(pin.y)) for pin in self.pins]
        for x, y, _ in pins:
            placer.take(x, y, 8)
        for pin, (x, y, outside) in zip(self.pins, pins, strict=True):
            if text := f"{pin.label} (off the plot)".lstrip() if outside else pin.label:
                canvas.parts.append(placer.caption(x, y, 8, text, f"f-{pin.tone}", bold=True))
            canvas.parts.append(spot_marker(x, y, pin.tone))
        named = [
            Key(swatch, series.name)
            for series, (_, swatch) in zip(self.series, drawn, strict=True)
            if series.name
        ]
        canvas.legend(list(dict.fromkeys((named if len(self.series) > 1 else []) + keys)))
        return canvas.svg(self.title or self.caption)

    def equivalent(self) -> tuple[TextBlock, ...]:
        blocks: list[TextBlock] = [f"{self.title or 'The plot'}: {self.y.label} against {self.x.label}."]
        blocks += [self._table(series) for series in self.series]
        for rule in self.rules:
            axis = self.x if rule.axis == "x" else self.y
            blocks.append(
                f"A line marks {axis.label} = {rounded(rule.value, 4)}{rule.name and f' ({rule.name})'}."
            )
        for pin in self.pins:
            place = f"{self.x.label} = {rounded(pin.x, 4)}, {self.y.label} = {rounded(pin.y, self.places)}"
            blocks.append(f"A point is marked at {place}{pin.label and f' ({pin.label})'}.")
        return tuple(blocks)

    def _table(self, series: Series | Steps) -> Table:
        if isinstance(series, Steps):
            ends = ["", *[rounded(threshold, 4) for threshold in series.thresholds], ""]
            firsts = [
                ", ".join(filter(None, [low and f"above {low}", high and f"up to and including {high}"]))
                or "any"
                for low, high in pairwise(ends)
            ]
            heights = list(series.values)
        else:
            every = math.ceil(len(series.points) / CURVE_ROWS) or 1 if series.style == "curve" else 1
            firsts = [rounded(x, 4) for x, _ in series.points[::every]]
            heights = [y for _, y in series.points[::every]]
        rows = tuple(zip(firsts, [rounded(height, self.places) for height in heights], strict=True))
        return Table(series.name or self.y.label, (self.x.label, self.y.label), rows)

    def _dashes(self, index: int) -> int:
        """Lines differ in dashes as well as in colour."""
        return sum(isinstance(series, Steps) or series.style != "dots" for series in self.series[:index]) % 3

    def _lay_out(self, canvas: Canvas, floats: list[tuple[list[float], list[float]]]) -> Frame:
        xs, ys = ([value for pair in floats for value in pair[axis]] for axis in (0, 1))
        xs += [to_float(pin.x) for pin in self.pins] + [
            to_float(r.value) for r in self.rules if r.axis == "x"
        ]
        ys += [to_float(pin.y) for pin in self.pins] + [
            to_float(r.value) for r in self.rules if r.axis == "y"
        ]
        (across, x_ticks), (up, y_ticks) = _fit(self.x, xs, 6 if canvas.small else 8), _fit(self.y, ys, 5)
        canvas.write(f"↑ {self.y.label}", 2, AXIS_TITLE, anchor="start")
        top, left, right = canvas.bottom + 3, round(ticks_room(y_ticks)), canvas.width - 6
        bottom = top + round(canvas.width * 0.6)
        frame = frame_in((left, top, right, bottom), across, up)
        canvas.parts.append(axes(frame, x_ticks, y_ticks, canvas.width))
        canvas.parts.append(stroke([(left, top, left, bottom), (left, bottom, right, bottom)], "f-frame"))
        canvas.bottom = bottom + 19
        canvas.write(f"{self.x.label} →", (left + right) / 2, AXIS_TITLE)
        return frame


def _floats(series: Series | Steps) -> tuple[list[float], list[float]]:
    if isinstance(series, Steps):
        return list(map(to_float, series.thresholds)), list(map(to_float, series.values))
    return [to_float(x) for x, _ in series.points], [to_float(y) for _, y in series.points]


def _fit(axis: Axis, values: list[float], most: int) -> tuple[tuple[float, float], Ticks]:
    given = sorted(map(to_float, axis.ticks))
    low, high = span(values + given + [to_float(end) for end in (axis.low, axis.high) if end is not None])
    if not given:
        step = round_step(low, high, 2 * most)
        low, high = math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step
    low, high = span(
        [low if axis.low is None else to_float(axis.low), high if axis.high is None else to_float(axis.high)]
    )
    ticks = tuple((tick, tick_text(round(tick, 6))) for tick in given if low <= tick <= high)
    return (low, high), ticks or round_ticks(low, high, most)


def _draw_rule(rule: Rule, frame: Frame, canvas: Canvas, placer: Placer) -> list[Key]:
    left, top, right, bottom = frame.rect
    x, y = frame.x.place(to_float(rule.value)), frame.y.place(to_float(rule.value))
    if not (left <= x <= right if rule.axis == "x" else top <= y <= bottom):
        return []
    line = (x, top, x, bottom) if rule.axis == "x" else (left, y, right, y)
    canvas.parts.append(stroke([line], f"f-cut f-{rule.tone}"))
    placer.avoid_line(*line)
    return [Key(stroke([(-9, 0, 9, 0)], f"f-cut f-{rule.tone}"), rule.name)] if rule.name else []


def _draw_series(
    index: int, style: str, xs: list[float], ys: list[float], frame: Frame, placer: Placer, dashes: int
) -> tuple[str, str]:
    """The series, and its swatch for the legend."""
    markup = swatch = ""
    if style != "dots":
        css, moves, last = f"f-line {colour(index)} f-d{dashes}", [], None
        for start, end in pairwise(zip(xs, ys, strict=True)):
            if piece := frame.clip(*start, *end):
                placer.avoid_line(*piece)
                first = f"{piece[0]:.1f} {piece[1]:.1f}"
                moves.append("" if first == last else f"M{first}")
                moves.append("L" + (last := f"{piece[2]:.1f} {piece[3]:.1f}"))
        markup, swatch = f'<path class="{css}" d="{"".join(moves)}"/>', stroke([(-10, 0, 10, 0)], css)
    if style != "curve":
        places = [(x, y) for x, y, outside in map(frame.pull_in, xs, ys, strict=True) if not outside]
        small = len(places) > MOST_LARGE_MARKERS
        for x, y in places:
            (placer.lines if small else placer.taken).append((x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS))
        markup, swatch = markup + markers(index, places, small=small), swatch + markers(index, [(0, 0)])
    return markup, swatch


def _draw_steps(
    index: int, thresholds: list[float], values: list[float], frame: Frame, placer: Placer
) -> tuple[str, str]:
    xs = [frame.rect[0], *map(frame.clamp_x, thresholds), frame.rect[2]]
    ys = list(map(frame.clamp_y, values))
    treads: list[Rect] = [(left, y, right, y) for (left, right), y in zip(pairwise(xs), ys, strict=True)]
    risers: list[Rect] = [
        (x, before, x, after) for x, (before, after) in zip(xs[1:], pairwise(ys), strict=False)
    ]
    placer.lines += [(left, y - 3, right, y + 3) for left, y, right, _ in treads]
    css = f"f-line {colour(index)}"
    ends = [
        f'<circle class="{end} {colour(index)}" cx="{x:.1f}" cy="{y:.1f}" r="3"/>'
        for x, before, _, after in risers
        for end, y in (("f-end f-open", after), ("f-end", before))
    ]
    return stroke(risers, "f-guide") + stroke(treads, css) + "".join(ends), stroke([(-10, 0, 10, 0)], css)
