"""Named amounts as horizontal bars."""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction

from figures.blocks import Figure, TextBlock


@dataclass(frozen=True)
class BarFigure(Figure):
    label: str
    bars: Sequence[tuple[str, Fraction | float]]
    _: KW_ONLY
    caption: str = "The amounts"
    marked: Collection[int] = ()
    places: int = 2

    def svg(self) -> str:
        return "<svg></svg>"

    def equivalent(self) -> tuple[TextBlock, ...]:
        return ()
