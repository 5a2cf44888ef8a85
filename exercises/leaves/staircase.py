"""A number tree on one feature draws a staircase: its steps, its error, and what it says beyond the data."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import median

from numpy.random import Generator

from exercises.by_hand import last_place, preferring
from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.leaves.leaf_mean import FEATURE_MEAN, MEDIAN, SUM
from exercises.marking import Marking, Part, list_part
from exercises.mistakes import EQUAL_GOES_RIGHT, EXTRAPOLATED, MSE_FOR_RSS, RSS_FOR_MSE, UNSQUARED
from exercises.source import Source
from exercises.wording import added, equals, examples_table, letters, listed, number, target_name, with_unit
from figures.blocks import Block
from figures.plot import Axis, Pin, PlotFigure, Series, Steps
from figures.tree import TreeFigure
from graders.field import Mark
from graders.marks import Slip, carried
from graders.numbers import NumberField, NumbersField
from trees.evaluation import examples_by_node, refitted
from trees.fit import fit
from trees.prediction import mean, squared_error
from trees.random import pick
from trees.setting import Example, Feature, Setting
from trees.tree import Tree, leaves, questions

NEAREST_POINT = Mistake(
    "nearest-point-for-leaf",
    "Gave the target of the nearest point",
    "A leaf keeps one number, the mean of its targets. The single points that made it are forgotten.",
)

# By level: training points, and steps.
SHAPES = {1: (5, 2), 2: (7, 3), 3: (9, 4)}


@dataclass(frozen=True)
class Staircase:
    """`beyond` lies past the data. With `on_edge`, a threshold, the error asked for is the mean one."""

    tree: Tree
    examples: tuple[Example, ...]
    beyond: Fraction
    on_edge: Fraction | None = None
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        settle(self, self.tree, examples=self.examples, task="number")
        require(len({node.feature for _, node in questions(self.tree)}) == 1, "the tree must use one feature")
        require(all(self.groups) and len(self.groups) <= 26, "each of up to 26 leaves needs an example")
        require(self.beyond > max(self.edges), "beyond must be above every threshold")
        require(self.on_edge in (None, *self.edges), "on_edge must be a threshold")

    @cached_property
    def feature(self) -> Feature:
        return self.setting.feature(questions(self.tree)[0][1].feature)

    @cached_property
    def edges(self) -> list[Fraction]:
        return sorted(node.threshold for _, node in questions(self.tree))

    @cached_property
    def groups(self) -> list[list[Example]]:
        reached = examples_by_node(self.tree, self.examples)
        return [reached[path] for path, _ in leaves(self.tree)]

    @cached_property
    def targets(self) -> list[list[Fraction]]:
        return [[row.number for row in group] for group in self.groups]

    @cached_property
    def heights(self) -> list[Fraction]:
        return [mean(targets) for targets in self.targets]


def generate(rng: Generator, level: int, source: Source) -> Staircase:
    count, steps = SHAPES[level]

    def attempt() -> Staircase | None:
        setting = source.setting(rng, "number", features=1, plane=True)
        (feature,) = setting.features
        rows = sorted(source.examples(rng, setting, count, 0.16), key=lambda row: row.point[feature.name])
        tree = fit(setting, rows, max_leaves=steps, min_leaf=2)
        edges = [node.threshold for _, node in questions(tree)]
        if len({leaf.value for _, leaf in leaves(tree)}) < steps:
            return None
        beyond = max(feature.high, rows[-1].point[feature.name]) + pick(rng, (2, 3, 4)) * feature.step
        return Staircase(tree, tuple(rows), beyond, pick(rng, edges) if level == 3 else None, setting)

    def is_ideal(params: Staircase) -> bool:
        step = last_place([row.number for row in params.examples])
        easy = level == 3 or all((height / step).denominator <= 2 for height in params.heights)
        varied = sum(len(set(targets)) > 1 for targets in params.targets) >= max(2, steps - 1)
        return easy and varied and params.heights[-1] != params.targets[-1][-1]

    return preferring(attempt, is_ideal, f"data that gives a staircase of {steps} steps", tries=8)


def _fields(params: Staircase) -> tuple[NumbersField, list[NumberField]]:
    names, label, unit = letters(len(params.groups)), params.feature.label, params.setting.unit
    error = "The sum of squared errors" if params.on_edge is None else "The mean squared error"
    others = [NumberField("error", f"{error} on the training data", places=2, several_steps=True)]
    for name, x in (("on_edge", params.on_edge), ("beyond", params.beyond)):
        if x is not None:
            others.append(NumberField(name, f"The prediction at {label} = {number(x)}", places=2, unit=unit))
    heights = f"The heights of steps {listed(names)}"
    return NumbersField("heights", heights, places=2, unit=unit, count=len(names)), others


def _tree_figure(params: Staircase, covered: bool) -> TreeFigure:
    paths = [path for path, _ in leaves(params.tree)]
    names = dict(zip(paths, letters(len(paths)), strict=True))
    tree = params.tree if covered else refitted(params.setting, params.tree, params.examples)
    return TreeFigure(tree, params.setting, letters=names, hidden=paths if covered else ())


def _plot(params: Staircase, caption: str, *steps: Steps, pins: Sequence[Pin] = ()) -> PlotFigure:
    feature = params.feature
    points = [(row.point[feature.name], row.number) for row in params.examples]
    return PlotFigure(
        Axis(with_unit(feature.label, feature.unit), feature.low, params.beyond + feature.step),
        Axis(target_name(params.setting)),
        [Series("Training data", points, "dots"), *steps],
        caption=caption,
        pins=pins,
    )


def prompt(params: Staircase) -> Prompt:
    setting, (heights, others) = params.setting, _fields(params)
    return Prompt(
        (
            f"This tree was fitted to the {setting.noun}s in the table, to predict {target_name(setting)} "
            f"from {params.feature.label} alone. Plotted, its predictions form a staircase, with a step for "
            "each leaf.",
            "How high is each step, how large is the error, and what does the tree predict for new values?",
        ),
        (_tree_figure(params, covered=True), examples_table("The training data", setting, params.examples)),
        (heights, *others),
    )


def _heights_part(params: Staircase, field: NumbersField) -> Part:
    names = letters(len(params.groups))
    means = (
        f"{name} is ({added(targets)}) / {len(targets)} {equals(height)}"
        for name, targets, height in zip(names, params.targets, params.heights, strict=True)
    )
    across = [mean([row.point[params.feature.name] for row in group]) for group in params.groups]
    slips = [
        Slip(MEDIAN.tag, [median(targets) for targets in params.targets], "Those are the medians."),
        Slip(SUM.tag, [sum(targets) for targets in params.targets], "Those are the sums."),
        Slip(FEATURE_MEAN.tag, across, f"Those are the means of {params.feature.label}."),
    ]
    return list_part(field, params.heights, names, f"Each step is a mean: {'; '.join(means)}.", slips)


def _error_part(params: Staircase, field: NumberField, own: Sequence[Fraction] | None) -> Part:
    count, averaged = len(params.examples), params.on_edge is not None
    divisor = count if averaged else 1
    by_step = list(map(squared_error, params.targets, params.heights, strict=False))
    total = sum(by_step, Fraction(0))
    misses = sum(abs(y - h) for ys, h in zip(params.targets, params.heights, strict=True) for y in ys)
    slips = [
        Slip(RSS_FOR_MSE.tag, total, f"That is the sum, not yet divided by {count}.")
        if averaged
        else Slip(MSE_FOR_RSS.tag, total / count, f"You divided by {count}, but the total is wanted."),
        Slip(UNSQUARED.tag, Fraction(misses, divisor), "You did not square the misses."),
    ]
    if own:
        own_error = Fraction(sum(map(squared_error, params.targets, own, strict=False)), divisor)
        slips.insert(0, carried(own_error, "your own steps"))
    working = f"Step by step, the squared misses add up to {added(by_step)} {equals(total)}"
    working += f", and dividing by {count} gives {number(total / count)}." if averaged else "."
    return Part(field, total / divisor, working, slips)


def _beyond_part(params: Staircase, field: NumberField, own: Sequence[Fraction] | None) -> Part:
    heights, name = params.heights, params.feature.name
    working = (
        f"Everything above {number(params.edges[-1])} is on the last step, "
        f"so the prediction stays at {number(heights[-1])}."
    )
    first, *_, last = sorted(params.examples, key=lambda row: row.point[name])
    slope = (heights[-1] - heights[0]) / (last.point[name] - first.point[name])
    trend = "A tree does not carry a trend on."
    slips = [
        *([carried(own[-1], "your own last step")] if own else []),
        Slip(NEAREST_POINT.tag, last.number, "That is the target of the last point."),
        Slip(EXTRAPOLATED.tag, heights[-1] + slope * (params.beyond - last.point[name]), trend),
    ]

    def judge(value: Fraction) -> Mark:
        # A near miss is a slip of arithmetic, not a belief about trees.
        if (value - heights[-1]) * slope > 0 and abs(value - heights[-1]) > abs(heights[-1] - heights[0]) / 5:
            return Mark(Fraction(0), f"{trend} {working}", EXTRAPOLATED.tag)
        return Mark(Fraction(0), working)

    return Part(field, heights[-1], working, slips, judge=judge)


def parts(params: Staircase, answers: Answers) -> list[Part]:
    heights_field, (error_field, *point_fields) = _fields(params)
    own = answers.get("heights")
    found = [_heights_part(params, heights_field), _error_part(params, error_field, own)]
    if params.on_edge is not None:
        step = params.edges.index(params.on_edge)
        slips = [
            *([carried(own[step], "your own step there")] if own else []),
            Slip(EQUAL_GOES_RIGHT.tag, params.heights[step + 1], "That is the step to the right."),
        ]
        working = (
            f"A value equal to the threshold {number(params.on_edge)} answers yes, so it is on the step to "
            f"the left, at {number(params.heights[step])}."
        )
        found.append(Part(point_fields[0], params.heights[step], working, slips))
    return [*found, _beyond_part(params, point_fields[-1], own)]


def feedback(params: Staircase, answers: Answers) -> tuple[Block, ...]:
    heights_field, (*_, beyond_field) = _fields(params)
    steps = [Steps("The tree", params.edges, params.heights)]
    if (own := answers.get("heights")) and not heights_field.matches(own, params.heights):
        steps.insert(0, Steps("Your steps", params.edges, own))
    pins = [Pin(params.beyond, params.heights[-1], number(params.heights[-1]), "right")]
    if (beyond := answers.get("beyond")) is not None and not beyond_field.matches(beyond, params.heights[-1]):
        pins.append(Pin(params.beyond, beyond, "yours", "wrong"))
    return _tree_figure(params, covered=False), _plot(params, "The staircase", *steps, pins=pins)


def hints(params: Staircase) -> tuple[str, ...]:
    return (
        f"The thresholds cut {params.feature.label} into stretches, one for each leaf. Sort the rows.",
        "A step is as high as its leaf’s prediction. A row’s miss is measured from its own step.",
        "Walk a new value down the tree like any other. Can it end anywhere but in one of these leaves?",
    )


def solution(params: Staircase) -> tuple[Step, ...]:
    heights, error, *points = parts(params, {})
    names = letters(len(params.groups))
    placed = [(row, k) for k, group in enumerate(params.groups) for row in group]
    columns = [
        ("Step", [names[k] for _, k in placed]),
        ("Miss²", [number((row.number - params.heights[k]) ** 2) for row, k in placed]),
    ]
    rows, plot = [row for row, _ in placed], feedback(params, {})[-1]
    return (
        Step(
            f"The staircase jumps at {listed(map(number, params.edges))}, and each row falls on one step.",
            (examples_table("The rows on their steps", params.setting, rows, extra=columns[:1]),),
        ),
        Step(heights.working, (_plot(params, "The steps", Steps("The tree", params.edges, params.heights)),)),
        Step(error.working, (examples_table("The squared misses", params.setting, rows, extra=columns),)),
        *(Step(part.working, (plot,)) for part in points),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="staircase",
    title="A tree draws a staircase",
    topic="leaves",
    position=3,
    summary="Find the steps and the error of a number tree on one feature, and predict beyond the data.",
    levels=(
        "Two steps from five points",
        "Three steps from seven points",
        "Four steps, the mean squared error, and a value on the edge of a step",
    ),
    needs=("leaf-mean",),
    own_data=True,
    mistakes=(
        *(MEDIAN, SUM, FEATURE_MEAN, UNSQUARED, MSE_FOR_RSS, RSS_FOR_MSE),
        *(EXTRAPOLATED, NEAREST_POINT, EQUAL_GOES_RIGHT),
    ),
    params=Staircase,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
