"""A partition as its picture alone: neighbouring boxes that predict the same become one shape."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from figures.shapes import Area, Line, Side


def merged(boxes: Sequence[Area]) -> tuple[list[Line], list[Area]]:
    """The borders between predictions, and boxes that depend only on the picture, not on the tree."""
    columns, rows = (
        list(pairwise(sorted({end for box in boxes for end in box.sides[axis]}))) for axis in (0, 1)
    )
    grid = [[_value_at(boxes, column, row) for row in rows] for column in columns]
    lines = _borders(0, grid, columns, rows) + _borders(1, list(zip(*grid, strict=True)), rows, columns)
    areas: list[Area] = []
    for column, values in zip(columns, grid, strict=True):
        for value, side in _runs(values, rows):
            before = [
                area
                for area in areas
                if (area.sides[0][1], area.sides[1], area.value) == (column[0], side, value)
            ]
            if before:
                areas[areas.index(before[0])] = before[0]._replace(
                    sides=((before[0].sides[0][0], column[1]), side)
                )
            else:
                areas.append(Area((column, side), value, "", path=()))
    return lines, areas


def _value_at(boxes: Sequence[Area], *cell: Side) -> str | None:
    return next(
        box.value
        for box in boxes
        if all(side[0] <= part[0] and part[1] <= side[1] for side, part in zip(box.sides, cell, strict=True))
    )


def _runs[Value](values: Sequence[Value], sides: Sequence[Side]) -> list[tuple[Value, Side]]:
    """Each stretch of equal values, with the side that it covers."""
    groups = [list(group) for _, group in groupby(zip(values, sides, strict=True), key=lambda pair: pair[0])]
    return [(group[0][0], (group[0][1][0], group[-1][1][1])) for group in groups]


def _borders(
    axis: int, grid: Sequence[Sequence[str | None]], strips: Sequence[Side], along: Sequence[Side]
) -> list[Line]:
    return [
        Line(axis, strip[1], extent)
        for strip, (before, after) in zip(strips, pairwise(grid), strict=False)
        for differs, extent in _runs([one != other for one, other in zip(before, after, strict=True)], along)
        if differs
    ]
