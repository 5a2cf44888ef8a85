"""What a class leaf predicts, how many of its points that gets wrong, and how sure it is."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.leaves.training import LEAF_NAME, Training, training_around
from exercises.marking import Marking, Part
from exercises.mistakes import ALL_POINTS, EQUAL_GOES_RIGHT, MINORITY_CLASS
from exercises.source import Source, first_acceptable
from exercises.wording import counted, introduction, listed, ratio
from figures.blocks import Block
from figures.leaf import LeafFigure
from graders.choices import ChoiceField, options_of
from graders.marks import Slip, carried
from graders.numbers import CountField, NumberField
from trees.prediction import class_counts, majority
from trees.random import pick, shuffled
from trees.setting import Setting

RIGHT_AS_ERRORS = Mistake(
    "right-points-as-errors",
    "Counted the right points as errors",
    "The points of the predicted class are the ones the leaf gets right. The errors are all the others.",
)
ONE_RIVAL_ONLY = Mistake(
    "errors-of-one-class",
    "Counted the errors of one class only",
    "With three or more classes, every point outside the predicted class is an error, whatever its class.",
)
ERROR_RATE_AS_SHARE = Mistake(
    "error-rate-for-share",
    "Gave the share of errors",
    "A leaf’s probability for a class is the share of its points that belong to that class. The share of "
    "errors is 1 minus that.",
)

ERRORS = CountField("errors", "How many it gets wrong")
SHARE = NumberField("share", "The share that are in that class", places=2, share=True)
# By level: features, training rows, and how many of them are left after each question.
SHAPES = {2: (2, 14, (range(8, 12), range(5, 9))), 3: (3, 14, (range(11, 14), range(8, 11), range(5, 9)))}
TIE_CHANCE = 0.15


@dataclass(frozen=True, slots=True)
class LeafMajority:
    """`labels` are those in the leaf. With `training`, the student is shown that instead."""

    labels: tuple[str, ...]
    setting: Setting = INFERRED
    training: Training | None = None

    def __post_init__(self) -> None:
        require(self.labels, "the leaf needs at least one label")
        require(all(label.strip() for label in self.labels), "a label is empty")
        if training := self.training:
            settle(self, training.tree, examples=training.examples, task="class")
            reached = tuple(row.target for row in training.reached)
            require(reached == self.labels, "the labels are not those that reach the leaf")
        else:
            settle(self, targets=self.labels, task="class")


def generate(rng: Generator, level: int, source: Source) -> LeafMajority:
    features, count, sizes = SHAPES[max(level, 2)]
    setting = source.setting(rng, "class", features, classes=2 if level == 1 else 3)
    may_tie = level == 3 and rng.random() < TIE_CHANCE

    def invented() -> LeafMajority | None:
        size = pick(rng, range(5, 12))
        if source.dataset:
            labels = [example.target for example in source.examples(rng, setting, size)]
        else:
            labels = [pick(rng, setting.classes) for _ in range(size)]
        return LeafMajority(tuple(shuffled(rng, labels)), setting) if _is_mixed(labels, False) else None

    def found() -> LeafMajority | None:
        examples = source.examples(rng, setting, count, noise=0.25)

        def suits(rows: list[int]) -> bool:
            return _is_mixed([examples[row].target for row in rows], may_tie)

        training = training_around(rng, setting, examples, sizes, suits, on_a_point=level == 3)
        if training is None:
            return None
        return LeafMajority(tuple(row.target for row in training.reached), setting, training)

    return first_acceptable(invented if level == 1 else found, "a leaf with more than one class in it")


def _is_mixed(labels: Sequence[str], may_tie: bool) -> bool:
    """Whether the leaf makes errors, and not so many that counting the right points gives the same."""
    first, *rest = sorted(Counter(labels).values(), reverse=True)
    return bool(rest) and (may_tie or first not in (rest[0], sum(rest)))


def _class_field(setting: Setting) -> ChoiceField:
    return ChoiceField("class", "The class that the leaf predicts", options_of(setting.classes))


def prompt(params: LeafMajority) -> Prompt:
    setting, training = params.setting, params.training
    held = f"One of its leaves holds the training {setting.noun}s shown."
    found = f"It was fitted to the {setting.noun}s shown, but its leaves are covered."
    return Prompt(
        (
            f"{introduction(setting, 'A tree predicts')} {found if training else held}",
            f"Which class does {f'leaf {LEAF_NAME}' if training else 'the leaf'} predict? How many of its "
            f"own {setting.noun}s does that get wrong, and what share of them are in that class? "
            "If classes tie, give any one of them.",
        ),
        training.figures(setting) if training else (LeafFigure(params.labels, setting),),
        (_class_field(setting), ERRORS, SHARE),
    )


def _other_crowds(training: Training | None) -> list[tuple[Mistake, list[str], str]]:
    """The labels that a student works with after going wrong on the way to the leaf."""
    if not training:
        return []
    crowds = [
        (ALL_POINTS, training.examples, "That is for all the rows, not for this leaf’s."),
        (EQUAL_GOES_RIGHT, training.reached_if_equal_goes_right, "A value on a threshold answers yes."),
    ]
    return [(mistake, [row.target for row in rows], note) for mistake, rows, note in crowds if rows]


def parts(params: LeafMajority, answers: Answers) -> tuple[Part, Part, Part]:
    counts = {name: n for name, n in class_counts(params.labels, params.setting.classes).items() if n}
    size, best = len(params.labels), majority(params.labels, params.setting.classes)
    given = answers.get("class")
    chosen = given if given in best else best[0]
    right, wrong = counts[chosen], size - counts[chosen]

    tally = listed(f"{n} × {name}" for name, n in counts.items())
    verdict = f"{listed(best)} tie, and any of them is right" if best[1:] else f"it predicts {chosen}"
    rarest = [name for name, n in counts.items() if n == min(counts.values()) < right]
    class_slips = [Slip(MINORITY_CLASS.tag, name, "That is the rarest class here.") for name in rarest]
    error_slips = [Slip(RIGHT_AS_ERRORS.tag, right, "That is how many it gets right.")]
    share_slips = [Slip(ERROR_RATE_AS_SHARE.tag, Fraction(wrong, size), "That is the share it gets wrong.")]
    for mistake, labels, note in _other_crowds(params.training):
        winner = majority(labels, params.setting.classes)[0]
        class_slips.append(Slip(mistake.tag, winner, note))
        error_slips.append(Slip(mistake.tag, len(labels) - labels.count(winner), note))
        share_slips.append(Slip(mistake.tag, Fraction(labels.count(winner), len(labels)), note))
    rivals = [n for name, n in counts.items() if name != chosen]
    error_slips += [Slip(ONE_RIVAL_ONLY.tag, n, "Every other class counts.") for n in rivals if rivals[1:]]

    if given in counts and given not in best:
        basis = f"your class, {given}"
        error_slips.insert(0, carried(size - counts[given], basis))
        share_slips.insert(0, carried(Fraction(counts[given], size), basis))
    if (errors := answers.get("errors", wrong)) != wrong and 0 < errors < size:
        basis = f"your count of {counted(errors, 'error')}"
        share_slips.insert(0, carried(Fraction(size - errors, size), basis))
    return (
        Part(_class_field(params.setting), chosen, f"The leaf holds {tally}, so {verdict}.", class_slips),
        Part(
            ERRORS, wrong, f"Those that are not {chosen} are errors: {size} − {right} = {wrong}.", error_slips
        ),
        Part(SHARE, Fraction(right, size), f"The share of {chosen} is {ratio(right, size)}.", share_slips),
    )


def _errors_ringed(params: LeafMajority, predicted: str) -> LeafFigure:
    labels = sorted(params.labels, key=params.setting.classes.index)
    missed = [place for place, label in enumerate(labels) if label != predicted]
    caption = f"Predicting {predicted} gets {len(missed)} of {len(labels)} wrong"
    return LeafFigure(labels, params.setting, caption=caption, ringed=missed)


def feedback(params: LeafMajority, answers: Answers) -> tuple[Block, ...]:
    best = majority(params.labels, params.setting.classes)
    given = answers.get("class", best[0])
    chosen = given if given in best else best[0]
    return (
        *(params.training.figures(params.setting, chosen) if params.training else ()),
        *(_errors_ringed(params, name) for name in dict.fromkeys((chosen, given))),
    )


def hints(params: LeafMajority) -> tuple[str, ...]:
    return (
        *([params.training.hint(params.setting)] if params.training else []),
        "Count each class in the leaf. The leaf must give them all one answer: which is right most often?",
        "Every point of another class is an error.",
        "The share is the number in the predicted class, divided by the number in the leaf.",
    )


def solution(params: LeafMajority) -> tuple[Step, ...]:
    predicted, errors, share = parts(params, {})
    leaf = LeafFigure(sorted(params.labels, key=params.setting.classes.index), params.setting)
    return (
        *([params.training.step(params.setting)] if params.training else []),
        Step(f"A leaf predicts its most common class. {predicted.working}", (leaf,)),
        Step(f"{errors.working} No other answer makes fewer.", (_errors_ringed(params, predicted.key),)),
        Step(f"{share.working} That is the leaf’s estimate of the probability of {predicted.key}."),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="leaf-majority",
    title="A leaf’s majority class",
    topic="leaves",
    position=1,
    summary="Find the class that a leaf predicts, the errors it makes and its share.",
    levels=(
        "One leaf with two classes",
        "Three classes; first find the leaf’s points on the plane",
        "First find them in a table of three features, with values on the thresholds",
    ),
    needs=("walk",),
    own_data=True,
    mistakes=(
        MINORITY_CLASS,
        RIGHT_AS_ERRORS,
        ONE_RIVAL_ONLY,
        ERROR_RATE_AS_SHARE,
        ALL_POINTS,
        EQUAL_GOES_RIGHT,
    ),
    params=LeafMajority,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
