"""A stump and a line fitted to the same rows, rounded for work by hand, and data that suits one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from numpy.random import Generator

from exercises.by_hand import last_place
from exercises.settings import typical_examples
from exercises.source import Source
from trees.exact import round_to, write_exact
from trees.fit import fit
from trees.line import Line, fit_line
from trees.random import pick, random_points, shuffled
from trees.setting import Example, Setting
from trees.tree import Leaf, leaves

MODELS = ("tree", "line")


@dataclass(frozen=True, slots=True)
class Rivals:
    """The stump predicts `yes` up to its `threshold`, and `no` above it."""

    threshold: Fraction
    yes: Fraction
    no: Fraction
    line: Line

    def at(self, model: str, x: Fraction) -> Fraction:
        if model == "line":
            return self.line.at(x)
        return self.yes if x <= self.threshold else self.no


@dataclass(frozen=True, slots=True)
class Move:
    """Training row `row`, counted from 0, gets a new `target`. The refitted `rivals` are tried at `asked`."""

    row: int
    target: Fraction
    rivals: Rivals
    asked: Fraction


def drawn_rows(
    rng: Generator, source: Source, setting: Setting, count: int, suited: str
) -> Sequence[Example]:
    """The teacher's rows as they come, or invented ones: a jump for the tree, a trend for the line."""
    if source.dataset:
        return source.examples(rng, setting, count)
    (feature,) = setting.features
    typical = sorted(typical_examples(rng, setting), key=lambda row: row.point[feature.name])
    targets = [int(row.target) for row in typical]
    start, end = sorted((min(targets) + 1, max(targets) - 1), reverse=targets[0] > targets[-1])
    points, jump = random_points(rng, setting, count), rng.uniform(0.35, 0.65)
    low, span = float(feature.low), float(feature.high - feature.low)
    rows = []
    for point, noise in zip(points, rng.integers(-1, 2, count).tolist(), strict=True):
        along = (float(point[feature.name]) - low) / span
        height = start + (end - start) * (along > jump if suited == "tree" else along)
        rows.append(Example(point, str(round(height) + noise)))
    return rows


def fitted(setting: Setting, rows: Sequence[Example]) -> Rivals | None:
    """Leaves are rounded like the targets, and the line to one place more. Nothing if either is level."""
    (feature,), targets = setting.features, [row.number for row in rows]
    stump = fit(setting, rows, max_depth=1)
    if isinstance(stump, Leaf):
        return None
    step = last_place(targets)
    yes, no = (round_to(leaf.number, step) for _, leaf in leaves(stump))
    line = fit_line([row.point[feature.name] for row in rows], targets, step / 10 / feature.step)
    if yes == no or not line.slope:
        return None
    return Rivals(stump.threshold, yes, no, Line(round_to(line.intercept, step / 10), line.slope))


def with_a_point_moved(
    rng: Generator, setting: Setting, rows: Sequence[Example], before: Rivals
) -> Move | None:
    """Moves a point beside the threshold to the other level. The value asked is often that point's."""
    (feature,) = setting.features
    xs = [row.point[feature.name] for row in rows]
    last_yes = sum(x <= before.threshold for x in xs) - 1
    row, target = pick(rng, ((last_yes, before.no), (last_yes + 1, before.yes)))
    after = fitted(setting, [*rows[:row], Example(rows[row].point, write_exact(target)), *rows[row + 1 :]])
    if after is None or after.threshold == before.threshold:
        return None
    for asked in [xs[row]] * (rng.random() < 0.6) + shuffled(rng, xs):
        tree, line = (abs(after.at(model, asked) - before.at(model, asked)) for model in MODELS)
        if line and tree != line:
            return Move(row, target, after, asked)
    return None
