"""Class shares, Gini and entropy, and which of several leaves is purest or most confident."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.growing.mistakes import ENTROPY_MISTAKES, GINI_MISTAKES
from exercises.growing.scoring import (
    DEFINITIONS,
    IMPURITY_NAMES,
    class_impurity,
    impurity_part,
    impurity_slips,
    score_field,
    shown,
)
from exercises.marking import Marking, Part, follow_through
from exercises.source import Source, first_acceptable
from exercises.wording import counted, introduction, listed, ratio
from figures.bars import BarFigure
from figures.blocks import Block, Table
from figures.leaf import LeafFigure
from figures.plot import Axis, Pin, PlotFigure, Series
from graders.choices import ChoiceField, Option
from graders.marks import Slip, carried, slips_that_show
from graders.numbers import NumberField
from trees.impurity import Criterion, Score, entropy, error_rate, gini
from trees.prediction import class_counts
from trees.random import pick, shuffled
from trees.setting import Setting

MOST_MIXED = Mistake(
    "most-mixed-for-purest",
    "Picked the most mixed leaf",
    "Gini and entropy measure impurity. They are 0 in a pure leaf and grow as the classes mix, so the purest "
    "leaf has the lowest value.",
)
COUNT_FOR_SHARE = Mistake(
    "count-for-share",
    "Compared counts instead of shares",
    "A leaf’s confidence is the share of its rows in its majority class. A large leaf can hold more of them "
    "and still be less sure.",
)

MAX_LEAVES = 6
CLEAR_GAP = 0.04
CURVE_STEPS = 24


@dataclass(frozen=True, slots=True)
class Impurity:
    """Each leaf lists the classes of its rows. One leaf is worked through; several are compared."""

    leaves: tuple[tuple[str, ...], ...]
    with_entropy: bool = True
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        require(0 < len(self.leaves) <= MAX_LEAVES, f"give from 1 to {MAX_LEAVES} leaves")
        require(all(self.leaves), "each leaf needs at least one row")
        settle(self, targets=[label for leaf in self.leaves for label in leaf], task="class")

    @property
    def counts(self) -> list[list[int]]:
        return [list(class_counts(leaf, self.setting.classes).values()) for leaf in self.leaves]

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        return ("gini", "entropy") if self.with_entropy else ("gini",)


def generate(rng: Generator, level: int, source: Source) -> Impurity:
    setting = source.setting(rng, "class", classes=min(level + 1, 3))
    classes = len(setting.classes)
    # With three classes the purest leaf need not be the most confident. Half the variants show it.
    apart = classes > 2 and rng.random() < 0.5

    def attempt() -> list[list[int]] | None:
        if level == 3:
            leaves = [_counts(rng, pick(rng, (4, 5, 6, 8, 10, 12)), classes, 0) for _ in range(3)]
            return leaves if _compare_clearly(leaves, apart) else None
        counts = _counts(rng, pick(rng, range(5, 11) if level == 1 else range(6, 13)), classes, 1)
        slips = impurity_slips(counts, "gini")
        return (
            [counts] if slips_that_show(score_field("", "", "gini"), gini(counts), slips) == slips else None
        )

    leaves = [
        [name for name, count in zip(setting.classes, counts, strict=True) for _ in range(count)]
        for counts in first_acceptable(attempt, "at least two classes", tries=1000)
    ]
    return Impurity(tuple(tuple(shuffled(rng, leaf)) for leaf in leaves), level > 1, setting)


def _counts(rng: Generator, size: int, classes: int, least: int) -> list[int]:
    spare = range(size - classes * least + 1)
    cuts = [0, *sorted(pick(rng, spare) for _ in range(classes - 1)), spare[-1]]
    return [least + end - start for start, end in pairwise(cuts)]


def _compare_clearly(leaves: list[list[int]], apart: bool) -> bool:
    entropies = sorted((entropy(counts), leaf) for leaf, counts in enumerate(leaves))
    doubts = sorted((1 - max(counts) / sum(counts), leaf) for leaf, counts in enumerate(leaves))
    clear = min(entropies[1][0] - entropies[0][0], doubts[1][0] - doubts[0][0]) > CLEAR_GAP
    misleads = max(leaves[doubts[0][1]]) < max(map(max, leaves))
    return clear and entropies[0][0] > 0 and (entropies[0][1] != doubts[0][1] if apart else misleads)


def _single_parts(params: Impurity, answers: Answers) -> list[Part]:
    setting, [counts] = params.setting, params.counts
    size = sum(counts)
    shares = [
        Part(
            NumberField(f"share_{place}", f"Share of “{name}”", places=2, share=True),
            Fraction(count, size),
            f"The share of “{name}” is {ratio(count, size)}.",
        )
        for place, (name, count) in enumerate(zip(setting.classes, counts, strict=True), 1)
    ]
    own = [answers.get(part.field.name, part.key) for part in shares]
    worth_carrying = answers and all(0 < share < 1 for share in own) and len(set(own)) > 1
    impurities = [
        impurity_part(
            score_field(criterion, IMPURITY_NAMES[criterion], criterion, weight=len(shares)),
            setting,
            counts,
            criterion,
            [carried(_from_shares(own, criterion))] if worth_carrying else [],
        )
        for criterion in params.criteria
    ]
    return shares + impurities


def _from_shares(shares: Sequence[Fraction], criterion: Criterion) -> Score:
    """The formula on the student's shares as they stand, even if they do not add up to 1."""
    if criterion == "gini":
        return 1 - sum((share**2 for share in shares), Fraction(0))
    return -sum(
        float(share) * (math.log2(share.numerator) - math.log2(share.denominator)) for share in shares
    )


