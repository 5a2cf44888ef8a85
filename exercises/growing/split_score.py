"""The score of a given split, in steps: weighted Gini, RSS or information gain."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from numpy.random import Generator

from exercises.checks import INFERRED, require
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.growing import mistakes, scoring
from exercises.growing.rows import rows_table, settle_rows
from exercises.growing.scoring import IMPURITY_NAMES, SCORE_NAMES, comes_to, own_values, shown
from exercises.marking import Marking, Part
from exercises.mistakes import MSE_FOR_RSS, UNSQUARED
from exercises.source import Source, first_acceptable
from exercises.wording import added, counted, examples_table, introduction
from figures.blocks import Block
from figures.leaf import LeafFigure
from figures.tree import TreeFigure
from graders.marks import Slip, carried
from graders.numbers import NumberField
from trees.evaluation import refitted
from trees.impurity import Criterion, Score, impurity, rss, split_gain, split_score
from trees.prediction import mean, squared_error
from trees.random import pick, shuffled
from trees.setting import Example, Setting, Task
from trees.splits import divide, thresholds
from trees.tree import Leaf, Node, Path, Turn

WEIGHTED_RSS = Mistake(
    "weighted-rss",
    "Weighted or averaged the sides’ RSS",
    "An RSS is a sum over rows, so a larger side already counts for more. Just add the two sides.",
)

TURNS: tuple[Turn, Turn] = ("yes", "no")


@dataclass(frozen=True)
class SplitScore:
    """With `sorted_out` the two sides are shown ready. With `gain` the whole node is scored too."""

    examples: tuple[Example, ...]
    feature: str
    threshold: Fraction
    criterion: Criterion = "gini"
    gain: bool = False
    sorted_out: bool = False
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        settle_rows(self, self.examples, self.criterion)
        require(any(f.name == self.feature for f in self.setting.features), "the examples lack that feature")
        require(all(self.sides), "the split must leave an example on each side")

    @cached_property
    def sides(self) -> tuple[list[Example], list[Example]]:
        return divide(self.examples, self.feature, self.threshold)

    @cached_property
    def places(self) -> int:
        return scoring.places_for(self.setting, self.examples)

    @property
    def question(self) -> str:
        return f"“{self.setting.feature(self.feature).question(self.threshold)}”"


def generate(rng: Generator, level: int, source: Source) -> SplitScore:
    task: Task = source.own_task or ("number" if level == 2 else "class")
    criterion: Criterion = "rss" if task == "number" else "entropy" if level == 3 else "gini"
    counts = {"class": ((7, 8, 9, 10), (9, 10), (11, 12)), "number": ((5,), (7,), (8,))}[task][level - 1]

    def attempt() -> SplitScore | None:
        setting = source.setting(rng, task, features=3 if level == 3 else 2, classes=min(level, 2) + 1)
        examples = source.examples(rng, setting, pick(rng, counts), noise=0.2)
        splits = [(f.name, cut) for f in setting.features for cut in thresholds(examples, f.name)]
        for feature, threshold in shuffled(rng, splits):
            if _instructive(divide(examples, feature, threshold), criterion):
                return SplitScore(examples, feature, threshold, criterion, level == 3, level == 1, setting)
        return None

    return first_acceptable(attempt, "rows whose targets vary on both sides of a split")


def _instructive(sides: tuple[list[Example], list[Example]], criterion: Criterion) -> bool:
    """Whether both sides are mixed, the sums are easy, and leaving out the weights would show."""
    sizes = [len(side) for side in sides]
    if sizes[0] == sizes[1] or any(len({row.target for row in side}) < 2 for side in sides):
        return False
    if criterion == "rss":
        targets = [[row.number for row in side] for side in sides]
        scale = math.lcm(*(y.denominator for side in targets for y in side))
        easy = all((2 * scale * mean(side)).denominator == 1 for side in targets)
        return easy and split_gain(sides, criterion) > 0
    yes, no = (float(impurity(side, criterion)) for side in sides)
    return abs((yes + no) / 2 - float(scoring.weighted([yes, no], sizes))) > 0.021


def _fields(params: SplitScore) -> dict[str, NumberField]:
    name, labels = IMPURITY_NAMES[params.criterion], {}
    if params.gain:
        labels["before"] = f"{name} before the split"
    for turn in TURNS:
        if params.criterion == "rss":
            labels[f"mean_{turn}"] = f"Mean of the “{turn}” side"
        labels[turn] = f"{name} of the “{turn}” side"
    labels["score"] = "The split’s RSS" if params.criterion == "rss" else f"Weighted {name}"
    if params.gain:
        labels["gain"] = SCORE_NAMES["entropy"] if params.criterion == "entropy" else f"The fall in {name}"
    return {
        name: NumberField(name, label, params.places, unit=params.setting.unit)
        if name.startswith("mean")
        else scoring.score_field(name, label, params.criterion, params.places)
        for name, label in labels.items()
    }


def _group_part(
    params: SplitScore, field: NumberField, rows: list[Example], own_mean: Fraction | None
) -> Part:
    if params.criterion != "rss":
        counts = scoring.counts_of(params.setting, rows)
        return scoring.impurity_part(field, params.setting, counts, params.criterion)
    targets = [row.number for row in rows]
    centre, total = mean(targets), rss(targets)
    slips = [
        *([] if own_mean is None else [carried(squared_error(targets, own_mean), "your own mean")]),
        Slip(MSE_FOR_RSS.tag, total / len(rows), f"You divided by {len(rows)}, but RSS is a total."),
        Slip(UNSQUARED.tag, sum(abs(y - centre) for y in targets), "Those distances are not squared."),
    ]
    squares = " + ".join(shown((y - centre) ** 2, params.places) for y in targets)
    working = (
        f"The squared distances from {shown(centre)} add up to {squares} {comes_to(total, params.places)}."
    )
    return Part(field, total, working, slips)


def _score_part(params: SplitScore, field: NumberField, sides: list[Part], answers: Answers) -> Part:
    values, sizes = [side.key for side in sides], [len(side) for side in params.sides]
    score, own = split_score(params.sides, params.criterion), own_values(answers, sides)
    if params.criterion != "rss":
        slips = [carried(scoring.weighted(own, sizes)), *scoring.weighting_slips(own, sizes)] if own else []
        working = f"Weighting by size gives {scoring.weighted_sum(values, sizes)} {comes_to(score)}."
        return Part(field, score, working, slips + scoring.weighting_slips(values, sizes))
    slips = [
        *([carried(sum(own))] if own else []),
        Slip(MSE_FOR_RSS.tag, score / sum(sizes), f"You divided by {sum(sizes)}, but RSS is a total."),
        Slip(WEIGHTED_RSS.tag, scoring.weighted(values, sizes), "That weights each side’s RSS by its size."),
        Slip(WEIGHTED_RSS.tag, score / 2, "That averages the two sides."),
    ]
    both = " + ".join(shown(value, params.places) for value in values)
    return Part(field, score, f"The two sides add up to {both} {comes_to(score, params.places)}.", slips)


def parts(params: SplitScore, answers: Answers) -> list[Part]:
    fields, found = _fields(params), {}
    if params.gain:
        found["before"] = _group_part(params, fields["before"], list(params.examples), None)
    for turn, rows in zip(TURNS, params.sides, strict=True):
        if (name := f"mean_{turn}") in fields:
            targets = [row.number for row in rows]
            working = f"The mean is ({added(targets)}) / {len(rows)} {comes_to(mean(targets))}."
            found[name] = Part(fields[name], mean(targets), working)
        found[turn] = _group_part(params, fields[turn], rows, answers.get(name))
    found["score"] = _score_part(params, fields["score"], [found["yes"], found["no"]], answers)
    if params.gain:
        before, after = found["before"], found["score"]
        gain: Score = split_gain(params.sides, params.criterion)
        own = own_values(answers, [before, after])
        slips = [
            *([carried(own[0] - own[1])] if own else []),
            Slip(mistakes.REMAINDER_FOR_GAIN.tag, after.key, "That is what remains after the split."),
        ]
        working = f"The split gains {shown(before.key)} − {shown(after.key)} {comes_to(gain, params.places)}."
        found["gain"] = Part(fields["gain"], gain, working, slips)
    return list(found.values())


def _sides_shown(params: SplitScore) -> tuple[Block, ...]:
    return tuple(
        LeafFigure([row.target for row in rows], params.setting, caption=f"The “{turn}” side")
        for turn, rows in zip(TURNS, params.sides, strict=True)
    )


def _marked_table(params: SplitScore) -> Block:
    yes = [
        place for place, row in enumerate(params.examples) if row.point[params.feature] <= params.threshold
    ]
    return examples_table("The rows that answer yes are marked", params.setting, params.examples, marked=yes)


def _stump(params: SplitScore) -> TreeFigure:
    def note(rows: list[Example]) -> str:
        value = comes_to(impurity(rows, params.criterion), params.places)
        return f"{IMPURITY_NAMES[params.criterion].split()[0]} {value}"

    groups: dict[Path, list[Example]] = {
        (): list(params.examples),
        ("yes",): params.sides[0],
        ("no",): params.sides[1],
    }
    return TreeFigure(
        refitted(params.setting, Node(params.feature, params.threshold, Leaf(""), Leaf("")), params.examples),
        params.setting,
        caption="The split",
        notes={path: f"{counted(len(rows), 'row')}\n{note(rows)}" for path, rows in groups.items()},
    )


def prompt(params: SplitScore) -> Prompt:
    setting, name = params.setting, SCORE_NAMES[params.criterion]
    rows = f"{len(params.examples)} training {setting.noun}s"
    if params.sorted_out:
        situation = f"The question {params.question} splits a node’s {rows} into the two sides shown."
    else:
        situation = f"One node holds the {rows} shown, and might ask {params.question}."
    return Prompt(
        (
            f"{introduction(setting, 'A tree is being grown to predict')} {situation}",
            f"Score this split by {name}, one step at a time.",
            scoring.conventions(params.criterion),
        ),
        _sides_shown(params) if params.sorted_out else (rows_table(setting, params.examples),),
        tuple(_fields(params).values()),
    )


def feedback(params: SplitScore, answers: Answers) -> tuple[Block, ...]:
    return *(_sides_shown(params) if params.sorted_out else [_marked_table(params)]), _stump(params)


def hints(params: SplitScore) -> tuple[str, ...]:
    sorting = (
        f"Put {params.question} to each row, and list the targets that answer yes and those that answer no."
    )
    if params.criterion == "rss":
        steps = (
            "Each side has a mean of its own. Take it from each of that side’s targets, square, and add.",
            "The sums already count every row once, so the two sides need no weights.",
        )
    else:
        steps = (
            "Treat each side as a leaf of its own: its class shares are out of that side’s rows only.",
            f"The sides differ in size. What fraction of the {len(params.examples)} rows does each one hold?",
        )
    gain = "The gain compares the node as it was, with all its rows together, with what the split leaves."
    return *([] if params.sorted_out else [sorting]), *steps, *([gain] if params.gain else [])


def solution(params: SplitScore) -> tuple[Step, ...]:
    working = {part.field.name: part.working for part in parts(params, {})}
    steps = []
    if params.gain:
        whole = LeafFigure([row.target for row in params.examples], params.setting, caption="The whole node")
        steps.append(Step(f"First take all the rows together. {working['before']}", (whole,)))
    if not params.sorted_out:
        steps.append(Step(f"Put {params.question} to each row.", (_marked_table(params),)))
    for turn, figure in zip(TURNS, _sides_shown(params), strict=True):
        lines = (working.get(f"mean_{turn}"), working[turn])
        steps.append(Step(f"The “{turn}” side. {' '.join(filter(None, lines))}", (figure,)))
    steps.append(Step(working["score"], (_stump(params),)))
    return *steps, *([Step(working["gain"])] if params.gain else [])


MARKING = Marking(parts)
KIND = Kind(
    name="split-score",
    title="Score a split",
    topic="growing",
    position=2,
    summary="Measure how good a given split is, by weighted Gini, RSS or information gain.",
    levels=(
        "Weighted Gini, with the two sides given",
        "Sort the rows yourself, and score by RSS",
        "Information gain, with three classes",
    ),
    needs=("impurity", "leaf-mean"),
    own_data=True,
    mistakes=(
        *mistakes.GINI_MISTAKES,
        *mistakes.ENTROPY_MISTAKES,
        mistakes.UNWEIGHTED,
        mistakes.WEIGHTED_BY_COUNTS,
        mistakes.REMAINDER_FOR_GAIN,
        MSE_FOR_RSS,
        UNSQUARED,
        WEIGHTED_RSS,
    ),
    params=SplitScore,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
