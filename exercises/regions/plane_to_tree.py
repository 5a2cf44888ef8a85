"""Find a tree for a partition of the plane. Any tree that predicts the same is right."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import islice

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step, Texts
from exercises.marking import Marking, Part
from exercises.mistakes import SWAPPED_BRANCHES, SWAPPED_FEATURES
from exercises.regions.partition import (
    BOX_NAMES,
    WHOLE_PLANE,
    direction,
    other_axis,
    plane_tree,
    require_partition,
    where,
)
from exercises.source import Source, first_acceptable
from exercises.wording import point_text, question_text, target_name
from figures.blocks import Block
from figures.overlays import Cut, Spot
from figures.plane import PlaneFigure
from figures.tree import TreeFigure
from graders.choices import ChoiceField, options_of
from graders.field import Mark
from graders.marks import set_credit
from graders.tree import TreeField
from trees.box import Box, box_at
from trees.difference import counterexample, reachable_leaves, same_value
from trees.random import pick
from trees.setting import Setting
from trees.tree import Leaf, Node, Path, Tree, leaves, questions, replaced, subtree, walk

MISSED_CUT = Mistake(
    "missed-a-cut",
    "Stopped before every box was cut",
    "A leaf gives one prediction to its whole box. While a box still holds two predictions, it needs "
    "another question.",
)

BOXES = {1: 4, 2: 5, 3: 7}
MOST_QUESTIONS_DIAGNOSED = 12


@dataclass(frozen=True)
class PlaneToTree:
    """The partition is that of `tree`. With a `start`, the student adds to that tree.

    A `merged` picture has no line between boxes that predict the same.
    """

    tree: Tree
    setting: Setting = INFERRED
    start: Tree | None = None
    merged: bool = False

    def __post_init__(self) -> None:
        settle(self, self.tree)
        require_partition(self.setting, self.tree)
        require(
            self.start is None or self.new is not None, "the start must be the tree less one last question"
        )

    @cached_property
    def new(self) -> Path | None:
        """Where the question that the start lacks belongs."""
        return next((path for path, tree in _one_cut_short(self.tree) if tree == self.start), None)

    @cached_property
    def field(self) -> TreeField:
        if self.start is None:
            return TreeField("tree", "Your tree", self.setting)
        field = TreeField("tree", "The tree with the new cut", self.setting, self.start, weight=2)
        return replace(field, help=f"The tree so far is “{field.write(self.start)}”.")


def _one_cut_short(tree: Tree) -> Iterator[tuple[Path, Tree]]:
    """The tree with one of its last questions replaced by either of that question's leaves."""
    for path, node in questions(tree):
        if isinstance(node.yes, Leaf) and isinstance(node.no, Leaf) and node.yes != node.no:
            yield from ((path, replaced(tree, path, leaf)) for leaf in (node.yes, node.no))


def generate(rng: Generator, level: int, source: Source) -> PlaneToTree:
    def attempt() -> PlaneToTree | None:
        setting, tree = plane_tree(rng, source, BOXES[level])
        starts = [start for path, start in _one_cut_short(tree) if path]
        if not starts:
            return None
        if level == 3 and setting.classes and not source.tree and not _root_is_hidden(setting, tree):
            return None
        return PlaneToTree(tree, setting, pick(rng, starts) if level == 1 else None, merged=level == 3)

    return first_acceptable(attempt, "a tree with two or more questions and differing leaves", 40)


def _root_is_hidden(setting: Setting, tree: Tree) -> bool:
    """Whether the prediction changes along some of the root's cut, but not all of it."""
    assert isinstance(tree, Node)
    along, at = other_axis(setting, tree.feature), tree.threshold
    boxes = [(box.side(tree.feature), box.side(along), leaf) for box, leaf in reachable_leaves(tree, Box())]
    alike = {
        leaf == other
        for across, stretch, leaf in boxes
        for beyond, other_stretch, other in boxes
        if across.high == at == beyond.low and not (stretch & other_stretch).empty
    }
    return alike == {True, False}


def _swaps(tree: Tree) -> Iterator[Tree]:
    """The tree with the branches of one question exchanged, and with those of all."""
    everywhere = tree
    for path, node in reversed(questions(tree)):
        yield replaced(tree, path, replace(node, yes=node.no, no=node.yes))
        below = subtree(everywhere, path)
        assert isinstance(below, Node)
        everywhere = replaced(everywhere, path, replace(below, yes=below.no, no=below.yes))
    yield everywhere


def _turns(setting: Setting, tree: Tree) -> Iterator[Tree]:
    """The tree with one question asked of the other feature."""
    for path, node in reversed(questions(tree)):
        yield replaced(tree, path, replace(node, feature=other_axis(setting, node.feature)))


