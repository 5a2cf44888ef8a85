"""A class tree that knows how many training rows of each class reach each node, and ways to prune it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exercises.checks import require
from exercises.wording import letters
from trees.evaluation import examples_by_node
from trees.prediction import class_counts
from trees.setting import Example, Setting
from trees.tree import Leaf, Node, Path, Tree, leaves, questions, replaced, subtree

Counts = tuple[int, ...]
"""Rows of each class, in the order of the setting's classes."""


@dataclass(frozen=True)
class CountedTree:
    """`counts` has an entry for each leaf, from left to right."""

    tree: Tree
    counts: tuple[Counts, ...]

    @staticmethod
    def of(setting: Setting, tree: Tree, rows: Sequence[Example]) -> CountedTree:
        reached = examples_by_node(tree, rows)
        labels = ((row.target for row in reached[path]) for path, _ in leaves(tree))
        return CountedTree(tree, tuple(tuple(class_counts(one, setting.classes).values()) for one in labels))

    def check(self, setting: Setting) -> None:
        ends = leaves(self.tree)
        require(2 <= len(ends) <= 26, "a tree needs 2 to 26 leaves")
        require(len(self.counts) == len(ends), "each leaf needs its counts")
        for (_, leaf), counts in zip(ends, self.counts, strict=True):
            require(len(counts) == len(setting.classes), "a leaf needs a count for each class")
            require(min(counts) >= 0 and 0 < sum(counts) <= 10**6, "a leaf holds 1 to a million rows")
            require(counts[setting.classes.index(leaf.value)] == max(counts), "a leaf predicts its majority")

    @cached_property
    def at(self) -> dict[Path, Counts]:
        found = {path: counts for (path, _), counts in zip(leaves(self.tree), self.counts, strict=True)}
        for path in reversed(self.names):
            found[path] = tuple(map(sum, zip(found[*path, "yes"], found[*path, "no"], strict=True)))
        return found

    @cached_property
    def names(self) -> dict[Path, str]:
        """A letter for each question, row by row from the root."""
        paths = sorted((path for path, _ in questions(self.tree)), key=len)
        return dict(zip(paths, letters(len(paths)), strict=True))

    @cached_property
    def notes(self) -> dict[Path, str]:
        return {path: " : ".join(map(str, counts)) for path, counts in self.at.items()}

    def errors(self, path: Path) -> int:
        """The training errors of the node as a leaf."""
        return sum(self.at[path]) - max(self.at[path])

    def as_leaf(self, setting: Setting, path: Path) -> Leaf:
        """A tie goes to the first class."""
        return Leaf(setting.classes[self.at[path].index(max(self.at[path]))])

    def pruned(self, setting: Setting, path: Path) -> Tree:
        return replaced(self.tree, path, self.as_leaf(setting, path))

    def cheapest(self, setting: Setting, alpha: Fraction | float) -> Tree:
        """Of all subtrees, the smallest that has the lowest errors + alpha × leaves."""

        def best(path: Path) -> tuple[Fraction | float, Tree]:
            node, alone = subtree(self.tree, path), self.errors(path) + alpha
            if isinstance(node, Leaf):
                return alone, node
            (yes_cost, yes), (no_cost, no) = best((*path, "yes")), best((*path, "no"))
            if alone <= yes_cost + no_cost:
                return alone, self.as_leaf(setting, path)
            return yes_cost + no_cost, Node(node.feature, node.threshold, yes, no)

        return best(())[1]

    def cut_to(self, smaller: Tree) -> CountedTree:
        return CountedTree(smaller, tuple(self.at[path] for path, _ in leaves(smaller)))

    def trimmed(self, setting: Setting, most_leaves: int) -> CountedTree:
        """A subtree of at most that size in which every question lowers the errors."""
        kept = self.cut_to(self.cheapest(setting, 0))
        while len(kept.counts) > most_leaves:
            kept = kept.cut_to(kept.pruned(setting, list(kept.names)[-1]))
            kept = kept.cut_to(kept.cheapest(setting, 0))
        return kept
