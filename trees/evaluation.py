"""A tree against examples: where they go, and how many it gets right."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from trees.prediction import best_leaf, mean
from trees.setting import Example, Setting
from trees.splits import divide
from trees.tree import Leaf, Node, Path, Point, Tree, walk


def predict(tree: Tree, point: Point) -> str:
    return walk(tree, point)[1].value


def examples_by_node(tree: Tree, examples: Sequence[Example]) -> dict[Path, list[Example]]:
    """The examples that reach each node, in their given order."""
    reached: dict[Path, list[Example]] = {}
    waiting: list[tuple[Path, Tree, list[Example]]] = [((), tree, list(examples))]
    while waiting:
        path, node, here = waiting.pop()
        reached[path] = here
        if isinstance(node, Node):
            yes, no = divide(here, node.feature, node.threshold)
            waiting += [((*path, "no"), node.no, no), ((*path, "yes"), node.yes, yes)]
    return reached


def reaching(tree: Tree, path: Path, examples: Sequence[Example]) -> list[Example]:
    """The examples that reach the node at the end of the path."""
    return [example for example in examples if walk(tree, example.point)[0][: len(path)] == path]


def confusion(tree: Tree, examples: Sequence[Example]) -> Counter[tuple[str, str]]:
    """Counts by (true class, predicted class)."""
    return Counter((example.target, predict(tree, example.point)) for example in examples)


def misclassified(tree: Tree, examples: Sequence[Example]) -> list[Example]:
    return [example for example in examples if predict(tree, example.point) != example.target]


def accuracy(tree: Tree, examples: Sequence[Example]) -> Fraction:
    return 1 - Fraction(len(misclassified(tree, examples)), len(examples))


def mean_squared_error(tree: Tree, examples: Sequence[Example]) -> Fraction:
    return mean([(example.number - walk(tree, example.point)[1].number) ** 2 for example in examples])


def tree_error(setting: Setting, tree: Tree, examples: Sequence[Example]) -> Fraction:
    """The share misclassified, or the mean squared error."""
    return 1 - accuracy(tree, examples) if setting.classes else mean_squared_error(tree, examples)


def refitted(setting: Setting, tree: Tree, examples: Sequence[Example]) -> Tree:
    """The same questions, with each leaf predicting from its examples. A leaf with none stays as it is."""
    if isinstance(tree, Leaf):
        return best_leaf(setting, examples) if examples else tree
    yes, no = divide(examples, tree.feature, tree.threshold)
    return Node(
        tree.feature, tree.threshold, refitted(setting, tree.yes, yes), refitted(setting, tree.no, no)
    )
