"""A feature's importance: the weighted fall in Gini at its questions, as a share of that at all of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Literal

from numpy.random import Generator

from exercises.by_hand import preferring
from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.ensembles.counted import CountedTree
from exercises.growing.mistakes import UNWEIGHTED
from exercises.marking import Marking, Part, follow_through, list_part
from exercises.source import Source
from exercises.wording import introduction, listed, tally_order
from figures.bars import BarFigure
from figures.blocks import Block, Table
from figures.tree import TreeFigure
from graders.marks import Slip, carried
from graders.numbers import NumbersField
from trees.exact import round_to, write_rounded
from trees.fit import fit
from trees.impurity import gini
from trees.setting import Setting
from trees.tree import Path, questions

GAIN_AS_CREDIT = Mistake(
    "gain-without-share",
    "Did not weight a question by its share of the rows",
    "A question low in the tree may tidy up three rows perfectly, and still matter little. Multiply each "
    "gain by the share of all the training rows that reach the node.",
)
BEST_QUESTION_ONLY = Mistake(
    "one-question-per-feature",
    "Kept only one question for each feature",
    "A feature can be asked about several times, and each of those questions removes some impurity. Its "
    "total is the sum over all of them.",
)
COUNTED_QUESTIONS = Mistake(
    "importance-by-count",
    "Counted the questions",
    "How often a feature is asked about says little. One question near the root can remove more impurity "
    "than several small ones below it.",
)
UNSCALED = Mistake(
    "importance-unscaled",
    "Did not scale the totals",
    "Divide each feature’s total by the sum of all the totals. The importances then add up to 1, and can be "
    "read as shares.",
)

ROWS, PLACES = 20, 3
# By level: features, and questions.
SHAPES = {1: (2, 3), 2: (3, 3), 3: (3, 4)}


@dataclass(frozen=True)
class Importance:
    """`given` is what the student starts from: the gains, each node's Gini, or its class counts."""

    grown: CountedTree
    given: Literal["gains", "ginis", "counts"] = "counts"
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        settle(self, self.grown.tree, task="class")
        self.grown.check(self.setting)
        require(any(self.gains), "some question must lower the impurity")

    @cached_property
    def sizes(self) -> dict[Path, int]:
        return {path: sum(counts) for path, counts in self.grown.at.items()}

    @cached_property
    def ginis(self) -> dict[Path, Fraction]:
        return {path: gini(counts) for path, counts in self.grown.at.items()}

    @cached_property
    def gains(self) -> list[Fraction]:
        return self.gains_from(self.ginis)

    def gains_from(self, ginis: dict[Path, Fraction]) -> list[Fraction]:
        sizes = self.sizes
        return [
            ginis[path]
            - sum(sizes[child] * ginis[child] for child in _children(path)) / Fraction(sizes[path])
            for path in self.grown.names
        ]

    def weighted(self, gains: Sequence[Fraction]) -> list[Fraction]:
        shares = (Fraction(self.sizes[path], self.sizes[()]) for path in self.grown.names)
        return [share * gain for share, gain in zip(shares, gains, strict=True)]

    @cached_property
    def credits(self) -> list[Fraction]:
        return self.weighted(self.gains)

    @cached_property
    def asked(self) -> dict[str, list[int]]:
        """By feature label, the places of its questions."""
        nodes, paths = dict(questions(self.grown.tree)), self.grown.names
        return {
            feature.label: [place for place, path in enumerate(paths) if nodes[path].feature == feature.name]
            for feature in self.setting.features
        }

    def totals(self, credits: Sequence[Fraction]) -> list[Fraction]:
        return [sum((credits[place] for place in places), Fraction(0)) for places in self.asked.values()]


def _children(path: Path) -> tuple[Path, Path]:
    return (*path, "yes"), (*path, "no")


def _scaled(totals: Sequence[Fraction | int]) -> list[Fraction]:
    whole = sum(totals)
    return [Fraction(total, whole) for total in totals]


def _shown(value: Fraction) -> str:
    return write_rounded(value, PLACES) if value else "0"


