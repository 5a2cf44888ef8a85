"""Walk a point down a tree: the turns it takes, and the prediction it gets."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations
from typing import Any

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.marking import Marking, Part
from exercises.mistakes import EQUAL_GOES_RIGHT, SWAPPED_BRANCHES, WRONG_FEATURE
from exercises.source import Source
from exercises.wording import introduction, point_text, question_text, questions_on, turn_text
from figures.blocks import Block
from figures.overlays import Spot
from figures.plane import PlaneFigure
from figures.tree import TreeFigure
from graders.choices import ChoiceField, options_of
from graders.field import Field, Mark
from graders.marks import Slip, carried
from graders.numbers import NumberField
from graders.path import PathField
from trees.box import box_at
from trees.random import pick, random_point, shuffled
from trees.setting import Setting
from trees.tree import Leaf, Node, Path, Point, Tree, Turn, leaves, subtrees, walk

STOPPED_EARLY = Mistake(
    "stopped-early",
    "Stopped before reaching a leaf",
    "Only a leaf holds a prediction. As long as you are at a question, answer it and go on down.",
)

PATH = PathField("path", "Its answers, from the root down", weight=2)
# By level: features, classes, leaves, turns, and how often the point lies on a threshold.
SHAPES = {1: (2, 2, 4, 2, 0.0), 2: (2, 3, 6, 3, 0.7), 3: (4, 3, 8, 4, 0.5)}


@dataclass(frozen=True, slots=True)
class Walk:
    tree: Tree
    point: Point
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        require(isinstance(self.tree, Node), "the tree needs at least one question")
        settle(self, self.tree, points=[self.point])


def generate(rng: Generator, level: int, source: Source) -> Walk:
    features, classes, size, turns, chance = SHAPES[level]
    setting = source.setting(rng, features=features, classes=classes)
    tree = source.random_tree(rng, setting, size, turns)
    on_threshold = rng.random() < chance
    paths = [path for path, _ in leaves(tree) if source.tree or len(path) == turns]
    for path in shuffled(rng, paths):
        if (box := box_at(tree, path)).empty:
            continue
        point = dict(random_point(rng, setting, box))
        edges = [
            (name, side.high)
            for name, side in box.sides.items()
            if side.high is not None and not setting.feature(name).category
        ]
        if not on_threshold:
            break
        if edges:
            point.update([pick(rng, edges)])
            if strict_path(tree, point) != swapped_path(tree, point):
                break
    return Walk(tree, point, setting)


def _path_by(tree: Tree, says_yes: Callable[[Node], bool]) -> Path:
    path: list[Turn] = []
    while isinstance(tree, Node):
        path.append("yes" if says_yes(tree) else "no")
        tree = tree.child(path[-1])
    return tuple(path)


def strict_path(tree: Tree, point: Point) -> Path:
    return _path_by(tree, lambda node: point[node.feature] < node.threshold)


def swapped_path(tree: Tree, point: Point) -> Path:
    return _path_by(tree, lambda node: node.turn(point) == "no")


def _prediction_field(params: Walk) -> Field[Any]:
    setting, label = params.setting, "The prediction"
    if setting.classes:
        return ChoiceField("prediction", label, options_of(setting.classes))
    rounded = any("/" in leaf.value for _, leaf in leaves(params.tree))
    return NumberField("prediction", label, places=2 if rounded else None, unit=setting.unit)


def _figures(params: Walk, tree: TreeFigure, *spots: Spot) -> tuple[Block, ...]:
    setting = params.setting
    names = {feature.name for feature in setting.features if not feature.category}
    if len(setting.features) != 2 or len(names & params.point.keys()) != 2:
        return (tree,)
    return replace(tree, linked=True), PlaneFigure(setting, tree=params.tree, spots=spots, linked=True)


def prompt(params: Walk) -> Prompt:
    setting = params.setting
    return Prompt(
        (
            f"{introduction(setting)} A new {setting.noun} has {point_text(setting, params.point)}.",
            "Walk it from the root to a leaf. How does it answer each question, and what is predicted?",
        ),
        _figures(params, TreeFigure(params.tree, setting, input=PATH.name)),
        (PATH, _prediction_field(params)),
    )


def _mark_path(params: Walk, key: Path, given: Path) -> Mark:
    """Credit for the turns before the first wrong one, which the message explains."""
    asked = questions_on(params.tree, key)
    agreed = next(k for k in range(len(key) + 1) if k == len(key) or given[k : k + 1] != key[k : k + 1])
    if agreed == len(key):
        message = f"Your first {len(key)} turns are right, but they reach a leaf, and the walk ends there."
        return Mark(Fraction(agreed, len(given)), message)
    node, credit = asked[agreed], Fraction(agreed, len(key))
    reason = turn_text(params.setting, node, params.point)
    if agreed == len(given):
        return Mark(credit, f"You stopped at a question, which predicts nothing. {reason}", STOPPED_EARLY.tag)
    tag = EQUAL_GOES_RIGHT.tag if params.point[node.feature] == node.threshold else None
    return Mark(credit, f"Turn {agreed + 1} is the first wrong one. {reason}", tag)


def _path_slips(params: Walk, key: Path) -> list[Slip]:
    tree, point = params.tree, params.point
    methods = [
        (EQUAL_GOES_RIGHT, strict_path(tree, point), "A value on the threshold answers yes."),
        (SWAPPED_BRANCHES, swapped_path(tree, point), "You took the opposite branch at every question."),
    ]
    measured = [f for f in params.setting.features if f.name in point and not f.category]
    for one, other in combinations(measured[:6], 2):
        first, second = point[one.name], point[other.name]
        # Nobody takes 1,200 mm of rain for a temperature.
        if other.low <= first <= other.high and one.low <= second <= one.high:
            path, _ = walk(tree, {**point, one.name: second, other.name: first})
            methods.append((WRONG_FEATURE, path, f"Did you exchange {one.label} and {other.label}?"))
    if len(key) > 1:
        methods.append((STOPPED_EARLY, key[:-1], ""))
    marks = [(m, path, note, _mark_path(params, key, path)) for m, path, note in methods if path != key]
    return [Slip(m.tag, path, f"{mark.message} {note}".strip(), mark.credit) for m, path, note, mark in marks]


def parts(params: Walk, answers: Answers) -> tuple[Part, Part]:
    key, leaf = walk(params.tree, params.point)
    given = answers.get(PATH.name)
    path = Part(
        PATH,
        key,
        f"The path is {PATH.write(key)}.",
        () if given == key else _path_slips(params, key),
        judge=lambda wrong: _mark_path(params, key, wrong),
    )
    field = _prediction_field(params)

    def value(reached: Leaf) -> str | Fraction:
        return reached.value if params.setting.classes else reached.number

    own = dict(subtrees(params.tree)).get(given) if given and given != key else None
    slips = [carried(value(own), "your own path")] if isinstance(own, Leaf) else []
    working = f"The {params.setting.noun} reaches the leaf that predicts {leaf.value}."
    return path, Part(field, value(leaf), working, slips)


def feedback(params: Walk, answers: Answers) -> tuple[Block, ...]:
    key, _ = walk(params.tree, params.point)
    given = answers.get(PATH.name)
    wrong = given not in (None, key)
    caption = "The right path, and where yours leaves it" if wrong else "The path to the leaf"
    tree = TreeFigure(params.tree, params.setting, caption=caption, path=key, student_path=given)
    return _figures(params, tree, Spot(params.point, f"new {params.setting.noun}"))


def hints(params: Walk) -> tuple[str, ...]:
    assert isinstance(params.tree, Node)
    return (
        f"Start at the root, {question_text(params.setting, params.tree)}. Which of the "
        f"{params.setting.noun}’s values does it ask about?",
        "“≤” means “at most”. If that is true, answer yes and go left. If not, answer no and go right.",
        "Go on until there is no question left to answer. The leaf you are in holds the prediction.",
    )


def solution(params: Walk) -> tuple[Step, ...]:
    tree, setting = params.tree, params.setting
    key, leaf = walk(tree, params.point)
    spot = Spot(params.point, f"new {setting.noun}")
    steps = [
        Step(
            turn_text(setting, node, params.point),
            _figures(params, TreeFigure(tree, setting, path=key[:turn]), spot),
        )
        for turn, node in enumerate(questions_on(tree, key), start=1)
    ]
    ending = f"That is a leaf. The path is {PATH.write(key)}, and the prediction is {leaf.value}."
    return (*steps, Step(ending, feedback(params, {})))


MARKING = Marking(parts)
KIND = Kind(
    name="walk",
    title="Walk a point down a tree",
    topic="reading",
    position=2,
    summary="Answer each question for a new point, and find the leaf that predicts for it.",
    levels=(
        "Two questions on two features",
        "Three questions, often for a point exactly on a threshold",
        "Four questions on four features, with no plane to help",
    ),
    own_data=True,
    own_tree=True,
    mistakes=(EQUAL_GOES_RIGHT, SWAPPED_BRANCHES, WRONG_FEATURE, STOPPED_EARLY),
    params=Walk,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
