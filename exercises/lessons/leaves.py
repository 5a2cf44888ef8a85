"""What a leaf predicts: the majority, the mean, and the staircase that means make."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import median
from typing import Any

from exercises.lessons.data import EIGHT_POINTS, SITES
from figures.blocks import Table
from figures.leaf import LeafFigure
from figures.plot import Axis, Pin, PlotFigure, Series, Steps
from figures.tree import TreeFigure
from trees.exact import write_exact
from trees.fit import fit
from trees.prediction import class_counts, majority, mean, squared_error
from trees.setting import Example
from trees.tree import Tree, leaves, questions

LABELS = ("forest", "desert", "forest", "forest", "tundra", "forest", "desert", "forest")
TARGETS = (Fraction(3), Fraction(5), Fraction(10))


def worked() -> dict[str, Any]:
    counts, winner = class_counts(LABELS, SITES.setting.classes), majority(LABELS)[0]
    guesses = tuple((name, str(count), str(len(LABELS) - count)) for name, count in counts.items())
    best, middle = mean(TARGETS), median(TARGETS)
    curve = [(Fraction(v, 4), squared_error(TARGETS, Fraction(v, 4))) for v in range(8, 41)]
    tree = fit(EIGHT_POINTS.setting, EIGHT_POINTS.examples, max_depth=2)
    stairs = PlotFigure(
        Axis("x", 0, 9), Axis("y", 0, 10), staircase(tree, EIGHT_POINTS.examples), caption="Its predictions"
    )
    return {
        "cover": stairs,
        "class_leaf": (
            LeafFigure(LABELS, SITES.setting, caption="The training sites in one leaf"),
            Table(
                "What each guess costs", ("Predict", "Right", "Wrong"), guesses, (list(counts).index(winner),)
            ),
        ),
        "winner": winner,
        "size": len(LABELS),
        "votes": counts[winner],
        "share": Fraction(counts[winner], len(LABELS)),
        "targets": TARGETS,
        "mean": best,
        "median": middle,
        "mean_error": squared_error(TARGETS, best),
        "median_error": squared_error(TARGETS, middle),
        "bowl": PlotFigure(
            Axis("prediction v"),
            Axis("squared error S(v)", low=0),
            [Series("S(v)", curve, "curve")],
            pins=[Pin(best, squared_error(TARGETS, best), f"mean {write_exact(best)}", "right")],
            caption="The squared error of every prediction that the leaf could make",
        ),
        "stairs": (TreeFigure(tree, EIGHT_POINTS.setting, caption="A tree fitted to eight points"), stairs),
        "heights": [leaf.number for _, leaf in leaves(tree)],
    }


def staircase(tree: Tree, examples: Sequence[Example]) -> list[Series | Steps]:
    """The points, and the predictions of a tree on the one feature x."""
    thresholds = sorted(node.threshold for _, node in questions(tree))
    return [
        Series("training points", [(example.point["x"], example.number) for example in examples], "dots"),
        Steps("tree", thresholds, [leaf.number for _, leaf in leaves(tree)]),
    ]
