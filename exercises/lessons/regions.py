"""Trees and regions: how questions cut the plane into boxes."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from exercises.contract import Step
from exercises.lessons.data import DIAGONAL, TWELVE_POINTS, point
from figures.overlays import Cut, Region, Segment
from figures.plane import PlaneFigure, tree_and_plane
from figures.tree import TreeFigure
from graders.region import write_region
from trees.box import box_at
from trees.evaluation import misclassified, refitted
from trees.fit import fit
from trees.setting import Dataset
from trees.tree import Leaf, Node, Path, Tree, questions, replaced, subtree

PATH: Path = ("no", "no", "yes")


def worked() -> dict[str, Any]:
    setting, examples = TWELVE_POINTS.setting, TWELVE_POINTS.examples
    tree, stairs = fit(setting, examples), _staircase(DIAGONAL)
    box = box_at(tree, PATH)
    return {
        "cover": PlaneFigure(setting, tree=tree, examples=examples),
        "linked": tree_and_plane(tree, setting, examples),
        "cuts": _cut_by_cut(tree),
        "tests": [
            write_region(box_at(subtree(tree, PATH[:taken]), (turn,)), setting.features)
            for taken, turn in enumerate(PATH)
        ],
        "path": PATH,
        "region": write_region(box, setting.features),
        "one_box": (
            TreeFigure(tree, setting, path=PATH, caption="The path to one leaf"),
            PlaneFigure(
                setting, tree=tree, shaded=False, regions=[Region(box, tone="marked")], caption="Its box"
            ),
        ),
        "diagonal": PlaneFigure(
            setting,
            tree=stairs,
            examples=DIAGONAL.examples,
            segments=[
                Segment(point(setting, 0, 0), point(setting, 7, 7), tone="faint", name="true boundary")
            ],
            caption="A staircase that stands in for a diagonal",
        ),
        "diagonal_points": len(DIAGONAL.examples),
        "diagonal_cuts": len(questions(stairs)),
    }


def _cut_by_cut(tree: Tree) -> list[Step]:
    setting = TWELVE_POINTS.setting
    cuts: list[Cut] = []
    steps = []
    for path, node in questions(tree):
        box, question = box_at(tree, path), setting.feature(node.feature).question(node.threshold)
        cuts.append(Cut(node.feature, node.threshold, box))
        where = f"only where {write_region(box, setting.features)}" if path else "across the whole plane"
        shown = (
            TreeFigure(tree, setting, marked={path}, caption="The question"),
            PlaneFigure(setting, cuts=[*cuts[:-1], replace(cuts[-1], tone="marked")], caption="Its cut"),
        )
        steps.append(Step(f"The question {question} cuts {where}.", shown))
    return [*steps, Step("Each box takes its leaf’s prediction.", tree_and_plane(tree, setting))]


def _staircase(data: Dataset) -> Tree:
    """Cuts on the two features in turn, each a step further along the diagonal, until no point is wrong."""
    blank = Leaf(data.setting.classes[0])
    tree: Tree = blank
    path: Path = ()
    while misclassified(tree, data.examples):
        feature = data.setting.features[len(path) % 2].name
        tree = replaced(tree, path, Node(feature, len(path) + Fraction(3, 2), blank, blank))
        tree, path = refitted(data.setting, tree, data.examples), (*path, "no")
    return tree
