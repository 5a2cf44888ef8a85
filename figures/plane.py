"""The plane of two features."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field

from figures.blocks import Figure, TextBlock
from figures.overlays import Cut, Region, Segment, Spot
from figures.tree import TreeFigure
from trees.setting import Example, Setting
from trees.tree import Path, Tree


@dataclass(frozen=True)
class PlaneFigure(Figure):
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
    letters: Mapping[Path, str] = field(default_factory=dict)
    cuts: Sequence[Cut] = ()
    regions: Sequence[Region] = ()
    spots: Sequence[Spot] = ()
    segments: Sequence[Segment] = ()
    grid: bool = False
    linked: bool = False
    input: str = ""

    def svg(self) -> str:
        return "<svg></svg>"

    def equivalent(self) -> tuple[TextBlock, ...]:
        return ()


def tree_and_plane(
    tree: Tree, setting: Setting, examples: Sequence[Example] = (), linked: bool = True
) -> tuple[Figure, ...]:
    """The tree, and beside it the plane if the setting has two features."""
    if len(setting.features) != 2:
        return (TreeFigure(tree, setting),)
    plane = PlaneFigure(setting, tree=tree, examples=examples, linked=linked)
    return TreeFigure(tree, setting, linked=linked), plane
