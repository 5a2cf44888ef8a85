"""Find the gap or the overlap in a list of boxes, or confirm that they tile the plane."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from numpy.random import Generator

from exercises.checks import require
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.marking import Marking, Part, set_part
from exercises.mistakes import BOUNDARY_SIDE, PLOT_EDGE
from exercises.regions.partition import MOST_BOXES, plane_tree, require_plane
from exercises.regions.tiling import Flaw, flaws
from exercises.settings import plain_setting
from exercises.source import Source, first_acceptable
from exercises.wording import letters, listed, point_text
from figures.blocks import Block, Table
from figures.overlays import Region, Spot
from figures.plane import PlaneFigure
from graders.choices import ChoiceField, ChoicesField, Option, options_of
from graders.field import Mark
from graders.marks import Slip
from graders.point import PointField
from graders.region import write_region
from trees.box import Box, Interval, box_at
from trees.difference import friendly_point
from trees.random import pick, random_point, shuffled
from trees.setting import Feature, Setting
from trees.tree import Point, leaves

GAP_FOR_OVERLAP = Mistake(
    "gap-for-overlap",
    "Mixed up a gap and an overlap",
    "A point in a gap is in no box, and gets no prediction. A point in an overlap is in two, and gets two. "
    "A tree’s boxes have neither, because every point reaches exactly one leaf.",
)

VERDICT = ChoiceField(
    "verdict",
    "Taken together, the boxes",
    (Option("gap", "leave a gap"), Option("overlap", "overlap"), Option("tile", "tile the plane")),
)
BOXES = {1: 3, 2: 5, 3: 6}
# What may be done to one end of one box, by level.
CHANGES = {
    1: ("none", "none", "shrink", "shrink", "shrink", "grow", "grow", "grow"),
    2: ("none", "none", "shrink", "shrink", "fence", "grow", "grow", "drop"),
    3: ("none", "none", "flip", "flip", "flip", "flip", "shrink", "grow"),
}
PLAIN = plain_setting("class")


@dataclass(frozen=True)
class Cover:
    """The student also says which boxes hold the `probe`. The first `drawn` boxes are shown on the plane."""

    boxes: tuple[Box, ...]
    probe: Point
    setting: Setting = PLAIN
    drawn: int = 0

    def __post_init__(self) -> None:
        require_plane(self.setting)
        names = {feature.name for feature in self.setting.features}
        require(
            all(feature.step > 0 for feature in self.setting.features), "a feature's step must be above 0"
        )
        require(2 <= len(self.boxes) <= MOST_BOXES, f"give 2 to {MOST_BOXES} boxes")
        require(self.probe.keys() == names, "the probe needs both features")
        for box in self.boxes:
            bounded = all((side.low, side.high) != (None, None) for side in box.sides.values())
            require(
                bounded and box.sides.keys() <= names and not box.empty, "a box is empty or has an odd side"
            )
        require(len(self._flaws) < 2, "the boxes may have a gap or an overlap, but not both")

    @cached_property
    def _flaws(self) -> list[Flaw]:
        return flaws(self.setting.features, self.boxes)

    @property
    def flaw(self) -> Flaw | None:
        return self._flaws[0] if self._flaws else None

    @property
    def named(self) -> dict[str, Box]:
        return dict(zip(letters(len(self.boxes)), self.boxes, strict=True))


def generate(rng: Generator, level: int, source: Source) -> Cover:
    change = pick(rng, CHANGES[level])

    def attempt() -> Cover | None:
        setting, tree = plane_tree(rng, source, BOXES[level])
        boxes = shuffled(rng, [box_at(tree, path) for path, _ in leaves(tree)])
        if level == 3:
            # A lone "<" must not give the flaw away, so some sound edges belong to the upper box too.
            for name, end in shuffled(rng, sorted({end for box in boxes for end in _ends(box)}))[:2]:
                boxes = [_flipped(box, name, end) for box in boxes]
        around = pick(rng, boxes)
        probe = {**random_point(rng, setting, around), **dict([pick(rng, _ends(around))])}
        name, end = pick(rng, _ends(boxes[0]))
        changed = _changed(boxes[0], setting.feature(name), end, change)
        if changed.empty or (changed == boxes[0]) != (change == "none"):
            return None
        return Cover(
            tuple(shuffled(rng, [changed, *boxes[1:]])), probe, setting, drawn=2 if level == 1 else 0
        )

    return first_acceptable(attempt, "boxes that are wide enough to alter", 50)


def _ends(box: Box) -> list[tuple[str, Fraction]]:
    return [
        (name, end) for name, side in box.sides.items() for end in (side.low, side.high) if end is not None
    ]


def _flipped(box: Box, name: str, end: Fraction) -> Box:
    """The box with `<` and `≤` exchanged at that end, if it has it."""
    side = box.side(name)
    flipped = Interval(
        side.low, side.high, side.low_closed != (side.low == end), side.high_closed != (side.high == end)
    )
    return Box({**box.sides, name: flipped}) if flipped != side else box


def _changed(box: Box, feature: Feature, end: Fraction, change: str) -> Box:
    side = box.side(feature.name)
    step = feature.step if change == "grow" else -feature.step
    match change:
        case "flip":
            return _flipped(box, feature.name, end)
        case "grow" | "shrink":
            side = replace(side, high=end + step) if side.high == end else replace(side, low=end - step)
        case "drop" if len(_ends(box)) > 1:
            side = Interval(side.low) if side.high == end else Interval(high=side.high)
        case "fence" if side.high is None:
            side = replace(side, high=feature.high)
    return Box({name: other for name, other in box.sides.items() if name != feature.name}).narrowed(
        feature.name, side
    )


def _holders(params: Cover, point: Point) -> list[str]:
    return [name for name, box in params.named.items() if point in box]


def _held(params: Cover, point: Point) -> str:
    holders = _holders(params, point)
    return f"in {listed(holders)}{' alone' * (len(holders) == 1)}" if holders else "in no box"


def _probe_part(params: Cover) -> Part:
    key = frozenset(_holders(params, params.probe))
    field = ChoicesField("holders", "The boxes that hold P", options_of(params.named))
    flipped = params.named
    for name, value in params.probe.items():
        flipped = {letter: _flipped(box, name, value) for letter, box in flipped.items()}
    other = frozenset(letter for letter, box in flipped.items() if params.probe in box)
    slip = Slip(BOUNDARY_SIDE.tag, other, "P is on an edge: ≤ and ≥ include it, but < and > do not.")
    working = f"Try P’s values in each box’s inequalities: P is {_held(params, params.probe)}."
    return set_part(field, key, working, [slip])


def _verdict_part(params: Cover) -> Part:
    if not (flaw := params.flaw):
        working = (
            "Wherever one box stops another starts, and each edge belongs to just one. They tile the plane."
        )
        return Part(VERDICT, "tile", working)
    region, features = write_region(flaw.box, params.setting.features), params.setting.features
    working = f"No box holds the points with {region}, so there is a gap."
    if flaw.sort == "overlap":
        working = f"The points with {region} are each in two boxes or more, so there is an overlap."
    other = "overlap" if flaw.sort == "gap" else "gap"
    slips = [Slip(GAP_FOR_OVERLAP.tag, other, "A gap is in no box, and an overlap is in two.")]
    if any(side.low == side.high for side in flaw.box.sides.values()):
        slips.append(
            Slip(BOUNDARY_SIDE.tag, "tile", "They look right when drawn, but check who owns each edge.")
        )
    elif any(flaw.box.side(feature.name).low == feature.high for feature in features):
        slips.append(Slip(PLOT_EDGE.tag, "tile", "They fill the plot, but the plane goes on beyond it."))
    return Part(VERDICT, flaw.sort, working, slips)


def _witness(params: Cover) -> Point | None:
    return friendly_point(params.setting, params.flaw.box) if params.flaw else None


def _point_part(params: Cover) -> Part:
    setting, key = params.setting, _witness(params)
    field = PointField(
        "point", "A point in the gap or the overlap, or “none”", setting.features, or_none=True
    )
    working = "There is no such point: every point is in exactly one box."
    if key:
        working = f"The point with {point_text(setting, key)} is {_held(params, key)}."

    def judge(given: Point | None) -> Mark:
        if given is None:
            return Mark(Fraction(0), working)
        if len(_holders(params, given)) != 1:
            return Mark(Fraction(1), f"Your point is {_held(params, given)}.")
        return Mark(Fraction(0), f"Your point is {_held(params, given)}, as it should be. {working}")

    return Part(field, key, working, judge=judge)


def parts(params: Cover, answers: Answers) -> tuple[Part, Part, Part]:
    return _probe_part(params), _verdict_part(params), _point_part(params)


def _table(params: Cover, marked: list[str] | None = None) -> Table:
    rows = tuple((name, write_region(box, params.setting.features)) for name, box in params.named.items())
    return Table(
        "The boxes",
        ("Box", "Holds the points with"),
        rows,
        tuple(map(list(params.named).index, marked or ())),
    )


def _regions(params: Cover) -> list[Region]:
    return [Region(box, label=name) for name, box in params.named.items()]


def prompt(params: Cover) -> Prompt:
    setting = params.setting
    caption = f"{listed(letters(params.drawn))} are drawn for you" if params.drawn else "The plane, with P"
    regions, spots = _regions(params)[: params.drawn], [Spot(params.probe, "P")]
    return Prompt(
        (
            "A tree’s boxes tile the plane: every point, however far out, is in exactly one of them. "
            "Do these?",
            f"First try the point P, with {point_text(setting, params.probe)}. Then look for a gap "
            "(in no box) or an overlap (in two).",
        ),
        (
            _table(params),
            PlaneFigure(setting, caption=caption, regions=regions, spots=spots, grid=True, input="point"),
        ),
        tuple(part.field for part in parts(params, {})),
    )


def feedback(params: Cover, answers: Answers) -> tuple[Block, ...]:
    regions, spots = _regions(params), [Spot(params.probe, "P")]
    if flaw := params.flaw:
        regions.append(Region(flaw.box, tone="marked", name=f"The {flaw.sort}"))
    if given := answers.get("point"):
        spots.append(Spot(given, "yours", "wrong" if len(_holders(params, given)) == 1 else "right"))
    witness = _witness(params)
    plane = PlaneFigure(params.setting, caption="The boxes, drawn", regions=regions, spots=spots)
    return _table(params, _holders(params, witness) if witness else None), plane


def hints(params: Cover) -> tuple[str, ...]:
    return (
        "Sketch the boxes on paper, one at a time. Where a box has no bound, it runs off the plot.",
        "Take each bound in turn. Does another box start at the very number where this one stops?",
        "Where two boxes meet, exactly one of them should include the edge. And is anything left "
        "beyond the plot?",
    )


def solution(params: Cover) -> tuple[Step, ...]:
    probe, verdict, point = parts(params, {})
    sketch = PlaneFigure(params.setting, regions=_regions(params), spots=[Spot(params.probe, "P")])
    return (
        Step(probe.working, (_table(params, sorted(probe.key)), sketch)),
        Step(verdict.working, feedback(params, {})),
        Step(point.working),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="cover",
    title="Find the gap or the overlap",
    topic="regions",
    position=4,
    summary="Check whether a list of boxes holds every point exactly once, as a tree’s boxes do.",
    levels=(
        "Three boxes, two of them drawn",
        "Five boxes, none drawn, where a bound may be wrong, missing or needless",
        "Six boxes, where the flaw may be a single edge",
    ),
    needs=("region",),
    own_data=True,
    mistakes=(GAP_FOR_OVERLAP, BOUNDARY_SIDE, PLOT_EDGE),
    params=Cover,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