def _lines(tree: Tree | None) -> set[tuple[str, Fraction]]:
    return {(node.feature, node.threshold) for _, node in questions(tree)} if tree else set()


def _short_lines(params: PlaneToTree) -> set[tuple[str, Fraction]]:
    """The lines that the partition has only for part of the way across."""
    whole = {
        (node.feature, node.threshold)
        for path, node in questions(params.tree)
        if other_axis(params.setting, node.feature) not in box_at(params.tree, path).sides
    }
    return _lines(params.tree) - whole


def _diagnosis(params: PlaneToTree, given: Tree) -> tuple[str | None, str]:
    field, key, setting = params.field, params.tree, params.setting
    own, wanted = _lines(given), _lines(key)
    if len(questions(given)) <= MOST_QUESTIONS_DIAGNOSED:
        if own <= wanted and any(field.matches(mended, key) for mended in _swaps(given)):
            return SWAPPED_BRANCHES.tag, "The questions are right, but some branches are the wrong way round."
        turned = (tree for tree in _turns(setting, given) if _lines(tree) <= wanted)
        if not own <= wanted and any(field.matches(mended, key) for mended in turned):
            return SWAPPED_FEATURES.tag, "One question has the right number on the wrong feature."
    # In a merged picture even the best root's line stops short.
    if (
        isinstance(given, Node)
        and not params.merged
        and (given.feature, given.threshold) in _short_lines(params)
    ):
        return WHOLE_PLANE.tag, (
            f"At the root, {question_text(setting, given)} cuts the whole plane, but that line stops short."
        )
    if own < wanted or (own == wanted and len(leaves(given)) < len(leaves(key))):
        return MISSED_CUT.tag, "Your tree leaves out a cut."
    return None, ""


def _boxes_right(params: PlaneToTree, given: Tree) -> int:
    return sum(
        all(same_value(own.value, leaf.value) for _, own in reachable_leaves(given, box))
        for box, leaf in reachable_leaves(params.tree, Box())
    )


def _credit(params: PlaneToTree, given: Tree) -> Fraction:
    """Half for the lines, and half for the boxes that are wholly right, beyond what comes for free."""
    values = [leaf.value for _, leaf in leaves(params.tree)]
    free = len(values) - 1 if params.start else max(map(values.count, values))
    boxes = Fraction(max(_boxes_right(params, given) - free, 0), max(len(values) - free, 1))
    known = _lines(params.start)
    wanted = _lines(params.tree) - known
    return (boxes + (set_credit(_lines(given) - known, wanted) if wanted else 0)) / 2


def _mark_tree(params: PlaneToTree, given: Tree) -> Mark:
    if not (point := counterexample(params.setting, given, params.tree)):
        return Mark(Fraction(1), "Your tree predicts what the picture shows, everywhere.")
    tag, cause = _diagnosis(params, given)
    evidence = (
        f"For {point_text(params.setting, point)}, your tree predicts {walk(given, point)[1].value}, "
        f"but the picture has {walk(params.tree, point)[1].value}."
    )
    return Mark(_credit(params, given), f"{cause} {evidence}".strip(), tag)


def _leaf_names(start: Tree) -> dict[Path, str]:
    return {path: name for (path, _), name in zip(leaves(start), BOX_NAMES, strict=False)}


def parts(params: PlaneToTree, answers: Answers) -> list[Part]:
    """The tree has many right answers, and is marked in `grade`."""
    if params.start is None or params.new is None:
        return []
    names = _leaf_names(params.start)
    field = ChoiceField("leaf", "The leaf whose box the new cut divides", options_of(names.values()))
    box = where(params.setting, params.tree, params.new)
    return [
        Part(field, names[params.new], f"The new cut divides {box}, which is leaf {names[params.new]}’s.")
    ]


def grade(params: PlaneToTree, answers: Answers) -> dict[str, Mark]:
    marks = MARKING.grade(params, answers)
    return marks | {"tree": _mark_tree(params, answers["tree"])} if "tree" in answers else marks


def key(params: PlaneToTree) -> Texts:
    return {**MARKING.key(params), "tree": params.field.write(params.tree)}


def wrong_answers(params: PlaneToTree) -> dict[str, Texts]:
    tree = params.tree
    candidates = [*islice(_swaps(tree), 1), *islice(_turns(params.setting, tree), 1)]
    for path, short in islice(_one_cut_short(tree), 1):
        last = subtree(tree, path)
        assert isinstance(last, Node)
        candidates += [short, replace(last, no=short)]
    tagged = {_mark_tree(params, wrong).tag: wrong for wrong in candidates}
    return {tag: {**key(params), "tree": params.field.write(wrong)} for tag, wrong in tagged.items() if tag}


