"""Phrases and tables that several kinds share, so that a convention is stated the same way everywhere."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from string import ascii_uppercase

from figures.blocks import Table
from graders.text import listed as listed
from trees.exact import write_exact, write_rounded
from trees.prediction import class_counts
from trees.setting import Example, Feature, Setting
from trees.tree import DepthCounts, Node, Path, Point, Tree, subtree

DEPTH_RULES: dict[DepthCounts, str] = {
    "questions": "Depth counts the questions above the deepest leaf, so a tree of one question has depth 1.",
    "nodes": "Depth counts all the nodes on the longest path, so a tree of one question has depth 2.",
}


def number(value: Fraction | int, places: int = 2) -> str:
    """Exact if that takes at most four decimals, and otherwise rounded."""
    return write_exact(value) if 10_000 % value.denominator == 0 else write_rounded(value, places)


def equals(value: Fraction | int, places: int = 2) -> str:
    """`= 2.5` or `≈ 1.67`."""
    return f"{'≈' if 10_000 % value.denominator else '='} {number(value, places)}"


def ratio(part: int, whole: int) -> str:
    """`5/6 ≈ 0.83`."""
    return f"{part}/{whole} {equals(Fraction(part, whole))}"


def added(values: Iterable[Fraction | int]) -> str:
    """`3 + 5 − 2`."""
    return " + ".join(map(number, values)).replace("+ -", "− ")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def rows_text(numbers: Sequence[int]) -> str:
    """`rows 2 and 6`."""
    return f"row{'s' * (len(numbers) > 1)} {listed(list(map(str, numbers)))}" if numbers else "no rows"


def with_unit(name: str, unit: str) -> str:
    return f"{name} ({unit})" if unit else name


def target_name(setting: Setting) -> str:
    return with_unit(setting.target, setting.unit)


def introduction(setting: Setting, subject: str = "This tree predicts") -> str:
    return f"{subject} each {setting.noun}’s {target_name(setting)}."


def cell(feature: Feature, value: Fraction) -> str:
    if feature.category:
        return "no" if value else "yes"
    return write_exact(value)


def point_text(setting: Setting, point: Point) -> str:
    """`rainfall = 600 mm and temperature = 12 °C`."""
    return listed(
        f"“{f.label}” = {cell(f, point[f.name])}"
        if f.category
        else f"{f.label} = {cell(f, point[f.name])}{_unit_after(f.unit)}"
        for f in setting.features
        if f.name in point
    )


def _unit_after(unit: str) -> str:
    if unit.startswith(("£", "$", "€")):
        return f" ({unit})"
    return unit if unit in ("", "%", "°") else f" {unit}"


def question_text(setting: Setting, node: Node) -> str:
    return f"“{setting.feature(node.feature).question(node.threshold)}”"


def turn_text(setting: Setting, node: Node, point: Point) -> str:
    """Why the point answers as it does: `At “x₁ ≤ 4”, 5 is above 4, so the answer is no.`"""
    value, start = point[node.feature], f"At {question_text(setting, node)}"
    if setting.feature(node.feature).category:
        return f"{start}, the answer is {node.turn(point)}."
    relation = "equals" if value == node.threshold else "is below" if value < node.threshold else "is above"
    comparison = f"{write_exact(value)} {relation} {write_exact(node.threshold)}"
    return f"{start}, {comparison}, so the answer is {node.turn(point)}."


def questions_on(tree: Tree, path: Path) -> list[Node]:
    """The questions that a path answers, from the root down."""
    nodes = (subtree(tree, path[:length]) for length in range(len(path)))
    return [node for node in nodes if isinstance(node, Node)]


def path_text(setting: Setting, tree: Tree, path: Path) -> str:
    """`yes to “x₁ ≤ 4” and no to “x₂ ≤ 7”`."""
    asked = zip(path, questions_on(tree, path), strict=True)
    return listed(f"{turn} to {question_text(setting, node)}" for turn, node in asked)


def tally(setting: Setting, examples: Iterable[Example]) -> str:
    """How many there are of each class, as `5 : 2`."""
    return " : ".join(map(str, class_counts((row.target for row in examples), setting.classes).values()))


def tally_order(setting: Setting) -> str:
    return f"“{' : '.join(setting.classes)}”"


def letters(count: int) -> tuple[str, ...]:
    return tuple(ascii_uppercase[:count])


def examples_table(
    caption: str,
    setting: Setting,
    examples: Sequence[Example],
    *,
    marked: Iterable[int] = (),
    first: int = 1,
    extra: Sequence[tuple[str, Sequence[str]]] = (),
) -> Table:
    """Rows numbered from `first`. Each `extra` column is a heading and its cells."""
    features = setting.features
    head = ("Row", *(with_unit(f.label, f.unit) for f in features), target_name(setting))
    rows = tuple(
        (
            str(first + row),
            *(cell(f, example.point[f.name]) for f in features),
            example.target,
            *(cells[row] for _, cells in extra),
        )
        for row, example in enumerate(examples)
    )
    return Table(caption, (*head, *(heading for heading, _ in extra)), rows, tuple(marked))
