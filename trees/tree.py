"""Immutable binary trees, and the one walk that graders, figures and explanations share."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from trees.exact import at_most, read_exact

type Turn = Literal["yes", "no"]
type Path = tuple[Turn, ...]
type Point = Mapping[str, Fraction]
type DepthCounts = Literal["questions", "nodes"]


@dataclass(frozen=True, slots=True)
class Leaf:
    """A prediction: a class name, or a number as exact text."""

    value: str

    @property
    def number(self) -> Fraction:
        return read_exact(self.value)


@dataclass(frozen=True, slots=True)
class Node:
    """The question `feature <= threshold`. A value equal to the threshold answers yes."""

    feature: str
    threshold: Fraction
    yes: Tree
    no: Tree

    def turn(self, point: Point) -> Turn:
        return "yes" if at_most(point[self.feature], self.threshold) else "no"

    def child(self, turn: Turn) -> Tree:
        return self.yes if turn == "yes" else self.no


type Tree = Leaf | Node


def walk(tree: Tree, point: Point) -> tuple[Path, Leaf]:
    """The turns that the point takes, and the leaf that it reaches."""
    path: list[Turn] = []
    while isinstance(tree, Node):
        path.append(tree.turn(point))
        tree = tree.child(path[-1])
    return tuple(path), tree


def subtree(tree: Tree, path: Path) -> Tree:
    for turn in path:
        if isinstance(tree, Leaf):
            raise ValueError("the path goes on past a leaf")
        tree = tree.child(turn)
    return tree


def subtrees(tree: Tree) -> Iterator[tuple[Path, Tree]]:
    """Every node with its path: parents first, yes before no."""
    waiting: list[tuple[Path, Tree]] = [((), tree)]
    while waiting:
        path, node = waiting.pop()
        yield path, node
        if isinstance(node, Node):
            waiting += [((*path, "no"), node.no), ((*path, "yes"), node.yes)]


def leaves(tree: Tree) -> list[tuple[Path, Leaf]]:
    """The leaves from left to right."""
    return [(path, node) for path, node in subtrees(tree) if isinstance(node, Leaf)]


def questions(tree: Tree) -> list[tuple[Path, Node]]:
    return [(path, node) for path, node in subtrees(tree) if isinstance(node, Node)]


def depth(tree: Tree, counts: DepthCounts = "questions") -> int:
    """The questions above the deepest leaf (a stump is 1), or the nodes on that path (a stump is 2)."""
    return max(len(path) for path, _ in leaves(tree)) + (counts == "nodes")


def replaced(tree: Tree, path: Path, branch: Tree) -> Tree:
    """The tree with another branch at the end of the path: a leaf to prune, a question to grow."""
    if not path:
        return branch
    if isinstance(tree, Leaf):
        raise ValueError("the path goes on past a leaf")
    if path[0] == "yes":
        return Node(tree.feature, tree.threshold, replaced(tree.yes, path[1:], branch), tree.no)
    return Node(tree.feature, tree.threshold, tree.yes, replaced(tree.no, path[1:], branch))
