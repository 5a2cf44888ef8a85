"""Choose a maximum depth and a minimum leaf size by cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from numpy.random import Generator

from exercises.by_hand import preferring
from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.judging.depths import cut_short, errors_by_depth
from exercises.marking import Marking, Part, list_part
from exercises.mistakes import CHOSE_BY_TRAINING
from exercises.source import Source, first_acceptable
from exercises.wording import (
    DEPTH_RULES,
    added,
    equals,
    examples_table,
    letters,
    listed,
    number,
    ratio,
    rows_text,
    target_name,
)
from figures.bars import BarFigure
from figures.blocks import Block, Table
from figures.tree import TreeFigure
from graders.choices import ChoiceField, Option
from graders.marks import Slip, carried
from graders.numbers import NumberField, NumbersField
from trees.evaluation import predict
from trees.exact import write_rounded
from trees.fit import fit
from trees.prediction import mean
from trees.random import pick, shuffled
from trees.setting import Example, Setting
from trees.tree import DepthCounts, Tree, leaves

BEST_FOLD = Mistake(
    "chose-by-best-fold",
    "Chose by the single best fold",
    "One fold is a small sample, and a setting can be lucky on it. Averaging over all the folds evens "
    "out the luck.",
)
SUMMED_FOLDS = Mistake(
    "summed-the-folds",
    "Added the folds but did not average them",
    "The cross-validation error is the mean of the fold errors, so it is an error rate like each of them.",
)
TRAINING_AS_FOLD = Mistake(
    "training-as-a-fold",
    "Averaged the training error in with the folds",
    "Only errors on held-out rows count. The training error is measured on rows that the tree has seen.",
)
ACCURACY_FOR_ERROR = Mistake(
    "accuracy-for-error",
    "Gave the accuracy as the error",
    "A fold’s error is the share of its rows that the tree gets wrong, not the share that it gets right.",
)

FOLDS, FOLD_SIZE, DEPTHS = 3, 10, (1, 2, 3, 4)
# By level: how many depths, how many minimum leaf sizes, and how many fold errors are missing.
SHAPES = {1: (3, 1, 0), 2: (2, 2, 1), 3: (3, 2, 2)}


@dataclass(frozen=True)
class Candidate:
    """`training` is the mean over the folds. With a `tree`, the last fold's error is left to work out."""

    max_depth: int
    min_leaf: int
    training: Fraction
    folds: tuple[Fraction, ...]
    tree: Tree | None = None

    @cached_property
    def error(self) -> Fraction:
        return mean(self.folds)