def _picture(params: PlaneToTree) -> PlaneFigure:
    return PlaneFigure(params.setting, caption="The picture to match", tree=params.tree, merged=params.merged)


def _start_figure(params: PlaneToTree, start: Tree) -> TreeFigure:
    return TreeFigure(start, params.setting, caption="The tree so far", letters=_leaf_names(start))


def prompt(params: PlaneToTree) -> Prompt:
    setting = params.setting
    task = "Build a tree that predicts the same everywhere. Any such tree is right."
    given: tuple[Block, ...] = (replace(_picture(params), grid=True, input="tree"),)
    if params.merged:
        task += " Lines are drawn only where the prediction changes."
    if params.start is not None:
        task = (
            "It has one more cut than the tree does. Add that question to the tree, and label its two leaves."
        )
        given = (replace(_start_figure(params, params.start), input="leaf"), *given)
    question = (
        f"The picture predicts each {setting.noun}’s {target_name(setting)}. {task}",
        "A point on a cut belongs to the box on its left, or below it. The outer boxes go on for ever.",
    )
    return Prompt(question, given, (*(part.field for part in parts(params, {})), params.field))


def feedback(params: PlaneToTree, answers: Answers) -> tuple[Block, ...]:
    setting, given = params.setting, answers.get("tree")
    if given is None or not (point := counterexample(setting, given, params.tree)):
        tree, caption = (given, "Your tree") if given else (params.tree, "A tree that fits")
        plane = PlaneFigure(setting, caption="Its boxes", tree=tree, linked=True)
        return TreeFigure(tree, setting, caption=caption, linked=True), plane
    spots = [Spot(point, "here")]
    caption, path = "Your tree’s boxes, and a point where they differ", walk(given, point)[0]
    return (
        replace(_picture(params), spots=spots),
        PlaneFigure(setting, caption=caption, tree=given, spots=spots, linked=True),
        TreeFigure(given, setting, caption="That point’s way down your tree", path=path, linked=True),
    )


def hints(params: PlaneToTree) -> tuple[str, ...]:
    sides = (
        "A vertical cut asks about the feature along the bottom. Its yes side is on the left; a horizontal "
        "cut’s is below."
    )
    if params.start is not None:
        return (
            "Match each question of the tree with a line in the picture. Which line is left over?",
            "Which leaf’s box does that line divide? The new question takes that leaf’s place.",
            sides,
        )
    hidden = "No line need run from edge to edge. Which could you extend that far without harm?"
    return (
        f"The root’s cut crosses the whole plane. {hidden if params.merged else 'Which line does that?'}",
        sides,
        "Now treat each side as a picture of its own: find a line that crosses all of it, and repeat.",
    )


def solution(params: PlaneToTree) -> tuple[Step, ...]:
    setting, tree = params.setting, params.tree
    steps = []
    if params.start is not None:
        figure = replace(_start_figure(params, params.start), marked={params.new or ()})
        steps.append(Step(parts(params, {})[0].working, (figure, _picture(params))))
    if params.merged:
        text = "A cut may have the same prediction on both sides. Extend the lines until every area is a box."
        steps.append(Step(text, (_picture(params), PlaneFigure(setting, caption="As boxes", tree=tree))))
    for path, node in questions(tree):
        if params.new in (None, path):
            ends = [
                f" Its {turn} side is all {side.value}."
                for turn, side in (("yes", node.yes), ("no", node.no))
                if isinstance(side, Leaf)
            ]
            text = (
                f"The {direction(setting, node)} line crosses {where(setting, tree, path)}, "
                f"so ask {question_text(setting, node)} there.{''.join(ends)}"
            )
            cut = Cut(node.feature, node.threshold, box_at(tree, path), tone="marked")
            shown = TreeFigure(tree, setting, marked={path}), PlaneFigure(setting, tree=tree, cuts=[cut])
            steps.append(Step(text, shown))
    return (*steps, Step(f"Typed out, one right tree is: {params.field.write(tree)}.", feedback(params, {})))


MARKING = Marking(parts)
KIND = Kind(
    name="plane-to-tree",
    title="Build a tree from its boxes",
    topic="regions",
    position=3,
    summary="Find the questions that cut the plane into the boxes shown.",
    levels=(
        "Add one new cut to a given tree",
        "Build the whole tree for five boxes",
        "Build a tree for irregular areas, where some cuts cannot be seen",
    ),
    needs=("tree-to-plane",),
    own_data=True,
    own_tree=True,
    mistakes=(SWAPPED_BRANCHES, SWAPPED_FEATURES, WHOLE_PLANE, MISSED_CUT),
    params=PlaneToTree,
    generate=generate,
    prompt=prompt,
    key=key,
    wrong_answers=wrong_answers,
    grade=grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