def generate(rng: Generator, level: int, source: Source) -> Importance:
    features, size = SHAPES[level]

    def attempt() -> Importance | None:
        setting = source.setting(rng, "class", features, plain=False)
        rows = source.examples(rng, setting, ROWS, noise=0.3)
        tree = fit(setting, rows, max_leaves=size + 1, min_leaf=2)
        if len({node.feature for _, node in questions(tree)}) < 2:
            return None
        grown = CountedTree.of(setting, tree, rows)
        if grown.cheapest(setting, 0) == grown.pruned(setting, ()):
            return None
        return Importance(grown, "gains" if level == 1 else "ginis" if level == 2 else "counts", setting)

    def is_ideal(params: Importance) -> bool:
        return len(params.gains) == size and all(params.gains) and max(map(len, params.asked.values())) > 1

    return preferring(attempt, is_ideal, "two features that both help to tell the classes apart", tries=8)


def _figure(params: Importance, solved: bool = False) -> TreeFigure:
    grown, notes = params.grown, {}
    gains = dict(zip(grown.names, params.gains, strict=True))
    for path, size in params.sizes.items():
        lines = [grown.notes[path] if params.given == "counts" else f"n = {size}"]
        if params.given == "gains" and path in gains:
            lines.append(f"gain {_shown(gains[path])}")
        elif params.given == "ginis" or (solved and params.given == "counts"):
            lines.append(f"Gini {_shown(params.ginis[path])}")
        notes[path] = "\n".join(lines)
    return TreeFigure(grown.tree, params.setting, letters=grown.names, notes=notes)


def prompt(params: Importance) -> Prompt:
    setting = params.setting
    gain = "A question’s gain is its node’s Gini, less the Gini of its two branches weighted by size."
    shown = {
        "gains": "A node holds n training rows. A question’s gain is how far it lowers Gini.",
        "ginis": f"A node holds n training rows. {gain}",
        "counts": f"Each node shows the training rows that reach it, as {tally_order(setting)}. Gini is "
        f"1 − Σp²: keep it to three decimal places or more. {gain}",
    }
    return Prompt(
        (
            f"{introduction(setting)} It could ask about {listed(list(params.asked))}. {shown[params.given]}",
            "A question’s credit is its gain × the share of all the training rows that reach it. A feature’s "
            "importance is the total credit of its questions, scaled so that the importances add up to 1.",
        ),
        (_figure(params),),
        tuple(part.field for part in parts(params, {})),
    )


def _credits_part(params: Importance) -> Part:
    names, ginis, sizes = params.grown.names, params.ginis, params.sizes
    label = f"The credits of questions {listed(list(names.values()))}"
    field = NumbersField("credits", label, places=PLACES, several_steps=True, count=len(names), weight=2)
    sums = (
        f"{name}: {sizes[path]}/{sizes[()]} × {_shown(gain)} ≈ {_shown(credit)}"
        for (path, name), gain, credit in zip(names.items(), params.gains, params.credits, strict=True)
    )
    slips = [Slip(GAIN_AS_CREDIT.tag, params.gains, "Those are the gains.")]
    if params.given != "gains":
        printed = {path: round_to(value, Fraction(1, 10**PLACES)) for path, value in ginis.items()}
        even = [ginis[path] - sum(ginis[child] for child in _children(path)) / Fraction(2) for path in names]
        slips.insert(
            0, follow_through(params.weighted(params.gains_from(printed)), "That is right for rounded Ginis.")
        )
        slips.append(Slip(UNWEIGHTED.tag, params.weighted(even), "You gave both branches the same weight."))
    return list_part(
        field, params.credits, list(names.values()), f"Share × gain gives {'; '.join(sums)}.", slips
    )


def _totals_part(params: Importance, own: Sequence[Fraction] | None) -> Part:
    features, names, credits = list(params.asked), list(params.grown.names.values()), params.credits
    label, totals = f"The total credits of {listed(features)}", params.totals(credits)
    field = NumbersField("totals", label, places=PLACES, several_steps=True, count=len(features))
    sums = (
        f"{feature} has {' + '.join(names[place] for place in places)} ≈ {_shown(total)}"
        if places
        else f"{feature} is never asked about, so it has 0"
        for (feature, places), total in zip(params.asked.items(), totals, strict=True)
    )
    largest = [max((credits[place] for place in places), default=0) for places in params.asked.values()]
    slips = [Slip(BEST_QUESTION_ONLY.tag, largest, "You kept only each feature’s best question.")]
    if own and any(own):
        slips.insert(0, carried(params.totals(own), "your own credits"))
    return list_part(field, totals, features, f"Add up by feature: {'; '.join(sums)}.", slips)


