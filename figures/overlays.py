"""What can be drawn on a plane, besides its training points and its tree."""

from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Literal

from trees.box import Box
from trees.tree import Point

type Tone = Literal["plain", "faint", "marked", "right", "wrong"]
"""`right` is the key and `wrong` is the student's differing answer. Each has its own dash or weight."""


@dataclass(frozen=True, slots=True)
class Cut:
    """The line `feature = threshold`, as far as it lies within a box."""

    feature: str
    threshold: Fraction
    within: Box = field(default_factory=Box)
    _: KW_ONLY
    tone: Tone = "plain"
    name: str = ""


@dataclass(frozen=True, slots=True)
class Region:
    """A box, shaded by the `value` it predicts, with a `label` inside and a `name` in the legend.

    The tones `marked`, `right` and `wrong` outline it: solid where an edge belongs to the box, dashed where
    it does not, and with an arrow where the box goes on for ever.
    """

    box: Box
    _: KW_ONLY
    value: str | None = None
    label: str = ""
    tone: Tone = "plain"
    name: str = ""


@dataclass(frozen=True, slots=True)
class Spot:
    """A point that is not training data: a query, or a counterexample."""

    point: Point
    label: str = ""
    tone: Tone = "marked"


@dataclass(frozen=True, slots=True)
class Segment:
    """A straight line between two points, such as a diagonal."""

    start: Point
    end: Point
    _: KW_ONLY
    tone: Tone = "plain"
    name: str = ""
