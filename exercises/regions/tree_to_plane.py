"""Draw a tree's cuts on the plane, each within its own box, and label the boxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.marking import Marking, Part
from exercises.mistakes import SWAPPED_BRANCHES
from exercises.regions.partition import (
    BOX_NAMES,
    WHOLE_PLANE,
    direction,
    other_axis,
    plane_tree,
    require_partition,
    where,
)
from exercises.source import Source
from exercises.wording import introduction, listed, path_text, question_text
from figures.blocks import Block, Code
from figures.overlays import Cut, Spot, Tone
from figures.plane import PlaneFigure
from figures.tree import TreeFigure
from graders.choices import SequenceField, options_of
from graders.cuts import CutsField, DrawnCut, joined
from graders.field import Mark
from graders.marks import Slip, sequence_credit
from trees.box import Box, Interval, box_at
from trees.difference import friendly_point
from trees.random import shuffled
from trees.setting import Setting
from trees.text import export_text
from trees.tree import Leaf, Node, Point, Tree, leaves, questions, walk

WRONG_DIRECTION = Mistake(
    "cut-wrong-direction",
    "Drew a cut the wrong way round",
    "A cut crosses the axis of its own feature. A question about the feature along the bottom gives a "
    "vertical line, and one about the feature up the side gives a horizontal line.",
)

# By level: leaves, and depth in questions.
SHAPES = {1: (3, 2), 2: (5, 3), 3: (7, 4)}


@dataclass(frozen=True)
class TreeToPlane:
    """The boxes to label are those round the `spots`. With `as_text`, the tree is not drawn."""

    tree: Tree
    spots: tuple[Point, ...]
    setting: Setting = INFERRED
    as_text: bool = False

    def __post_init__(self) -> None:
        settle(self, self.tree, points=self.spots)
        require_partition(self.setting, self.tree)
        names = {feature.name for feature in self.setting.features}
        require(1 <= len(self.spots) <= len(BOX_NAMES), f"give 1 to {len(BOX_NAMES)} spots")
        require(all(spot.keys() == names for spot in self.spots), "each spot needs both features")

    @cached_property
    def field(self) -> CutsField:
        return CutsField("cuts", "The cuts", self.setting.features, weight=2)


def generate(rng: Generator, level: int, source: Source) -> TreeToPlane:
    setting, tree = plane_tree(rng, source, *SHAPES[level])
    spots = [friendly_point(setting, box_at(tree, path)) for path, _ in shuffled(rng, leaves(tree))]
    return TreeToPlane(tree, tuple(spots), setting, as_text=level == 3)


def _cuts(params: TreeToPlane, tree: Tree) -> list[DrawnCut]:
    return [
        params.field.clipped(
            node.feature, node.threshold, box_at(tree, path).side(other_axis(params.setting, node.feature))
        )
        for path, node in questions(tree)
    ]


def _mirrored(tree: Tree) -> Tree:
    return tree if isinstance(tree, Leaf) else replace(tree, yes=_mirrored(tree.no), no=_mirrored(tree.yes))


def _wrong_pictures(params: TreeToPlane, key: Sequence[DrawnCut]) -> Iterator[tuple[Mistake, list[DrawnCut]]]:
    field, setting = params.field, params.setting
    yield WHOLE_PLANE, [field.clipped(cut.feature, cut.at, Interval()) for cut in key]
    yield SWAPPED_BRANCHES, [cut for cut in _cuts(params, _mirrored(params.tree)) if cut.start < cut.end]
    across, up = setting.features
    if (across.low, across.high) == (up.low, up.high):
        yield WRONG_DIRECTION, [replace(cut, feature=other_axis(setting, cut.feature)) for cut in key]


def _judge_cuts(params: TreeToPlane, key: tuple[DrawnCut, ...], given: tuple[DrawnCut, ...]) -> Mark:
    """A cut earns its share, or half of that if it is on the right line with the wrong ends."""
    field = params.field
    missed, stray = [cut for cut in key if cut not in given], [cut for cut in given if cut not in key]
    lines = {(cut.feature, cut.at): cut for cut in stray}
    near = [(cut, own) for cut in missed if (own := lines.pop((cut.feature, cut.at), None))]
    credit = Fraction(2 * (len(key) - len(missed)) + len(near), 2 * max(len(key), len(given)))
    if not missed:
        return Mark(
            credit, f"All the tree’s cuts are there, but no question gives {field.write(tuple(stray[:3]))}."
        )
    for cut, own in near:
        ends = f"It should be {field.write((cut,))}."
        if own == field.clipped(cut.feature, cut.at, Interval()):
            return Mark(
                credit, f"Your cut {field.write((own,))} runs on past its own box. {ends}", WHOLE_PLANE.tag
            )
        if own.end <= cut.start or cut.end <= own.start:
            message = f"Your cut {field.write((own,))} is on the wrong side of an earlier one. {ends}"
            return Mark(credit, message, SWAPPED_BRANCHES.tag)
    if near:
        cut, own = near[0]
        return Mark(credit, f"Check the ends of {field.write((own,))}. It should be {field.write((cut,))}.")
    for cut in missed:
        if own := lines.get((other_axis(params.setting, cut.feature), cut.at)):
            message = (
                f"Your cut {field.write((own,))} is on the other feature. It should be {field.write((cut,))}."
            )
            return Mark(credit, message, WRONG_DIRECTION.tag)
    return Mark(credit, f"Your drawing lacks {field.write(tuple(missed[:3]))}.")


def _cuts_part(params: TreeToPlane, answered: bool) -> Part:
    key = joined(_cuts(params, params.tree))
    # `_judge_cuts` names these mistakes in any drawing. Listed here, they serve as examples.
    pictures = () if answered else _wrong_pictures(params, key)
    marks = [
        (m, cuts, _judge_cuts(params, key, cuts)) for m, drawn in pictures if (cuts := joined(drawn)) != key
    ]
    slips = [Slip(m.tag, cuts, mark.message, mark.credit) for m, cuts, mark in marks if mark.tag == m.tag]
    working = f"The cuts are {params.field.write(key)}."
    return Part(params.field, key, working, slips, judge=lambda given: _judge_cuts(params, key, given))


def _labels_part(params: TreeToPlane) -> Part:
    setting, tree, names = params.setting, params.tree, tuple(BOX_NAMES[: len(params.spots)])
    values = setting.classes or [
        leaf.value for leaf in sorted({leaf for _, leaf in leaves(tree)}, key=lambda leaf: leaf.number)
    ]
    field = SequenceField("labels", "What each box predicts", options_of(values), names)
    walks = [walk(tree, spot) for spot in params.spots]
    key = tuple(leaf.value for _, leaf in walks)

    def judge(given: tuple[str, ...]) -> Mark:
        wrong = [place for place, value in enumerate(given) if value != key[place]]
        first = wrong[0]
        message = (
            f"Look again at {listed(names[place] for place in wrong)}. {names[first]} answers "
            f"{path_text(setting, tree, walks[first][0])}, so its box predicts {key[first]}."
        )
        return Mark(sequence_credit(given, key), message)

    return Part(field, key, f"The boxes predict {field.write(key)}.", judge=judge)


def parts(params: TreeToPlane, answers: Answers) -> tuple[Part, Part]:
    return _cuts_part(params, bool(answers)), _labels_part(params)


def _spots(params: TreeToPlane) -> list[Spot]:
    return [Spot(spot, name, "plain") for spot, name in zip(params.spots, BOX_NAMES, strict=False)]


def prompt(params: TreeToPlane) -> Prompt:
    setting = params.setting
    tree: Block = TreeFigure(params.tree, setting)
    if params.as_text:
        tree = Code("The tree as scikit-learn’s export_text prints it", export_text(params.tree, setting))
    names = tuple(BOX_NAMES[: len(params.spots)])
    plane = PlaneFigure(setting, caption="Draw the cuts here", spots=_spots(params), grid=True, input="cuts")
    return Prompt(
        (
            f"{introduction(setting)} Draw the cut that each question makes on the plane.",
            f"Then say what is predicted in the boxes that hold {listed(names)}.",
        ),
        (tree, plane),
        (params.field, _labels_part(params).field),
    )


def _drawn(params: TreeToPlane, cut: DrawnCut, tone: Tone, name: str = "") -> Cut:
    along = params.field.along(cut.feature)
    extent = Interval(
        None if cut.start == along.low else cut.start, None if cut.end == along.high else cut.end
    )
    return Cut(cut.feature, cut.at, Box({along.name: extent}), tone=tone, name=name)


def feedback(params: TreeToPlane, answers: Answers) -> tuple[Block, ...]:
    key, given = joined(_cuts(params, params.tree)), answers.get("cuts", ())
    stray = [_drawn(params, cut, "wrong", "Your cut") for cut in given if cut not in key]
    caption = "The tree’s boxes, with those of your cuts that differ" if stray else "The tree’s boxes"
    return (
        TreeFigure(params.tree, params.setting, linked=True),
        PlaneFigure(
            params.setting, caption=caption, tree=params.tree, cuts=stray, spots=_spots(params), linked=True
        ),
    )


def hints(params: TreeToPlane) -> tuple[str, ...]:
    assert isinstance(params.tree, Node)
    across = params.setting.features[0].label
    return (
        f"Start with the root, {question_text(params.setting, params.tree)}. Its cut crosses the "
        "whole plane. "
        f"A question about {across} gives a vertical line.",
        "The yes side of a cut has the smaller values: it is on the left, or below.",
        "Each later question cuts only the box that its own branch leads to. Stop the line at that "
        "box’s sides.",
    )


def solution(params: TreeToPlane) -> tuple[Step, ...]:
    setting, tree, cuts = params.setting, params.tree, _cuts(params, params.tree)
    steps = []
    for count, (path, node) in enumerate(questions(tree)):
        text = (
            f"{question_text(setting, node)} is asked in {where(setting, tree, path)}, and cuts only that. "
            f"Its line is {direction(setting, node)}: {params.field.write((cuts[count],))}."
        )
        drawn = [
            *(_drawn(params, cut, "plain") for cut in cuts[:count]),
            _drawn(params, cuts[count], "marked"),
        ]
        steps.append(Step(text, (TreeFigure(tree, setting, marked={path}), PlaneFigure(setting, cuts=drawn))))
    return (*steps, Step(f"Each box is one leaf. {_labels_part(params).working}", feedback(params, {})))


MARKING = Marking(parts)
KIND = Kind(
    name="tree-to-plane",
    title="Draw a tree’s boxes",
    topic="regions",
    position=2,
    summary="Draw each question’s cut within its own box, and label the boxes that result.",
    levels=(
        "Two cuts and three boxes",
        "Four cuts, some of which end on other cuts",
        "Six cuts, from a tree given as export_text",
    ),
    needs=("region",),
    own_data=True,
    own_tree=True,
    mistakes=(WHOLE_PLANE, SWAPPED_BRANCHES, WRONG_DIRECTION),
    params=TreeToPlane,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
