"""One class tree seen at each depth. Cut short, it is the tree that a maximum depth would have grown."""

from collections.abc import Sequence

from trees.evaluation import examples_by_node
from trees.prediction import best_leaf
from trees.setting import Example, Setting
from trees.tree import Tree, walk


def errors_by_depth(
    setting: Setting, tree: Tree, train: Sequence[Example], scored: Sequence[Example], depths: Sequence[int]
) -> list[list[bool]]:
    """For each depth, in questions, whether the tree cut to that depth gets each `scored` row wrong."""
    says = {path: best_leaf(setting, rows).value for path, rows in examples_by_node(tree, train).items()}
    paths = [walk(tree, row.point)[0] for row in scored]
    return [
        [says[path[:depth]] != row.target for path, row in zip(paths, scored, strict=True)] for depth in depths
    ]
