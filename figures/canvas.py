"""An SVG element in the making. Colours are left to the classes in figures.css."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from figures.text import NORMAL, SMALL, escape, width, wrap

type Rect = tuple[float, float, float, float]
"""Left, top, right and bottom."""
type Anchor = Literal["start", "middle", "end"]

WIDTH, SMALL_WIDTH = 310, 240
"""A phone shows a figure this wide at full size."""
WIDEST = 470
"""A figure wider than this scrolls, because shrinking it to a phone would make it illegible."""
ZOOM, SMALL_ZOOM, WIDE_ZOOM = 1.25, 1.05, 0.82
AXIS_TITLE = 12


class Key(NamedTuple):
    """A legend entry. Its swatch is markup that is centred on the origin and at most 20 wide."""

    swatch: str
    name: str


def label(
    x: float,
    y: float,
    text: str,
    size: int = NORMAL,
    bold: bool = False,
    css: str = "",
    anchor: Anchor = "middle",
) -> str:
    """One line of text, centred on `y`."""
    return f'<text x="{x:.0f}" y="{y + size * 0.35:.0f}"{_rest_of_label(text, size, bold, css, anchor)}'


@lru_cache(maxsize=2048)
def _rest_of_label(text: str, size: int, bold: bool, css: str, anchor: Anchor) -> str:
    extra = f' class="{css}"' if css else ""
    if size != SMALL:
        extra += f' font-size="{size}"'
    if bold:
        extra += ' font-weight="700"'
    if anchor != "middle":
        extra += f' text-anchor="{anchor}"'
    return f"{extra}>{escape(text)}</text>"


def rectangle(rect: Rect, css: str, extra: str = "") -> str:
    left, top, right, bottom = rect
    size = f'width="{right - left:.1f}" height="{bottom - top:.1f}"'
    return f'<rect class="{css}" x="{left:.1f}" y="{top:.1f}" {size}{extra}/>'


def stroke(lines: Iterable[Rect], css: str) -> str:
    """Straight lines, each from one corner of a `Rect` to the other."""
    moves = "".join([f"M{x:.1f} {y:.1f}L{to_x:.1f} {to_y:.1f}" for x, y, to_x, to_y in lines])
    return f'<path class="{css}" d="{moves}"/>' if moves else ""


@lru_cache(maxsize=256)
def path_attribute(path: tuple[str, ...]) -> str:
    """Names a node for the widgets, by the first letter of each turn."""
    return f' data-path="{"".join([turn[0] for turn in path])}"'


def widget_hooks(linked: bool, field: str) -> str:
    return (' data-linked=""' if linked else "") + (f' data-input="{escape(field)}"' if field else "")


class Canvas:
    """Filled from the top down: `bottom` is where the free space begins."""

    def __init__(self, sort: str, title: str, across: float | None = None) -> None:
        self.sort, self.small = sort, bool(title)
        self.width = across or (SMALL_WIDTH if title else WIDTH)
        self.parts: list[str] = []
        self.bottom = 2.0
        if title:
            self.write(title, self.width / 2, NORMAL, bold=True)
            self.bottom += 5

    def write(
        self, text: str, x: float, size: int, bold: bool = False, css: str = "", anchor: Anchor = "middle"
    ) -> None:
        """Adds text at the bottom, on as many lines as it needs."""
        markup, self.bottom = _paragraph(self.width, self.bottom, text, x, size, bold, css, anchor)
        self.parts.append(markup)

    def legend(self, keys: Sequence[Key]) -> None:
        markup, self.bottom = _legend(self.width, self.bottom, tuple(keys))
        self.parts.append(markup)

    def svg(self, caption: str, attributes: str = "") -> str:
        across, down = round(self.width), round(self.bottom + 3)
        css, zoom = (" fig-small", SMALL_ZOOM) if self.small else ("", ZOOM)
        if across > WIDEST:
            css, zoom, attributes = " fig-wide", WIDE_ZOOM, attributes + ' tabindex="0"'
        return (
            f'<svg class="fig fig-{self.sort}{css}" viewBox="0 0 {across} {down}" '
            f'width="{across * zoom:.0f}" height="{down * zoom:.0f}" role="img" '
            f'aria-label="{escape(caption)}" font-size="{SMALL}" '
            f'text-anchor="middle"{attributes}>{"".join(self.parts)}</svg>'
        )


@lru_cache(maxsize=512)
def _paragraph(
    across: float, top: float, text: str, x: float, size: int, bold: bool, css: str, anchor: Anchor
) -> tuple[str, float]:
    """The markup, and where it ends."""
    room = across - x - 2 if anchor == "start" else 2 * min(x, across - x) - 4
    markup = ""
    for line in wrap(text, room, size, bold):
        markup += label(x, top + 8, line, size, bold, css, anchor)
        top += size + 3
    return markup, top


@lru_cache(maxsize=512)
def _legend(across: float, top: float, keys: tuple[Key, ...]) -> tuple[str, float]:
    """The markup, and where it ends."""
    rows: list[list[tuple[Key, float]]] = []
    used = across
    for key in keys:
        needed = width(key.name, SMALL) + 34
        if used + needed > across:
            rows.append([])
            used = 0
        rows[-1].append((key, needed))
        used += needed
    markup, top = "", top + 3 * bool(rows)
    for row in rows:
        x = max(2, (across - sum(needed for _, needed in row)) / 2 + 4)
        for key, needed in row:
            name, bottom = _paragraph(across, top, key.name, x + 23, SMALL, False, "", "start")
            markup += f'<g transform="translate({x + 10:.0f} {top + 8:.0f})">{key.swatch}</g>{name}'
            x += needed
        top = bottom + 3
    return markup, top
