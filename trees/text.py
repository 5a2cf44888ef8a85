"""A tree spelt as text: scikit-learn's `export_text`, and nested ifs."""

from collections.abc import Iterator
from fractions import Fraction

from trees.exact import write_exact, write_rounded
from trees.setting import Setting
from trees.tree import Leaf, Node, Tree, Turn


def export_text(tree: Tree, setting: Setting, places: int = 2) -> str:
    """As scikit-learn prints it, except that a threshold gets all the places it needs to be exact.

    A question about a category is spelt as one, with yes and no.
    """
    facts = {feature.name for feature in setting.features if feature.category}
    lines = []
    for level, node, turn in _in_reading_order(tree):
        if isinstance(node, Node) and node.feature in facts:
            line = f"{node.feature}: {turn}"
        elif isinstance(node, Node):
            sign = "<=" if turn == "yes" else "> "
            line = f"{node.feature} {sign} {_padded(node.threshold, places)}"
        elif setting.classes:
            line = f"class: {node.value}"
        else:
            line = f"value: [{write_rounded(node.number, places)}]"
        lines.append(f"{'|   ' * level}|--- {line}")
    return "\n".join(lines)


def nested_ifs(tree: Tree, setting: Setting) -> str:
    """The body of a Python function that predicts as the tree does."""
    facts = {feature.name for feature in setting.features if feature.category}
    lines = []
    for level, node, turn in _in_reading_order(tree):
        if isinstance(node, Leaf):
            line = f'return "{node.value}"' if setting.classes else f"return {node.value}"
        elif turn == "no":
            line = "else:"
        elif node.feature in facts:
            line = f"if {node.feature}:"
        else:
            line = f"if {node.feature} <= {write_exact(node.threshold)}:"
        lines.append("    " * level + line)
    return "\n".join(lines)


def _in_reading_order(tree: Tree) -> Iterator[tuple[int, Tree, Turn]]:
    """Each leaf once, and each question before both of its branches, with its level."""
    waiting: list[tuple[int, Tree, Turn]] = [(0, tree, "yes")]
    while waiting:
        level, node, turn = waiting.pop()
        yield level, node, turn
        if isinstance(node, Node):
            if turn == "yes":
                waiting.append((level, node, "no"))
            waiting.append((level + 1, node.child(turn), "yes"))


def _padded(threshold: Fraction, places: int) -> str:
    return (
        write_rounded(threshold, places)
        if 10**places % threshold.denominator == 0
        else write_exact(threshold)
    )
