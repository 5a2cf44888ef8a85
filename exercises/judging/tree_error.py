"""How well a tree does on its training rows and on test rows: accuracy, confusion matrix or MSE."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product

from numpy.random import Generator

from exercises.by_hand import every_question_matters, last_place, preferring, with_round_leaves
from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.marking import Marking, Part, list_part
from exercises.mistakes import RSS_FOR_MSE, UNSQUARED
from exercises.source import Source
from exercises.wording import added, equals, examples_table, introduction, listed, number, ratio
from figures.blocks import Block, Table
from figures.tree import TreeFigure
from graders.choices import SequenceField, options_of
from graders.marks import Slip, carried
from graders.numbers import CountField, NumberField, NumbersField
from trees.evaluation import accuracy, confusion, mean_squared_error, predict
from trees.exact import read_exact
from trees.fit import fit
from trees.prediction import mean
from trees.random import pick
from trees.setting import Example, Setting, Task
from trees.tree import Tree, leaves

ERROR_FOR_ACCURACY = Mistake(
    "error-rate-for-accuracy",
    "Gave the error rate as the accuracy",
    "Accuracy is the share of rows that the tree gets right. The share it gets wrong is the error rate, "
    "and the two add up to 1.",
)
OTHER_ROWS = Mistake(
    "training-for-test",
    "Mixed up training and test rows",
    "Training rows are those the tree was fitted on, so they flatter it. Test rows were kept back, and "
    "show how it does on new data. Score each set on its own.",
)
TRANSPOSED = Mistake(
    "transposed-confusion",
    "Swapped the true and the predicted class",
    "A confusion matrix keeps the two sorts of error apart. For each row, note what it really is, and "
    "then what the tree says it is.",
)
COPIED_TARGETS = Mistake(
    "targets-for-predictions",
    "Gave the true values as predictions",
    "The tree never sees a test row’s target. Walk the row down by its features alone, and only then "
    "compare the leaf’s answer with the truth.",
)

# By level: training rows, test rows and leaves. Class tables vary by a row, so that their scores vary.
SHAPES: dict[Task, dict[int, tuple[int, int, int]]] = {
    "class": {1: (6, 4, 2), 2: (8, 7, 3), 3: (10, 9, 4)},
    "number": {1: (4, 3, 2), 2: (6, 4, 3), 3: (8, 5, 3)},
}


@dataclass(frozen=True)
class TreeError:
    """With `matrix`, the test rows are counted into a confusion matrix instead of being listed."""

    tree: Tree
    train: tuple[Example, ...]
    test: tuple[Example, ...]
    matrix: bool = False
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        require(
            self.train and 1 <= len(self.test) <= 50, "there must be training rows, and 1 to 50 test rows"
        )
        settle(self, self.tree, examples=self.train + self.test)
        require(not self.matrix or len(self.setting.classes) == 2, "a confusion matrix needs two classes")

    @cached_property
    def test_names(self) -> tuple[str, ...]:
        return tuple(f"row {len(self.train) + row}" for row in range(1, len(self.test) + 1))

    @cached_property
    def cells(self) -> dict[str, tuple[str, str]]:
        """The true and the predicted class of each count in the matrix, by field name."""
        names = ("first_as_first", "first_as_second", "second_as_first", "second_as_second")
        return dict(zip(names, product(self.setting.classes, self.setting.classes), strict=True))


def generate(rng: Generator, level: int, source: Source) -> TreeError:
    task = source.own_task or ("number" if level == 3 else "class")
    trained, tested, size = SHAPES[task][level]
    if task == "class":
        trained, tested = trained + pick(rng, (-1, 0, 1)), tested + pick(rng, (0, 1))
    flawless = rng.random() < 0.4

    def attempt() -> TreeError | None:
        setting = source.setting(rng, task)
        rows = source.examples(rng, setting, trained + tested, noise=0.25 if setting.classes else 0.12)
        tree = fit(setting, rows[:trained], max_leaves=size, min_leaf=1 if setting.classes else 2)
        if task == "number":
            tree = with_round_leaves(tree, last_place([row.number for row in rows]))
        if len(leaves(tree)) < min(size, 3) or not every_question_matters(tree):
            return None
        return TreeError(tree, rows[:trained], rows[trained:], task == "class" and level > 1, setting)

    def is_ideal(params: TreeError) -> bool:
        if len({predict(params.tree, row.point) for row in params.test}) < 2:
            return False
        if task == "number":
            training = mean_squared_error(params.tree, params.train)
            return 0 < training < mean_squared_error(params.tree, params.test)
        counts, classes = confusion(params.tree, params.test), params.setting.classes
        lopsided = counts[classes[0], classes[-1]] != counts[classes[-1], classes[0]]
        tested, trained = accuracy(params.tree, params.test), accuracy(params.tree, params.train)
        return (lopsided or level == 1) and Fraction(1, 2) <= tested < trained and (trained < 1 or flawless)

    return preferring(attempt, is_ideal, "rows that give a tree with different leaves", tries=6)


def _table(params: TreeError, test: bool, scored: bool = False, own: Sequence[str] = ()) -> Table:
    rows, setting = params.test if test else params.train, params.setting
    caption, first = ("Test rows", len(params.train) + 1) if test else ("Training rows", 1)
    if not scored:
        return examples_table(caption, setting, rows, first=first)
    said = [predict(params.tree, row.point) for row in rows]
    extra: list[tuple[str, Sequence[str]]] = [("Tree", said)]
    wrong = [place for place, row in enumerate(rows) if setting.classes and row.target != said[place]]
    if setting.classes:
        caption += ", with the tree’s errors marked"
    else:
        extra.append(("Miss²", [number(miss**2) for miss in _misses(params.tree, rows)]))
    if own and list(own) != said:
        extra.append(("Yours", own))
    return examples_table(caption, setting, rows, marked=wrong, first=first, extra=extra)


def _misses(tree: Tree, rows: Sequence[Example]) -> list[Fraction]:
    return [row.number - read_exact(predict(tree, row.point)) for row in rows]


def _matrix_table(params: TreeError, caption: str, counts: Counter[tuple[str, str]]) -> Table:
    classes = params.setting.classes
    rows = tuple((f"Really {true}", *(str(counts[true, said]) for said in classes)) for true in classes)
    return Table(caption, ("Test rows", *(f"Predicted {said}" for said in classes)), rows)


def prompt(params: TreeError) -> Prompt:
    setting = params.setting
    if setting.classes:
        measure = "Its accuracy on a set of rows is the share of them that it gets right."
    else:
        measure = (
            "Take its leaves as printed. Its mean squared error (MSE) is the mean of its squared misses."
        )
    return Prompt(
        (
            f"{introduction(setting)} It was fitted on the training rows, and has never seen the test rows.",
            f"How well does it do on each? {measure}",
        ),
        (TreeFigure(params.tree, setting), _table(params, test=False), _table(params, test=True)),
        tuple(part.field for part in parts(params, {})),
    )


def _predictions_part(params: TreeError) -> Part:
    setting, names = params.setting, params.test_names
    said = [predict(params.tree, row.point) for row in params.test]
    label, working = (
        "The tree’s predictions for the test rows",
        f"In order, the tree predicts {listed(said)}.",
    )
    note = "Those are the true values."
    if setting.classes:
        choice = SequenceField("predictions", label, options_of(setting.classes), names)
        copied = Slip(COPIED_TARGETS.tag, tuple(row.target for row in params.test), note)
        return list_part(choice, said, names, working, [copied])
    numbers = NumbersField("predictions", f"{label}, in order", unit=setting.unit, count=len(names))
    copied = Slip(COPIED_TARGETS.tag, [row.number for row in params.test], note)
    return list_part(numbers, list(map(read_exact, said)), names, working, [copied])


def _matrix_parts(params: TreeError) -> list[Part]:
    outcomes = [(row.target, predict(params.tree, row.point)) for row in params.test]
    found = []
    for name, (true, said) in params.cells.items():
        rows = [
            row for row, outcome in zip(params.test_names, outcomes, strict=True) if outcome == (true, said)
        ]
        field = CountField(name, f"Test rows that are really {true} and predicted {said}")
        slips = [Slip(TRANSPOSED.tag, outcomes.count((said, true)), f"That counts {said} predicted {true}.")]
        found.append(Part(field, len(rows), f"Really {true} and predicted {said}: {listed(rows)}.", slips))
    return found


def _own_test_score(params: TreeError, answers: Answers) -> Fraction | None:
    """The test score that follows from the student's earlier answers, unless they made it trivial."""
    score: Fraction | None = None
    if params.matrix:
        counts = [answers.get(name, -1) for name in params.cells]
        if min(counts) >= 0 and counts[1] + counts[2]:
            score = Fraction(counts[0] + counts[3], sum(counts))
    elif own := answers.get("predictions"):
        pairs = list(zip(params.test, own, strict=True))
        if not params.setting.classes:
            score = mean([(row.number - said) ** 2 for row, said in pairs])
        elif right := [row for row, said in pairs if row.target == said]:
            score = Fraction(len(right), len(pairs)) % 1
    return score or None


