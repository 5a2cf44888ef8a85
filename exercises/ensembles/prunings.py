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
ALPHAS = tuple(Fraction(halves, 2) for halves in (1, 3, 4, 5, 6, 7, 8, 9, 10, 12))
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
    setting, (trained, size) = source.setting(rng, "class"), SHAPES[level]

    def attempt() -> Prune | None:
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

    def clarity(rows: list[int]) -> tuple[bool, bool]:
        best = lowest([sum(misses[row] for row in rows) for misses in wrong])
        return len(best) == 1, best[0] == wanted

    validation = tuple(pool[row] for row in max(draws, key=clarity))
    return Prune(params.grown, "validate", validation=validation, setting=params.setting)


def _with_alpha(rng: Generator, params: Prune) -> Prune:
    """Each subtree that wins for some α is about as likely as another, though the root alone is rare."""
    by_winner: dict[int, Fraction] = {}
    for alpha in shuffled(rng, ALPHAS):
        price = float(alpha)
        best = lowest(
            [e + price * size for e, size in zip(params.training_errors, params.sizes, strict=True)]
        )
        if len(best) == 1:
            by_winner.setdefault(best[0], alpha)
    if len(by_winner) > 1 and (params.task == "links" or rng.random() < 0.5):
        by_winner.pop(len(params.sizes) - 1, None)
    if len(by_winner) > 1 and params.task == "links":
        by_winner.pop(0, None)
    alpha = pick(rng, list(by_winner.values()) or ALPHAS)
    return Prune(params.grown, params.task, alpha, setting=params.setting)


def lowest(scores: Sequence[Fraction | float]) -> list[int]:
    least = min(scores)
    return [place for place, score in enumerate(scores) if score == least]
