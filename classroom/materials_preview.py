"""What a teacher sees of a data set: the tree fitted to all its rows, and a tree on two features."""

from dataclasses import dataclass, replace

from numpy.random import default_rng

from figures.blocks import Figure
from figures.plane import PlaneFigure
from figures.tree import TreeFigure
from trees.columns import Columns
from trees.fit import fit
from trees.setting import Dataset
from trees.tree import questions

DEPTHS = range(1, 5)
USUAL_DEPTH = 2
MOST_POINTS = 200


@dataclass(frozen=True, slots=True)
class Preview:
    """`axes` name the features across and up. With only one or two features, there is no separate `whole`."""

    names: list[str]
    axes: tuple[str, str]
    depth: int
    pair: tuple[Figure, ...]
    whole: Figure | None


def preview(dataset: Dataset, across: str | None, up: str | None, depth: int) -> Preview:
    """Where an axis names no feature, one that the whole tree asks about early takes its place."""
    setting, table = dataset.setting, Columns.of(dataset.setting, dataset.examples)
    names = [feature.name for feature in setting.features]
    whole = fit(setting, table, max_depth=depth)
    asked = [node.feature for _, node in sorted(questions(whole), key=lambda found: len(found[0]))]
    chosen = list(dict.fromkeys(name for name in (across, up, *asked, *names) if name and name in names))[:2]
    plane = replace(setting, features=tuple(map(setting.feature, chosen)))
    narrow = Columns({name: table.features[name] for name in chosen}, table.target)
    tree = fit(plane, narrow, max_depth=depth)
    points = [narrow[row] for row in default_rng(0).permutation(len(table))[:MOST_POINTS].tolist()]
    shown = "every row" if len(points) == len(table) else f"{len(points)} of the {len(table):,} rows"
    pair = (
        TreeFigure(tree, plane, caption=f"The tree on {' and '.join(chosen)}", linked=True),
        PlaneFigure(plane, caption=f"Its boxes, with {shown}", tree=tree, examples=points, linked=True),
    )
    on_all = TreeFigure(whole, setting, caption=f"The tree on all {len(names)} features")
    return Preview(names, (chosen[0], chosen[-1]), depth, pair, on_all if len(names) > 2 else None)
