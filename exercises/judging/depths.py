"""One class tree seen at each depth. Cut short, it is the tree that a maximum depth would have grown."""

from collections.abc import Sequence

from trees.evaluation import examples_by_node, refitted
from trees.prediction import best_leaf
from trees.setting import Example, Setting
from trees.tree import Leaf, Tree, leaves, questions, replaced, walk


def cut_short(setting: Setting, tree: Tree, train: Sequence[Example], depth: int) -> Tree:
    for path, _ in questions(tree):
        if len(path) == depth:
            tree = replaced(tree, path, Leaf(""))
    return refitted(setting, tree, train)


def errors_by_depth(
    setting: Setting, tree: Tree, train: Sequence[Example], scored: Sequence[Example], depths: Sequence[int]
) -> tuple[list[int], list[list[bool]]]:
    """For each depth, in questions: the training errors, and whether each `scored` row is got wrong."""
    reached = examples_by_node(tree, train)
    says = {path: best_leaf(setting, rows).value for path, rows in reached.items()}
    trained = [(path, row.target) for path, _ in leaves(tree) for row in reached[path]]
    walked = [(walk(tree, row.point)[0], row.target) for row in scored]
    return (
        [sum(says[path[:depth]] != target for path, target in trained) for depth in depths],
        [[says[path[:depth]] != target for path, target in walked] for depth in depths],
    )