def _leaf_choice(name: str, label: str, count: int) -> ChoiceField:
    return ChoiceField(name, label, tuple(Option(str(n), f"Leaf {n}") for n in range(1, count + 1)))


def _lowest(values: Sequence[Score]) -> list[str]:
    return [str(leaf) for leaf, value in enumerate(values, 1) if value == min(values)]


def _comparing_parts(params: Impurity, answers: Answers) -> list[Part]:
    leaves = params.counts
    measured = [
        impurity_part(
            score_field(f"{criterion}_{leaf}", f"{IMPURITY_NAMES[criterion]} of leaf {leaf}", criterion),
            params.setting,
            counts,
            criterion,
        )
        for criterion in params.criteria
        for leaf, counts in enumerate(leaves, 1)
    ]
    deciding, name = measured[-len(leaves) :], IMPURITY_NAMES[params.criteria[-1]]
    values = [part.key for part in deciding]
    purest, *as_pure = _lowest(values)
    slips = [follow_through(leaf, "That leaf ties for purest.") for leaf in as_pure]
    if len(own := _lowest([answers.get(part.field.name, part.key) for part in deciding])) == 1:
        slips.append(carried(own[0]))
    slips.append(
        Slip(MOST_MIXED.tag, _lowest([-value for value in values])[0], "That leaf is the most mixed.")
    )

    surest, *as_sure = _lowest([error_rate(counts) for counts in leaves])
    fullest = _lowest([-max(counts) for counts in leaves])
    shares = listed(ratio(max(counts), sum(counts)) for counts in leaves)
    return [
        *measured,
        Part(
            _leaf_choice("purest", f"The purest leaf, by {name}", len(leaves)),
            purest,
            f"Leaf {purest} is the purest: its {name}, {shown(min(values))}, is the lowest.",
            slips,
        ),
        Part(
            _leaf_choice("confident", "The most confident leaf", len(leaves)),
            surest,
            f"The majority shares are {shares}, so leaf {surest} is the most confident.",
            [follow_through(leaf, "That leaf ties for most confident.") for leaf in as_sure]
            + [Slip(COUNT_FOR_SHARE.tag, leaf, "Its majority is largest by count only.") for leaf in fullest],
        ),
    ]


def parts(params: Impurity, answers: Answers) -> list[Part]:
    return (_single_parts if len(params.leaves) == 1 else _comparing_parts)(params, answers)


def _figures(params: Impurity) -> tuple[Block, ...]:
    if len(params.leaves) == 1:
        return (LeafFigure(params.leaves[0], params.setting),)
    rows = tuple((f"Leaf {leaf}", *map(str, counts)) for leaf, counts in enumerate(params.counts, 1))
    return (Table(f"Training {params.setting.noun}s in each leaf", ("Leaf", *params.setting.classes), rows),)


