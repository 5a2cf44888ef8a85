"""The candidate thresholds of some rows, and the best split among them."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from numpy.random import Generator

from exercises.checks import INFERRED, require
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.growing import mistakes, scoring
from exercises.growing.decision import Decision, Rules, question_of
from exercises.growing.rows import in_order, rows_shown, rows_table, settle_rows
from exercises.growing.scoring import SCORE_NAMES, comes_to, shown
from exercises.marking import Marking, Part
from exercises.mistakes import MSE_FOR_RSS
from exercises.source import Source, first_acceptable
from exercises.wording import introduction, listed, with_unit
from figures.blocks import Block
from figures.plot import Axis, Pin, PlotFigure, Series
from graders.field import Mark
from graders.marks import Slip, carried, set_credit
from graders.numbers import NumberField, NumbersField
from graders.split import Question, SplitField
from trees.exact import write_exact
from trees.impurity import Criterion, impurity
from trees.setting import Example, Feature, Setting, Task
from trees.splits import Split, thresholds

VALUES_FOR_MIDPOINTS = Mistake(
    "values-for-midpoints",
    "Listed the values instead of the midpoints",
    "A candidate threshold lies halfway between two neighbouring values. Equal values cannot be parted, so "
    "k different values give k − 1 candidates.",
)
UNSORTED = Mistake(
    "midpoints-without-sorting",
    "Took midpoints without sorting",
    "Neighbours are next to each other in value, not in the table. Sort the feature’s values first.",
)

SCORE_FIELDS = {"gini": "gini", "entropy": "gain", "rss": "rss"}
# By level: features, rows, different values of each feature, and the fewest and most candidates.
SHAPES = {1: (1, 5, 5, 3, 4), 2: (1, 6, 5, 3, 4), 3: (2, 8, 4, 5, 6)}


@dataclass(frozen=True)
class BestSplit:
    examples: tuple[Example, ...]
    criterion: Criterion = "gini"
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        settle_rows(self, self.examples, self.criterion)
        require(not self.node.pure, "the examples all have one target, so no split is better than another")

    @cached_property
    def node(self) -> Decision:
        return Decision(self.setting, self.examples, Rules(self.criterion))


def generate(rng: Generator, level: int, source: Source) -> BestSplit:
    task: Task = source.own_task or ("number" if level == 2 else "class")
    criterion: Criterion = "rss" if task == "number" else "entropy" if level == 3 else "gini"
    features, count, values, fewest, most = SHAPES[level]

    def attempt() -> BestSplit | None:
        setting = source.setting(rng, task, features, plane=True)
        examples = source.examples(rng, setting, count, noise=0.3 if task == "class" else 0.2, values=values)
        node = Decision(setting, examples, Rules(criterion))
        if not fewest <= len(node.allowed) <= most or not node.clear:
            return None
        # A split that leaves nothing mixed is found by eye, and its score needs no work.
        if node.best[0].score < 0.001 * node.best[0].gain or len(node.best) > 2:
            return None
        return BestSplit(in_order(setting, examples) if level == 1 else examples, criterion, setting)

    return first_acceptable(attempt, "features with several values, and targets that no one split sorts out")


def _threshold_field(params: BestSplit, place: int) -> NumbersField:
    feature = params.setting.features[place]
    name = "thresholds" if len(params.setting.features) == 1 else f"thresholds_{place + 1}"
    return NumbersField(name, f"The candidate thresholds for {feature.label}", unit=feature.unit)


def _choice_fields(params: BestSplit) -> tuple[SplitField, NumberField]:
    return (
        SplitField("split", "The best split", params.setting.features, weight=2),
        scoring.score_field(
            SCORE_FIELDS[params.criterion],
            f"Its {SCORE_NAMES[params.criterion]}",
            params.criterion,
            params.node.places,
        ),
    )


def _threshold_part(params: BestSplit, place: int) -> Part:
    feature, field = params.setting.features[place], _threshold_field(params, place)
    column = [row.point[feature.name] for row in params.examples]
    values, key = sorted(set(column)), tuple(thresholds(params.examples, feature.name))
    working = (
        f"In order, {feature.label} takes the values {listed(map(write_exact, values))}. "
        f"Halfway between neighbours lie {listed(map(write_exact, key))}."
    )
    slips = [
        Slip(VALUES_FOR_MIDPOINTS.tag, tuple(values), "Those are the values themselves."),
        Slip(VALUES_FOR_MIDPOINTS.tag, tuple(values[:-1]), "Those part the rows rightly.", Fraction(1, 2)),
        Slip(
            UNSORTED.tag, tuple((a + b) / 2 for a, b in pairwise(column)), "Those pair up the rows unsorted."
        ),
    ]

    def judge(given: tuple[Fraction, ...]) -> Mark:
        credit = set_credit(set(given), set(key))
        named = next((slip for slip in slips if set(slip.value) == set(given)), None)
        if named and credit < 1:
            return Mark(Fraction(named.credit), f"{named.message} {working}", named.tag)
        return Mark(credit, working)

    return Part(field, key, working, [slip for slip in slips if set(slip.value) != set(key)], judge=judge)


def _best_of_own_list(params: BestSplit, answers: Answers) -> list[Slip]:
    node, own = params.node, set()
    for place, feature in enumerate(params.setting.features):
        listed_here = answers.get(
            _threshold_field(params, place).name, thresholds(node.examples, feature.name)
        )
        own |= {node.same_as(Question(feature.name, threshold)) for threshold in listed_here}
    splits = [split for split in node.candidates if split in own]
    if len(splits) < 3 or own.intersection(node.best):
        return []
    least = min(split.score for split in splits)
    return [
        carried(question_of(split), "the thresholds that you listed")
        for split in splits
        if split.score == least
    ]


def _score_slips(params: BestSplit, split: Split) -> list[Slip]:
    if params.criterion == "rss":
        size = len(params.examples)
        return [Slip(MSE_FOR_RSS.tag, split.score / size, f"You divided by {size}, but RSS is a total.")]
    values = [impurity(side.examples, params.criterion) for side in params.node.sides(split)]
    if params.criterion == "gini":
        return scoring.weighting_slips(values, split.sizes)
    return [
        Slip(mistakes.REMAINDER_FOR_GAIN.tag, split.score, "That is the entropy left after the split."),
        *scoring.weighting_slips(values, split.sizes, split.score + split.gain),
        *scoring.log_slips(split.gain),
    ]


def _score_working(params: BestSplit, split: Split) -> str:
    node = params.node
    values = [impurity(side.examples, params.criterion) for side in node.sides(split)]
    if params.criterion == "rss":
        working = " + ".join(shown(value, node.places) for value in values)
    else:
        working = scoring.weighted_sum(values, split.sizes)
    if params.criterion == "entropy":
        working = f"{shown(split.score + split.gain)} − ({working})"
    result = comes_to(node.measure(split), node.places)
    return f"For “{node.text(split)}”, the {SCORE_NAMES[params.criterion]} is {working} {result}."


def parts(params: BestSplit, answers: Answers) -> list[Part]:
    node, (split_field, score_field) = params.node, _choice_fields(params)
    own = node.same_as(answers.get("split"))
    best = own if own in node.best and own else node.best[0]
    slips = _score_slips(params, best)
    if own and own != best:
        followed = carried(node.measure(own), "your own split", _score_working(params, own))
        slips = [followed, *slips, *_score_slips(params, own)]
    return [
        *(_threshold_part(params, place) for place in range(len(params.setting.features))),
        node.part(split_field, _best_of_own_list(params, answers) if answers else ()),
        Part(score_field, node.measure(best), _score_working(params, best), slips),
    ]


def prompt(params: BestSplit) -> Prompt:
    setting, criterion = params.setting, params.criterion
    goal = f"{'highest' if criterion == 'entropy' else 'lowest'} {SCORE_NAMES[criterion]}"
    return Prompt(
        (
            f"{introduction(setting, 'A tree is being grown to predict')} "
            f"Its root holds the {len(params.examples)} training {setting.noun}s shown.",
            "List the candidate thresholds: the midpoints between neighbouring different values. "
            f"Then find the split with the {goal}. If several tie, give any of them.",
            scoring.conventions(criterion),
        ),
        rows_shown(setting, params.examples, fills="split"),
        (
            *(_threshold_field(params, place) for place in range(len(setting.features))),
            *_choice_fields(params),
        ),
    )


def _plot(params: BestSplit, feature: Feature, own: Split | None) -> PlotFigure:
    node, name = params.node, SCORE_NAMES[params.criterion]
    splits = [split for split in node.candidates if split.feature == feature.name]
    pins = [
        Pin(
            split.threshold,
            node.measure(split),
            *(("best", "right") if split in node.best else ("yours", "wrong")),
        )
        for split in splits
        if split in node.best or split == own
    ]
    return PlotFigure(
        Axis(f"threshold for {with_unit(feature.label, feature.unit)}", ticks=[s.threshold for s in splits]),
        Axis(name, low=0, high=max(map(node.measure, node.candidates)) * Fraction(6, 5) or None),
        [Series(name, [(split.threshold, node.measure(split)) for split in splits])],
        caption=f"{scoring.capital(name)} at each threshold for {feature.label}",
        pins=pins,
        places=node.places + 1,
    )


def _plots(params: BestSplit, own: Split | None = None) -> tuple[Block, ...]:
    varying = {split.feature for split in params.node.candidates}
    return tuple(
        _plot(params, feature, own) for feature in params.setting.features if feature.name in varying
    )


def feedback(params: BestSplit, answers: Answers) -> tuple[Block, ...]:
    own = params.node.same_as(answers.get("split"))
    return *_plots(params, own), params.node.table(), rows_table(params.setting, params.examples)


def hints(params: BestSplit) -> tuple[str, ...]:
    tally = "list the targets" if params.criterion == "rss" else "count the classes"
    shortcut = {
        "gini": "A side with only one class has Gini 0, so it adds nothing to the score.",
        "entropy": "The entropy before the split is the same for every candidate. Work it out once.",
        "rss": "A side with one row has RSS 0. Cuts that keep similar targets together are the ones to beat.",
    }
    return (
        "Sort the rows by a feature. Each gap between two different values holds one candidate.",
        f"Make a table with a line for each candidate, and {tally} on its two sides.",
        shortcut[params.criterion],
    )


def solution(params: BestSplit) -> tuple[Step, ...]:
    *lists, split, score = parts(params, {})
    return (
        *(Step(part.working, rows_shown(params.setting, params.examples)) for part in lists),
        Step(f"Score each candidate. {score.working}", (params.node.table(),)),
        Step(split.working, (*_plots(params), params.node.table())),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="best-split",
    title="Find the best split",
    topic="growing",
    position=3,
    summary="List the thresholds worth trying, score them, and pick the best.",
    levels=(
        "Five sorted rows, one feature, by Gini",
        "Unsorted rows with a repeated value, by RSS",
        "Two features, by information gain",
    ),
    needs=("split-score",),
    own_data=True,
    mistakes=(
        VALUES_FOR_MIDPOINTS,
        UNSORTED,
        mistakes.WORST_SPLIT,
        mistakes.CUT_AT_MEAN,
        mistakes.UNWEIGHTED,
        mistakes.WEIGHTED_BY_COUNTS,
        mistakes.REMAINDER_FOR_GAIN,
        mistakes.WRONG_LOG,
        MSE_FOR_RSS,
    ),
    params=BestSplit,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
