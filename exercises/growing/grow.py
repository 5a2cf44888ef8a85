"""Growing a tree split by split. Each step is marked against the student's own earlier splits."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from numpy.random import Generator

from exercises.checks import INFERRED, require
from exercises.contract import Answers, Kind, Prompt, Step, Texts
from exercises.growing import growth, mistakes, scoring
from exercises.growing.decision import Decision, Rules
from exercises.growing.rows import in_order, rows_shown, settle_rows
from exercises.marking import Marking, Part, follow_through
from exercises.mistakes import ALL_POINTS, MINORITY_CLASS
from exercises.source import Source, first_acceptable
from exercises.wording import added, equals, introduction, point_text
from figures.blocks import Block
from figures.overlays import Spot
from graders.choices import ChoiceField, options_of
from graders.field import Field, Mark
from graders.marks import Slip
from graders.numbers import NumberField
from graders.split import Question, SplitField
from trees.evaluation import reaching
from trees.impurity import usual_criterion
from trees.prediction import majority, mean
from trees.setting import Example, Setting, Task
from trees.tree import Node, Point, Tree, walk

SIDES = ("yes", "no")
# By level: features, rows, and different values of each feature.
SHAPES = {1: (1, 6, 6), 2: (2, 6, 3), 3: (2, 9, 4)}


@dataclass(frozen=True)
class Grow:
    """A tree of depth 2 is asked for in three fields, with a prediction for the `point` if there is one.

    With `whole_tree`, the student builds a tree of any depth in one field.
    """

    examples: tuple[Example, ...]
    rules: Rules = Rules(max_depth=2)  # noqa: RUF009 (it is frozen)
    whole_tree: bool = False
    point: Point | None = None
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        settle_rows(self, self.examples, self.rules.criterion)
        require(self.rules == Rules(self.rules.criterion, self.rules.max_depth), "the one limit is max_depth")
        require(self.whole_tree or self.rules.max_depth == 2, "without whole_tree, max_depth must be 2")
        require(self.root.best, "the examples all have one target, so there is no tree to grow")
        names = {feature.name for feature in self.setting.features}
        require(self.point is None or names <= self.point.keys(), "the point needs every feature")

    @cached_property
    def root(self) -> Decision:
        return Decision(self.setting, self.examples, self.rules)


def generate(rng: Generator, level: int, source: Source) -> Grow:
    task: Task = source.own_task or ("number" if level == 2 else "class")
    features, count, values = SHAPES[level]
    limit = 2 if level < 3 or task == "number" else 3

    def attempt() -> Grow | None:
        setting = source.setting(rng, task, features, classes=3 if level == 1 else 2, plane=level < 3)
        *examples, extra = source.examples(rng, setting, count + 1, noise=0.25, values=values)
        if not _worth_growing(Decision(setting, examples, Rules(usual_criterion(setting), limit)), level):
            return None
        rules, rows = Rules(usual_criterion(setting), limit), in_order(setting, examples)
        if level == 3:
            return Grow(rows, rules, True, setting=growth.with_half_steps(setting))
        return Grow(rows, rules, False, extra.point if level == 2 else None, setting)

    return first_acceptable(attempt, "rows that take more than one split to sort out")


def _worth_growing(root: Decision, level: int) -> bool:
    """Whether the tree has the level's size, and every step is one that a student can settle by hand."""
    if not root.best or not root.clear or len(root.candidates) > 6:
        return False
    steps = growth.splitting_nodes(root)
    sizes = {1: (2, 3), 2: (2, 3), 3: (3, 4)}[level]
    return len(steps) in sizes and all(node.clear for node in steps)


def _split_fields(setting: Setting) -> list[SplitField]:
    return [
        SplitField("root", "Step 1: the root’s split", setting.features),
        *(
            SplitField(side, f"Step {step}: the split on its “{side}” side", setting.features, or_none=True)
            for step, side in enumerate(SIDES, 2)
        ),
    ]


def _prediction_field(params: Grow) -> ChoiceField | NumberField:
    setting, label = params.setting, "Step 4: your tree’s prediction"
    if setting.classes:
        return ChoiceField("prediction", label, options_of(setting.classes))
    return NumberField("prediction", label, places=params.root.places, unit=setting.unit)


def _own_question(decision: Decision, answers: Answers, name: str) -> Question | None:
    """The student's question at a node, or the right one where theirs is missing."""
    question = answers.get(name, decision.key)
    return question if decision.same_as(question) else decision.key if name == "root" else None


def _own_tree(params: Grow, answers: Answers) -> Tree:
    if params.whole_tree:
        tree: Tree = answers.get("tree") or growth.grown(params.root)
        return tree
    first = _own_question(params.root, answers, "root")
    assert first is not None
    below = zip(SIDES, params.root.sides(first), strict=True)
    branches = (growth.grown_after(node, _own_question(node, answers, side)) for side, node in below)
    return Node(first.feature, first.threshold, *branches)


