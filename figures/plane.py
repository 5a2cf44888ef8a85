"""The plane of two features, or the number line of one."""

from collections.abc import Sequence
from dataclasses import dataclass

from figures import plane_text
from figures.blocks import Figure, TextBlock
from figures.plane_drawing import PlaneDrawing
from figures.scene import Scene
from figures.tree import TreeFigure
from trees.setting import Example, Setting
from trees.tree import Tree


@dataclass(frozen=True)
class PlaneFigure(Scene, Figure):
    """See `Scene` for what it can show."""

    def svg(self) -> str:
        return PlaneDrawing(self).svg()

    def equivalent(self) -> tuple[TextBlock, ...]:
        return plane_text.describe(self)


def tree_and_plane(
    tree: Tree, setting: Setting, examples: Sequence[Example] = (), linked: bool = True
) -> tuple[Figure, ...]:
    """The tree, and beside it the plane if the setting has two features."""
    if len(setting.features) != 2:
        return (TreeFigure(tree, setting),)
    plane = PlaneFigure(setting, tree=tree, examples=examples, linked=linked)
    return TreeFigure(tree, setting, linked=linked), plane
