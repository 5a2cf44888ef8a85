"""One quantity against another."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from figures.blocks import Figure, TextBlock
from figures.overlays import Tone

Number: TypeAlias = Fraction | float


@dataclass(frozen=True, slots=True)
class Axis:
    label: str
    low: Number | None = None
    high: Number | None = None
    ticks: Sequence[Number] = ()


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    points: Sequence[tuple[Number, Number]]
    style: Literal["line", "curve", "dots"] = "line"


@dataclass(frozen=True, slots=True)
class Steps:
    name: str
    thresholds: Sequence[Number]
    values: Sequence[Number]


@dataclass(frozen=True, slots=True)
class Pin:
    x: Number
    y: Number
    label: str
    tone: Tone = "marked"


@dataclass(frozen=True, slots=True)
class Rule:
    axis: Literal["x", "y"]
    value: Number
    name: str = ""
    tone: Tone = "faint"


@dataclass(frozen=True)
class PlotFigure(Figure):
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
        return "<svg></svg>"

    def equivalent(self) -> tuple[TextBlock, ...]:
        return ()
