"""The plane in words: tables of its points, its cuts and its boxes."""

from collections.abc import Sequence

from figures.blocks import Table, TextBlock
from figures.overlays import Segment, Spot
from figures.scene import Scene
from figures.shapes import Area, Line, Side
from figures.text import amount, prediction, short, with_unit
from trees.setting import Feature, Setting
from trees.tree import Point

MOST_ROWS = 200
_TONES = {"plain": "", "faint": "", "marked": "marked", "right": "right", "wrong": "yours"}


def describe(scene: Scene) -> tuple[TextBlock, ...]:
    features, (lines, areas) = scene.features, scene.shapes
    ranges = [
        f"{heading} runs {way} from {short(feature.low)} to {short(feature.high)}"
        for feature, heading, way in zip(features, _headings(features), ("across", "up"), strict=False)
    ]
    blocks: list[TextBlock] = [f"{scene.title or 'The plot'}: {', and '.join(ranges)}."]
    if scene.examples:
        blocks.append(_points_table(scene))
    if lines:
        blocks.append(_cuts_table(features, lines))
    if told := [area for area in areas if area.path is None or area.label or area.value is not None]:
        blocks.append(_boxes_table(scene.setting, features, told))
    blocks += [_segment_sentence(segment, features) for segment in scene.segments]
    blocks += [_spot_sentence(spot, features) for spot in scene.spots]
    return tuple(blocks)


def _table(caption: str, head: Sequence[str], rows: Sequence[tuple[str, ...]]) -> Table:
    """Without the columns that are empty."""
    if len(rows) > MOST_ROWS:
        caption, rows = f"{caption} (the first {MOST_ROWS})", rows[:MOST_ROWS]
    columns = [column for column in zip(head, *rows, strict=True) if any(column[1:])]
    kept_head, *kept_rows = zip(*columns, strict=True)
    return Table(caption, kept_head, tuple(kept_rows))


def _headings(features: Sequence[Feature]) -> list[str]:
    return [with_unit(feature.label, feature.unit) for feature in features]


def _coordinates(point: Point, features: Sequence[Feature]) -> list[str]:
    return [
        ("no" if point[feature.name] else "yes") if feature.category else short(point[feature.name])
        for feature in features
    ]


def _points_table(scene: Scene) -> Table:
    setting, features = scene.setting, scene.features
    looks = dict.fromkeys(scene.dimmed, "dimmed") | dict.fromkeys(scene.ringed, "ringed")
    rows = [
        (
            scene.names[index] if index < len(scene.names) else "",
            *_coordinates(example.point, features),
            example.target if setting.classes else amount(example.target),
            looks.get(index, ""),
        )
        for index, example in enumerate(scene.examples[: MOST_ROWS + 1])
    ]
    return _table(
        "Points", ["Name", *_headings(features), with_unit(setting.target, setting.unit), "Shown"], rows
    )


def _extent(side: Side) -> str:
    """As an eye reads it from the drawing, which does not say who owns the edges."""
    low, high = side[0].text, side[1].text
    if low and high:
        return f"from {low} to {high}"
    return f"from {low} on" if low else f"as far as {high}" if high else "all the way"


def _inequality(side: Side, name: str, low_closed: bool, high_closed: bool) -> str:
    low, high = side[0].text, side[1].text
    if not high:
        return f"{name} {'≥' if low_closed else '>'} {low}" if low else "any"
    return (
        f"{low} {'≤' if low_closed else '<'} " if low else ""
    ) + f"{name} {'≤' if high_closed else '<'} {high}"


def _cuts_table(features: Sequence[Feature], lines: Sequence[Line]) -> Table:
    rows = [
        (
            f"{features[line.axis].label} = {line.place.text}",
            f"{features[1 - line.axis].label} {_extent(line.extent)}" if len(features) > 1 else "",
            line.name or _TONES[line.tone],
        )
        for line in lines
    ]
    return _table("Cuts", ["Line", "Runs along", "Which"], rows)


def _boxes_table(setting: Setting, features: Sequence[Feature], areas: Sequence[Area]) -> Table:
    rows = [
        (
            " ".join(filter(None, [area.label, area.name or _TONES[area.tone]])),
            *[
                _inequality(side, feature.label, *area.closed[2 * axis : 2 * axis + 2])
                if area.outlined
                else _extent(side)
                for axis, (feature, side) in enumerate(zip(features, area.sides, strict=False))
            ],
            "" if area.value is None else prediction(area.value, setting),
        )
        for area in areas
    ]
    return _table("Boxes", ["Box", *_headings(features), "Predicts"], rows)


def _spot_sentence(spot: Spot, features: Sequence[Feature]) -> str:
    name = f"The point marked “{spot.label}”" if spot.label else "A marked point"
    return f"{name} is at {_place(spot.point, features)}."


def _segment_sentence(segment: Segment, features: Sequence[Feature]) -> str:
    name = f" ({segment.name})" if segment.name else ""
    start, end = _place(segment.start, features), _place(segment.end, features)
    return f"A straight line{name} runs from {start} to {end}."


def _place(point: Point, features: Sequence[Feature]) -> str:
    pairs = zip(features, _coordinates(point, features), strict=True)
    return ", ".join(f"{feature.label} = {value}" for feature, value in pairs)
