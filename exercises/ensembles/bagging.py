"""Combine bagged trees by vote and by mean probability, and give an out-of-bag prediction."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from numpy.random import Generator

from exercises.by_hand import preferring
from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.ensembles.counted import CountedTree, Counts
from exercises.marking import Marking, Part, follow_through, list_part, set_part
from exercises.source import Source
from exercises.wording import equals, introduction, listed, point_text, tally_order
from figures.blocks import Block, Table
from figures.tree import TreeFigure
from graders.choices import ChoiceField, ChoicesField, SequenceField, options_of
from graders.marks import Slip, carried
from graders.numbers import NumberField
from trees.exact import write_rounded
from trees.fit import fit
from trees.prediction import majority, mean
from trees.setting import Example, Setting
from trees.tree import Leaf, Path, Point, leaves, walk

VOTES_AS_PROBABILITY = Mistake(
    "vote-share-for-probability",
    "Gave the share of votes as the mean probability",
    "A vote forgets how sure each tree was. For the mean probability, take the class’s share of the rows in "
    "each tree’s leaf, and average those shares.",
)
POOLED = Mistake(
    "pooled-leaf-counts",
    "Pooled the leaves’ counts",
    "Adding up the counts lets a tree with a large leaf outweigh the rest. Every tree has the same say, so "
    "turn each leaf into a probability first, and then average.",
)
OTHER_CLASS = Mistake(
    "probability-of-other-class",
    "Averaged the probability of another class",
    "Follow one class through all the trees, including those that vote against it. A tree that votes the "
    "other way still gives it a probability, below one half.",
)
VOTE_FOR_MEAN = Mistake(
    "vote-for-mean-probability",
    "Took the vote and the mean probability to agree",
    "They often do, but not always. One tree that is sure can outweigh two that only lean the other way.",
)
IN_BAG = Mistake(
    "in-bag-for-out-of-bag",
    "Picked the trees that saw the row",
    "A row is out of bag for a tree if that tree’s sample left it out. Only to those trees is it new data.",
)
ALL_TREES = Mistake(
    "all-trees-for-out-of-bag",
    "Let every tree vote on a training row",
    "A tree that was grown on a row has seen its answer. The out-of-bag prediction is the vote of the other "
    "trees alone, which is what makes it a fair test.",
)

# By level: training rows, trees, and the most leaves in each.
SHAPES = {1: (12, 3, 2), 2: (14, 3, 3), 3: (10, 5, 2)}
NEW_POINTS, SPARE_TREES = 8, 2


@dataclass(frozen=True)
class Bagging:
    """With `compare`, the mean probability chooses a class too.

    With `samples`, which list each tree's training rows by number, the point is training row number `row`.
    """

    forest: tuple[CountedTree, ...]
    point: Point
    compare: bool = False
    samples: tuple[tuple[int, ...], ...] = ()
    row: int = 1
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        require(2 <= len(self.forest) <= 9, "there must be 2 to 9 trees")
        for grown in self.forest:
            settle(self, grown.tree, points=[self.point], task="class")
            grown.check(self.setting)
        require(len(self.setting.classes) == 2, "there must be two classes")
        require(len(self.samples) in (0, len(self.forest)), "each tree needs its sample")
        require(not self.samples or self.unseen, "some sample must leave the row out")

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(f"Tree {number}" for number in range(1, len(self.forest) + 1))

    @cached_property
    def walks(self) -> list[tuple[Path, Leaf]]:
        return [walk(grown.tree, self.point) for grown in self.forest]

    @cached_property
    def votes(self) -> list[str]:
        return [leaf.value for _, leaf in self.walks]

    @cached_property
    def counts(self) -> list[Counts]:
        return [grown.at[path] for grown, (path, _) in zip(self.forest, self.walks, strict=True)]

    @cached_property
    def probabilities(self) -> list[Fraction]:
        """Each tree's, for the first class."""
        return [Fraction(counts[0], sum(counts)) for counts in self.counts]

    @cached_property
    def unseen(self) -> list[str]:
        return [
            name for name, sample in zip(self.names, self.samples, strict=False) if self.row not in sample
        ]


