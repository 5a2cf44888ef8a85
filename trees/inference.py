"""A setting for material that comes without one: a pasted tree, or a hand-written exercise."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction

from trees.exact import is_exact, round_step
from trees.setting import Example, Feature, Setting, Task
from trees.tree import Point, Tree, leaves, questions


def infer_setting(
    tree: Tree | None = None,
    *,
    points: Iterable[Point] = (),
    examples: Sequence[Example] = (),
    targets: Iterable[str] = (),
    task: Task | None = None,
) -> Setting:
    """Features wide enough for every threshold and point, and the classes that occur, each sorted by name.

    Without a `task`, numbers are taken for numbers unless they look like codes: 0, 1, 2 or so, or -1 and 1.
    """
    values: defaultdict[str, list[Fraction]] = defaultdict(list)
    outcomes = {*targets, *(example.target for example in examples)}
    if tree is not None:
        outcomes.update(leaf.value for _, leaf in leaves(tree))
        for _, node in questions(tree):
            values[node.feature].append(node.threshold)
    for point in (*points, *(example.point for example in examples)):
        for name, value in point.items():
            values[name].append(value)
    if set(values) <= {"x1", "x2"}:
        values = defaultdict(list, {"x1": [], "x2": []} | values)
    features = tuple(_feature(name, values[name]) for name in sorted(values, key=_natural))
    if task is None:
        codes = outcomes <= {str(code) for code in range(-1, min(len(outcomes) + 2, 10))}
        task = "number" if all(map(is_exact, outcomes)) and not codes else "class"
    if task == "number":
        return Setting(features)
    return Setting(features, "class", tuple(sorted(outcomes, key=_natural)))


def _natural(name: str) -> tuple[str, int, str]:
    """Puts x2 before x10."""
    return name.rstrip("0123456789"), len(name), name


def _feature(name: str, values: list[Fraction]) -> Feature:
    least, most = min(values, default=Fraction(5)), max(values, default=Fraction(5))
    if re.fullmatch("x[0-9]+", name) and least > 0 and 1 < most < 10:
        low, high, step = Fraction(0), Fraction(10), Fraction(1)
    else:
        margin = (most - least) / 2 or abs(most) or Fraction(5)
        step = round_step((most - least + 2 * margin) / 10)
        low, high = (least - margin) // step * step, -(-(most + margin) // step) * step
        low = max(low, Fraction(0)) if least > 0 else low
    # Thresholds lie on the grid, so every box holds a grid point and a point can lie on a cut.
    decimals = [step, *(value for value in values if 10**6 % value.denominator == 0)]
    scale = math.lcm(*(value.denominator for value in decimals))
    return Feature(
        name, "", low, high, Fraction(math.gcd(*(int(value * scale) for value in decimals)), scale)
    )
