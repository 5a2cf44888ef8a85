"""One step of growing: a node's rows, the splits open to it, and the marks for what a student does there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from exercises.checks import require
from exercises.growing import mistakes, scoring
from exercises.growing.scoring import SCORE_NAMES, capital
from exercises.marking import Part, follow_through
from exercises.mistakes import OTHER_DEPTH
from exercises.wording import counted, listed
from figures.blocks import Table
from graders.field import Field, Mark
from graders.marks import Slip
from graders.split import Question
from trees.impurity import Criterion, Score, impurity
from trees.prediction import mean
from trees.setting import Example, Setting
from trees.splits import Split, best_splits, candidate_splits, divide
from trees.tree import DepthCounts

# A lead that survives rounding by hand: in Gini or bits, or as a share of the node's RSS.
CLEAR_LEAD = 0.02


@dataclass(frozen=True, slots=True)
class Rules:
    """`max_depth` counts questions. `depth_counts` is set if the student is given it as a depth."""

    criterion: Criterion = "gini"
    max_depth: int | None = None
    min_leaf: int = 1
    min_split: int = 2
    depth_counts: DepthCounts | None = None

    def __post_init__(self) -> None:
        require(self.max_depth is None or 1 <= self.max_depth <= 10, "max_depth must be from 1 to 10")
        require(1 <= self.min_leaf <= 100, "min_leaf must be from 1 to 100")
        require(2 <= self.min_split <= 100, "min_split must be from 2 to 100")


def question_of(split: Split) -> Question:
    return Question(split.feature, split.threshold)


@dataclass(frozen=True)
class Decision:
    """`above` lists the features asked about on the way to this node."""

    setting: Setting
    examples: Sequence[Example]
    rules: Rules
    above: tuple[str, ...] = ()

    @cached_property
    def candidates(self) -> list[Split]:
        return candidate_splits(self.setting, self.examples, self.rules.criterion)

    @cached_property
    def pure(self) -> bool:
        return len({row.target if self.setting.classes else row.number for row in self.examples}) == 1

    @property
    def too_deep(self) -> bool:
        return self.rules.max_depth is not None and len(self.above) >= self.rules.max_depth

    @property
    def too_small(self) -> bool:
        return len(self.examples) < self.rules.min_split

    @cached_property
    def allowed(self) -> list[Split]:
        if self.pure or self.too_deep or self.too_small:
            return []
        return [split for split in self.candidates if min(split.sizes) >= self.rules.min_leaf]

    @cached_property
    def best(self) -> list[Split]:
        """All the allowed splits that tie for best. With none, the node is a leaf."""
        if self.allowed and self.rules.criterion == "entropy":
            exact = best_splits(self.setting, self.examples, "entropy", self.rules.min_leaf)
            return [split for split in self.allowed if split in exact]
        least = min((split.score for split in self.allowed), default=0)
        return [split for split in self.allowed if split.score == least]

    @property
    def key(self) -> Question | None:
        return question_of(self.best[0]) if self.best else None

    @property
    def best_is_barred(self) -> bool:
        barred = (split for split in self.candidates if split not in self.allowed)
        return bool(self.best) and any(split.score < self.best[0].score for split in barred)

    @property
    def clear(self) -> bool:
        """Whether the best split gains something, and leads the next by enough to be seen by hand."""
        if not self.best:
            return True
        lead = CLEAR_LEAD * (impurity(self.examples, "rss") if self.rules.criterion == "rss" else 1)
        others = (split.gain for split in self.allowed if split not in self.best)
        return self.best[0].gain - max(others, default=0) >= lead

    @cached_property
    def places(self) -> int:
        return scoring.places_for(self.setting, self.examples)

    def measure(self, split: Split) -> Score:
        """What students compare: the gain for entropy, and otherwise the score."""
        return split.gain if self.rules.criterion == "entropy" else split.score

    def text(self, split: Split | Question) -> str:
        return self.setting.feature(split.feature).question(split.threshold)

    def scored(self, split: Split) -> str:
        return f"{SCORE_NAMES[self.rules.criterion]} {scoring.comes_to(self.measure(split), self.places)}"

    def same_as(self, question: Question | None) -> Split | None:
        """The candidate that parts the rows as the question does, unless it leaves them together."""
        if question is None:
            return None
        size = sum(row.point[question.feature] <= question.threshold for row in self.examples)
        return next((s for s in self.candidates if (s.feature, s.sizes[0]) == (question.feature, size)), None)

    def sides(self, split: Split | Question) -> list[Decision]:
        """The yes and no nodes, kept so that each node's splits are searched only once."""
        place = split.feature, split.threshold
        if place not in self._sides:
            above = (*self.above, split.feature)
            self._sides[place] = [
                Decision(self.setting, rows, self.rules, above) for rows in divide(self.examples, *place)
            ]
        return self._sides[place]

    @cached_property
    def _sides(self) -> dict[tuple[str, Fraction], list[Decision]]:
        return {}

    @property
    def verdict(self) -> str:
        """What happens at this node, and why."""
        rows = counted(len(self.examples), "row")
        if self.best:
            ties = listed(f"“{self.text(split)}”" for split in self.best)
            which = "allowed split" if len(self.allowed) < len(self.candidates) else "split"
            start = f"The best {which} is {ties}" if len(self.best) == 1 else f"{ties} tie for best {which}"
            return f"{start}, with {self.scored(self.best[0])}."
        if self.pure:
            alike = f"Its {rows} {scoring.all_alike(self.setting)}"
            why = "It holds only one row" if len(self.examples) == 1 else alike
        elif self.too_deep:
            why = "It lies as deep as the tree may go"
        elif self.too_small:
            why = f"It holds {rows}, and a node needs {self.rules.min_split} to be split"
        else:
            why = f"No split of its {rows} leaves {self.rules.min_leaf} or more on each side"
        return f"{why}, so this node is a leaf."

    def part(self, field: Field[Any], own: Sequence[Slip] = ()) -> Part:
        """For a split field. Any threshold that parts the rows as a candidate does is marked as that one."""
        ties = [follow_through(question_of(split), "Yours is one of the best.") for split in self.best[1:]]
        by_candidate = Part(field, self.key, self.verdict, [*ties, *own, *self.slips()])

        def judge(question: Question | None) -> Mark:
            if question is None:
                return by_candidate.mark(None)
            if (split := self.same_as(question)) is None:
                return Mark(Fraction(0), f"“{self.text(question)}” leaves one side empty. {self.verdict}")
            return by_candidate.mark(question_of(split))

        return replace(by_candidate, judge=judge)

    def slips(self) -> list[Slip]:
        """One for each thing that a student might wrongly do here."""
        slips = [
            Slip(self._tag_for(split), question_of(split), self._complaint(split))
            for split in self.candidates
            if split not in self.best
        ]
        if self.best:
            slips.append(Slip(self._tag_for_stopping(), None, "This node can still be split."))
        return slips

    def _complaint(self, split: Split) -> str:
        if not self.allowed:
            return "No split belongs here."
        if split not in self.allowed:
            return f"Your split leaves {counted(min(split.sizes), 'row')} on one side, below the minimum."
        return f"Your split gives {self.scored(split)}."

    def _tag_for(self, split: Split) -> str | None:
        if self.pure:
            return mistakes.SPLIT_PURE.tag
        if split not in self.allowed:
            one_too_deep = len(self.above) == self.rules.max_depth and self.rules.depth_counts == "nodes"
            return OTHER_DEPTH.tag if one_too_deep else mistakes.BROKE_LIMIT.tag
        return self._methods.get(split)

    @cached_property
    def _methods(self) -> dict[Split, str]:
        """The split that each wrong method picks. Where two pick the same, the likelier comes last."""
        methods = {}
        if len(self.allowed) > 2:
            methods[max(self.allowed, key=lambda split: split.score)] = mistakes.WORST_SPLIT.tag
        if not self.above:
            name = self.best[0].feature
            middle = Question(name, mean([row.point[name] for row in self.examples]))
            if split := self.same_as(middle):
                methods[split] = mistakes.CUT_AT_MEAN.tag
        if self.rules.criterion != "rss" and not self.above:
            methods[min(self.allowed, key=self._unweighted)] = mistakes.UNWEIGHTED.tag
        if fresh := [split for split in self.allowed if split.feature not in self.above]:
            methods[min(fresh, key=lambda split: split.score)] = mistakes.NEVER_REUSES.tag
        return methods

    def _unweighted(self, split: Split) -> Score:
        yes, no = divide(self.examples, split.feature, split.threshold)
        return impurity(yes, self.rules.criterion) + impurity(no, self.rules.criterion)

    def _tag_for_stopping(self) -> str:
        rules = self.rules
        if self.best_is_barred:
            return mistakes.STOPPED_AT_BARRED.tag
        if rules.min_split > 2 and all(min(split.sizes) < rules.min_split for split in self.allowed):
            return mistakes.LEAF_FOR_SPLIT.tag
        if rules.depth_counts == "questions" and len(self.above) + 1 == rules.max_depth:
            return OTHER_DEPTH.tag
        if all(split.feature in self.above for split in self.allowed):
            return mistakes.NEVER_REUSES.tag
        return mistakes.STOPPED_TOO_SOON.tag

    def table(self, caption: str = "Every candidate, with the best marked") -> Table:
        def side(node: Decision) -> str:
            if self.setting.classes:
                return " : ".join(map(str, scoring.counts_of(self.setting, node.examples)))
            return ", ".join(row.target for row in node.examples)

        rows = tuple(
            (
                self.text(split),
                *map(side, self.sides(split)),
                scoring.shown(self.measure(split), self.places)
                + ("" if split in self.allowed else " (barred)"),
            )
            for split in self.candidates
        )
        key = (
            f"Counts are {' : '.join(self.setting.classes)}"
            if self.setting.classes
            else "Sides list their targets"
        )
        marked = tuple(place for place, split in enumerate(self.candidates) if split in self.best)
        head = ("Split", "Yes", "No", capital(SCORE_NAMES[self.rules.criterion]))
        return Table(f"{caption}. {key}", head, rows, marked)
