"""Pruning and forests: cutting a tree back, letting several vote, and which features mattered."""

from fractions import Fraction
from random import Random
from typing import Any

from exercises.ensembles.counted import CountedTree
from exercises.ensembles.importance import Importance, bars
from exercises.lessons.data import TWELVE_POINTS, point
from figures.blocks import Table
from figures.overlays import Spot
from figures.plane import PlaneFigure
from figures.tree import TreeFigure
from trees.evaluation import misclassified, predict
from trees.exact import write_exact
from trees.fit import fit
from trees.prediction import majority
from trees.tree import leaves, questions

SETTING, EXAMPLES = TWELVE_POINTS.setting, TWELVE_POINTS.examples
ALPHA = Fraction(3, 4)
QUERY = point(SETTING, 3, 4)


def worked() -> dict[str, Any]:
    full = fit(SETTING, EXAMPLES)
    subtrees = [fit(SETTING, EXAMPLES, max_leaves=size) for size in range(len(leaves(full)), 0, -1)]
    sizes_and_errors = [(len(leaves(tree)), len(misclassified(tree, EXAMPLES))) for tree in subtrees]
    costs = [errors + ALPHA * size for size, errors in sizes_and_errors]
    cheapest = costs.index(min(costs))
    cut_at = {path for path, _ in leaves(subtrees[cheapest])} & {path for path, _ in questions(full)}
    pruned = TreeFigure(full, SETTING, faded=cut_at, marked=cut_at, caption="The faded branches are pruned")
    forest, draw = [], Random(8).random
    for _ in range(3):
        forest.append(fit(SETTING, [EXAMPLES[int(draw() * len(EXAMPLES))] for _ in EXAMPLES]))
    votes = [predict(tree, QUERY) for tree in forest]
    rows = zip(sizes_and_errors, costs, strict=True)
    return {
        "cover": pruned,
        "alpha": ALPHA,
        "kept_leaves": sizes_and_errors[cheapest][0],
        "pruning": (
            pruned,
            Table(
                f"Subtrees at α = {write_exact(ALPHA)}",
                ("Leaves", "Errors", "Cost"),
                tuple((str(size), str(errors), write_exact(cost)) for (size, errors), cost in rows),
                (cheapest,),
            ),
        ),
        "forest": [
            PlaneFigure(
                SETTING, tree=tree, spots=[Spot(QUERY, "P")], title=f"Tree {number}", caption=f"Votes {vote}"
            )
            for number, (tree, vote) in enumerate(zip(forest, votes, strict=True), 1)
        ],
        "votes": votes,
        "winner": majority(votes)[0],
        "out_of_bag": (1 - Fraction(1, len(EXAMPLES))) ** len(EXAMPLES),
        "importance": bars(Importance(CountedTree.of(SETTING, full, EXAMPLES), setting=SETTING)),
    }