def generate(rng: Generator, level: int, source: Source) -> Bagging:
    trained, size, most_leaves = SHAPES[level]
    surprising = level > 1 and rng.random() < 0.7

    def attempt() -> Bagging | None:
        setting = source.setting(rng, "class")
        rows = source.examples(rng, setting, trained + NEW_POINTS * (level < 3), noise=0.3)
        pool = _bagged(rng, setting, rows[:trained], most_leaves, size + SPARE_TREES * (level == 2))
        if len(pool) < size:
            return None
        best, chosen = (False, False, False), None
        for row in rng.permutation(range(trained) if level == 3 else range(trained, len(rows))).tolist():
            reached = [grown.at[walk(grown.tree, rows[row].point)[0]] for grown, _ in pool]
            for trees in combinations(range(len(pool)), size):
                unseen = [row + 1 not in pool[k][1] for k in trees] if level == 3 else None
                clarity = _clarity([reached[k][0] / sum(reached[k]) for k in trees], unseen, surprising)
                if clarity[0] and clarity > best:
                    best, chosen = clarity, (row, trees)
            if all(best):
                break
        if chosen is None:
            return None
        row, trees = chosen
        samples = tuple(pool[k][1] for k in trees if level == 3)
        forest = tuple(pool[k][0] for k in trees)
        return Bagging(forest, rows[row].point, level > 1, samples, row + 1 if samples else 1, setting)

    def is_ideal(params: Bagging) -> bool:
        by_votes = Fraction(params.votes.count(params.setting.classes[0]), size)
        grown = any(len(tree.counts) == most_leaves for tree in params.forest)
        return grown and mean(params.probabilities) != by_votes

    return preferring(attempt, is_ideal, "two classes that overlap, so that the trees disagree", tries=4)


def _bagged(
    rng: Generator, setting: Setting, rows: Sequence[Example], most_leaves: int, wanted: int
) -> list[tuple[CountedTree, tuple[int, ...]]]:
    """Up to so many different trees, each with its bootstrap sample."""
    pool: list[tuple[CountedTree, tuple[int, ...]]] = []
    for drawn in rng.integers(len(rows), size=(wanted + 5, len(rows))).tolist():
        sample = [rows[row] for row in drawn]
        tree = fit(setting, sample, max_leaves=most_leaves, min_leaf=3)
        if len({leaf.value for _, leaf in leaves(tree)}) > 1 and all(tree != old.tree for old, _ in pool):
            pool.append((CountedTree.of(setting, tree, sample), tuple(sorted(row + 1 for row in drawn))))
        if len(pool) == wanted:
            break
    return pool


def _clarity(
    shares: Sequence[float], unseen: Sequence[bool] | None, surprising: bool
) -> tuple[bool, bool, bool]:
    """Whether the votes differ, with no tie; the mean is not the share of votes; a surprise is as wanted.

    The surprise is that the out-of-bag vote, or else the mean probability, goes against the whole vote.
    """
    votes, average = [share > 0.5 for share in shares], sum(shares) / len(shares)
    sound = 0.5 not in shares and len(set(votes)) > 1 and abs(average - 0.5) > 0.015
    winner, rival = 2 * sum(votes) > len(votes), average > 0.5
    if unseen is not None:
        fair = [vote for vote, left_out in zip(votes, unseen, strict=True) if left_out]
        sound, rival = sound and 2 * sum(fair) != len(fair) and len(fair) in (2, 3), 2 * sum(fair) > len(fair)
    return sound, abs(average - sum(votes) / len(votes)) > 0.025, (winner != rival) == surprising


def _figures(params: Bagging, walked: bool) -> tuple[TreeFigure, ...]:
    return tuple(
        TreeFigure(
            grown.tree,
            params.setting,
            caption=name,
            notes={node: note for node, note in grown.notes.items() if node not in grown.names},
            path=path if walked else None,
        )
        for name, grown, (path, _) in zip(params.names, params.forest, params.walks, strict=True)
    )


