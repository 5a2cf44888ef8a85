"""What the kinds about a tree's partition of the plane share."""

from dataclasses import replace

from numpy.random import Generator

from exercises.checks import require
from exercises.contract import Mistake
from exercises.source import Source, Unsuitable
from graders.region import write_region
from trees.box import Box, box_at
from trees.setting import Setting
from trees.tree import Node, Path, Tree, leaves, questions

WHOLE_PLANE = Mistake(
    "cut-across-the-plane",
    "Ran a cut across the whole plane",
    "A question is asked only of the points that reach its node, so its cut stops at the sides of that "
    "node’s box. Only the root’s cut is sure to cross the whole plane.",
)

BOX_NAMES = "PQRSTUVWXZ"
MOST_BOXES = len(BOX_NAMES)


def plane_tree(rng: Generator, source: Source, boxes: int, depth: int | None = None) -> tuple[Setting, Tree]:
    """A tree on two features, with a grid on which each of its cuts can be drawn."""
    setting = source.setting(rng, None if source.own_task else "class", classes=3, plane=True)
    tree = source.random_tree(rng, setting, boxes, depth)
    off_grid = {
        node.feature for _, node in questions(tree) if node.threshold % setting.feature(node.feature).step
    }
    features = tuple(replace(f, step=f.step / 2) if f.name in off_grid else f for f in setting.features)
    try:
        require_partition(setting, tree)
    except ValueError as problem:
        raise Unsuitable(f"This kind cannot be dealt: {problem}.") from problem
    return replace(setting, features=features), tree


def require_plane(setting: Setting) -> None:
    measured = [
        feature for feature in setting.features if not feature.category and feature.low < feature.high
    ]
    require(len(measured) == len(setting.features) == 2, "the plane needs exactly two numeric features")


def require_partition(setting: Setting, tree: Tree) -> None:
    require_plane(setting)
    require(2 <= len(leaves(tree)) <= MOST_BOXES, f"the tree needs 2 to {MOST_BOXES} leaves")
    for path, node in questions(tree):
        side, feature = box_at(tree, path).side(node.feature), setting.feature(node.feature)
        divides = node.threshold in side and node.threshold != side.high
        require(
            divides and feature.low < node.threshold < feature.high,
            "each cut must divide its box on the plot",
        )


def other_axis(setting: Setting, feature: str) -> str:
    return next(other.name for other in setting.features if other.name != feature)


def direction(setting: Setting, node: Node) -> str:
    return "vertical" if node.feature == setting.features[0].name else "horizontal"


def where(setting: Setting, tree: Tree, path: Path) -> str:
    """`the whole plane` or `the box x₁ ≤ 4`."""
    box = box_at(tree, path)
    return "the whole plane" if box == Box() else f"the box {write_region(box, setting.features)}"
