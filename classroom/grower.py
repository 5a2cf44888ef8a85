"""The tree grower: a plan of cuts and limits, and the tree that it gives on a sample."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from classroom.grower_data import Sample
from classroom.refusal import Refused
from exercises.wording import counted
from trees.fit import fit
from trees.impurity import impurity, usual_criterion
from trees.prediction import best_leaf
from trees.setting import Example
from trees.splits import Split, best_splits, candidate_splits, divide
from trees.tree import Node, Path, Tree, replaced

MAX_DEPTH, MAX_MIN_LEAF, MAX_STEPS = 8, 20, 60


class Step(NamedTuple):
    """A cut through the box at `path`, on the feature across (0) or up (1)."""

    path: Path
    axis: int
    threshold: Fraction


@dataclass(frozen=True)
class Plan:
    """The steps come first. Then a `full` tree grows on greedily, as far as the limits allow.

    A step that breaks a limit is passed over but kept, so it comes back when the limit is eased.
    """

    steps: tuple[Step, ...] = ()
    max_depth: int = 5
    min_leaf: int = 1
    full: bool = False


class Verdict(NamedTuple):
    """A cut beside all that its box allowed. `rank` is 1 more than the number of better ones."""

    step: Step
    chosen: Split
    candidates: list[Split]
    best: Split
    rank: int


class Growth:
    def __init__(self, sample: Sample, plan: Plan) -> None:
        self.sample, self.plan, self.setting = sample, plan, sample.setting
        self.taken: list[tuple[Step, list[Example]]] = []
        self.boxes: dict[Path, list[Example]] = {(): list(sample.training)}
        """The training rows in each leaf that the steps leave."""
        self._by_hand: Tree = best_leaf(self.setting, sample.training)
        for step in plan.steps:
            if not self._objection(step):
                self._take(step)

    @cached_property
    def tree(self) -> Tree:
        tree, plan = self._by_hand, self.plan
        for path, rows in self.boxes.items() if plan.full else ():
            rest = fit(self.setting, rows, max_depth=plan.max_depth - len(path), min_leaf=plan.min_leaf)
            tree = replaced(tree, path, rest)
        return tree

    def with_best(self) -> Plan:
        """Adds the question that most lowers the whole tree's impurity."""
        criterion, offers = usual_criterion(self.setting), []
        mixed = {path: rows for path, rows in self.boxes.items() if impurity(rows, criterion)}
        for path, rows in mixed.items():
            if len(path) < self.plan.max_depth:
                for split in best_splits(self.setting, rows, min_leaf=self.plan.min_leaf)[:1]:
                    weight = len(rows) if self.setting.classes else 1
                    offers.append((split.gain * weight, self._step(path, split)))
        if not mixed:
            raise Refused("Every leaf is pure, so no question can do better.")
        if not offers:
            raise Refused("No box can be cut within the limits. Try a greater depth or a smaller leaf.")
        return self.with_cut(max(offers, key=lambda offer: offer[0])[1])

    def with_cut(self, step: Step) -> Plan:
        if objection := self._objection(step):
            raise Refused(objection)
        if len(self.taken) >= MAX_STEPS:
            raise Refused(f"That is the limit: {MAX_STEPS} cuts by hand.")
        return replace(self.plan, steps=(*self._steps_taken, step), full=False)

    def with_last_improved(self) -> Plan:
        """The best cut of its box takes the place of the last one."""
        if not (verdict := self.verdict):
            return self.plan
        return replace(
            self.plan, steps=(*self._steps_taken[:-1], self._step(verdict.step.path, verdict.best))
        )

    def undone(self) -> Plan:
        return (
            replace(self.plan, full=False)
            if self.plan.full
            else replace(self.plan, steps=self._steps_taken[:-1])
        )

    @cached_property
    def verdict(self) -> Verdict | None:
        """On the last cut."""
        if self.plan.full or not self.taken:
            return None
        step, rows = self.taken[-1]
        name = self.setting.features[step.axis].name
        candidates = candidate_splits(self.setting, rows, min_leaf=self.plan.min_leaf)
        sizes = tuple(map(len, divide(rows, name, step.threshold)))
        alike = next(split for split in candidates if (split.feature, split.sizes) == (name, sizes))
        rank = 1 + sum(split.score < alike.score for split in candidates)
        best = min(candidates, key=lambda split: split.score)
        return Verdict(step, replace(alike, threshold=step.threshold), candidates, best, rank)

    @property
    def _steps_taken(self) -> tuple[Step, ...]:
        return tuple(step for step, _ in self.taken)

    def _step(self, path: Path, split: Split) -> Step:
        return Step(
            path, [feature.name for feature in self.setting.features].index(split.feature), split.threshold
        )

    def _objection(self, step: Step) -> str:
        if step.path not in self.boxes or step.axis >= len(self.setting.features):
            return "That box is not in the tree. Choose another."
        if len(step.path) >= self.plan.max_depth:
            return f"That box is at the maximum depth, {self.plan.max_depth}. Raise the limit to cut it."
        sides = divide(self.boxes[step.path], self.setting.features[step.axis].name, step.threshold)
        if not (smaller := min(map(len, sides))):
            return "That cut has no training points on one side. Cut between two of the box’s points."
        if smaller < self.plan.min_leaf:
            return (
                f"That leaves {counted(smaller, 'point')} on one side, and a leaf needs {self.plan.min_leaf}."
            )
        return ""

    def _take(self, step: Step) -> None:
        rows, name = self.boxes.pop(step.path), self.setting.features[step.axis].name
        yes, no = self.boxes[*step.path, "yes"], self.boxes[*step.path, "no"] = divide(
            rows, name, step.threshold
        )
        node = Node(name, step.threshold, best_leaf(self.setting, yes), best_leaf(self.setting, no))
        self._by_hand = replaced(self._by_hand, step.path, node)
        self.taken.append((step, rows))