def _score_part(params: TreeError, test: bool, own: Fraction | None = None) -> Part:
    rows, others = (params.test, params.train) if test else (params.train, params.test)
    name, other_name = ("test", "training") if test else ("training", "test")
    slips = [carried(own, "your answers above")] if own else []
    swapped = f"That is the score on the {other_name} rows."
    if params.setting.classes:
        key = accuracy(params.tree, rows)
        field = NumberField(f"{name}_accuracy", f"Accuracy on the {name} rows", places=2, share=True)
        working = f"Of the {name} rows it gets {ratio(int(key * len(rows)), len(rows))} right."
        slips.append(Slip(ERROR_FOR_ACCURACY.tag, 1 - key, "That is the share it gets wrong."))
        slips.append(Slip(OTHER_ROWS.tag, accuracy(params.tree, others), swapped))
        return Part(field, key, working, slips)
    misses = _misses(params.tree, rows)
    key = mean([miss**2 for miss in misses])
    field = NumberField(f"{name}_error", f"MSE on the {name} rows", places=2, several_steps=True)
    working = f"The {name} MSE is ({added(miss**2 for miss in misses)}) / {len(rows)} {equals(key)}."
    slips += [
        Slip(RSS_FOR_MSE.tag, key * len(rows), f"That is the sum, not yet divided by {len(rows)}."),
        Slip(UNSQUARED.tag, mean([abs(miss) for miss in misses]), "You did not square the misses."),
        Slip(OTHER_ROWS.tag, mean_squared_error(params.tree, others), swapped),
    ]
    return Part(field, key, working, slips)