def _prediction_part(params: Grow, point: Point, tree: Tree) -> Part:
    path, leaf = walk(tree, point)
    rows, field = reaching(tree, path, params.examples), _prediction_field(params)
    start = f"In this tree the new {params.setting.noun} answers {', then '.join(path)}. Its leaf"
    if params.setting.classes:
        held = scoring.mix(params.setting, scoring.counts_of(params.setting, rows))
        ties = [follow_through(name, "The classes tie.") for name in majority(row.target for row in rows)]
        return Part(field, leaf.value, f"{start} holds {held}, so it predicts {leaf.value}.", ties)
    targets = [row.number for row in rows]
    value = f"({added(targets)}) / {len(rows)} {equals(leaf.number, params.root.places)}"
    working = f"{start} predicts {value if len(rows) > 1 else f'its one target, {leaf.value}'}."
    everyone = mean([row.number for row in params.examples])
    return Part(
        field, leaf.number, working, [Slip(ALL_POINTS.tag, everyone, "That is the mean of all the rows.")]
    )


def parts(params: Grow, answers: Answers) -> list[Part]:
    root = params.root
    if params.whole_tree:
        return [growth.tree_part(root)]
    first = _own_question(root, answers, "root")
    assert first is not None
    nodes = [root, *root.sides(first)]
    found = [node.part(field) for node, field in zip(nodes, _split_fields(params.setting), strict=True)]
    if params.point is not None:
        found.append(_prediction_part(params, params.point, _own_tree(params, answers)))
    return found


def grade(params: Grow, answers: Answers) -> dict[str, Mark]:
    marks = MARKING.grade(params, answers)
    if "root" not in marks or marks["root"].credit or not params.root.same_as(answers["root"]):
        return marks
    # Cutting off a single row makes "none" right without any work, so it counts only beside a right split.
    worked = any(answers.get(side) and marks[side].credit for side in SIDES)
    for side in filter(marks.__contains__, SIDES):
        note = f"This is marked on the rows that your own root sends here. {marks[side].message}"
        if marks[side].credit and not worked:
            marks[side] = Mark(Fraction(0), f"{note} But that root left nothing to decide here.")
        else:
            marks[side] = replace(marks[side], message=note)
    return marks


def wrong_answers(params: Grow) -> dict[str, Texts]:
    return growth.wrong_trees(params.root) if params.whole_tree else MARKING.wrong_answers(params)


def prompt(params: Grow) -> Prompt:
    setting, rules = params.setting, params.rules
    goal = f"{'highest' if rules.criterion == 'entropy' else 'lowest'} {scoring.SCORE_NAMES[rules.criterion]}"
    method = f"At each node, take the split with the {goal}; if several tie, take any."
    if params.whole_tree:
        limit = f", or that has {rules.max_depth} questions above it" if rules.max_depth else ""
        task = [f"Grow the whole tree. Stop at a node whose rows {scoring.all_alike(setting)}{limit}."]
        fields: list[Field[Any]] = [growth.tree_field(setting, params.root.places)]
    else:
        task = [
            "Split the root, then each of its two sides. "
            f"Answer “none” for a side whose rows {scoring.all_alike(setting)}."
        ]
        fields = [*_split_fields(setting)]
        if params.point is not None:
            task.append(f"Last, predict for a new {setting.noun} with {point_text(setting, params.point)}.")
            fields.append(_prediction_field(params))
    return Prompt(
        (
            f"{introduction(setting, 'You will grow a tree that predicts')} {method}",
            *task,
            f"{scoring.conventions(rules.criterion)} Each step is marked against your own earlier splits.",
        ),
        rows_shown(setting, params.examples, fills="tree" if params.whole_tree else "root yes no"),
        tuple(fields),
    )


def feedback(params: Grow, answers: Answers) -> tuple[Block, ...]:
    spots = [] if params.point is None else [Spot(params.point, f"new {params.setting.noun}")]
    if not answers.keys() & {"tree", "root"}:
        return growth.tree_shown(params.root, growth.grown(params.root), "The finished tree", spots)
    return growth.own_tree_shown(params.root, _own_tree(params, answers), spots)


def hints(params: Grow) -> tuple[str, ...]:
    return (
        "Start with all the rows. Try each gap between neighbouring values, and score the split it makes.",
        "Judge a split by its own score alone. The method is greedy: it never looks ahead to later splits.",
        "Then treat each side as a fresh problem, with only its own rows. Any feature may be used again.",
    )


def solution(params: Grow) -> tuple[Step, ...]:
    steps = growth.growing_steps(params.root)
    if params.point is None or params.whole_tree:
        return steps
    prediction = _prediction_part(params, params.point, growth.grown(params.root))
    return *steps, Step(prediction.working, feedback(params, {}))


MARKING = Marking(parts)
KIND = Kind(
    name="grow",
    title="Grow a tree",
    topic="growing",
    position=4,
    summary="Grow a tree from its training rows, one best split at a time.",
    levels=(
        "Two layers of splits on one feature, by Gini",
        "A regression tree on two features, and its prediction",
        "Build a whole tree on the plane, up to three questions deep",
    ),
    needs=("best-split",),
    own_data=True,
    mistakes=(
        mistakes.NEVER_REUSES,
        mistakes.WORST_SPLIT,
        mistakes.CUT_AT_MEAN,
        mistakes.UNWEIGHTED,
        mistakes.SPLIT_PURE,
        mistakes.STOPPED_TOO_SOON,
        mistakes.BROKE_LIMIT,
        MINORITY_CLASS,
        ALL_POINTS,
    ),
    params=Grow,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=wrong_answers,
    grade=grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
