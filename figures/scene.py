"""What a plane shows."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from figures.merging import merged
from figures.overlays import Cut, Region, Segment, Spot
from figures.shapes import Area, Line, area_of, line_of, partition
from trees.setting import Example, Feature, Setting
from trees.tree import Path, Tree


@dataclass(frozen=True)
class Scene:
    """`axes` names the features across and up; the default is the setting's first two.

    `names` label the `examples`, and `ringed` and `dimmed` pick some by index. A `tree` brings its cuts and,
    if `shaded`, its predictions; `letters` name its boxes, and `merged` joins neighbours that predict alike.
    A `grid` has a line at each feature's step. A
    `linked` plane lights the nodes of a linked tree. `input` names the fields that tapping the plane fills,
    with spaces between. Taps snap to the grid if there is one, and otherwise to half steps.
    """

    setting: Setting
    _: KW_ONLY
    caption: str = "The plane"
    title: str = ""
    axes: tuple[str, str] | None = None
    examples: Sequence[Example] = ()
    names: Sequence[str] = ()
    ringed: Collection[int] = ()
    dimmed: Collection[int] = ()
    tree: Tree | None = None
    shaded: bool = True
    merged: bool = False
    letters: Mapping[Path, str] = field(default_factory=dict)
    cuts: Sequence[Cut] = ()
    regions: Sequence[Region] = ()
    spots: Sequence[Spot] = ()
    segments: Sequence[Segment] = ()
    grid: bool = False
    linked: bool = False
    input: str = ""

    @cached_property
    def features(self) -> tuple[Feature, ...]:
        return tuple(map(self.setting.feature, self.axes)) if self.axes else self.setting.features[:2]

    @cached_property
    def shapes(self) -> tuple[list[Line], list[Area]]:
        """The cuts and boxes: the tree's, then those that were given."""
        axes = (self.features[0].name, self.features[1].name if len(self.features) > 1 else "")
        lines, areas = partition(self.tree, axes, self.shaded, self.letters) if self.tree else ([], [])
        if self.merged and areas:
            lines, areas = merged(areas)
        given = [line_of(cut, axes) for cut in self.cuts if cut.feature in axes]
        lines += sorted(given, key=lambda line: (line.tone == "wrong", line))
        boxes = [area_of(region, axes) for region in self.regions if not region.box.empty]
        areas += sorted(boxes, key=lambda area: (area.outlined, area.tone == "wrong", area.sides))
        return lines, areas
