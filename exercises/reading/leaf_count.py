"""The size of a tree: its leaves, its questions and its depth, and how each bounds the others."""

from dataclasses import dataclass

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.marking import Marking, Part
from exercises.mistakes import OTHER_DEPTH
from exercises.source import Source
from exercises.wording import DEPTH_RULES, counted, introduction
from figures.blocks import Block
from figures.tree import TreeFigure
from graders.marks import Slip, carried
from graders.numbers import CountField
from trees.random import pick
from trees.setting import Setting
from trees.tree import DepthCounts, Tree, depth, leaves, questions

NODES_AS_LEAVES = Mistake(
    "counted-all-nodes",
    "Counted all the nodes",
    "A node is either a question, with two branches below it, or a leaf, with none. Count the two apart.",
)
QUESTIONS_AS_LEAVES = Mistake(
    "leaves-for-questions",
    "Mixed up leaves and questions",
    "Each question replaces one leaf with two, so a tree always has one more leaf than it has questions.",
)
ROOT_LEFT_OUT = Mistake(
    "root-not-a-question",
    "Left the root out of the questions",
    "The root asks a question like any other internal node, so it counts as one.",
)
FULL_TREE = Mistake(
    "assumed-full-tree",
    "Assumed that the tree is full",
    "Leaves double with each level only if every node is split. Most trees stop early on some branches, "
    "so depth gives a limit on the leaves, not their number.",
)
DOUBLED_DEPTH = Mistake(
    "multiplied-for-doubled",
    "Multiplied by 2 instead of doubling each level",
    "Each level of questions can double the leaves: 2, 4, 8, 16. That is a power of 2, not a multiple.",
)

LEAVES = CountField("leaves", "Leaves")
QUESTIONS = CountField("questions", "Questions, the root included")
DEPTH = CountField("depth", "Depth")
MOST = CountField("most_leaves", "The most leaves that a tree of this depth could have")
FEWEST = CountField("fewest_leaves", "The fewest leaves that a tree of this depth could have")
# By level: the leaves and the depth in questions. None of these trees is full.
SHAPES = {
    1: ((3, 2), (4, 3), (5, 3), (6, 3), (7, 3), (5, 4), (6, 4), (7, 4)),
    2: ((6, 3), (7, 3), (6, 4), (7, 4), (8, 4), (9, 4), (7, 5), (8, 5)),
    3: ((6, 3), (7, 3), (7, 4), (8, 4), (9, 4), (7, 5), (8, 5), (9, 5)),
}
DEEPEST_FOLLOWED = 12


@dataclass(frozen=True, slots=True)
class LeafCount:
    """`other_questions` and `other_leaves` are the sizes of trees that are described but not drawn."""

    tree: Tree
    setting: Setting = INFERRED
    depth_counts: DepthCounts = "questions"
    other_questions: int | None = None
    other_leaves: int | None = None

    def __post_init__(self) -> None:
        sizes = (self.other_questions, self.other_leaves)
        require(all(size is None or 2 <= size <= 10**6 for size in sizes), "a size is from 2 to 1,000,000")
        settle(self, self.tree)


def generate(rng: Generator, level: int, source: Source) -> LeafCount:
    setting = source.setting(rng, features=2 if level == 1 else 3)
    tree = source.random_tree(rng, setting, *pick(rng, SHAPES[level]))
    other_questions = pick(rng, range(12, 100)) if level == 2 else None
    other_leaves = pick(rng, range(9, 2 ** pick(rng, range(4, 9)) + 1)) if level == 3 else None
    return LeafCount(tree, setting, source.depth_counts, other_questions, other_leaves)


def _grown_field(asked: int) -> CountField:
    return CountField("other_leaves", f"Another tree has {asked} questions. How many leaves has it?")


def _least_depth_field(needed: int) -> CountField:
    return CountField("least_depth", f"The least depth that gives room for {needed} leaves")


def prompt(params: LeafCount) -> Prompt:
    fields = [LEAVES, QUESTIONS, DEPTH]
    if params.other_questions:
        fields.append(_grown_field(params.other_questions))
    if params.other_leaves:
        fields += [MOST, FEWEST, _least_depth_field(params.other_leaves)]
    return Prompt(
        (f"{introduction(params.setting)} How large is it?", DEPTH_RULES[params.depth_counts]),
        (TreeFigure(params.tree, params.setting),),
        tuple(fields),
    )