def _samples_table(params: Bagging, solved: bool) -> tuple[Table, ...]:
    rows = tuple(
        (name, ", ".join(map(str, rows))) for name, rows in zip(params.names, params.samples, strict=False)
    )
    marked = tuple(params.names.index(name) for name in params.unseen if solved)
    return (Table("The bootstrap samples", ("Tree", "Grown on rows"), rows, marked),) if rows else ()


def prompt(params: Bagging) -> Prompt:
    setting = params.setting
    subject = f"Training row {params.row}" if params.samples else f"A new {setting.noun}"
    return Prompt(
        (
            f"{introduction(setting, 'These trees predict')} Each was grown on its own "
            "bootstrap sample. A leaf shows the rows of that sample that reach it, as "
            f"{tally_order(setting)}, and a class’s share of them is that tree’s probability for it.",
            f"{subject} has {point_text(setting, params.point)}. What do the trees make of it together?",
        ),
        (*_figures(params, walked=False), *_samples_table(params, solved=False)),
        tuple(part.field for part in parts(params, {})),
    )


def _class_part(
    params: Bagging, name: str, label: str, right: Sequence[str], working: str, slips: Sequence[Slip]
) -> Part:
    """Any of the `right` classes passes."""
    tied = [follow_through(other, "The classes tie.") for other in right[1:]]
    return Part(
        ChoiceField(name, label, options_of(params.setting.classes)), right[0], working, [*tied, *slips]
    )


def _following(votes: Sequence[str]) -> list[Slip]:
    winners = majority(votes) if votes else ()
    return [carried(winners[0], "your answers above")] if len(winners) == 1 else []


def _count(params: Bagging, votes: Sequence[str]) -> str:
    return listed([f"{votes.count(name)} for {name}" for name in params.setting.classes])


def _vote_parts(params: Bagging, answers: Answers) -> list[Part]:
    votes, names = params.votes, params.names
    field = SequenceField("votes", "Each tree’s vote", options_of(params.setting.classes), names)
    counted = f"The votes are {_count(params, votes)}."
    own = _following(answers.get("votes", ()))
    return [
        list_part(field, votes, names, f"In order, the trees vote {listed(votes)}."),
        _class_part(params, "majority", "The class by majority vote", majority(votes), counted, own),
    ]


def _probability_parts(params: Bagging, answers: Answers) -> list[Part]:
    (first, second), counts, size = params.setting.classes, params.counts, len(params.forest)
    key, shares = mean(params.probabilities), " + ".join(f"{one[0]}/{sum(one)}" for one in counts)
    field = NumberField(
        "probability", f"The trees’ mean probability of {first}", 2, True, share=True, weight=2
    )
    slips = [
        Slip(
            VOTES_AS_PROBABILITY.tag,
            Fraction(params.votes.count(first), size),
            "That is its share of the votes.",
        ),
        Slip(
            POOLED.tag,
            Fraction(sum(one[0] for one in counts), sum(map(sum, counts))),
            "You added the counts first.",
        ),
        Slip(OTHER_CLASS.tag, 1 - key, f"That is the mean probability of {second}."),
    ]
    found = [
        Part(field, key, f"The mean probability of {first} is ({shares}) / {size} {equals(key)}.", slips)
    ]
    if params.compare:

        def likeliest(share: Fraction) -> list[str]:
            return [name for name, own in ((first, share), (second, 1 - share)) if 2 * own >= 1]

        slips = _following(likeliest(answers["probability"]) if "probability" in answers else ())
        slips.append(Slip(VOTE_FOR_MEAN.tag, majority(params.votes)[0], "That class wins the vote."))
        working = (
            f"The means are {write_rounded(key, 2)} for {first} and {write_rounded(1 - key, 2)} for {second}."
        )
        found.append(
            _class_part(params, "likeliest", "The class by mean probability", likeliest(key), working, slips)
        )
    return found


