"""Reading a tree: its parts, a walk, its size and its spellings."""

from dataclasses import replace
from typing import Any

from exercises.contract import Step
from exercises.lessons.data import SITES, point
from figures.blocks import Code
from figures.tree import TreeFigure
from trees.exact import write_exact
from trees.fit import fit
from trees.text import export_text, nested_ifs
from trees.tree import Point, Tree, depth, leaves, questions, walk


def worked() -> dict[str, Any]:
    setting = SITES.setting
    tree = fit(setting, SITES.examples)
    figure = TreeFigure(tree, setting, caption="A tree that names the biome of a survey site")
    roles = {path: "internal node" for path, _ in questions(tree)} | {
        path: "leaf" for path, _ in leaves(tree)
    }
    last = questions(tree)[-1][1]
    site = point(setting, float(last.threshold), 18)
    return {
        "cover": replace(figure, path=walk(tree, site)[0]),
        "parts": replace(figure, notes=roles | {(): "root"}),
        "site": site,
        "walk": _walk(figure, tree, site),
        "leaves": len(leaves(tree)),
        "questions": len(questions(tree)),
        "depth": depth(tree),
        "depth_in_nodes": depth(tree, "nodes"),
        "spellings": (
            Code("As nested ifs", nested_ifs(tree, setting)),
            Code("As scikit-learn’s export_text prints it", export_text(tree, setting)),
        ),
    }


def _walk(figure: TreeFigure, tree: Tree, site: Point) -> list[Step]:
    path, leaf = walk(tree, site)
    figure, asked = replace(figure, caption="The walk so far"), dict(questions(tree))
    steps = [Step("Every walk starts at the root.", (replace(figure, marked={()}),))]
    for taken, turn in enumerate(path):
        node = asked[path[:taken]]
        feature, value = figure.setting.feature(node.feature), site[node.feature]
        edge = ", exactly on the threshold, and equal counts as yes" if value == node.threshold else ""
        text = (
            f"Is {feature.question(node.threshold)}? It is {write_exact(value)} {feature.unit}{edge}. "
            f"Take the “{turn}” branch."
        )
        steps.append(Step(text, (replace(figure, path=path[: taken + 1]),)))
    ending = replace(figure, path=path, marked={path})
    return [*steps, Step(f"This is a leaf, so the walk ends. The tree predicts {leaf.value}.", (ending,))]
