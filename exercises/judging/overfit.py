"""Training and test error against depth, and the pure leaves that rest on a single point."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.judging.depths import errors_by_depth
from exercises.judging.tree_error import OTHER_ROWS
from exercises.marking import Marking, Part, list_part, set_part
from exercises.mistakes import CHOSE_BY_TRAINING
from exercises.source import Source, first_acceptable
from exercises.wording import DEPTH_RULES, counted, letters, listed, tally, tally_order, target_name
from figures.blocks import Block
from figures.plane import PlaneFigure
from figures.plot import Axis, Pin, PlotFigure, Series
from figures.tree import TreeFigure
from graders.choices import ChoiceField, ChoicesField, Option, options_of
from graders.marks import Slip, carried
from graders.numbers import CountField, NumbersField
from trees.evaluation import examples_by_node
from trees.fit import fit
from trees.prediction import best_leaf, majority
from trees.random import pick
from trees.setting import Example, Setting
from trees.tree import DepthCounts, Path, Tree, depth, leaves

PURE_IS_SURE = Mistake(
    "purity-is-certainty",
    "Trusted a leaf because it is pure",
    "A leaf that holds one point is always pure, even if that point is noise. How far to trust a leaf "
    "depends on how many points stand behind it.",
)
UNDER_FOR_OVER = Mistake(
    "underfit-for-overfit",
    "Mixed up underfitting and overfitting",
    "A tree that underfits is too simple: more depth would help on test data too. One that overfits has "
    "learnt the noise: it is better on training data and worse on test data than a smaller tree.",
)
REFITTED_ON_TEST = Mistake(
    "refitted-on-test",
    "Let the test points choose the prediction",
    "A node’s prediction is settled by its training points. Test points only check it, so more than half "
    "of them can be wrong.",
)

type Task = Literal["read", "spot", "count"]

# By level: the task, training rows, test rows, and the most depth and leaves of the fully grown tree.
SHAPES: dict[int, tuple[Task, int, int, int, int]] = {
    1: ("read", 20, 20, 7, 12),
    2: ("spot", 18, 18, 6, 8),
    3: ("count", 15, 15, 4, 6),
}
SPARE, TEST_DRAWS = 16, 60
VERDICTS = (Option("underfits"), Option("fits best"), Option("overfits"))


@dataclass(frozen=True)
class Overfit:
    """`tree` is fully grown. The `task` is to read the plot, to spot lone leaves too, or to count the errors.

    `judged` is the depth, in questions, of the tree to pass a verdict on.
    """

    tree: Tree
    train: tuple[Example, ...]
    test: tuple[Example, ...]
    task: Task = "read"
    judged: int = 1
    depth_counts: DepthCounts = "questions"
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        settle(self, self.tree, examples=self.train + self.test, task="class")
        require(
            self.test and all(self.reached.values()),
            "there must be test rows, and training rows in each leaf",
        )
        require(
            self.judged in self.depths and len(leaves(self.tree)) <= 26,
            "the tree is too shallow or too large",
        )

    @cached_property
    def depths(self) -> range:
        return range(1, depth(self.tree) + 1)

    @cached_property
    def reached(self) -> dict[Path, list[Example]]:
        return examples_by_node(self.tree, self.train)

    @cached_property
    def errors(self) -> tuple[list[int], list[int]]:
        """Training errors and test errors, by depth."""
        training, wrong = errors_by_depth(self.setting, self.tree, self.train, self.test, self.depths)
        return training, list(map(sum, wrong))

    @cached_property
    def best(self) -> int:
        return 1 + self.errors[1].index(min(self.errors[1]))

    @cached_property
    def names(self) -> dict[Path, str]:
        paths = [path for path, _ in leaves(self.tree)]
        return dict(zip(paths, letters(len(paths)), strict=True))

    def shown(self, questions: int) -> int:
        return questions + (self.depth_counts == "nodes")


def generate(rng: Generator, level: int, source: Source) -> Overfit:
    task, trained, tested, deepest, most_leaves = SHAPES[level]
    wanted_depth = pick(rng, (2, 2, 3, 3, 4))

    def attempt() -> Overfit | None:
        setting = source.setting(rng, "class", plain=False, plane=True)
        rows = source.examples(rng, setting, trained + tested + SPARE, noise=0.22)
        train, pool = rows[:trained], rows[trained:]
        tree = fit(setting, train, max_leaves=most_leaves + 1)
        depths = range(1, depth(tree) + 1)
        if not 3 <= len(depths) <= deepest or len(leaves(tree)) > most_leaves:
            return None
        # Of several test sets, take one with a clear dip, and of those one that dips near the wanted depth.
        wrong = np.array(errors_by_depth(setting, tree, train, pool, depths)[1])
        draws = rng.random((TEST_DRAWS, len(pool))).argsort(axis=1)[:, :tested]
        curves = wrong[:, draws].sum(axis=2)
        lowest, runner_up = np.sort(curves, axis=0)[:2]
        clear = (lowest < runner_up) & (curves[-1] > lowest)
        if not clear.any():
            return None
        distance = np.where(clear, abs(curves.argmin(axis=0) + 1 - wanted_depth), np.inf)
        drawn = distance.argmin()
        test = tuple(pool[row] for row in draws[drawn].tolist())
        judged = _to_judge(rng, curves[:, drawn].tolist())
        return Overfit(tree, train, test, task, judged, source.depth_counts, setting)

    return first_acceptable(attempt, "classes that overlap, so that a tree can overfit")


def _to_judge(rng: Generator, test_errors: list[int]) -> int:
    """The best depth, or the worst on one side of it, so that the verdict is plain."""
    best = test_errors.index(min(test_errors))
    sides = [side for side in (range(best), [best], range(best + 1, len(test_errors))) if side]
    return 1 + max(pick(rng, sides), key=test_errors.__getitem__)


def _plot(params: Overfit, *pins: Pin) -> PlotFigure:
    depths = [params.shown(questions) for questions in params.depths]
    top = max(map(max, params.errors)) + 1
    return PlotFigure(
        Axis("maximum depth", depths[0] - Fraction(1, 2), depths[-1] + Fraction(1, 2), depths),
        Axis("errors", 0, top, range(top + 1)),
        [
            Series(name, list(zip(depths, errors, strict=True)))
            for name, errors in zip(("Training", "Test"), params.errors, strict=True)
        ],
        caption="Errors against depth",
        pins=pins,
    )


def _counted_tree(params: Overfit) -> TreeFigure:
    tested = examples_by_node(params.tree, params.test)
    notes = {
        path: f"train {tally(params.setting, rows)}\ntest {tally(params.setting, tested[path])}"
        for path, rows in params.reached.items()
    }
    return TreeFigure(
        params.tree, params.setting, caption="The fully grown tree", notes=notes, letters=params.names
    )


def _plane(params: Overfit, ringed: bool = False) -> PlaneFigure:
    lone = [params.reached[path][0] for path in params.names if ringed and len(params.reached[path]) == 1]
    return PlaneFigure(
        params.setting,
        caption="The leaves of the fully grown tree, with its training points",
        tree=params.tree,
        examples=params.train,
        letters=params.names,
        ringed=[params.train.index(row) for row in lone],
    )


def prompt(params: Overfit) -> Prompt:
    setting = params.setting
    question = [
        f"Trees of growing depth were fitted to predict {target_name(setting)} on {len(params.train)} "
        f"training {setting.noun}s, and tried on {len(params.test)} test {setting.noun}s. "
        f"{DEPTH_RULES[params.depth_counts]}"
    ]
    given: tuple[Block, ...] = (_plot(params), _plane(params)) if params.task == "spot" else (_plot(params),)
    if params.task == "count":
        given = (_counted_tree(params),)
        question.append(
            f"Each node shows the {setting.noun}s that reach it, as {tally_order(setting)}. A shallower "
            "tree is this one cut short: its lowest nodes become leaves, which predict their training "
            f"majority, or {setting.classes[0]} in a tie."
        )
    question.append("Which depth would you use on new data? Of equally good depths, take the smallest.")
    return Prompt(tuple(question), given, tuple(part.field for part in parts(params, {})))


def _depth_part(params: Overfit, own_errors: list[Fraction] | None) -> Part:
    train, test = params.errors
    slips = [
        Slip(
            CHOSE_BY_TRAINING.tag, params.shown(1 + train.index(min(train))), "That is best on training data."
        )
    ]
    if own_errors and len(set(own_errors)) > 1 and list(own_errors) != train:
        own = params.shown(1 + own_errors.index(min(own_errors)))
        slips.insert(0, carried(own, "your own counts"))
    working = f"Test errors are fewest, at {min(test)}, for depth {params.shown(params.best)}."
    return Part(CountField("best_depth", "The depth to use"), params.shown(params.best), working, slips)


def _reading_parts(params: Overfit, own_depth: int | None) -> list[Part]:
    train, test = params.errors
    judged, deepest = params.shown(params.judged), params.shown(params.depths[-1])

    def verdict(best: int) -> str:
        return VERDICTS[(judged >= best) + (judged > best)].value

    at_best = [Slip(OTHER_ROWS.tag, train[params.best - 1], "That is read from the training curve.")]
    right = verdict(params.shown(params.best))
    opposite = verdict(2 * judged - params.shown(params.best))
    verdicts = [Slip(UNDER_FOR_OVER.tag, opposite, "It is the other way round.")]
    if own_depth is not None and own_depth in map(params.shown, params.depths):
        at_best.insert(0, carried(test[own_depth - params.shown(1)], "the depth you chose"))
        verdicts.insert(0, carried(verdict(own_depth), "the depth you chose"))
    gap = test[-1] - train[-1]
    return [
        Part(
            CountField("test_errors", "The test errors at that depth"),
            min(test),
            f"At depth {params.shown(params.best)} the test curve is at {min(test)}.",
            at_best,
        ),
        Part(
            CountField("gap", "How far apart the two curves are at the greatest depth"),
            abs(gap),
            f"At depth {deepest} there are {counted(test[-1], 'test error')} and {train[-1]} in training.",
        ),
        Part(
            ChoiceField("verdict", f"The tree of depth {judged}…", VERDICTS),
            right,
            f"Depth {judged} makes {counted(train[params.judged - 1], 'training error')} and "
            f"{test[params.judged - 1]} on test data, against {train[params.best - 1]} and {min(test)} "
            f"at the best depth, so it {right}."
            if params.judged != params.best
            else f"Depth {judged} is the best on test data, so it neither underfits nor overfits.",
            verdicts,
        ),
    ]


def _counting_parts(params: Overfit) -> list[Part]:
    setting, tested = params.setting, examples_by_node(params.tree, params.test)
    names = [f"depth {params.shown(questions)}" for questions in params.depths]
    span = f"depths {listed(str(params.shown(questions)) for questions in params.depths)}"
    ends = [
        [path for path in params.reached if len(path) == cut or (len(path) < cut and path in params.names)]
        for cut in params.depths
    ]

    def working(reached: dict[Path, list[Example]]) -> str:
        says = {path: best_leaf(setting, rows).value for path, rows in params.reached.items()}
        terms = [[sum(row.target != says[path] for row in reached[path]) for path in paths] for paths in ends]
        sums = (f"{name}: {' + '.join(map(str, t))} = {sum(t)}" for name, t in zip(names, terms, strict=True))
        return f"Leaf by leaf, {'; '.join(sums)}."

    def minority(path: Path) -> int:
        labels = [row.target for row in tested[path]]
        return len(labels) - labels.count(majority(labels, setting.classes)[0])

    refitted = [sum(map(minority, paths)) for paths in ends]
    slips = [Slip(REFITTED_ON_TEST.tag, refitted, "You took the smaller test count in each leaf.")]
    train = NumbersField("training_errors", f"Training errors at {span}", count=len(names))
    test = NumbersField("test_errors", f"Test errors at {span}", count=len(names))
    return [
        list_part(train, params.errors[0], names, working(params.reached)),
        list_part(test, params.errors[1], names, working(tested), slips),
    ]


def _weakest_part(params: Overfit) -> Part:
    sizes = {name: len(params.reached[path]) for path, name in params.names.items()}
    least, most = min(sizes.values()), max(sizes.values())
    weakest = [name for name, size in sizes.items() if size == least]
    label = "The leaves of the fully grown tree whose predictions rest on the least evidence"
    working = (
        f"Only {counted(least, 'training ' + params.setting.noun)} {'stands' if least == 1 else 'stand'} "
        f"behind {'each of ' * (len(weakest) > 1)}{listed(weakest)}, against {most} in the fullest leaf."
    )
    note = "Pure leaves are not all equally sure."
    slips = [Slip(PURE_IS_SURE.tag, picked, note) for picked in (frozenset(), frozenset(sizes))]
    return set_part(ChoicesField("weakest", label, options_of(sizes)), weakest, working, slips)


def parts(params: Overfit, answers: Answers) -> list[Part]:
    if params.task == "count":
        return [
            *_counting_parts(params),
            _depth_part(params, answers.get("test_errors")),
            _weakest_part(params),
        ]
    found = [_depth_part(params, None), *_reading_parts(params, answers.get("best_depth"))]
    return [*found, _weakest_part(params)] if params.task == "spot" else found


def feedback(params: Overfit, answers: Answers) -> tuple[Block, ...]:
    test = dict(zip(map(params.shown, params.depths), params.errors[1], strict=True))
    best, own = params.shown(params.best), answers.get("best_depth")
    pins = [Pin(best, test[best], "best", "right")]
    if own != best and own in test:
        pins.append(Pin(own, test[own], "yours", "wrong"))
    plot = _plot(params, *pins)
    if params.task == "read":
        return (plot,)
    return (plot, _plane(params, ringed=True)) if params.task == "spot" else (_counted_tree(params), plot)


def hints(params: Overfit) -> tuple[str, ...]:
    found = ["Which of the two sets is like new data: the one that the trees learnt from, or the other?"]
    if params.task == "count":
        found.insert(0, "For one depth, find the nodes where walks end. Each predicts its training majority.")
    else:
        found.append(
            "A tree underfits if it is too simple for the pattern, and overfits if it has learnt noise."
        )
    if params.task != "read":
        found.append("A leaf can be pure by luck. How many training points speak for each one?")
    return tuple(found)


def solution(params: Overfit) -> tuple[Step, ...]:
    plot = _plot(params, Pin(params.shown(params.best), min(params.errors[1]), "best", "right"))
    pictures: dict[str, tuple[Block, ...]] = {
        "best_depth": (plot,),
        "weakest": (_plane(params, ringed=True),),
    }
    if params.task == "count":
        pictures["training_errors"] = (_counted_tree(params),)
    lead = {
        "training_errors": "A leaf’s training errors are its smaller count. ",
        "best_depth": "Deeper trees never do worse on training data, so only the test errors can decide. ",
    }
    return tuple(
        Step(lead.get(part.field.name, "") + part.working, pictures.get(part.field.name, ()))
        for part in parts(params, {})
    )


MARKING = Marking(parts)
KIND = Kind(
    name="overfit",
    title="Spot overfitting",
    topic="judging",
    position=2,
    summary="See training error fall and test error turn as a tree deepens, and find the leaves to doubt.",
    levels=(
        "Read the two error curves",
        "Also find the leaves that rest on the least evidence",
        "Work out both curves from the counts in the tree",
    ),
    needs=("tree-error",),
    own_data=True,
    mistakes=(CHOSE_BY_TRAINING, OTHER_ROWS, UNDER_FOR_OVER, PURE_IS_SURE, REFITTED_ON_TEST),
    params=Overfit,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
