"""A grown tree with the prunings to compare, and how one is dealt for the `prune` kind."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.ensembles.counted import CountedTree
from exercises.source import Source, first_acceptable
from trees.evaluation import predict
from trees.fit import fit
from trees.random import pick, shuffled
from trees.setting import Example, Setting
from trees.tree import Path, Tree, leaves, subtree

# By level: training rows, and the most leaves.
SHAPES = {1: (20, 3), 2: (30, 4), 3: (36, 6)}
VALIDATED, SPARE = 6, 6
ALPHAS = tuple(Fraction(quarters, 4) for quarters in (2, 3, 5, 6, 8, 10, 12, 14, 16, 20, 24))
WHOLE = "whole tree"


@dataclass(frozen=True)
class Prune:
    """The `task` is to score prunings on `validation` rows, to cost them at `alpha`, or to find the links."""

    grown: CountedTree
    task: Literal["validate", "cost", "links"] = "cost"
    alpha: Fraction = Fraction(1)
    validation: tuple[Example, ...] = ()
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        settle(self, self.grown.tree, examples=self.validation, task="class")
        self.grown.check(self.setting)
        require(self.alpha >= 0, "alpha cannot be negative")
        require(self.validation or self.task != "validate", "there must be validation rows")

    @cached_property
    def cuts(self) -> dict[str, Path]:
        """Where each pruning cuts, by its name, from the last question back to the root."""
        return {f"pruned at {name}": path for path, name in reversed(self.grown.names.items())}

    @cached_property
    def candidates(self) -> dict[str, Tree]:
        pruned = {name: self.grown.pruned(self.setting, path) for name, path in self.cuts.items()}
        return {WHOLE: self.grown.tree, **pruned}

    @cached_property
    def sizes(self) -> list[int]:
        return [len(leaves(tree)) for tree in self.candidates.values()]

    @cached_property
    def training_errors(self) -> list[int]:
        return [sum(leaf_errors(self.grown, tree)) for tree in self.candidates.values()]

    @cached_property
    def wrong_rows(self) -> list[list[int]]:
        return [
            [place for place, row in enumerate(self.validation, 1) if predict(tree, row.point) != row.target]
            for tree in self.candidates.values()
        ]

    def costs(self, errors: Sequence[Fraction | int]) -> list[Fraction]:
        return [wrong + self.alpha * size for wrong, size in zip(errors, self.sizes, strict=True)]

    @cached_property
    def links(self) -> dict[str, tuple[int, int, int]]:
        """For each question: its errors as a leaf, the errors of its branch, and the leaves of its branch."""
        found = {}
        for path, name in self.grown.names.items():
            below = leaf_errors(self.grown, subtree(self.grown.tree, path), path)
            found[name] = self.grown.errors(path), sum(below), len(below)
        return found


def leaf_errors(grown: CountedTree, branch: Tree, start: Path = ()) -> list[int]:
    return [grown.errors(start + path) for path, _ in leaves(branch)]


def generate(rng: Generator, level: int, source: Source) -> Prune:
    trained, size = SHAPES[level]

    def attempt() -> Prune | None:
        # Plain classes are called A and B, and so are the nodes.
        setting = source.setting(rng, "class", plain=False)
        rows = source.examples(rng, setting, trained + (VALIDATED + SPARE) * (level == 1), noise=0.3)
        tree = fit(setting, rows[:trained], max_leaves=size + 2)
        grown = CountedTree.of(setting, tree, rows[:trained]).trimmed(setting, size)
        if len(grown.counts) < min(size, 5):
            return None
        if level == 1:
            return _with_validation(rng, Prune(grown, setting=setting), rows[trained:])
        return _with_alpha(rng, Prune(grown, "cost" if level == 2 else "links", setting=setting))

    return first_acceptable(attempt, "classes that overlap, so that there is something to prune")


def _with_validation(rng: Generator, params: Prune, pool: Sequence[Example]) -> Prune:
    """Draws rows until a candidate picked beforehand wins, so that no one answer is a good guess."""
    trees = list(params.candidates.values())
    wrong = [[predict(tree, row.point) != row.target for row in pool] for tree in trees]
    wanted = pick(rng, (0, 1, 1, 1, 2, 2))
    draws = rng.random((20, len(pool))).argsort(axis=1)[:, :VALIDATED].tolist()

    def clarity(rows: list[int]) -> tuple[bool, bool, bool]:
        best = lowest([sum(misses[row] for row in rows) for misses in wrong])
        return len({pool[row].target for row in rows}) > 1, len(best) == 1, best[0] == wanted

    validation = tuple(pool[row] for row in max(draws, key=clarity))
    return Prune(params.grown, "validate", validation=validation, setting=params.setting)


def _with_alpha(rng: Generator, params: Prune) -> Prune:
    """Each size that wins for some α is as likely as another, but the root and the whole tree less so."""
    by_winner: dict[int, Fraction] = {}
    scored = list(zip(params.training_errors, params.sizes, strict=True))
    for alpha in shuffled(rng, ALPHAS):
        if params.task == "links":
            by_winner.setdefault(len(leaves(params.grown.cheapest(params.setting, float(alpha)))), alpha)
        elif len(best := lowest([wrong + float(alpha) * size for wrong, size in scored])) == 1:
            by_winner.setdefault(params.sizes[best[0]], alpha)
    for extreme in (1, params.sizes[0]):
        if len(by_winner) > 1 and rng.random() < 0.5:
            by_winner.pop(extreme, None)
    alpha = pick(rng, list(by_winner.values()) or ALPHAS)
    return Prune(params.grown, params.task, alpha, setting=params.setting)


def lowest(scores: Sequence[Fraction | float]) -> list[int]:
    least = min(scores)
    return [place for place, score in enumerate(scores) if score == least]