def parts(params: TreeError, answers: Answers) -> list[Part]:
    return [
        _score_part(params, test=False),
        *(_matrix_parts(params) if params.matrix else [_predictions_part(params)]),
        _score_part(params, test=True, own=_own_test_score(params, answers)),
    ]


def feedback(params: TreeError, answers: Answers) -> tuple[Block, ...]:
    own = [said if isinstance(said, str) else number(said) for said in answers.get("predictions", ())]
    blocks: list[Block] = [
        TreeFigure(params.tree, params.setting),
        _table(params, test=False, scored=True),
        _table(params, test=True, scored=True, own=own),
    ]
    if params.matrix:
        blocks.append(_matrix_table(params, "The confusion matrix", confusion(params.tree, params.test)))
    return tuple(blocks)


def hints(params: TreeError) -> tuple[str, ...]:
    if not params.setting.classes:
        last = "Square each difference between a true value and its prediction, then average over that table."
    elif params.matrix:
        last = (
            "Each test row belongs in just one of the four counts. Which two of them hold the right answers?"
        )
    else:
        last = "Count the rows where the prediction agrees with the last column, out of all in that table."
    return (
        "Cover the last column, walk each row down the tree, and write its prediction beside it.",
        "Now uncover the true values and compare. Keep the two tables apart.",
        last,
    )


def solution(params: TreeError) -> tuple[Step, ...]:
    training, *middle, test = parts(params, {})
    tree, train_table, test_table, *matrix = feedback(params, {})
    return (
        Step(f"Walk each training row down the tree. {training.working}", (tree, train_table)),
        Step(" ".join(part.working for part in middle), (test_table, *matrix)),
        Step(f"{test.working} This is the fair guide to new data, as the tree was not fitted on these rows."),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="tree-error",
    title="Training and test error",
    topic="judging",
    position=1,
    summary="Score a tree on the rows it was fitted on, and on rows it has never seen.",
    levels=(
        "The accuracy of a stump",
        "A confusion matrix for a deeper tree",
        "The mean squared error of a number tree",
    ),
    needs=("walk", "leaf-mean"),
    own_data=True,
    mistakes=(ERROR_FOR_ACCURACY, OTHER_ROWS, COPIED_TARGETS, TRANSPOSED, RSS_FOR_MSE, UNSQUARED),
    params=TreeError,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
