"""Seeded figures of every sort, with every option, for the geometry tests."""

from dataclasses import replace
from fractions import Fraction

from numpy.random import default_rng

from exercises.source import Source
from figures.bars import BarFigure
from figures.fan import FanFigure
from figures.leaf import LeafFigure
from figures.overlays import Cut, Region, Segment, Spot
from figures.plane import PlaneFigure
from figures.plot import Axis, Pin, PlotFigure, Rule, Series, Steps
from figures.tree import TreeFigure
from trees.box import box_at
from trees.random import pick, random_point
from trees.tree import leaves, subtrees

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def material(seed):
    rng, source = default_rng(seed), Source()
    setting = source.setting(rng, classes=int(rng.integers(2, 5)))
    tree = source.random_tree(rng, setting, int(rng.integers(2, 9)))
    return rng, setting, tree, source.examples(rng, setting, int(rng.integers(6, 17)))


def tree_figures(seed):
    rng, setting, tree, _ = material(seed)
    paths, ends = [path for path, _ in subtrees(tree)], [path for path, _ in leaves(tree)]
    plain = TreeFigure(tree, setting)
    return [
        plain,
        replace(plain, path=pick(rng, ends), student_path=pick(rng, paths)),
        replace(plain, letters=dict(zip(paths, LETTERS, strict=False)), hidden={pick(rng, paths)}),
        replace(
            plain,
            title="Tree A",
            notes={path: "5 : 12\nGini 0.28" for path in paths if rng.random() < 0.6},
            marked={pick(rng, paths)},
            faded={pick(rng, paths)},
        ),
    ]


def plane_figures(seed):
    rng, setting, tree, examples = material(seed)
    ends, (across, up) = [path for path, _ in leaves(tree)], setting.features
    right = Region(box_at(tree, pick(rng, ends)), tone="right", name="the leaf's box")
    wrong = Region(box_at(tree, pick(rng, ends)[:-1]), tone="wrong", name="your box")
    corners = [{across.name: across.low, up.name: up.low}, {across.name: across.high, up.name: up.high}]
    spot = Spot(random_point(rng, setting), "P (12.5, 600)")
    return [
        PlaneFigure(setting, tree=tree, examples=examples),
        PlaneFigure(setting, tree=tree, shaded=False, regions=[right, wrong], spots=[spot]),
        PlaneFigure(setting, tree=tree, letters=dict(zip(ends, LETTERS, strict=False)), grid=True),
        PlaneFigure(
            setting,
            title="Split B",
            examples=examples,
            names=LETTERS[: len(examples)],
            ringed={0},
            dimmed={1},
            cuts=[Cut(tree.feature, tree.threshold, tone="wrong", name="your cut")],
            segments=[Segment(*corners, tone="faint", name="the diagonal")],
        ),
        PlaneFigure(replace(setting, features=(across,)), examples=examples[:6]),
    ]


def other_figures(seed):
    rng, setting, _, examples = material(seed)
    size = 10.0 ** int(rng.integers(-2, 5))
    mean, guess = rng.uniform(2, 8), rng.uniform(0, 12)

    def error(value):
        return (3 * (value - mean) ** 2 + 26) * size

    curve = Series("S(v)", [(v / 3, error(v / 3)) for v in range(31)], "curve")
    pins = [Pin(mean, error(mean), "the mean", "right"), Pin(guess, error(guess), "your value", "wrong")]
    errors = [Series(name, list(enumerate(rng.random(6) * size, 1))) for name in ("training", "test")]
    dots = Series("data", list(enumerate(rng.uniform(0, 9, 8).tolist(), 1)), "dots")
    steps = Steps("tree", [Fraction(7, 2), Fraction(9, 2), 7.5], rng.uniform(0, 9, 4).tolist())
    line = Series("line", [(0, 1), (10, 12)], "curve")
    amounts = [(feature.label, rng.random() * size) for feature in setting.features]
    return [
        PlotFigure(Axis("prediction v", 0, 10), Axis("squared error S(v)"), [curve], pins=pins),
        PlotFigure(
            Axis("depth", ticks=range(1, 7)), Axis("error", 0), errors, rules=[Rule("x", 3, "chosen")]
        ),
        PlotFigure(Axis("x", 0, 9), Axis("y", 0, 10), [dots, steps, line]),
        BarFigure("share of the impurity decrease", amounts, marked={0}),
        LeafFigure([example.target for example in examples], setting, ringed={2}, title="Leaf A"),
        FanFigure("Outlook", (("Sunny", "2 yes\n3 no"), ("Overcast", "4 yes"), ("Rain", "3 yes\n2 no"))),
    ]


def gallery(seed):
    return tree_figures(seed) + plane_figures(seed) + other_figures(seed)