def parts(params: LeafCount, answers: Answers) -> list[Part]:
    size, levels = len(leaves(params.tree)), depth(params.tree)
    nodes = f"That is every node: {counted(size - 1, 'question')} and {counted(size, 'leaf', 'leaves')}."
    full = "That would be so only if every branch went on to the full depth."
    found = [
        Part(
            LEAVES,
            size,
            f"A leaf has no branch below it, and the tree has {size} of them.",
            [
                Slip(QUESTIONS_AS_LEAVES.tag, size - 1, "That is the number of questions."),
                Slip(NODES_AS_LEAVES.tag, 2 * size - 1, nodes),
                Slip(FULL_TREE.tag, 2**levels, full),
            ],
        ),
        Part(
            QUESTIONS,
            size - 1,
            f"The tree asks {counted(size - 1, 'question')}, one fewer than it has leaves.",
            [
                Slip(QUESTIONS_AS_LEAVES.tag, size, "That is the number of leaves."),
                Slip(NODES_AS_LEAVES.tag, 2 * size - 1, nodes),
                Slip(ROOT_LEFT_OUT.tag, size - 2, "Did you leave out the root?"),
                Slip(FULL_TREE.tag, 2**levels - 1, full),
            ],
        ),
        _depth_part(params, DEPTH, levels, f"The longest path has {counted(levels, 'question')} and a leaf"),
    ]
    if asked := params.other_questions:
        working = f"Each question adds one leaf to the first, so there are {asked} + 1 = {asked + 1}."
        slips = [
            Slip(QUESTIONS_AS_LEAVES.tag, asked - 1, "It is the leaves that are one more."),
            Slip(QUESTIONS_AS_LEAVES.tag, asked, "That is the number of questions."),
            Slip(NODES_AS_LEAVES.tag, 2 * asked + 1, "That is every node."),
        ]
        found.append(Part(_grown_field(asked), asked + 1, working, slips))
    if needed := params.other_leaves:
        least = (needed - 1).bit_length()
        room = (
            f"{counted(least - 1, 'level')} of questions can hold {2 ** (least - 1)} leaves, "
            f"and {least} can hold {2**least}"
        )
        found += _bounds(params, levels, answers.get(DEPTH.name))
        found.append(_depth_part(params, _least_depth_field(needed), least, room))
    return found


def _depth_part(params: LeafCount, field: CountField, levels: int, reason: str) -> Part:
    by_nodes = params.depth_counts == "nodes"
    note = f"That counts {'questions' if by_nodes else 'nodes'}, but here depth counts {params.depth_counts}."
    other = Slip(OTHER_DEPTH.tag, levels + (not by_nodes), note)
    return Part(field, levels + by_nodes, f"{reason}, so the depth is {levels + by_nodes}.", [other])


def _bounds(params: LeafCount, levels: int, given_depth: int | None) -> list[Part]:
    by_nodes = params.depth_counts == "nodes"
    note = "That is for the other way of counting depth."
    most = [
        Slip(NODES_AS_LEAVES.tag, 2 ** (levels + 1) - 1, "That is every node of such a tree."),
        Slip(OTHER_DEPTH.tag, 2**levels * 2 if by_nodes else 2**levels // 2, note),
        Slip(DOUBLED_DEPTH.tag, 2 * (levels + by_nodes), "That is twice the depth."),
    ]
    fewest = [Slip(QUESTIONS_AS_LEAVES.tag, levels, "That is the number of questions in such a tree.")]
    if given_depth is not None and 2 <= (own := given_depth - by_nodes) <= DEEPEST_FOLLOWED:
        basis = f"your depth of {given_depth}"
        most.insert(0, carried(2**own, basis))
        fewest.insert(0, carried(own + 1, basis))
    doubling = f"If every node is split, the leaves double at each of {levels} levels, to {2**levels}."
    chain = f"A single chain of {counted(levels, 'question')} has {levels} + 1 = {levels + 1} leaves."
    return [Part(MOST, 2**levels, doubling, most), Part(FEWEST, levels + 1, chain, fewest)]


def _numbered(params: LeafCount, caption: str, *, with_questions: bool, with_path: bool) -> TreeFigure:
    paths = [path for path, _ in leaves(params.tree)]
    numbers = {path: str(place) for place, path in enumerate(paths, start=1)}
    if with_questions:
        numbers = {path: str(place) for place, (path, _) in enumerate(questions(params.tree), start=1)}
    longest = max(paths, key=len) if with_path else None
    return TreeFigure(params.tree, params.setting, caption=caption, letters=numbers, path=longest)


def feedback(params: LeafCount, answers: Answers) -> tuple[Block, ...]:
    size = len(leaves(params.tree))
    only_questions = answers.get(LEAVES.name) == size and answers.get(QUESTIONS.name) != size - 1
    caption = f"The {'questions' if only_questions else 'leaves'} numbered, and a longest path"
    return (_numbered(params, caption, with_questions=only_questions, with_path=True),)


def hints(params: LeafCount) -> tuple[str, ...]:
    found = [
        "A leaf has no branches below it. Leaves can sit at any level, so sweep from left to right.",
        f"For the depth, find the lowest leaf and count the {params.depth_counts} on its path from the root.",
    ]
    if params.other_questions:
        found.append("Start from a single leaf. What happens to the number of leaves as you add a question?")
    if params.other_leaves:
        found.append("Sketch two extremes: a tree that splits every node, and one that is a single chain.")
    return tuple(found)


def solution(params: LeafCount) -> tuple[Step, ...]:
    leaf_part, question_part, depth_part, *others = parts(params, {})
    numbered_leaves = _numbered(params, "The leaves", with_questions=False, with_path=False)
    numbered_questions = _numbered(params, "The questions", with_questions=True, with_path=False)
    return (
        Step(leaf_part.working, (numbered_leaves,)),
        Step(question_part.working, (numbered_questions,)),
        Step(
            depth_part.working, (_numbered(params, "A longest path", with_questions=False, with_path=True),)
        ),
        *(Step(part.working) for part in others),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="leaf-count",
    title="Count leaves, questions and depth",
    topic="reading",
    position=3,
    summary="Measure a drawn tree, and see how its leaves, questions and depth are tied together.",
    levels=(
        "Count on a small tree",
        "Also the leaves of a tree that you cannot see",
        "Also the limits that depth and leaves set on each other",
    ),
    own_data=True,
    own_tree=True,
    mistakes=(QUESTIONS_AS_LEAVES, NODES_AS_LEAVES, FULL_TREE, ROOT_LEFT_OUT, OTHER_DEPTH, DOUBLED_DEPTH),
    params=LeafCount,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
