"""Cuts drawn on the plane: upright and level line segments."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar

from graders.field import Field, Unreadable
from graders.grammar import parse
from graders.names import names_of, write_feature
from trees.box import Box, Interval
from trees.exact import write_exact
from trees.setting import Feature

MAX_CUTS = 40
_OPEN_END = re.compile(r"(?i)(?<=[0-9]) (?:on|up)(?:wards?)?(?= ?(?:[;,\n]|\.?$))")
_NAMED_START = re.compile(r"(?i)\bfrom ([^\W\d][^=;,\n]{0,60}?) ?= ?")


@dataclass(frozen=True, slots=True, order=True)
class DrawnCut:
    """The line `feature = at`, from `start` to `end` along the other feature, within the plot."""

    feature: str
    at: Fraction
    start: Fraction
    end: Fraction


@dataclass(frozen=True)
class CutsField(Field[tuple[DrawnCut, ...]]):
    """Reads the picture, not the strokes: their order does not matter, and pieces that touch are one cut."""

    type: ClassVar[str] = "cuts"
    max_length: ClassVar[int] = 2000
    features: tuple[Feature, ...]

    @property
    def syntax(self) -> str:
        across, up = (feature.label for feature in self.features)
        return (
            f"“{across} = a” crosses the whole plot, and “{up} = b from c to d” runs from {across} = c to d."
            " Put “;” between cuts."
        )

    def along(self, feature: str) -> Feature:
        """The feature that changes along a cut on this one."""
        return next(other for other in self.features if other.name != feature)

    def clipped(self, feature: str, at: Fraction, extent: Interval) -> DrawnCut:
        along = self.along(feature)
        start = along.low if extent.low is None else max(along.low, extent.low)
        return DrawnCut(
            feature, at, start, along.high if extent.high is None else min(along.high, extent.high)
        )

    def parse(self, text: str) -> tuple[DrawnCut, ...]:
        text = _NAMED_START.sub(r"for \1 from ", _OPEN_END.sub(" to inf", text))
        typed = parse("cuts", text, names_of(self.features))
        if len(typed) > MAX_CUTS:
            raise Unreadable(f"That is too many: the limit is {MAX_CUTS} cuts.")
        cuts = []
        for feature, at, extent in typed:
            along = self.along(feature)
            if isinstance(extent, Box) and feature in extent.sides:
                raise Unreadable(
                    f"That cut runs along {along.label}, so give its ends as values of {along.label}."
                )
            cut = self.clipped(feature, at, extent.side(along.name) if isinstance(extent, Box) else extent)
            if cut.start >= cut.end:
                raise Unreadable(f"The cut {self._line(cut)} has no length inside the plot. Check its ends.")
            cuts.append(cut)
        return joined(cuts)

    def write(self, value: tuple[DrawnCut, ...]) -> str:
        return "; ".join(self._line(cut) + self._extent(cut) for cut in value)

    def _line(self, cut: DrawnCut) -> str:
        return f"{write_feature(self.along(self.along(cut.feature).name))} = {write_exact(cut.at)}"

    def _extent(self, cut: DrawnCut) -> str:
        along = self.along(cut.feature)
        whole = (cut.start, cut.end) == (along.low, along.high)
        return "" if whole else f" from {write_exact(cut.start)} to {write_exact(cut.end)}"


def joined(cuts: Iterable[DrawnCut]) -> tuple[DrawnCut, ...]:
    """The same picture in the fewest cuts, in a fixed order."""
    whole: list[DrawnCut] = []
    for cut in sorted(cuts):
        last = whole[-1] if whole else None
        if last and (last.feature, last.at) == (cut.feature, cut.at) and cut.start <= last.end:
            whole[-1] = replace(last, end=max(last.end, cut.end))
        else:
            whole.append(cut)
    return tuple(whole)
