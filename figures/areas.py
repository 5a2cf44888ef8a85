"""Draws the boxes on a plane: their shading, their labels, and outlines that show who owns each edge."""

from figures import nodes
from figures.canvas import Key, Rect, label, rectangle, stroke
from figures.frame import Frame
from figures.placing import Placer, text_size
from figures.shapes import Area
from figures.text import NORMAL, SMALL

HATCH, INSET = 9, 3
PREDICTION_KEY = Key(rectangle((-6, -6, 9, 6), "f-area f-v3"), "box, with its prediction")
EDGE_KEYS = (
    Key(stroke([(-9, 0, 9, 0)], "f-edge f-plain"), "edge included"),
    Key(stroke([(-9, 0, 9, 0)], "f-edge f-open f-plain"), "edge left out"),
)


def rect_of(area: Area, frame: Frame) -> Rect:
    (left, right), (bottom, top) = area.sides
    return frame.clamp_x(left.at), frame.clamp_y(top.at), frame.clamp_x(right.at), frame.clamp_y(bottom.at)


def wash(rect: Rect, tone: str) -> str:
    """The student's box is hatched and any other is tinted, so that they differ in greyscale."""
    if tone != "wrong":
        return rectangle(rect, f"f-wash f-{tone}")
    left, top, right, bottom = rect
    lines = []
    for total in range(int(left + top) + HATCH // 2, int(right + bottom), HATCH):
        start, end = max(left, total - bottom), min(right, total - top)
        lines.append((start, total - start, end, total - end))
    return stroke(lines, "f-hatch f-wrong")


def area_key(area: Area) -> Key:
    swatch = (-8, -6, 8, 6)
    return Key(wash(swatch, area.tone) + rectangle(swatch, f"f-swatch f-{area.tone}"), area.name)


def outline(area: Area, rect: Rect, frame: Frame, placer: Placer) -> str:
    """Solid and dashed edges, and an arrow on each side where the box has no end."""
    left, top, right, bottom = rect
    # The student's box is drawn just inside its edges, so that it cannot hide the right one's.
    inset = min(INSET, (right - left) / 3, (bottom - top) / 3) if area.tone == "wrong" else 0
    left, top, right, bottom = left + inset, top + inset, right - inset, bottom - inset
    along = 0.32 if area.tone == "wrong" else 0.62
    x, y = left + (right - left) * along, top + (bottom - top) * along
    sides = (
        ((left, top, left, bottom), (rect[0] + 2, y), (-1, 0)),
        ((right, top, right, bottom), (rect[2] - 2, y), (1, 0)),
        ((left, bottom, right, bottom), (x, rect[3] - 2), (0, 1)),
        ((left, top, right, top), (x, rect[1] + 2), (0, -1)),
    )
    markup = ""
    for index, (edge, (tip_x, tip_y), (east, south)) in enumerate(sides):
        bound = area.sides[index // 2][index % 2]
        scale, limits = (frame.y, frame.rect[1::2]) if index // 2 else (frame.x, frame.rect[::2])
        if not bound.text:
            back_x, back_y = tip_x - 5 * east, tip_y - 5 * south
            barbs = [(back_x + way * south, back_y + way * east, tip_x, tip_y) for way in (-4, 4)]
            markup += stroke(
                [(tip_x - 12 * east, tip_y - 12 * south, tip_x, tip_y), *barbs], f"f-arrow f-{area.tone}"
            )
            placer.take(tip_x - 6 * east, tip_y - 6 * south, 6)
        elif limits[0] <= scale.place(bound.at) <= limits[1]:
            markup += "" if area.closed[index] else stroke([edge], "f-edge f-gap")
            markup += stroke([edge], f"f-edge{'' if area.closed[index] else ' f-open'} f-{area.tone}")
            placer.avoid_line(*edge)
    return markup


def area_label(rect: Rect, letter: str, value: str, placer: Placer, insist: bool) -> str:
    """A box's letter and prediction. If they do not fit and we `insist`, they go outside, on a line."""
    markup = ""
    if letter and value and (found := _pair(rect, letter, value, placer)):
        return found
    if letter:
        size = nodes.badge_size(letter)
        if centre := placer.inside(rect, *size):
            markup = nodes.badge(*centre, letter)
        elif callout := _callout(rect, size, placer):
            markup = callout[2] + nodes.badge(callout[0], callout[1], letter)
    if not value:
        return markup
    for points in (NORMAL, SMALL):
        if centre := placer.inside(rect, *text_size(value, points, True)):
            return markup + label(*centre, value, points, True, "f-value")
    across, down = text_size(value, SMALL, True)
    if across > 2 * down and (centre := placer.inside(rect, down, across)):
        turned = f'<g transform="rotate(-90 {centre[0]:.0f} {centre[1]:.0f})">'
        return f"{markup}{turned}{label(*centre, value, SMALL, True, 'f-value')}</g>"
    if insist and (callout := _callout(rect, (across, down), placer)):
        return markup + callout[2] + label(callout[0], callout[1], value, SMALL, True, "f-value f-halo")
    return markup


def _pair(rect: Rect, letter: str, value: str, placer: Placer) -> str:
    (reach, tall), (across, down) = nodes.badge_size(letter), text_size(value, SMALL, True)
    if not (centre := placer.inside(rect, max(reach, across), tall + down)):
        return ""
    x, y = centre
    return nodes.badge(x, y - down / 2, letter) + label(x, y + tall / 2, value, SMALL, True, "f-value")


def _callout(rect: Rect, size: tuple[float, float], placer: Placer) -> tuple[float, float, str] | None:
    x, y = (rect[0] + rect[2]) / 2, (rect[1] + rect[3]) / 2
    if not (found := placer.beside(x, y, 9, *size, always_lead=True)):
        return None
    return found[0], found[1], f'{found[2]}<circle class="f-anchor" cx="{x:.0f}" cy="{y:.0f}" r="1.5"/>'
