"""Reads the output of scikit-learn's `export_text`, as it arrives from a notebook, a slide or a PDF."""

import re
from collections import deque
from fractions import Fraction
from typing import NamedTuple

from trees.box import Box
from trees.difference import reachable_leaves
from trees.exact import is_exact
from trees.inference import infer_setting
from trees.tree import Leaf, Node, Tree, leaves

MAX_CHARACTERS = 50_000
MAX_LINE = 500
MAX_DEPTH = 30

_LINE = re.compile(r"((?:\| *)+)[-–—]+ (.*)")
_QUESTION = re.compile(r"(.+?) ?(<=|≤|>) ?(\S+)")
_LEAF = re.compile(r"(?:weights: ?\[[^\]]*\] ?)?(class|value): ?(.+)")


class _Line(NamedTuple):
    number: int
    level: int
    text: str


def read_export_text(text: str) -> Tree:
    """Raises `ValueError` with a sentence that names the line and the cause."""
    if len(text) > MAX_CHARACTERS:
        raise ValueError(f"The text is longer than {MAX_CHARACTERS:,} characters. Paste a smaller tree.")
    lines = _lines(text)
    if not lines:
        raise ValueError("There is no tree here. Paste what print(export_text(tree)) shows.")
    tree = _branch(lines, 0)
    if lines:
        raise ValueError(f"Line {lines[0].number} comes after the tree is complete. Paste one tree only.")
    if len(list(reachable_leaves(tree, Box()))) < len(leaves(tree)):
        raise ValueError(
            "No point can reach one of the leaves, perhaps because rounding made two thresholds equal. "
            "Export the tree again with decimals=6."
        )
    if "class:" in text and "value:" not in text and infer_setting(tree).task == "number":
        return _with_class_names(tree)
    return tree


def _with_class_names(tree: Tree) -> Tree:
    """Classes such as 3 and 7 would pass for numbers once the word "class" was gone."""
    if isinstance(tree, Leaf):
        return Leaf(f"class {tree.value}")
    return Node(tree.feature, tree.threshold, _with_class_names(tree.yes), _with_class_names(tree.no))


def _lines(text: str) -> deque[_Line]:
    # A notebook shows a string that was not printed in quotes, on one line.
    if (quoted := text.strip()).startswith(("'|", '"|')):
        text = quoted[1:-1].replace("\\n", "\n")
    lines: deque[_Line] = deque()
    for number, raw in enumerate(text.splitlines(), 1):
        line = " ".join(raw.split()).replace("−", "-")
        if len(line) > MAX_LINE:
            raise ValueError(f"Line {number} is longer than {MAX_LINE} characters.")
        if not line or line.startswith("```"):
            continue
        if not (match := _LINE.fullmatch(line)):
            raise ValueError(f"Line {number} does not start with |--- as the lines of export_text do.")
        if match[2].startswith("truncated branch"):
            raise ValueError(
                f"Line {number} is a truncated branch, so part of the tree is missing. "
                "Export it again with a larger max_depth."
            )
        lines.append(_Line(number, match[1].count("|") - 1, match[2]))
    return lines


def _branch(lines: deque[_Line], level: int) -> Tree:
    if level > MAX_DEPTH:
        raise ValueError(f"The tree is more than {MAX_DEPTH} questions deep. Paste a smaller tree.")
    first = _next(lines, level)
    if not (lines and lines[0].level > level) and (match := _LEAF.fullmatch(first.text)):
        return _class_leaf(match[2]) if match[1] == "class" else _number_leaf(first, match[2])
    feature, sign, threshold = _question(first)
    if sign == ">":
        raise ValueError(f"Line {first.number} has > where the <= branch should come first.")
    yes = _branch(lines, level + 1)
    second = _next(lines, level)
    if _question(second) != (feature, ">", threshold):
        raise ValueError(
            f"Line {second.number} should be the > branch of the question on line {first.number}."
        )
    return Node(feature, threshold, yes, _branch(lines, level + 1))


def _next(lines: deque[_Line], level: int) -> _Line:
    if not lines:
        raise ValueError("The text ends before the tree does. Check that you copied all of it.")
    line = lines.popleft()
    if line.level != level:
        raise ValueError(
            f"Line {line.number} starts with {line.level + 1} of the | marks, where {level + 1} would fit. "
            "A line may be missing above it."
        )
    return line


def _question(line: _Line) -> tuple[str, str, Fraction]:
    match = _QUESTION.fullmatch(line.text)
    if not match or not is_exact(match[3]):
        raise ValueError(
            f"Line {line.number} should be a question such as x1 <= 3.50, or a leaf such as class: 1."
        )
    return match[1], match[2], Fraction(match[3])


def _class_leaf(name: str) -> Leaf:
    """A model fitted on a column of floats prints the class 1 as 1.0."""
    return Leaf(name.removesuffix(".0") if is_exact(name) else name)


def _number_leaf(line: _Line, text: str) -> Leaf:
    """Keeps the printed places: by them, `4.00` is known for a number and not a class."""
    number = text.strip("[] ")
    if not is_exact(number):
        raise ValueError(f"Line {line.number} should hold one number, as in value: [4.25].")
    return Leaf(f"{number}.0" if number.lstrip("-").isdigit() else number)
