"""Growing a tree: impurity, the score of a split, the search, and when to stop."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from exercises.contract import Step
from exercises.lessons.data import EIGHT_POINTS, TWELVE_POINTS
from figures.blocks import Table
from figures.fan import FanFigure
from figures.overlays import Cut
from figures.plane import PlaneFigure
from figures.plot import Axis, Pin, PlotFigure, Series
from figures.tree import TreeFigure
from trees.evaluation import examples_by_node
from trees.exact import write_rounded
from trees.fit import fit
from trees.impurity import entropy, gini, impurity, split_gain
from trees.prediction import class_counts
from trees.setting import Example
from trees.splits import best_splits, candidate_splits, divide
from trees.tree import Tree, leaves, questions

SETTING, EXAMPLES = TWELVE_POINTS.setting, TWELVE_POINTS.examples
MIXES = ((6, 0), (5, 1), (4, 2), (3, 3))
# The days played and not played, by outlook, in the table of Mitchell's "Machine Learning".
OUTLOOKS = {"Sunny": (2, 3), "Overcast": (4, 0), "Rain": (3, 2)}


def worked() -> dict[str, Any]:
    best = best_splits(SETTING, EXAMPLES)[0]
    question = SETTING.feature(best.feature).question(best.threshold)
    splits = candidate_splits(SETTING, EXAMPLES)
    scores = PlotFigure(
        Axis("threshold"),
        Axis("weighted Gini"),
        [
            Series(feature.label, [(s.threshold, s.score) for s in splits if s.feature == feature.name])
            for feature in SETTING.features
        ],
        pins=[Pin(best.threshold, best.score, "best", "right")],
        caption="The score of every candidate. Lower is better.",
        places=3,
    )
    cut = Cut(best.feature, best.threshold, tone="marked")
    days = [
        [Example({}, "yes")] * played + [Example({}, "no")] * stayed for played, stayed in OUTLOOKS.values()
    ]
    return {
        "cover": scores,
        "purity": _purity(),
        "question": question,
        "best": best,
        "sides": [impurity(side, "gini") for side in divide(EXAMPLES, best.feature, best.threshold)],
        "before": impurity(EXAMPLES, "gini"),
        "split": (
            _counted(fit(SETTING, EXAMPLES, max_depth=1), "One split, with each node’s counts"),
            PlaneFigure(SETTING, examples=EXAMPLES, cuts=[cut], caption="The same split on the plane"),
        ),
        "candidates": len(splits),
        "scores": scores,
        "number_split": best_splits(EIGHT_POINTS.setting, EIGHT_POINTS.examples)[0],
        "rss_before": impurity(EIGHT_POINTS.examples, "rss"),
        "growth": _growth(),
        "stopping": _stopping(),
        "outlook": FanFigure(
            "Outlook",
            tuple((name, f"{played} yes\n{stayed} no") for name, (played, stayed) in OUTLOOKS.items()),
            caption="Was tennis played? Fourteen days, split by outlook",
        ),
        "tennis_entropy": impurity([day for group in days for day in group], "entropy"),
        "outlook_gain": split_gain(days, "entropy"),
    }


def _purity() -> tuple[PlotFigure, Table]:
    curves = [
        Series(name, [(Fraction(k, 40), measure((k, 40 - k))) for k in range(41)], "curve")
        for name, measure in (("entropy", entropy), ("Gini", gini))
    ]
    rows = tuple(
        (f"{a} : {b}", write_rounded(gini((a, b)), 3), write_rounded(entropy((a, b)), 3)) for a, b in MIXES
    )
    return (
        PlotFigure(Axis("share of class A", 0, 1), Axis("impurity", 0, 1), curves, caption="Two classes"),
        Table("Leaves of six points", ("A : B", "Gini", "Entropy"), rows),
    )


def _counted(tree: Tree, caption: str) -> TreeFigure:
    notes = {
        path: " : ".join(map(str, class_counts((e.target for e in here), SETTING.classes).values()))
        for path, here in examples_by_node(tree, EXAMPLES).items()
    }
    return TreeFigure(tree, SETTING, notes=notes, caption=caption)


def _growth() -> list[Step]:
    steps: list[Step] = []
    asked: set[tuple[str, ...]] = set()
    for size in range(2, len(leaves(fit(SETTING, EXAMPLES))) + 1):
        tree = fit(SETTING, EXAMPLES, max_leaves=size)
        path, node = next((path, node) for path, node in questions(tree) if path not in asked)
        asked.add(path)
        here = examples_by_node(tree, EXAMPLES)[path]
        text = (
            f"For the {len(here)} points {'down ' + ', '.join(path) if path else 'at the root'}, "
            f"the best question is {SETTING.feature(node.feature).question(node.threshold)}, "
            f"with weighted Gini {write_rounded(best_splits(SETTING, here)[0].score, 3)}."
        )
        shown = (
            replace(_counted(tree, "The tree so far, with counts A : B"), marked={path}),
            PlaneFigure(SETTING, tree=tree, examples=EXAMPLES, caption="Its boxes"),
        )
        steps.append(Step(text, shown))
    return steps


def _stopping() -> Table:
    trees = {
        "None": fit(SETTING, EXAMPLES),
        "Maximum depth 2": fit(SETTING, EXAMPLES, max_depth=2),
        "Minimum split 7": fit(SETTING, EXAMPLES, min_split=7),
        "Minimum leaf 2": fit(SETTING, EXAMPLES, min_leaf=2),
    }
    rows = []
    for limit, tree in trees.items():
        reached = examples_by_node(tree, EXAMPLES)
        rows.append((limit, ", ".join(str(len(reached[path])) for path, _ in leaves(tree))))
    return Table("The twelve points under each limit", ("Limit", "Points in each leaf"), tuple(rows))
