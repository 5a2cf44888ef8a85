"""Judging a tree: errors, overfitting, cross-validation, and a line for comparison."""

from fractions import Fraction
from typing import Any

from exercises.lessons.data import along_a_line, noisy_corner
from exercises.lessons.leaves import staircase
from figures.blocks import Table
from figures.plane import PlaneFigure
from figures.plot import Axis, PlotFigure, Series
from trees.evaluation import accuracy, confusion, tree_error
from trees.exact import write_rounded
from trees.fit import fit
from trees.line import fit_line
from trees.prediction import mean
from trees.setting import Dataset
from trees.tree import depth, leaves

TRAINING, TEST = noisy_corner(40, seed=12), noisy_corner(200, seed=0)
SETTING = TRAINING.setting
FOLDS = 5
DEPTHS, LEAF_SIZES = (1, 2, 4, 6), (1, 3, 10)


def worked() -> dict[str, Any]:
    full = fit(SETTING, TRAINING.examples)
    trees = {limit: fit(SETTING, TRAINING.examples, max_depth=limit) for limit in range(1, depth(full) + 1)}
    training, test = (
        {limit: tree_error(SETTING, tree, data.examples) for limit, tree in trees.items()}
        for data in (TRAINING, TEST)
    )
    best = min(test, key=test.__getitem__)
    curves = PlotFigure(
        Axis("maximum depth", ticks=list(trees)),
        Axis("share wrong", low=0),
        [Series("test", list(test.items())), Series("training", list(training.items()))],
        caption="Error against depth",
    )
    counts = confusion(trees[best], TEST.examples)
    grid = {(limit, size): _cross_validated(limit, size) for limit in DEPTHS for size in LEAF_SIZES}
    return {
        "cover": curves,
        "training_size": len(TRAINING.examples),
        "test_size": len(TEST.examples),
        "confusion": Table(
            "A small tree on the test points",
            ("True class", *(f"Predicted {name}" for name in SETTING.classes)),
            tuple((true, *(str(counts[true, said]) for said in SETTING.classes)) for true in SETTING.classes),
        ),
        "right": [counts[name, name] for name in SETTING.classes],
        "accuracy": accuracy(trees[best], TEST.examples),
        "fits": [
            PlaneFigure(
                SETTING, tree=tree, examples=TRAINING.examples, caption=f"{name}: {len(leaves(tree))} leaves"
            )
            for name, tree in ((f"Depth {best}", trees[best]), ("Fully grown", full))
        ],
        "curves": curves,
        "best_depth": best,
        "best_error": test[best],
        "full_error": test[depth(full)],
        "folds": FOLDS,
        "grid": Table(
            "Mean error over the folds",
            ("Maximum depth", *(f"Minimum leaf {size}" for size in LEAF_SIZES)),
            tuple(
                (str(limit), *(write_rounded(grid[limit, size], 3) for size in LEAF_SIZES))
                for limit in DEPTHS
            ),
        ),
        "chosen": min(grid, key=grid.__getitem__),
        "rivals": (
            _rivals(along_a_line(2, 2, 1, 2, 8, 9, 8, 8), "A jump suits the tree"),
            _rivals(along_a_line(1, 2, 3, 5, 5, 6, 8, 9), "A steady trend suits the line"),
        ),
    }


def _cross_validated(max_depth: int, min_leaf: int) -> Fraction:
    errors = []
    for fold in range(FOLDS):
        rest = [example for place, example in enumerate(TRAINING.examples) if place % FOLDS != fold]
        tree = fit(SETTING, rest, max_depth=max_depth, min_leaf=min_leaf)
        errors.append(tree_error(SETTING, tree, TRAINING.examples[fold::FOLDS]))
    return mean(errors)


def _rivals(data: Dataset, caption: str) -> PlotFigure:
    xs = [example.point["x"] for example in data.examples]
    fitted = fit_line(xs, [example.number for example in data.examples])
    line = Series("line", [(x, fitted.at(x)) for x in (xs[0], xs[-1])], "curve")
    stump = fit(data.setting, data.examples, max_depth=1)
    return PlotFigure(
        Axis("x", 0, 9), Axis("y", 0, 10), [*staircase(stump, data.examples), line], caption=caption
    )
