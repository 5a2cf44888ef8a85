"""Choosing variants that teach well and can be worked by hand."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from exercises.source import first_acceptable
from trees.exact import round_to, write_exact
from trees.tree import Leaf, Node, Tree, leaves, questions


def preferring[Variant](
    attempt: Callable[[], Variant | None], is_ideal: Callable[[Variant], bool], wanted: str, tries: int
) -> Variant:
    """The first ideal variant, or after so many tries a merely sound one.

    A teacher's data may seldom give the ideal, and must not then fail one student in twenty.
    """
    for _ in range(tries):
        if is_ideal(variant := first_acceptable(attempt, wanted)):
            break
    return variant


def last_place(numbers: Sequence[Fraction]) -> Fraction:
    """The largest power of ten that divides all these decimals."""
    power = 10 ** max(len(write_exact(value).partition(".")[2]) for value in numbers)
    common = str(math.gcd(*(value.numerator * power // value.denominator for value in numbers)))
    return Fraction(int("1" + common[len(common.rstrip("0")) :]), power)


def with_round_leaves(tree: Tree, step: Fraction) -> Tree:
    if isinstance(tree, Leaf):
        return Leaf(write_exact(round_to(tree.number, step)))
    yes, no = with_round_leaves(tree.yes, step), with_round_leaves(tree.no, step)
    return Node(tree.feature, tree.threshold, yes, no)


def every_question_matters(tree: Tree) -> bool:
    """Whether the tree asks something, and never asks a question whose answers lead to one prediction."""
    asked = questions(tree)
    return bool(asked) and all(len({leaf.value for _, leaf in leaves(node)}) > 1 for _, node in asked)
