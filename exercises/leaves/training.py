"""A leaf within its tree and training data, for levels at which the student first finds who reaches it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from numpy.random import Generator

from exercises.checks import require_leaf
from exercises.contract import Step
from exercises.wording import counted, examples_table, listed, path_text, questions_on
from figures.blocks import Block
from figures.plane import PlaneFigure
from figures.text import to_float
from figures.tree import TreeFigure
from trees.evaluation import refitted
from trees.random import pick, shuffled
from trees.setting import Example, Setting, all_apart
from trees.tree import Leaf, Node, Path, Tree, Turn, leaves

LEAF_NAME = "L"
CUTS_TO_TRY = 25


@dataclass(frozen=True)
class Training:
    tree: Tree
    path: Path
    examples: tuple[Example, ...]

    def __post_init__(self) -> None:
        require_leaf(self.tree, self.path)

    @cached_property
    def rows(self) -> list[int]:
        """The places in `examples` of those that reach the leaf."""
        rows = list(range(len(self.examples)))
        for turn, node in zip(self.path, questions_on(self.tree, self.path), strict=True):
            rows = [row for row in rows if node.turn(self.examples[row].point) == turn]
        return rows

    @property
    def reached(self) -> list[Example]:
        return [self.examples[row] for row in self.rows]

    @property
    def reached_if_equal_goes_right(self) -> list[Example]:
        here = list(self.examples)
        for turn, node in zip(self.path, questions_on(self.tree, self.path), strict=True):
            here = [row for row in here if (row.point[node.feature] < node.threshold) == (turn == "yes")]
        return here

    def figures(self, setting: Setting, prediction: str | None = None) -> tuple[Block, ...]:
        """The tree and the data. With the leaf's `prediction`, they show who reaches it."""
        tree = TreeFigure(
            self.tree,
            setting,
            letters={self.path: LEAF_NAME},
            marked={self.path},
            hidden=[path for path, _ in leaves(self.tree) if not prediction or path != self.path],
            path=self.path if prediction else None,
            texts={self.path: prediction} if prediction else {},
            linked=bool(prediction),
        )
        caption = f"The training {setting.noun}s"
        rows = self.rows if prediction else []
        if prediction:
            caption += f", with those in leaf {LEAF_NAME} marked"
        if not self._fits_a_plane(setting):
            return tree, examples_table(caption, setting, self.examples, marked=rows)
        plane = PlaneFigure(
            setting,
            caption=caption,
            examples=self.examples,
            tree=self.tree,
            shaded=False,
            ringed=rows,
            letters={self.path: LEAF_NAME} if prediction else {},
            linked=bool(prediction),
        )
        return tree, plane

    def _fits_a_plane(self, setting: Setting) -> bool:
        measured = not any(feature.category for feature in setting.features)
        return len(setting.features) == 2 and measured and all_apart(self.examples)

    def hint(self, setting: Setting) -> str:
        asked = path_text(setting, self.tree, self.path)
        return f"First find the {setting.noun}s in leaf {LEAF_NAME}: those that answer {asked}."

    def step(self, setting: Setting) -> Step:
        return Step(
            f"Leaf {LEAF_NAME} takes the {setting.noun}s that answer "
            f"{path_text(setting, self.tree, self.path)}. That leaves "
            f"{counted(len(self.rows), setting.noun)}: {listed(row.target for row in self.reached)}.",
            self.figures(setting, "?"),
        )


def training_around(
    rng: Generator,
    setting: Setting,
    examples: tuple[Example, ...],
    sizes: Sequence[range],
    suits: Callable[[list[int]], bool],
    on_a_point: bool,
) -> Training | None:
    """A tree whose questions narrow the examples to each of `sizes` in turn, ending in rows that suit.

    With `on_a_point` a threshold is the value of an example, and otherwise it lies between two.
    """
    columns = {f.name: [to_float(row.point[f.name]) for row in examples] for f in setting.features}
    for _ in range(CUTS_TO_TRY):
        features = shuffled(rng, setting.features)
        rows, cuts = list(range(len(examples))), []
        for level, wanted in enumerate(sizes):
            feature = features[level % len(features)]
            if not (cut := _narrowed(rng, columns[feature.name], rows, wanted)):
                break
            turn, below, above, rows = cut
            cuts.append((feature, turn, below, above))
        if len(cuts) < len(sizes) or not suits(rows):
            continue
        tree: Tree = Leaf("")
        for feature, turn, below, above in reversed(cuts):
            low, high = examples[below].point[feature.name], examples[above].point[feature.name]
            threshold: Fraction = low if on_a_point and not feature.category else (low + high) / 2
            sides = (tree, Leaf("")) if turn == "yes" else (Leaf(""), tree)
            tree = Node(feature.name, threshold, *sides)
        return Training(refitted(setting, tree, examples), tuple(turn for _, turn, _, _ in cuts), examples)
    return None


def _narrowed(
    rng: Generator, column: list[float], rows: list[int], wanted: range
) -> tuple[Turn, int, int, list[int]] | None:
    """A turn, the rows on either side of the cut, and the rows that take the turn."""
    order = sorted(rows, key=column.__getitem__)
    gaps = [k for k in range(1, len(order)) if column[order[k - 1]] < column[order[k]]]
    choices: list[tuple[Turn, int]] = [("yes", k) for k in gaps if k in wanted]
    choices += [("no", k) for k in gaps if len(order) - k in wanted]
    if not choices:
        return None
    turn, k = pick(rng, choices)
    return turn, order[k - 1], order[k], order[:k] if turn == "yes" else order[k:]