def prompt(params: Impurity) -> Prompt:
    setting, measures = params.setting, listed(IMPURITY_NAMES[criterion] for criterion in params.criteria)
    if len(params.leaves) == 1:
        held = (
            f"One of its leaves holds the {counted(len(params.leaves[0]), f'training {setting.noun}')} shown."
        )
        task = f"Find each class’s share of the leaf, then the leaf’s {measures}."
    else:
        held = f"The table counts the classes in {len(params.leaves)} of its leaves."
        task = (
            f"Find each leaf’s {measures}. Then pick the purest leaf, and the most confident: the one that "
            "gives its predicted class the highest probability."
        )
    return Prompt(
        (
            f"{introduction(setting, 'A tree predicts')} {held}",
            task,
            " ".join(DEFINITIONS[criterion] for criterion in params.criteria),
        ),
        _figures(params),
        tuple(part.field for part in parts(params, {})),
    )


def _bars(params: Impurity) -> BarFigure:
    if len(params.leaves) == 1:
        [counts] = params.counts
        shares = [
            (name, Fraction(n, sum(counts))) for name, n in zip(params.setting.classes, counts, strict=True)
        ]
        caption = "Each class’s share. The more even they are, the more impure"
        return BarFigure("share", shares, caption=caption, of_classes=True)
    criterion = params.criteria[-1]
    values = [class_impurity(counts, criterion) for counts in params.counts]
    return BarFigure(
        IMPURITY_NAMES[criterion],
        [(f"Leaf {leaf}", value) for leaf, value in enumerate(values, 1)],
        caption="The shortest bar is the purest leaf",
        marked={values.index(min(values))},
    )


def _curve(params: Impurity, given: Fraction | None = None) -> tuple[Block, ...]:
    """Gini against one class's share, if there is one leaf of two classes."""
    if len(params.leaves) > 1 or len(params.setting.classes) != 2:
        return ()
    [counts] = params.counts
    share, value = Fraction(counts[0], sum(counts)), gini(counts)
    pins = [Pin(share, value, "this leaf", "right")]
    if given is not None and 0 <= given <= 1 and not score_field("", "", "gini").matches(given, value):
        pins.append(Pin(share, given, "yours", "wrong"))
    curve = [(Fraction(k, CURVE_STEPS), gini([k, CURVE_STEPS - k])) for k in range(CURVE_STEPS + 1)]
    plot = PlotFigure(
        Axis(f"share of “{params.setting.classes[0]}”"),
        Axis("Gini impurity", low=0),
        [Series("Gini impurity", curve, "curve")],
        caption="Gini is 0 in a pure leaf, and highest at an even mix",
        pins=pins,
    )
    return (plot,)


def feedback(params: Impurity, answers: Answers) -> tuple[Block, ...]:
    return *_figures(params), *(_curve(params, answers.get("gini")) or [_bars(params)])


def hints(params: Impurity) -> tuple[str, ...]:
    entropy_hint = (
        "For entropy, add up p × log₂ p and change the sign. On a calculator, log₂ p is ln p ÷ ln 2."
    )
    choice_hint = "Purity depends on all of a leaf’s shares. Confidence depends only on its largest share."
    return (
        f"A class’s share is its count divided by all the {params.setting.noun}s in that leaf. "
        "Keep the shares as fractions.",
        "For Gini, square each share, add the squares, and take the total from 1.",
        *([entropy_hint] if params.with_entropy else []),
        *([choice_hint] if len(params.leaves) > 1 else []),
    )


def solution(params: Impurity) -> tuple[Step, ...]:
    workings = [part.working for part in parts(params, {})]
    if (count := len(params.leaves)) == 1:
        classes = len(params.setting.classes)
        shares = Step(" ".join(workings[:classes]), (*_figures(params), _bars(params)))
        return shares, *(Step(working, feedback(params, {})) for working in workings[classes:])
    *measures, purest, confident = workings
    return (
        *(
            Step(
                f"Leaf {leaf}. {working}",
                (LeafFigure(sorted(labels), params.setting, caption=f"Leaf {leaf}"),),
            )
            for leaf, labels in enumerate(params.leaves, 1)
            for working in measures[leaf - 1 :: count]
        ),
        Step(purest, feedback(params, {})),
        Step(confident),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="impurity",
    title="How mixed is a leaf?",
    topic="growing",
    position=1,
    summary="Work out class shares, Gini impurity and entropy, and compare leaves by them.",
    levels=(
        "Shares and Gini for two classes",
        "Shares, Gini and entropy for three classes",
        "Three leaves: the purest and the most confident",
    ),
    needs=("leaf-majority",),
    own_data=True,
    mistakes=(*GINI_MISTAKES, *ENTROPY_MISTAKES, MOST_MIXED, COUNT_FOR_SHARE),
    params=Impurity,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
