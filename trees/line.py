"""The least-squares line on one feature: the rival that trees are compared with."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from trees.exact import round_to
from trees.prediction import mean


@dataclass(frozen=True, slots=True)
class Line:
    intercept: Fraction
    slope: Fraction

    def at(self, x: Fraction) -> Fraction:
        return self.intercept + self.slope * x


def fit_line(xs: Sequence[Fraction], ys: Sequence[Fraction], slope_step: Fraction | None = None) -> Line:
    """Through the mean point, even if the slope is rounded to a step. It is level if every x is the same."""
    middle = mean(xs)
    offsets = [x - middle for x in xs]
    spread = sum(offset * offset for offset in offsets)
    slope = Fraction(sum(offset * y for offset, y in zip(offsets, ys, strict=True)), spread or 1)
    slope = round_to(slope, slope_step) if slope_step else slope
    return Line(mean(ys) - slope * middle, slope)