def _out_of_bag_parts(params: Bagging, answers: Answers) -> list[Part]:
    row, unseen = f"row {params.row}", params.unseen
    field = ChoicesField("out_of_bag", f"The trees for which {row} is out of bag", options_of(params.names))
    seen = Slip(IN_BAG.tag, frozenset(params.names) - set(unseen), f"Those trees were grown on {row}.")

    def votes_of(trees: Sequence[str], votes: Sequence[str]) -> list[str]:
        return [vote for name, vote in zip(params.names, votes, strict=True) if name in trees]

    fair, own_trees = votes_of(unseen, params.votes), answers.get("out_of_bag", unseen)
    # Picking every tree would only repeat the whole vote.
    own = (
        votes_of(own_trees, answers.get("votes", params.votes)) if len(own_trees) < len(params.names) else []
    )
    slips = [
        *_following(own),
        Slip(ALL_TREES.tag, majority(params.votes)[0], "That is the vote of all the trees."),
    ]
    label, working = (
        f"The out-of-bag prediction for {row}, by vote",
        f"Their votes are {_count(params, fair)}.",
    )
    return [
        set_part(field, unseen, f"Row {params.row} is missing from the sample of {listed(unseen)}.", [seen]),
        _class_part(
            params, "fair_vote", label, majority(fair), f"Only {listed(unseen)} may vote. {working}", slips
        ),
    ]


def parts(params: Bagging, answers: Answers) -> list[Part]:
    found = [*_vote_parts(params, answers), *_probability_parts(params, answers)]
    return [*found, *_out_of_bag_parts(params, answers)] if params.samples else found


def _ballot(params: Bagging, own: Sequence[str] = ()) -> Table:
    head = ["Tree", "Leaf", f"P({params.setting.classes[0]})", "Vote"]
    leaf_counts = [" : ".join(map(str, counts)) for counts in params.counts]
    columns = [params.names, leaf_counts, [write_rounded(p, 2) for p in params.probabilities], params.votes]
    if own and list(own) != params.votes:
        head.append("Yours")
        columns.append(own)
    return Table("What each tree says", tuple(head), tuple(zip(*columns, strict=True)))


def feedback(params: Bagging, answers: Answers) -> tuple[Block, ...]:
    return *_figures(params, True), _ballot(params, answers.get("votes", ())), *_samples_table(params, True)


def hints(params: Bagging) -> tuple[str, ...]:
    found = (
        "Walk the same values down each tree, and note the leaf’s class and both of its counts.",
        "A vote uses only the leaf’s class. A probability uses its counts: one fraction for each tree.",
    )
    return (
        (*found, "To which trees would this row be new data? Look for it in each sample.")
        if params.samples
        else found
    )


def solution(params: Bagging) -> tuple[Step, ...]:
    shown: dict[str, tuple[Block, ...]] = {
        "votes": _figures(params, walked=True),
        "probability": (_ballot(params),),
        "out_of_bag": _samples_table(params, solved=True),
    }
    return tuple(
        Step(
            part.working + f" That makes it {part.key}." * isinstance(part.field, ChoiceField),
            shown.get(part.field.name, ()),
        )
        for part in parts(params, {})
    )


MARKING = Marking(parts)
KIND = Kind(
    name="bagging",
    title="Let the trees vote",
    topic="ensembles",
    position=2,
    summary="Combine several trees by vote and by mean probability, and find an out-of-bag prediction.",
    levels=(
        "The vote and the mean probability of three stumps",
        "Deeper trees, where the two may disagree",
        "Five trees, and an out-of-bag prediction",
    ),
    needs=("walk", "leaf-majority"),
    own_data=True,
    mistakes=(VOTES_AS_PROBABILITY, POOLED, OTHER_CLASS, VOTE_FOR_MEAN, IN_BAG, ALL_TREES),
    params=Bagging,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
