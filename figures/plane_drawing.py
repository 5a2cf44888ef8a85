"""Draws a plane: the frame, then boxes, cuts and points, and last the labels, wherever room is left."""

import json
import math
from collections import Counter

from figures import areas
from figures.canvas import (
    AXIS_TITLE,
    Canvas,
    Key,
    Rect,
    label,
    path_attribute,
    rectangle,
    stroke,
    widget_hooks,
)
from figures.frame import Frame, Ticks, axes, frame_in, round_ticks, span, ticks_room
from figures.palette import RADIUS, class_keys, markers, spot_marker, tints
from figures.placing import Placer, spread
from figures.scene import Scene
from figures.shapes import Bound, Line
from figures.text import SMALL, amount, class_name, escape, to_float, width, with_unit
from trees.setting import Feature

MOST_LABELLED, MOST_CALLOUTS, MOST_GRID_LINES = 40, 12, 50
MOST_THRESHOLDS = 6
"""On one axis of a plane that is crowded with points."""
RING = 8.5


class PlaneDrawing:
    def __init__(self, scene: Scene) -> None:
        self.scene, self.features = scene, scene.features
        self.lines, self.areas = scene.shapes
        self.flat = len(self.features) == 1
        self.values = [
            [to_float(example.point[feature.name]) for example in scene.examples] for feature in self.features
        ]
        # Tints would muddy the right box and the student's, where those are compared.
        self.comparing = any(area.tone in ("right", "wrong") and area.value is None for area in self.areas)
        self.crowded = len(scene.examples) > MOST_LABELLED
        self.thresholds = self._thresholds()
        self.canvas = Canvas("plane fig-line" if self.flat else "plane", scene.title)
        self.keys: list[Key] = []
        self.frame = self._lay_out()
        self.placer = Placer(self.frame.rect)

    def svg(self) -> str:
        scene, parts = self.scene, self.canvas.parts
        rects = [areas.rect_of(area, self.frame) for area in self.areas]
        parts += self._shading(rects)
        parts.append(rectangle(self.frame.rect, "f-frame"))
        parts += self._threshold_labels() + self._cuts() + self._outlines(rects) + self._segments()
        dots, captions = self._points()
        spots = [self._pull_in(index) for index in range(len(scene.spots))]
        labels = [
            self.placer.caption(x, y, RING, text, f"f-{spot.tone}", bold=True)
            for spot, (x, y, text) in zip(scene.spots, spots, strict=True)
            if text
        ]
        labels += self._area_labels(rects) + [self.placer.caption(*caption) for caption in captions]
        parts += labels + dots
        parts += [spot_marker(x, y, spot.tone) for spot, (x, y, _) in zip(scene.spots, spots, strict=True)]
        shown = [example.target for example in scene.examples]
        shown += [area.value or "" for area in self.areas if not self.comparing]
        self.canvas.legend(class_keys(scene.setting, shown) + list(dict.fromkeys(self.keys)))
        hooks = widget_hooks(scene.linked, scene.input) + (self._geometry() if scene.input else "")
        return self.canvas.svg(scene.title or scene.caption, hooks)

    def _thresholds(self) -> list[list[Bound]]:
        """The places on each axis whose value is printed. The student's own may be anywhere, and are not."""
        found: tuple[set[Bound], set[Bound]] = (set(), set())
        for line in self.lines:
            if line.tone != "wrong":
                found[line.axis].add(line.place)
        for area in self.areas:
            if area.path is None and area.tone != "wrong":
                for axis, side in enumerate(area.sides):
                    found[axis].update(bound for bound in side if bound.text)
        return [
            sorted(places) if len(places) <= MOST_THRESHOLDS or not self.crowded else [] for places in found
        ]

    def _range(self, axis: int) -> tuple[float, float]:
        if axis == len(self.features):
            return -1, 1
        feature = self.features[axis]
        ends = [to_float(feature.low), to_float(feature.high)]
        low, high = span(ends + self.values[axis] + [place.at for place in self.thresholds[axis]])
        spots = [to_float(spot.point[feature.name]) for spot in self.scene.spots]
        return span([low, high] + [at for at in spots if 1.5 * low - high / 2 <= at <= 1.5 * high - low / 2])

    def _lay_out(self) -> Frame:
        canvas, across, up = self.canvas, self._range(0), self._range(1)
        ticks = [
            _ticks(feature, *ends, 6 if canvas.small else 10)
            for feature, ends in zip(self.features, (across, up), strict=False)
        ]
        titles = [with_unit(feature.label, feature.unit) for feature in self.features]
        if self.flat:
            ticks.append(())
        else:
            canvas.write(f"↑ {titles[1]}", 2, AXIS_TITLE, anchor="start")
        # A plane that is drawn on keeps its margins, so that it does not shift as cuts come and go.
        top = canvas.bottom + (20 if self.thresholds[0] or self.scene.input else 4)
        left = ticks_room(ticks[1])
        margins = [width(place.text, SMALL, True) + 10 for place in self.thresholds[1]]
        right = canvas.width - max([32 if self.scene.input and not self.flat else 6, *margins])
        down = 64 if self.flat else round(canvas.width * 0.74)
        frame = frame_in((round(left), top, round(right), top + down), across, up)
        if self.scene.grid:
            canvas.parts.append(self._fine_grid(frame))
        canvas.parts.append(axes(frame, ticks[0], ticks[1], canvas.width))
        canvas.bottom = top + down + 19
        canvas.write(f"{titles[0]} →", (left + right) / 2, AXIS_TITLE)
        return frame

    def _fine_grid(self, frame: Frame) -> str:
        left, top, right, bottom = frame.rect
        lines: list[Rect] = []
        for feature, scale in zip(self.features, (frame.x, frame.y), strict=False):
            step = to_float(feature.step)
            if scale.high - scale.low <= step * MOST_GRID_LINES:
                for count in range(math.ceil(scale.low / step), math.floor(scale.high / step) + 1):
                    at = scale.place(count * step)
                    lines.append((at, top, at, bottom) if scale is frame.x else (left, at, right, at))
        return stroke(lines, "f-grid f-fine")

    def _shading(self, rects: list[Rect]) -> list[str]:
        values = [area.value for area in self.areas if area.value is not None]
        shades = {} if self.comparing else tints(self.scene.setting, values)
        if shades and not self.scene.setting.classes:
            self.keys.append(areas.PREDICTION_KEY)
        parts = []
        for area, rect in zip(self.areas, rects, strict=True):
            shade = shades.get(area.value) if area.value is not None else None
            if area.path is not None:
                if shade or self.scene.linked:
                    hook = path_attribute(area.path) if self.scene.linked else ""
                    parts.append(rectangle(rect, f"f-area {shade or 'f-clear'}", hook))
                continue
            if shade or not area.outlined:
                css = f"f-area {shade or 'f-v1'}" + (" f-faded" if area.tone == "faint" else " f-rim")
                parts.append(rectangle(rect, css))
            if area.outlined:
                parts.append(areas.wash(rect, area.tone))
            if area.name:
                self.keys.append(areas.area_key(area))
        return parts

    def _stretch(self, line: Line) -> Rect | None:
        """Where a cut is drawn, unless it is off the plot."""
        frame, (start, end) = self.frame, line.extent
        if line.axis == 0:
            x = frame.x.place(line.place.at)
            return (
                (x, frame.clamp_y(end.at), x, frame.clamp_y(start.at))
                if frame.rect[0] <= x <= frame.rect[2]
                else None
            )
        y = frame.y.place(line.place.at)
        return (
            (frame.clamp_x(start.at), y, frame.clamp_x(end.at), y)
            if frame.rect[1] <= y <= frame.rect[3]
            else None
        )

    def _cuts(self) -> list[str]:
        by_tone: dict[str, list[Rect]] = {}
        for line in self.lines:
            if stretch := self._stretch(line):
                by_tone.setdefault(line.tone, []).append(stretch)
                self.placer.lines.append(stretch)
            if line.name:
                self.keys.append(Key(stroke([(-9, 0, 9, 0)], f"f-cut f-{line.tone}"), line.name))
        return [stroke(stretches, f"f-cut f-{tone}") for tone, stretches in by_tone.items()]

    def _threshold_labels(self) -> list[str]:
        """Above and to the right of the frame, each with a dotted guide across it."""
        left, top, right, bottom = self.frame.rect
        guides: list[Rect] = []
        leaders: list[Rect] = []
        labels = []
        places = self.thresholds[0]
        xs = [self.frame.x.place(place.at) for place in places]
        sizes = [width(place.text, SMALL, True) + 5 for place in places]
        for place, x, at in zip(places, xs, spread(xs, sizes, 0, self.canvas.width) or (), strict=False):
            guides.append((x, top, x, bottom))
            leaders.append((x, top, at, top - 5))
            labels.append(label(at, top - 12, place.text, SMALL, True))
        places = self.thresholds[1][::-1]
        ys = [self.frame.y.place(place.at) for place in places]
        for place, y, at in zip(
            places, ys, spread(ys, [14] * len(ys), top - 4, bottom + 3) or (), strict=False
        ):
            guides.append((left, y, right, y))
            leaders.append((right, y, right + 5, at))
            labels.append(label(right + 7, at, place.text, SMALL, True, anchor="start"))
        return [stroke(guides, "f-guide"), stroke(leaders, "f-leader"), *labels]

    def _outlines(self, rects: list[Rect]) -> list[str]:
        pairs = zip(self.areas, rects, strict=True)
        parts = [areas.outline(area, rect, self.frame, self.placer) for area, rect in pairs if area.outlined]
        if parts:
            self.keys += areas.EDGE_KEYS
        return parts

    def _segments(self) -> list[str]:
        parts = []
        for segment in self.scene.segments:
            ends = [
                [to_float(end[feature.name]) for feature in self.features]
                for end in (segment.start, segment.end)
            ]
            if stretch := self.frame.clip(*ends[0], *ends[1]):
                self.placer.avoid_line(*stretch)
                parts.append(stroke([stretch], f"f-cut f-{segment.tone}"))
            if segment.name:
                self.keys.append(Key(stroke([(-9, 0, 9, 0)], f"f-cut f-{segment.tone}"), segment.name))
        return parts

    def _places(self) -> list[tuple[float, float]]:
        """Where the examples are drawn. Those that coincide are fanned out, or stacked on a line."""
        across, up = self.frame.x.place, self.frame.y.place
        heights = [0.0] * len(self.values[0]) if self.flat else self.values[1]
        places = [(across(x), up(y)) for x, y in zip(self.values[0], heights, strict=True)]
        if self.crowded or len(set(places)) == len(places):
            return places
        counts, seen = Counter(places), Counter[tuple[float, float]]()
        for index, (x, y) in enumerate(places):
            if (count := counts[x, y]) > 1:
                turn, reach = math.tau * seen[x, y] / count, min(2 + count * 0.7, 7)
                stacked = x, y + (seen[x, y] - (count - 1) / 2) * min(12, 48 / count)
                places[index] = (
                    stacked if self.flat else (x + reach * math.sin(turn), y + reach * math.cos(turn))
                )
                seen[x, y] += 1
        return places

    def _points(self) -> tuple[list[str], list[tuple[float, float, float, str, str]]]:
        """The markers, and the labels that they would like."""
        scene, setting, places = self.scene, self.scene.setting, self._places()
        few = not self.crowded
        shades = (
            {} if setting.classes or few else tints(setting, {example.target for example in scene.examples})
        )
        groups: dict[tuple[str, bool], list[tuple[float, float]]] = {}
        rings, captions = [], []
        for index, (example, (x, y)) in enumerate(zip(scene.examples, places, strict=True)):
            dim, reach = index in scene.dimmed, RING + 1 if index in scene.ringed else RADIUS
            look = example.target if setting.classes else shades.get(example.target, "")
            groups.setdefault((look, dim), []).append((x, y))
            if reach > RADIUS:
                rings.append(f'<circle class="f-ring" cx="{x:.1f}" cy="{y:.1f}" r="{RING}"/>')
            self.placer.take(x, y, reach)
            if few:
                text = "" if setting.classes else amount(example.target)
                if index < len(scene.names) and (name := scene.names[index]):
                    text = f"{name}: {text}" if text else name
                if text:
                    captions.append((x, y, reach, text, "f-note" if dim else ""))
        parts = []
        for (look, dim), group in sorted(groups.items()):
            shape = setting.classes.index(look) if look in setting.classes else 0
            css = "" if look in setting.classes else f"f-dot {look}".rstrip()
            drawn = markers(shape, group, css, small=not few)
            parts.append(f'<g class="f-faded">{drawn}</g>' if dim else drawn)
        if places and not setting.classes:
            target = with_unit(setting.target, setting.unit)
            name = (
                f"{setting.noun}, with its {target}"
                if few
                else f"the stronger the colour, the higher the {target}"
            )
            self.keys.insert(0, Key(markers(0, [(3, 0)], "f-dot" if few else "f-dot f-v4"), name))
        return parts + rings, captions

    def _pull_in(self, index: int) -> tuple[float, float, str]:
        spot = self.scene.spots[index]
        x, y, *_ = [to_float(spot.point[feature.name]) for feature in self.features] + [0.0]
        x, y, outside = self.frame.pull_in(x, y)
        self.placer.take(x, y, RING)
        return x, y, f"{spot.label} (off the plot)".lstrip() if outside else spot.label

    def _area_labels(self, rects: list[Rect]) -> list[str]:
        setting, parts = self.scene.setting, []
        insist = len(rects) <= MOST_CALLOUTS and not self.crowded
        for area, rect in zip(self.areas, rects, strict=True):
            value = ""
            if area.value is not None and not (self.crowded and setting.classes):
                value = class_name(area.value) if setting.classes else amount(area.value)
            if (area.label or value) and rect[0] < rect[2] and rect[1] < rect[3]:
                parts.append(areas.area_label(rect, area.label, value, self.placer, insist))
        return parts

    def _geometry(self) -> str:
        """What a widget needs to turn a tap into values, and values into a drawing."""
        frame = self.frame
        described = [
            {
                "name": feature.name,
                "label": feature.label,
                "scale": scale,
                "low": to_float(feature.low),
                "high": to_float(feature.high),
                "step": to_float(feature.step) / (1 if self.scene.grid else 2),
                "printed": [place.at for place in places if not self.crowded and "≈" not in place.text],
            }
            for feature, scale, places in zip(
                self.features, (frame.x, frame.y), self.thresholds, strict=False
            )
        ]
        plane = {"frame": frame.rect, "axes": described, "classes": self.scene.setting.classes}
        return f' data-plane="{escape(json.dumps(plane, ensure_ascii=False))}"'


def _ticks(feature: Feature, low: float, high: float, most: int) -> Ticks:
    if feature.category:
        return (0, "yes"), (1, "no")
    return round_ticks(low, high, most if high < 100 else most - 2)
