"""The box of points that reach a leaf, written as inequalities."""

from dataclasses import dataclass, replace

from numpy.random import Generator

from exercises.checks import INFERRED, require, require_leaf, settle
from exercises.contract import Answers, Kind, Prompt, Step, Texts
from exercises.mistakes import (
    BOUNDARY_SIDE,
    LAST_TEST_ONLY,
    MISSING_BOUND,
    PLOT_EDGE,
    SWAPPED_FEATURES,
    UNFLIPPED_NO,
)
from exercises.source import Source, Unsuitable, first_acceptable
from exercises.wording import introduction, path_text, point_text, question_text, questions_on
from figures.blocks import Block
from figures.overlays import Region, Spot
from figures.plane import PlaneFigure
from figures.tree import TreeFigure
from graders import region_marks
from graders.field import Mark
from graders.region import RegionField, write_region
from trees.box import Box, box_at
from trees.difference import box_difference
from trees.random import pick, random_point
from trees.setting import Feature, Setting
from trees.tree import Path, Point, Tree, leaves, walk

# By level: leaves, and questions on the path.
SHAPES = {1: (4, 2), 2: (5, 3), 3: (7, 4)}
LEAF_NAME = "L"


@dataclass(frozen=True, slots=True)
class LeafRegion:
    """With a `point`, the leaf is not marked: it is the one that the point reaches."""

    tree: Tree
    path: Path
    setting: Setting = INFERRED
    point: Point | None = None

    def __post_init__(self) -> None:
        require_leaf(self.tree, self.path)
        require(not box_at(self.tree, self.path).empty, "no point can take that path: its answers conflict")
        settle(self, self.tree, points=[] if self.point is None else [self.point])
        if self.point is not None:
            require(walk(self.tree, self.point)[0] == self.path, "the point does not take the path")


def generate(rng: Generator, level: int, source: Source) -> LeafRegion:
    setting = _setting(rng, level, source)

    def attempt() -> LeafRegion | None:
        tree = source.random_tree(rng, setting, *SHAPES[level])
        boxes = {
            path: box
            for path, _ in leaves(tree)
            if (source.tree or len(path) == SHAPES[level][1]) and not (box := box_at(tree, path)).empty
        }
        paths = [path for path, box in boxes.items() if source.tree or _teaches(level, path, box)]
        if not paths:
            return None
        path = pick(rng, paths)
        if source.tree and level < 3:
            path = (min if level == 1 else max)(path, pick(rng, paths), key=len)
        return LeafRegion(
            tree, path, setting, random_point(rng, setting, boxes[path]) if level == 3 else None
        )

    return first_acceptable(attempt, "a leaf that is bounded on two features")


def _setting(rng: Generator, level: int, source: Source) -> Setting:
    if source.tree:
        return source.setting(rng)
    try:
        return source.setting(rng, features=3 if level == 3 else 2, classes=3, plane=True)
    except Unsuitable:
        return source.setting(rng, classes=3, plane=True)


def _teaches(level: int, path: Path, box: Box) -> bool:
    """Every level has a no to turn round. Level 2 adds a two-sided interval, and level 3 a needless test."""
    bounds = sum((side.low is not None) + (side.high is not None) for side in box.sides.values())
    if "no" not in path or len(box.sides) < 2:
        return False
    return bounds < len(path) if level == 3 else bounds == len(path)


def _field(params: LeafRegion) -> RegionField:
    return RegionField("region", "The leaf’s box", params.setting.features)


def _tree_figure(params: LeafRegion, path: Path | None = None) -> TreeFigure:
    """It is linked to the plane only once there is a `path`, since the lit box would be the answer."""
    letters, linked = {params.path: LEAF_NAME}, path is not None
    return TreeFigure(
        params.tree, params.setting, letters=letters, marked={params.path}, path=path, linked=linked
    )


def prompt(params: LeafRegion) -> Prompt:
    setting = params.setting
    given: tuple[Block, ...]
    if params.point is None:
        task = f"Which {setting.noun}s reach leaf {LEAF_NAME}?"
        given = (_tree_figure(params),)
        if len(setting.features) == 2:
            given += (PlaneFigure(setting, tree=params.tree),)
    else:
        task = (
            f"One {setting.noun} has {point_text(setting, params.point)}. "
            f"Which {setting.noun}s end in the same leaf as this one?"
        )
        given = (TreeFigure(params.tree, setting),)
    advice = "Describe the leaf’s box with inequalities. Features can take any value, however large or small."
    return Prompt((f"{introduction(setting)} {task}", advice), given, (_field(params),))