def _importances_part(params: Importance, own: Sequence[Fraction] | None) -> Part:
    features, totals = list(params.asked), params.totals(params.credits)
    label, key = f"The importances of {listed(features)}", _scaled(totals)
    field = NumbersField("importances", label, places=2, several_steps=True, share=True, count=len(features))
    slips = [
        Slip(UNSCALED.tag, totals, "Those are the totals, which do not add up to 1."),
        Slip(
            COUNTED_QUESTIONS.tag,
            _scaled(list(map(len, params.asked.values()))),
            "Those are shares of the questions.",
        ),
    ]
    if own and min(own) >= 0 and len(set(own)) > 1 and sum(own) != 1:
        slips.insert(0, carried(_scaled(own), "your own totals"))
    working = (
        f"Dividing each total by their sum, {_shown(sum(totals, Fraction(0)))}, gives {field.rounded(key)}."
    )
    return list_part(field, key, features, working, slips)


def parts(params: Importance, answers: Answers) -> list[Part]:
    return [
        _credits_part(params),
        _totals_part(params, answers.get("credits")),
        _importances_part(params, answers.get("totals")),
    ]


def _credit_table(params: Importance, own: Sequence[Fraction] = ()) -> Table:
    rows = tuple(
        (
            name,
            f"{params.sizes[path]}/{params.sizes[()]}",
            _shown(params.gains[place]),
            _shown(params.credits[place]),
            *map(_shown, own[place : place + 1]),
        )
        for place, (path, name) in enumerate(params.grown.names.items())
    )
    return Table("Each question’s credit", ("Node", "Share", "Gain", "Credit", *["Yours"] * bool(own)), rows)


def bars(params: Importance) -> BarFigure:
    shares = list(zip(params.asked, _scaled(params.totals(params.credits)), strict=True))
    return BarFigure("importance", shares, caption="What this tree leaned on")


def feedback(params: Importance, answers: Answers) -> tuple[Block, ...]:
    return _figure(params, solved=True), _credit_table(params, answers.get("credits", ())), bars(params)


def hints(params: Importance) -> tuple[str, ...]:
    found = [
        "Find each question’s gain first. A branch weighs as much as its share of that node’s rows.",
        "The root sees all the rows, so its credit is its whole gain. What share do the other questions see?",
        "Group the questions by the feature that they ask about. What would make the totals add up to 1?",
    ]
    return tuple(found[params.given == "gains" :])


def solution(params: Importance) -> tuple[Step, ...]:
    credits, totals, importances = parts(params, {})
    sizes, ginis = params.sizes, params.ginis
    sums = (
        f"{name}: {_shown(ginis[path])} − "
        + " − ".join(f"{sizes[child]}/{sizes[path]} × {_shown(ginis[child])}" for child in _children(path))
        + f" ≈ {_shown(gain)}"
        for (path, name), gain in zip(params.grown.names.items(), params.gains, strict=True)
    )
    gains = (
        "Read each question’s gain and its n."
        if params.given == "gains"
        else f"The gains are {'; '.join(sums)}."
    )
    return (
        Step(gains, (_figure(params, solved=True),)),
        Step(credits.working, (_credit_table(params),)),
        Step(totals.working),
        Step(importances.working, (bars(params),)),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="importance",
    title="Which features mattered?",
    topic="ensembles",
    position=3,
    summary="Credit each question with the impurity it removed, and add the credits up by feature.",
    levels=(
        "From the gains of three questions",
        "From the Gini of each node, with three features",
        "From the class counts alone, with four questions",
    ),
    needs=("split-score",),
    own_data=True,
    mistakes=(GAIN_AS_CREDIT, UNWEIGHTED, BEST_QUESTION_ONLY, UNSCALED, COUNTED_QUESTIONS),
    params=Importance,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
