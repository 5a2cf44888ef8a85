"""What a number leaf predicts, and the squared error of that prediction."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import median

from numpy.random import Generator

from exercises.by_hand import last_place
from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.leaves.training import LEAF_NAME, Training, training_around
from exercises.marking import Marking, Part
from exercises.mistakes import ALL_POINTS, EQUAL_GOES_RIGHT, MSE_FOR_RSS, UNSQUARED
from exercises.source import Source, first_acceptable
from exercises.wording import added, counted, equals, introduction, number
from figures.blocks import Block, Table
from figures.leaf import LeafFigure
from figures.plot import Axis, Pin, PlotFigure, Series
from graders.marks import Slip, carried
from graders.numbers import NumberField
from trees.exact import write_exact
from trees.impurity import rss
from trees.prediction import mean, squared_error
from trees.random import shuffled
from trees.setting import Setting

MEDIAN = Mistake(
    "median-for-mean",
    "Gave the median",
    "The median is the middle target. It is the mean that makes the squared error smallest, because "
    "squaring gives far-off targets more pull.",
)
SUM = Mistake(
    "sum-for-mean",
    "Gave the sum",
    "A prediction should look like the targets themselves. Add them up, then divide by how many there are.",
)
MODE = Mistake(
    "mode-for-mean",
    "Gave the most common value",
    "A vote suits classes. With numbers, a near miss beats a far one, so the leaf predicts the mean.",
)
MIDRANGE = Mistake(
    "midrange-for-mean",
    "Went halfway between the extremes",
    "Halfway between the smallest and the largest target ignores all the others. The mean uses every one.",
)
FEATURE_MEAN = Mistake(
    "averaged-a-feature",
    "Averaged a feature instead of the target",
    "Features only decide which leaf a point reaches. The leaf’s prediction is the mean of the targets.",
)

CURVE_POINTS = 21
# By level: features, training rows, and how many of them are left after each question.
SHAPES = {2: (2, 9, (range(5, 8), range(4, 5))), 3: (3, 11, (range(9, 11), range(7, 9), range(5, 6)))}


@dataclass(frozen=True, slots=True)
class LeafMean:
    """`targets` are those in the leaf. With `training`, the student is shown that instead."""

    targets: tuple[Fraction, ...]
    setting: Setting = INFERRED
    training: Training | None = None

    def __post_init__(self) -> None:
        require(self.targets, "the leaf needs at least one target")
        if training := self.training:
            settle(self, training.tree, examples=training.examples, task="number")
            reached = tuple(row.number for row in training.reached)
            require(reached == self.targets, "the targets are not those that reach the leaf")
        else:
            settle(self, task="number")


def generate(rng: Generator, level: int, source: Source) -> LeafMean:
    features, count, sizes = SHAPES[max(level, 2)]
    setting = source.setting(rng, "number", features)

    def attempt() -> LeafMean | None:
        examples = source.examples(rng, setting, count, noise=0.2)
        targets = [example.number for example in examples]
        step = last_place(targets)
        units = [target // step for target in targets]

        def suits(rows: list[int]) -> bool:
            return _shows_mistakes(sorted(units[row] for row in rows), step, level)

        if level == 1:
            rows = next(filter(suits, (shuffled(rng, range(count))[:4] for _ in range(30))), None)
            return LeafMean(tuple(targets[row] for row in rows), setting) if rows else None
        training = training_around(rng, setting, examples, sizes, suits, on_a_point=level == 3)
        return LeafMean(tuple(targets[row] for row in training.rows), setting, training) if training else None

    return first_acceptable(attempt, "targets that vary enough to tell a mean from a median to two places")


def _shows_mistakes(units: list[int], step: Fraction, level: int) -> bool:
    """Whether sorted targets, counted in steps, have an easy mean that no wrong method gives."""
    total, count = sum(units), len(units)
    easy = {1: total % count == 0, 2: 2 * total % count == 0, 3: total % count != 0}[level]
    doubled_rivals = (units[0] + units[-1], units[count // 2] + units[(count - 1) // 2])
    gap = min(abs(rival * count - 2 * total) for rival in doubled_rivals)
    return easy and total != 0 and units[-1] - units[0] > 2 and gap * step * 10 >= count


def _fields(setting: Setting) -> tuple[NumberField, NumberField]:
    return (
        NumberField("mean", "The leaf’s prediction", places=2, unit=setting.unit),
        NumberField("error", "Its squared error", places=2, several_steps=True),
    )


def _leaf_figure(params: LeafMean) -> LeafFigure:
    return LeafFigure([write_exact(target) for target in params.targets], params.setting)


def prompt(params: LeafMean) -> Prompt:
    setting, training = params.setting, params.training
    held = f"One of its leaves holds the {counted(len(params.targets), f'training {setting.noun}')} shown."
    found = f"It was fitted to the {setting.noun}s shown, but its leaves are covered."
    return Prompt(
        (
            f"{introduction(setting, 'A tree predicts')} {found if training else held}",
            f"What does {f'leaf {LEAF_NAME}' if training else 'the leaf'} predict, and what is the squared "
            f"error of that prediction? Take the sum of the squared misses over the leaf’s own "
            f"{setting.noun}s.",
        ),
        training.figures(setting) if training else (_leaf_figure(params),),
        _fields(setting),
    )


def _mean_slips(params: LeafMean) -> list[Slip]:
    targets, training = params.targets, params.training
    slips = [
        Slip(MEDIAN.tag, median(targets), "That is the median of the targets."),
        Slip(SUM.tag, sum(targets), f"That is the sum, not yet divided by {len(targets)}."),
        Slip(MIDRANGE.tag, (min(targets) + max(targets)) / 2, "That is halfway between the extremes."),
    ]
    (commonest, times), *others = Counter(targets).most_common(2)
    if others and times > others[0][1]:
        slips.append(Slip(MODE.tag, commonest, "That is the most common target."))
    if training:
        everyone = mean([row.number for row in training.examples])
        slips.append(Slip(ALL_POINTS.tag, everyone, "That is the mean of all the rows, not of this leaf’s."))
        if strict := training.reached_if_equal_goes_right:
            message = "That is the mean if values on a threshold answer no, but they answer yes."
            slips.append(Slip(EQUAL_GOES_RIGHT.tag, mean([row.number for row in strict]), message))
        for feature in params.setting.features:
            average = mean([row.point[feature.name] for row in training.reached])
            slips.append(Slip(FEATURE_MEAN.tag, average, f"That is the mean of {feature.label}."))
    return slips


def _error_slips(targets: Sequence[Fraction], value: Fraction) -> list[Slip]:
    misses = [target - value for target in targets]
    average = squared_error(targets, value) / len(targets)
    return [
        Slip(UNSQUARED.tag, sum(map(abs, misses)), "You added the misses without squaring them."),
        Slip(MSE_FOR_RSS.tag, average, f"You divided by {len(targets)}, but the total is wanted."),
        Slip(UNSQUARED.tag, sum(misses), "Without squares, misses above and below cancel out."),
    ]


def _misses(targets: Sequence[Fraction], value: Fraction) -> str:
    squares = added((y - value) ** 2 for y in targets)
    total = equals(squared_error(targets, value))
    return f"The squared misses from {number(value)} add up to {squares} {total}."


def parts(params: LeafMean, answers: Answers) -> tuple[Part, Part]:
    targets, best, least = params.targets, mean(params.targets), rss(params.targets)
    mean_field, error_field = _fields(params.setting)
    given = answers.get("mean")
    mean_slips = [] if given is not None and mean_field.matches(given, best) else _mean_slips(params)
    error_slips = [] if answers.get("error") == least else _error_slips(targets, best)
    if given is not None and mean_slips:
        # They may have typed a rounded value and worked on with the exact one.
        used = [given, *(slip.value for slip in mean_slips if mean_field.matches(given, slip.value))]
        own = [carried(squared_error(targets, v), "your own prediction", _misses(targets, v)) for v in used]
        error_slips = [*own, *_error_slips(targets, given), *error_slips]
    return (
        Part(
            mean_field, best, f"The mean is ({added(targets)}) / {len(targets)} {equals(best)}.", mean_slips
        ),
        Part(error_field, least, _misses(targets, best), error_slips),
    )


def _error_curve(params: LeafMean, given: Fraction | None = None) -> PlotFigure:
    targets, best, least = params.targets, mean(params.targets), rss(params.targets)
    pins = [Pin(best, least, f"mean {number(best)}: S {equals(least)}", "right")]
    reach = float(max(targets) - min(targets)) / 2 or 1.0
    if given is not None and not _fields(params.setting)[0].matches(given, best):
        error = squared_error(targets, given)
        pins.append(Pin(given, error, f"yours {number(given)}: S {equals(error)}", "wrong"))
        reach = max(reach, 1.2 * abs(float(given - best)))
    centre, floor = float(best), float(least)
    shifts = (reach * (2 * k / (CURVE_POINTS - 1) - 1) for k in range(CURVE_POINTS))
    curve = [(centre + shift, floor + len(targets) * shift**2) for shift in shifts]
    return PlotFigure(
        Axis("prediction v"),
        Axis("squared error S(v)", low=0),
        [Series("S(v)", curve, "curve")],
        caption="The squared error is smallest at the mean",
        pins=pins,
    )


def feedback(params: LeafMean, answers: Answers) -> tuple[Block, ...]:
    curve = _error_curve(params, answers.get("mean"))
    if params.training:
        return *params.training.figures(params.setting, number(mean(params.targets))), curve
    return _leaf_figure(params), curve


def hints(params: LeafMean) -> tuple[str, ...]:
    return (
        *([params.training.hint(params.setting)] if params.training else []),
        "The leaf gives one number to all its targets. Which sort of average keeps squared misses smallest?",
        "Add the leaf’s targets and divide by how many there are.",
        "For the error, take your prediction from each target, square each result, and add them up.",
    )


def solution(params: LeafMean) -> tuple[Step, ...]:
    best = mean(params.targets)
    rows = tuple((number(y), number(y - best), number((y - best) ** 2)) for y in params.targets)
    table = Table("The misses", ("Target", "Target − mean", "Squared"), rows)
    prediction, error = parts(params, {})
    return (
        *([params.training.step(params.setting)] if params.training else []),
        Step(f"A leaf predicts the mean of its targets. {prediction.working}", (_leaf_figure(params),)),
        Step(error.working, (table,)),
        Step("Any other prediction has a larger squared error.", (_error_curve(params),)),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="leaf-mean",
    title="A leaf’s mean and its error",
    topic="leaves",
    position=2,
    summary="Find the number that a leaf predicts, and the squared error that it leaves.",
    levels=(
        "Four targets with a whole mean",
        "First find the leaf’s points on the plane",
        "First find them in a table of three features, with values on the thresholds",
    ),
    needs=("walk",),
    own_data=True,
    mistakes=(
        MEDIAN,
        SUM,
        MODE,
        MIDRANGE,
        FEATURE_MEAN,
        ALL_POINTS,
        EQUAL_GOES_RIGHT,
        UNSQUARED,
        MSE_FOR_RSS,
    ),
    params=LeafMean,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
