"""A square grid of points on either side of a diagonal, and the staircase that separates them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from exercises.checks import require
from trees.exact import write_exact
from trees.setting import Example, Feature, Setting
from trees.tree import Leaf, Node, Point, Tree

CLASSES = ("A", "B")
HALF = Fraction(1, 2)


@dataclass(frozen=True)
class Diagonal:
    """A `size` by `size` grid from the corner (`left`, `bottom`), less the points on one of its diagonals."""

    size: int
    left: int = 1
    bottom: int = 1
    rising: bool = True
    above: str = "A"

    def __post_init__(self) -> None:
        require(
            3 <= self.size <= 8 and self.above in CLASSES, "the size is 3 to 8, and the classes are A and B"
        )
        require(max(abs(self.left), abs(self.bottom)) < 1000, "the corner is within 1,000 of the origin")

    @cached_property
    def setting(self) -> Setting:
        corner = {"x1": self.left, "x2": self.bottom}
        features = (
            Feature(name, "", Fraction(at - 1), Fraction(at + self.size)) for name, at in corner.items()
        )
        return Setting(tuple(features), "class", CLASSES)

    @property
    def below(self) -> str:
        return next(name for name in CLASSES if name != self.above)

    @property
    def equation(self) -> str:
        if not self.rising:
            return f"x₁ + x₂ = {write_exact(self.left + self.bottom + self.size - 1)}"
        shift = self.bottom - self.left
        return "x₂ = x₁" + (f" {'+' if shift > 0 else '−'} {abs(shift)}" if shift else "")

    def at(self, column: Fraction | int, row: Fraction | int) -> Point:
        """Columns and rows are counted from the diagonal's left end, so it is where they are equal."""
        return {
            "x1": Fraction(self.left + column),
            "x2": Fraction(self.bottom + (row if self.rising else self.size - 1 - row)),
        }

    def side(self, point: Point) -> str | None:
        """The class on the point's side of the line. The line itself has none."""
        height = point["x2"] - self.at(0, point["x1"] - self.left)["x2"]
        return None if height == 0 else self.above if height > 0 else self.below

    @cached_property
    def _leaves(self) -> tuple[Leaf, Leaf]:
        """For the points whose row is more than their column, and for the others."""
        return (Leaf(self.above), Leaf(self.below)) if self.rising else (Leaf(self.below), Leaf(self.above))

    @cached_property
    def examples(self) -> tuple[Example, ...]:
        ends, places = [self.at(k, k) for k in range(self.size)], range(self.size)
        return tuple(
            Example({"x1": ends[column]["x1"], "x2": ends[row]["x2"]}, self._leaves[row < column].value)
            for column in places
            for row in places
            if row != column
        )

    def _after_column(self, column: int, first: Tree, rest: Tree) -> Node:
        return Node("x1", self.at(column + HALF, 0)["x1"], first, rest)

    def _after_row(self, row: int, first: Tree, rest: Tree) -> Node:
        return Node("x2", self.at(0, row + HALF)["x2"], *((first, rest) if self.rising else (rest, first)))

    @cached_property
    def staircase(self) -> Tree:
        """`size - 1` questions that take off columns and rows in turn.

        For an even size no tree is smaller: a box of one class holds at most two of the `size - 1` points
        next to the diagonal on its side, so each class needs `size / 2` leaves.
        """
        tree: Tree = self._leaves[(self.size - 1) % 2]
        for step in reversed(range(self.size - 1)):
            tree = (self._after_row if step % 2 else self._after_column)(step, self._leaves[step % 2], tree)
        return tree

    @property
    def by_columns(self) -> Tree:
        """A longer way to separate the points, with a step for every column."""
        tree: Tree = self._leaves[1]
        for column in reversed(range(self.size - 1)):
            tree = self._after_column(column, self._after_row(column, *self._leaves[::-1]), tree)
        return tree