def key(params: LeafRegion) -> Texts:
    return {"region": _field(params).write(box_at(params.tree, params.path))}


def wrong_answers(params: LeafRegion) -> dict[str, Texts]:
    boxes = region_marks.wrong_regions(params.setting.features, params.tree, params.path)
    return {tag: {"region": _field(params).write(box)} for tag, box in boxes.items()}


def grade(params: LeafRegion, answers: Answers) -> dict[str, Mark]:
    if "region" not in answers:
        return {}
    return {"region": region_marks.mark_region(_field(params), answers["region"], params.tree, params.path)}


def _boxes_figure(params: LeafRegion, box: Box, given: Box | None = None) -> PlaneFigure:
    """With more than two features, it is drawn on two that matter, and without the tree's cuts."""
    setting, regions, spots = params.setting, [Region(box, tone="right", name="The leaf’s box")], []
    caption = "The box"
    if given is not None and (point := box_difference(setting, given, box)):
        caption = "The two boxes, and a point P that is in only one"
        regions += [] if given.empty else [Region(given, tone="wrong", name="Your box")]
        spots.append(Spot(point, "P"))
    if len(setting.features) == 2:
        return PlaneFigure(
            setting, caption=caption, tree=params.tree, regions=regions, spots=spots, linked=True
        )

    def relevance(feature: Feature) -> tuple[bool, bool, bool]:
        sides = [region.box.side(feature.name) for region in regions]
        separates = any(spot.point[feature.name] not in side for spot in spots for side in sides)
        return separates, sides[0] != sides[-1], feature.name in box.sides

    other = Feature("any other feature")
    across, up, *_ = (*sorted(setting.features, key=relevance, reverse=True), other)
    return PlaneFigure(
        replace(setting, features=(across, up)),
        caption=f"{caption}, seen on {across.label} and {up.label}",
        regions=regions,
        spots=[replace(spot, point={other.name: other.high / 2, **spot.point}) for spot in spots],
    )


def feedback(params: LeafRegion, answers: Answers) -> tuple[Block, ...]:
    box, given = box_at(params.tree, params.path), answers.get("region")
    wrong = given is not None and not _field(params).matches(given, box)
    return _tree_figure(params, params.path), _boxes_figure(params, box, given if wrong else None)


def hints(params: LeafRegion) -> tuple[str, ...]:
    start = (
        "Trace the path from the root to the leaf" if params.point is None else "Walk the point to its leaf"
    )
    return (
        f"{start}, and note the answer at each question.",
        "Each answer is a condition. Yes to “x ≤ s” gives x ≤ s. What does no give?",
        "All the conditions hold at once, so join them with “and”. Leave out sides that nothing bounds.",
    )


def solution(params: LeafRegion) -> tuple[Step, ...]:
    setting, tree, path = params.setting, params.tree, params.path
    steps = [
        Step(f"The path to the leaf answers {path_text(setting, tree, path)}.", (_tree_figure(params, path),))
    ]
    for length, node in enumerate(questions_on(tree, path), start=1):
        box = box_at(tree, path[:length])
        text = (
            f"{path[length - 1].capitalize()} to {question_text(setting, node)} "
            f"narrows the box to {write_region(box, setting.features)}."
        )
        steps.append(Step(text, (_tree_figure(params, path[:length]), _boxes_figure(params, box))))
    ending = f"No other question bounds it, so the leaf’s box is {key(params)['region']}."
    return (*steps, Step(ending))


KIND = Kind(
    name="region",
    title="Write a leaf’s box",
    topic="regions",
    position=1,
    summary="Turn the path to a leaf into the inequalities that describe its box.",
    levels=(
        "Two questions, with the plane beside the tree",
        "Three questions, with one feature bounded on both sides",
        "Find the leaf from a point, on three features, where one answer overrides another",
    ),
    needs=("walk",),
    own_data=True,
    own_tree=True,
    mistakes=(LAST_TEST_ONLY, UNFLIPPED_NO, BOUNDARY_SIDE, SWAPPED_FEATURES, PLOT_EDGE, MISSING_BOUND),
    params=LeafRegion,
    generate=generate,
    prompt=prompt,
    key=key,
    wrong_answers=wrong_answers,
    grade=grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
