"""Figures as one SVG file that carries its own styles, for slides and documents."""

import re
from collections.abc import Sequence
from pathlib import Path

from figures.blocks import Figure

STYLESHEET = Path(__file__).parent.parent / "static" / "css" / "figures.css"
GAP = 24


def svg_file(figures: Sequence[Figure]) -> str:
    """The figures side by side, on white."""
    left, tallest, placed = GAP, 0, []
    for figure in figures:
        svg = figure.svg()
        across, down = map(int, re.findall(r'width="(\d+)" height="(\d+)"', svg)[0])
        placed.append(svg.replace("<svg ", f'<svg x="{left}" y="{GAP}" ', 1))
        left, tallest = left + across + GAP, max(tallest, down)
    size = f'width="{left}" height="{tallest + 2 * GAP}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {left} {tallest + 2 * GAP}">\n'
        f'<style>{_styles()}</style>\n<rect {size} fill="#fff"/>\n' + "\n".join(placed) + "\n</svg>\n"
    )


def _styles() -> str:
    """The light drawing rules with plain colours, since few drawing programs know CSS variables."""
    drawing = re.sub(
        r"/\*.*?\*/", "", STYLESHEET.read_text("utf-8").partition("/* On a page */")[0], flags=re.S
    )
    variables, _, rules = drawing.partition("}")
    colours = dict(re.findall(r"(--[\w-]+):[^;#]*(#\w+)", variables))
    return re.sub(r"var\((--[\w-]+)\)", lambda used: colours[used[1]], " ".join(rules.split()))