@dataclass(frozen=True)
class CrossValidate:
    """The folds are equal runs of `examples`."""

    examples: tuple[Example, ...]
    candidates: tuple[Candidate, ...]
    depth_counts: DepthCounts = "questions"
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        require(2 <= len(self.candidates) <= 26, "there must be 2 to 26 candidates")
        require(all(len(one.folds) == FOLDS for one in self.candidates), f"each needs {FOLDS} fold errors")
        require(
            self.examples and len(self.examples) % FOLDS == 0, f"the examples must make {FOLDS} equal folds"
        )
        settle(self, examples=self.examples, task="class")
        for one in self.gaps.values():
            settle(self, one.tree, examples=self.held_out)
            require(
                len(_wrong_rows(self, one)) == one.folds[-1] * len(self.held_out),
                "a tree’s error is not right",
            )

    @cached_property
    def named(self) -> dict[str, Candidate]:
        return dict(zip(letters(len(self.candidates)), self.candidates, strict=True))

    @cached_property
    def gaps(self) -> dict[str, Candidate]:
        return {name: one for name, one in self.named.items() if one.tree}

    @cached_property
    def held_out(self) -> tuple[Example, ...]:
        return self.examples[-len(self.examples) // FOLDS :]


def generate(rng: Generator, level: int, source: Source) -> CrossValidate:
    depth_count, leaf_count, gap_count = SHAPES[level]
    wanted = "classes that overlap, so that depth makes a difference"

    def sample() -> tuple[Setting, Sequence[Example], list[Candidate]]:
        setting = source.setting(rng, "class", plain=False)
        rows = source.examples(rng, setting, FOLDS * FOLD_SIZE, noise=0.22)
        sizes = (1, pick(rng, (3, 4)))[:leaf_count]
        whole_grid = [one for size in sizes for one in _validated(setting, rows, size)]
        grids = [
            sorted((one for one in whole_grid if one.max_depth in depths), key=lambda one: one.max_depth)
            for depths in shuffled(rng, list(combinations(DEPTHS, depth_count)))
        ]
        return setting, rows, max(grids, key=_clarity)

    def attempt() -> CrossValidate | None:
        setting, rows, fitted = preferring(sample, lambda found: _clarity(found[2])[0], wanted, tries=3)
        grid = [replace(one, tree=None) for one in fitted]
        drawn: list[Tree] = []
        for place in shuffled(rng, range(len(grid))):
            if len(drawn) < gap_count and (one := fitted[place]).tree and one.max_depth < DEPTHS[-1]:
                tree = cut_short(setting, one.tree, rows[:-FOLD_SIZE], one.max_depth)
                if 2 <= len(leaves(tree)) <= 5 and tree not in drawn:
                    grid[place] = replace(one, tree=tree)
                    drawn.append(tree)
        if len(drawn) < gap_count:
            return None
        return CrossValidate(tuple(rows), tuple(grid), source.depth_counts, setting)

    return first_acceptable(attempt, wanted, tries=100)


def _validated(setting: Setting, rows: Sequence[Example], min_leaf: int) -> list[Candidate]:
    """A candidate for each depth, holding the last fold's deepest tree. One fit a fold serves them all."""
    training, folds = [], []
    for start in range(0, len(rows), FOLD_SIZE):
        train, held_out = [*rows[:start], *rows[start + FOLD_SIZE :]], rows[start : start + FOLD_SIZE]
        tree = fit(setting, train, max_depth=DEPTHS[-1], min_leaf=min_leaf)
        trained, wrong = errors_by_depth(setting, tree, train, held_out, DEPTHS)
        training.append(trained)
        folds.append([Fraction(sum(misses), FOLD_SIZE) for misses in wrong])
    return [
        Candidate(
            depth,
            min_leaf,
            Fraction(sum(fold[place] for fold in training), FOLDS * (len(rows) - FOLD_SIZE)),
            tuple(fold[place] for fold in folds),
            tree,
        )
        for place, depth in enumerate(DEPTHS)
    ]


def _lowest(scores: Sequence[Fraction] | Sequence[float]) -> list[str]:
    least = min(scores)
    return [name for name, score in zip(letters(len(scores)), scores, strict=True) if score == least]


def _clarity(grid: Sequence[Candidate]) -> tuple[bool, bool, bool, int]:
    """One winner, not the one that training error picks, nor the best fold's; and rows that differ."""
    folds = [[fold.numerator * FOLD_SIZE // fold.denominator for fold in one.folds] for one in grid]
    best = _lowest([sum(errors) for errors in folds])
    return (
        len(best) == 1,
        best[0] not in _lowest([float(one.training) for one in grid]),
        _lowest([min(errors) for errors in folds]) != best,
        len(set(map(tuple, folds))),
    )


def _depth(params: CrossValidate, one: Candidate) -> int:
    return one.max_depth + (params.depth_counts == "nodes")


def _varies_leaf(params: CrossValidate) -> bool:
    return any(one.min_leaf > 1 for one in params.candidates)


def _describe(params: CrossValidate, one: Candidate) -> str:
    return f"depth {_depth(params, one)}" + f", leaf {one.min_leaf}" * _varies_leaf(params)


def _grid_table(params: CrossValidate, solved: bool) -> Table:
    head = ["Setting", "Training", *(f"Fold {fold}" for fold in range(1, FOLDS + 1))] + ["Mean"] * solved
    rows = []
    for name, one in params.named.items():
        folds = [*map(number, one.folds[:-1]), "?" if one.tree and not solved else number(one.folds[-1])]
        means = [write_rounded(one.error, 2)] * solved
        rows.append((f"{name}: {_describe(params, one)}", write_rounded(one.training, 2), *folds, *means))
    scores = [one.error for one in params.candidates]
    marked = tuple(row for row, score in enumerate(scores) if solved and score == min(scores))
    return Table("Error rates", tuple(head), tuple(rows), marked)


def _wrong_rows(params: CrossValidate, one: Candidate) -> list[int]:
    assert one.tree
    return [k for k, row in enumerate(params.held_out) if predict(one.tree, row.point) != row.target]


def _gap_blocks(params: CrossValidate, solved: bool) -> tuple[Block, ...]:
    trees = {name: one.tree for name, one in params.gaps.items() if one.tree}
    if not trees:
        return ()
    figures = [
        TreeFigure(tree, params.setting, caption=f"Setting {name}, fitted without fold {FOLDS}")
        for name, tree in trees.items()
    ]
    said = [
        (f"Tree {name}", [predict(tree, row.point) for row in params.held_out])
        for name, tree in trees.items()
    ]
    return *figures, examples_table(
        f"Fold {FOLDS}", params.setting, params.held_out, extra=said if solved else ()
    )


def prompt(params: CrossValidate) -> Prompt:
    setting = params.setting
    limits = "a maximum depth" + " and a minimum leaf size (“leaf”)" * _varies_leaf(params)
    return Prompt(
        (
            f"To choose {limits} for predicting {target_name(setting)}, {len(params.examples)} "
            f"{setting.noun}s were split into {FOLDS} folds. Each fold in turn was held out, and a tree "
            f"fitted on the others. {DEPTH_RULES[params.depth_counts]}",
            "The table gives the share that the trees got wrong, on their training rows and on each held-out "
            f"fold. {'Complete it. ' * bool(params.gaps)}Which setting does cross-validation choose? "
            "If some tie, give any one of them.",
        ),
        (_grid_table(params, solved=False), *_gap_blocks(params, solved=False)),
        (*(_gap_field(params, name) for name in params.gaps), _means_field(params), _choice_field(params)),
    )


def _gap_name(params: CrossValidate, name: str) -> str:
    return f"fold_error_{list(params.gaps).index(name) + 1}"


def _gap_field(params: CrossValidate, name: str) -> NumberField:
    return NumberField(_gap_name(params, name), f"The error of {name} on fold {FOLDS}", places=2, share=True)


def _means_field(params: CrossValidate) -> NumbersField:
    label = f"The cross-validation errors of {listed(list(params.named))}"
    return NumbersField("means", label, places=2, several_steps=True, count=len(params.named), weight=2)


def _choice_field(params: CrossValidate) -> ChoiceField:
    options = tuple(Option(name, f"{name}: {_describe(params, one)}") for name, one in params.named.items())
    return ChoiceField("choice", "The setting to choose", options)


def _gap_part(params: CrossValidate, name: str) -> Part:
    one, size = params.named[name], len(params.held_out)
    wrong = [row + 1 for row in _wrong_rows(params, one)]
    return Part(
        _gap_field(params, name),
        one.folds[-1],
        f"Tree {name} gets {rows_text(wrong)} wrong, so its error is {ratio(len(wrong), size)}.",
        [Slip(ACCURACY_FOR_ERROR.tag, 1 - one.folds[-1], "That is the share it gets right.")],
    )


def _means_part(params: CrossValidate, answers: Answers) -> Part:
    named, names = params.named, list(params.named)
    own = [
        mean(
            [*one.folds[:-1], answers.get(_gap_name(params, name), one.folds[-1])] if one.tree else one.folds
        )
        for name, one in named.items()
    ]
    with_training = [mean([one.training, *one.folds]) for one in params.candidates]
    slips = [
        Slip(SUMMED_FOLDS.tag, [sum(one.folds) for one in params.candidates], "Those are the sums."),
        Slip(TRAINING_AS_FOLD.tag, with_training, "You included the training column."),
    ]
    if answers:
        slips.insert(0, carried(own, "your own fold errors"))
    sums = (f"{name}: ({added(one.folds)}) / {FOLDS} {equals(one.error)}" for name, one in named.items())
    key = [one.error for one in params.candidates]
    return list_part(_means_field(params), key, names, f"Average the folds. {'; '.join(sums)}.", slips)


def _choice_part(params: CrossValidate, answers: Answers) -> Part:
    named, given = params.named, answers.get("choice")
    best = _lowest([one.error for one in params.candidates])
    by_training = _lowest([one.training for one in params.candidates])
    by_fold = _lowest([min(one.folds) for one in params.candidates])
    own = _lowest(answers["means"]) if len(set(answers.get("means", ()))) > 1 else []
    slips = [
        *(carried(name, "your own means") for name in own),
        *(Slip(CHOSE_BY_TRAINING.tag, name, "That has the lowest training error.") for name in by_training),
        *(Slip(BEST_FOLD.tag, name, "No setting does better on a single fold.") for name in by_fold),
    ]
    working = f"The lowest mean, {number(named[best[0]].error)}, belongs to {listed(best)}."
    return Part(_choice_field(params), given if given in best else best[0], working, slips)


def parts(params: CrossValidate, answers: Answers) -> list[Part]:
    gaps = [_gap_part(params, name) for name in params.gaps]
    return [*gaps, _means_part(params, answers), _choice_part(params, answers)]


def _bars(params: CrossValidate, chosen: str | None = None) -> BarFigure:
    means = {name: one.error for name, one in params.named.items()}
    return BarFigure(
        "mean error over the folds",
        [(f"{name}{' (yours)' * (name == chosen)}", score) for name, score in means.items()],
        caption="The lowest mean wins",
        marked=[row for row, score in enumerate(means.values()) if score == min(means.values())],
    )


def feedback(params: CrossValidate, answers: Answers) -> tuple[Block, ...]:
    return _grid_table(params, True), _bars(params, answers.get("choice")), *_gap_blocks(params, True)


def hints(params: CrossValidate) -> tuple[str, ...]:
    missing = (
        f"For a missing error, walk the rows of fold {FOLDS} down that setting’s tree and count the misses."
    )
    return (
        *([missing] if params.gaps else []),
        "Which columns were measured on rows that the tree had not seen?",
        "One fold can be lucky. Give each setting one number that uses all its folds, then compare.",
    )


def solution(params: CrossValidate) -> tuple[Step, ...]:
    *gaps, means, choice = parts(params, {})
    return (
        *([Step(" ".join(gap.working for gap in gaps), _gap_blocks(params, True))] if gaps else []),
        Step(means.working, (_grid_table(params, solved=True),)),
        Step(f"{choice.working} The training errors play no part.", (_bars(params),)),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="cross-validate",
    title="Choose by cross-validation",
    topic="judging",
    position=3,
    summary="Complete the fold errors, average them, and pick a depth and a minimum leaf size.",
    levels=(
        "Average the folds for three depths",
        "A grid of depth and leaf size, with one fold error to work out",
        "A grid of six, with two fold errors to work out",
    ),
    needs=("overfit",),
    own_data=True,
    mistakes=(CHOSE_BY_TRAINING, BEST_FOLD, SUMMED_FOLDS, TRAINING_AS_FOLD, ACCURACY_FOR_ERROR),
    params=CrossValidate,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
