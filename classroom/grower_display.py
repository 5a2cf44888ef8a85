"""What the tree grower shows: figures and sentences about a growth."""

from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from classroom.grower import MAX_DEPTH, Growth, Verdict
from classroom.grower_data import Sample
from exercises.wording import counted, point_text, questions_on, turn_text
from figures.blocks import Figure
from figures.overlays import Cut, Spot
from figures.plane import PlaneFigure
from figures.plot import Axis, Pin, PlotFigure, Series
from figures.text import prediction, rounded, with_unit
from figures.tree import TreeFigure
from graders.region import write_region
from trees.box import box_at
from trees.evaluation import examples_by_node, tree_error
from trees.fit import fit
from trees.setting import Setting
from trees.splits import Split
from trees.tree import Path, Point, Tree, depth, leaves, walk

MOST_NOTED_LEAVES = 10


def stage(growth: Growth, point: Point | None, on_test: bool) -> tuple[Figure, Figure]:
    """The plane and the tree, with the newest cut or the dropped point's walk picked out."""
    sample, tree, verdict = growth.sample, growth.tree, growth.verdict
    plane = PlaneFigure(
        sample.setting,
        caption=f"The boxes, with the {'test' if on_test else 'training'} points",
        examples=sample.test if on_test else sample.training,
        tree=tree,
        linked=True,
        input="place",
    )
    ends, reached = leaves(tree), examples_by_node(tree, sample.training)
    notes = {path: f"n = {len(reached[path])}" for path, _ in ends if len(ends) <= MOST_NOTED_LEAVES}
    caption = "The tree; n counts a leaf’s training points" if notes else "The tree"
    diagram = TreeFigure(tree, sample.setting, caption=caption, notes=notes, linked=True)
    if point:
        return replace(plane, spots=[Spot(point, "your point")]), replace(diagram, path=walk(tree, point)[0])
    if verdict:
        path, chosen = verdict.step.path, verdict.chosen
        newest = Cut(chosen.feature, chosen.threshold, box_at(tree, path), tone="marked", name="newest cut")
        return replace(plane, cuts=[newest]), replace(diagram, marked={path})
    return plane, diagram


def box_names(growth: Growth) -> dict[Path, str]:
    features = growth.setting.features
    return {
        path: f"{write_region(box_at(growth.tree, path), features)} ({counted(len(rows), 'point')})"
        for path, rows in sorted(growth.boxes.items(), reverse=True)
    }


def walk_steps(growth: Growth, point: Point) -> list[str]:
    setting, (path, leaf) = growth.setting, walk(growth.tree, point)
    turns = [turn_text(setting, node, point) for node in questions_on(growth.tree, path)]
    return [*turns, f"For {point_text(setting, point)}, the tree predicts {prediction(leaf.value, setting)}."]


def _score_name(setting: Setting) -> str:
    return "weighted Gini" if setting.classes else "RSS"


def verdict_text(setting: Setting, verdict: Verdict) -> str:
    def named(split: Split) -> str:
        return f"“{setting.feature(split.feature).question(split.threshold)}”"

    chosen, best, count = verdict.chosen, verdict.best, len(verdict.candidates)
    start = f"{named(chosen)} has {_score_name(setting)} {rounded(chosen.score, 3)}."
    if verdict.rank == 1:
        return f"{start} Of the {counted(count, 'possible cut')} in its box, none scores lower."
    return (
        f"{start} It is beaten by {verdict.rank - 1} of the {count} possible cuts in its box. "
        f"The best is {named(best)}, with {rounded(best.score, 3)}."
    )


def score_plots(setting: Setting, verdict: Verdict) -> list[Figure]:
    """Score against threshold for each feature, on one scale."""
    scores = [split.score for split in verdict.candidates]
    height = Axis(f"{_score_name(setting)} (lower is better)", min(scores), max(scores))
    pinned = [(verdict.best, Pin(0, 0, "best", "right"))] if verdict.rank > 1 else []
    pinned.append((verdict.chosen, Pin(0, 0, "this cut")))
    plots: list[Figure] = []
    for feature in setting.features:
        if points := [
            (split.threshold, split.score) for split in verdict.candidates if split.feature == feature.name
        ]:
            pins = [
                replace(pin, x=at.threshold, y=at.score) for at, pin in pinned if at.feature == feature.name
            ]
            along = Axis(with_unit(f"threshold on {feature.label}", feature.unit))
            title = f"Cuts on {feature.label}"
            plots.append(
                PlotFigure(along, height, [Series("", points)], caption="", title=title, pins=pins, places=3)
            )
    return plots


def _errors(sample: Sample, tree: Tree) -> list[Fraction]:
    """On the training rows and, if there are any, the test rows. Shares are percentages."""
    scale = 100 if sample.setting.classes else 1
    return [scale * tree_error(sample.setting, tree, rows) for rows in (sample.training, sample.test) if rows]


def error_texts(growth: Growth) -> list[str]:
    errors = _errors(growth.sample, growth.tree)
    if growth.setting.classes:
        return [f"{rounded(error, 0)}%" for error in errors]
    return [rounded(error, 0 if error >= 100 else 2 if error >= 1 else 4) for error in errors]


@lru_cache(maxsize=32)
def _errors_by_depth(sample: Sample, min_leaf: int) -> list[list[Fraction]]:
    trees = [
        fit(sample.setting, sample.training, max_depth=most, min_leaf=min_leaf)
        for most in range(MAX_DEPTH + 1)
    ]
    return [_errors(sample, tree) for tree in trees]


def error_plot(growth: Growth) -> Figure:
    """The greedy tree's errors at each depth, with this tree's own marked."""
    by_depth, own = _errors_by_depth(growth.sample, growth.plan.min_leaf), _errors(growth.sample, growth.tree)
    names = ("training", "test")[: len(own)]
    series = [
        Series(name, [(most, errors[which]) for most, errors in enumerate(by_depth)])
        for which, name in enumerate(names)
    ]
    return PlotFigure(
        Axis("depth, in questions", ticks=range(MAX_DEPTH + 1)),
        Axis("points wrong (%)" if growth.setting.classes else "mean squared error", 0),
        series,
        caption=f"The best-question tree at each depth, with a minimum leaf of {growth.plan.min_leaf}",
        pins=[Pin(depth(growth.tree), own[-1], f"your {names[-1]} error")],
    )
