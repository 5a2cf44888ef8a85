"""The parts of a tree: its root, internal nodes, leaves and branches, and the depth of a node."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.marking import Marking, Part
from exercises.mistakes import OTHER_DEPTH, SWAPPED_BRANCHES
from exercises.reading.leaf_count import NODES_AS_LEAVES, ROOT_LEFT_OUT
from exercises.source import Source, Unsuitable
from exercises.wording import counted, introduction, letters, listed
from figures.blocks import Block, Table
from figures.tree import TreeFigure
from graders.choices import ChoiceField, ChoicesField, options_of
from graders.field import Mark
from graders.marks import Slip, prefix_credit, ticks_credit
from graders.numbers import CountField
from graders.path import PathField
from trees.random import pick, shuffled
from trees.setting import Setting
from trees.tree import DepthCounts, Leaf, Path, Tree, leaves, questions, subtree, subtrees

LOWEST_ROW_ONLY = Mistake(
    "lowest-row-only",
    "Took only the lowest nodes for leaves",
    "A leaf is any node with no branch below it. Some branches stop early, so a leaf can be on any row.",
)
BRANCH_PER_QUESTION = Mistake(
    "one-branch-per-question",
    "Counted one branch for each question",
    "A branch is one link, from a question to a node just below it. Every question has two: yes and no.",
)
UPSIDE_DOWN = Mistake(
    "read-from-the-bottom",
    "Read the path from the bottom up",
    "You may find a path by climbing from a node to the root, but a point takes it the other way. Give "
    "the turns from the root down.",
)

MOST_NODES = 25
# By level: leaves, and depth in questions.
SHAPES = {1: (4, 3), 2: (6, 4), 3: (7, 4)}
DEPTH_RULES: dict[DepthCounts, str] = {
    "questions": "A node’s depth is the number of questions above it, so the root has depth 0.",
    "nodes": "A node’s depth counts the nodes from the root down to it, both included, so the root "
    "has depth 1.",
}


@dataclass(frozen=True)
class Parts:
    """`names` letter the nodes, parents first and yes before no. The `target` node is not the root."""

    tree: Tree
    names: tuple[str, ...]
    target: Path
    level: int = 1
    setting: Setting = INFERRED
    depth_counts: DepthCounts = "questions"

    def __post_init__(self) -> None:
        paths = [path for path, _ in subtrees(self.tree)]
        require(self.level in SHAPES, "the level is 1, 2 or 3")
        require(sorted(self.names) == list(letters(len(paths))), "name the nodes A, B, C..., in any order")
        require(len(self.names) == len(paths), f"the tree may have up to {MOST_NODES} nodes")
        require(self.target and self.target in paths, "the target is the path to a node below the root")
        settle(self, self.tree)

    @cached_property
    def letter(self) -> dict[Path, str]:
        return {path: name for (path, _), name in zip(subtrees(self.tree), self.names, strict=True)}

    @property
    def fork(self) -> Path:
        """The question whose leaves are asked for: above the target, and not the root if possible."""
        return self.target[: min(len(self.target) - 1, 1)]


def generate(rng: Generator, level: int, source: Source) -> Parts:
    setting = source.setting(rng, classes=3)
    tree = source.random_tree(rng, setting, *SHAPES[level])
    paths = [path for path, _ in subtrees(tree)]
    if not 3 <= len(paths) <= MOST_NODES:
        raise Unsuitable(f"This kind needs a tree of 3 to {MOST_NODES} nodes.")
    deep = min(level, max(map(len, paths)))
    target = pick(rng, [path for path in paths if len(path) >= deep])
    return Parts(tree, tuple(shuffled(rng, letters(len(paths)))), target, level, setting, source.depth_counts)


def _named(params: Parts, paths: Iterable[Path]) -> frozenset[str]:
    return frozenset(params.letter[path] for path in paths)


def _one(params: Parts, name: str, label: str) -> ChoiceField:
    return ChoiceField(name, label, options_of(sorted(params.names)))


def _several(
    params: Parts, name: str, label: str, key: frozenset[str], why: str, slips: Sequence[Slip]
) -> Part:
    working = f"{why} That gives {listed(sorted(key))}."

    def judge(chosen: frozenset[str]) -> Mark:
        missed = f"You missed {listed(sorted(key - chosen))}. " * bool(key - chosen)
        extra = f"Leave out {listed(sorted(chosen - key))}. " * bool(chosen - key)
        return Mark(ticks_credit(chosen, key, len(params.names)), missed + extra + working)

    return Part(ChoicesField(name, label, options_of(sorted(params.names))), key, working, slips, judge=judge)


def _root(params: Parts) -> Part:
    root = params.letter[()]
    return Part(_one(params, "root", "The root"), root, f"No branch leads to {root}, so it is the root.")


def _internal(params: Parts) -> Part:
    key = _named(params, (path for path, _ in questions(params.tree)))
    slip = Slip(ROOT_LEFT_OUT.tag, key - {params.letter[()]}, "The root counts as internal too.")
    return _several(params, "internal", "The internal nodes", key, "Internal nodes ask a question.", [slip])


def _leaves(params: Parts, under: Path = ()) -> Part:
    below = [(*under, *path) for path, _ in leaves(subtree(params.tree, under))]
    lowest = [path for path in below if len(path) == max(map(len, below))]
    nodes = [path for path in params.letter if path[: len(under)] == under != path]
    slips = [
        Slip(LOWEST_ROW_ONLY.tag, _named(params, lowest), "A leaf need not be on the lowest row."),
        Slip(
            NODES_AS_LEAVES.tag,
            _named(params, nodes),
            "Some of those ask a question, so they are not leaves.",
        ),
    ]
    why = "Leaves hold a prediction and have no branches below them."
    if not under:
        return _several(params, "leaves", "The leaves", _named(params, below), why, slips)
    name = params.letter[under]
    why = f"Follow every branch down from {name} until it ends."
    return _several(params, "leaves", f"The leaves anywhere below {name}", _named(params, below), why, slips)


def _branch(params: Parts) -> Part:
    *above, turn = params.target
    parent, key = params.letter[tuple(above)], params.letter[params.target]
    sibling = params.letter[(*above, "no" if turn == "yes" else "yes")]
    return Part(
        _one(params, "branch", f"The node at the end of {parent}’s “{turn}” branch"),
        key,
        f"From {parent}, the “{turn}” branch goes {'left' if turn == 'yes' else 'right'}, to {key}.",
        [Slip(SWAPPED_BRANCHES.tag, sibling, f"{sibling} is on the other branch.")],
    )


def _branches(params: Parts) -> Part:
    asked = len(questions(params.tree))
    return Part(
        CountField("branches", "The number of branches in the tree"),
        2 * asked,
        f"The tree has {counted(asked, 'question')}, each with two branches: {2 * asked} in all.",
        [Slip(BRANCH_PER_QUESTION.tag, asked, "That is the number of questions.")],
    )


def _route(params: Parts) -> str:
    return " → ".join(params.letter[params.target[:length]] for length in range(len(params.target) + 1))


def _depth(params: Parts) -> Part:
    above, name = len(params.target), params.letter[params.target]
    key, other = (above, above + 1) if params.depth_counts == "questions" else (above + 1, above)
    count = f"{counted(above, 'question')} above {name}" if key == above else f"{key} nodes"
    return Part(
        CountField("depth", f"The depth of {name}"),
        key,
        f"The way down is {_route(params)}, with {count}, so its depth is {key}.",
        [Slip(OTHER_DEPTH.tag, other, f"Here the root has depth {key - above}.")],
    )


def _peers(params: Parts) -> Part:
    row, name = len(params.target), params.letter[params.target]
    key = _named(params, (path for path in params.letter if len(path) == row and path != params.target))
    why = f"Look along the whole row that is {counted(row, 'branch', 'branches')} below the root."
    return _several(params, "peers", f"The other nodes at the same depth as {name}", key, why, [])


def _path(params: Parts) -> Part:
    key = params.target
    field = PathField("path", f"The branches from the root down to {params.letter[key]}")
    working = f"The way down is {_route(params)}, by the branches {field.write(key)}."
    slips = [Slip(UPSIDE_DOWN.tag, key[::-1], "That is the right path, but backwards.")]
    return Part(field, key, working, slips, judge=lambda given: Mark(prefix_credit(given, key), working))


def _leaves_below(params: Parts) -> Part:
    return _leaves(params, params.fork)


ASKED: dict[int, tuple[Callable[[Parts], Part], ...]] = {
    1: (_root, _internal, _leaves, _branch),
    2: (_branches, _leaves_below, _depth, _peers),
    3: (_root, _path, _depth, _leaves_below),
}


def parts(params: Parts, answers: Answers) -> list[Part]:
    return [part(params) for part in ASKED[params.level]]


def _figure(params: Parts, marked: Iterable[str] = (), path: Path | None = None) -> TreeFigure:
    lit = {place for place, name in params.letter.items() if name in set(marked)}
    return TreeFigure(params.tree, params.setting, letters=params.letter, marked=lit, path=path)


def _table(params: Parts) -> Table:
    def row(path: Path, node: Tree) -> tuple[str, ...]:
        if isinstance(node, Leaf):
            return params.letter[path], f"predict {node.value}", "–", "–"
        question = params.setting.feature(node.feature).question(node.threshold)
        return params.letter[path], question, params.letter[(*path, "yes")], params.letter[(*path, "no")]

    rows = sorted(row(path, node) for path, node in subtrees(params.tree))
    return Table("The tree’s nodes, in no special order", ("Node", "Holds", "If yes", "If no"), tuple(rows))


def prompt(params: Parts) -> Prompt:
    task = {
        1: "Name its parts by their letters. The root counts as an internal node.",
        2: "A branch joins a question to a node just below it. " + DEPTH_RULES[params.depth_counts],
        3: "It is stored as a table: each question names the nodes that its two branches lead to. "
        + DEPTH_RULES[params.depth_counts],
    }
    fields = tuple(part.field for part in parts(params, {}))
    lettered = " ".join(field.name for field in fields if isinstance(field, ChoiceField | ChoicesField))
    given = _table(params) if params.level == 3 else replace(_figure(params), input=lettered)
    return Prompt((introduction(params.setting), task[params.level]), (given,), fields)


def feedback(params: Parts, answers: Answers) -> tuple[Block, ...]:
    disputed: set[str] = set()
    for part in parts(params, answers):
        given = answers.get(part.field.name, part.key)
        if isinstance(given, frozenset):
            disputed |= given ^ part.key
        elif isinstance(given, str) and given != part.key:
            disputed |= {given, part.key}
    figure = _figure(params, disputed, params.target if params.level > 1 else None)
    return (
        replace(figure, caption="The tree, with the nodes to look at again marked") if disputed else figure,
    )


def hints(params: Parts) -> tuple[str, ...]:
    return {
        1: (
            "A tree is drawn upside down: every walk starts at the top.",
            "Look at what each node holds. Is it a question, or a prediction?",
            "A node that asks a question has two branches below it, labelled yes and no.",
        ),
        2: (
            "How many branches leave each question? How many leave each leaf?",
            "Trace from the root to the node with a finger, and count as you go. Check where "
            "counting starts.",
            "Nodes of one depth share a row, even when they hang from different questions.",
        ),
        3: (
            "Every node but one is at the end of some branch. Cross off the letters in the last two columns.",
            "Sketch the tree on paper: put the root at the top, and then look up each node’s two children.",
            "A node with no branches is a leaf.",
        ),
    }[params.level]


def solution(params: Parts) -> tuple[Step, ...]:
    def shown(key: object) -> TreeFigure:
        if isinstance(key, str | frozenset):
            return _figure(params, key)
        return _figure(params, path=params.target)

    return tuple(
        Step(part.working, (_figure(params) if part.field.name == "branches" else shown(part.key),))
        for part in parts(params, {})
    )


MARKING = Marking(parts)
KIND = Kind(
    name="parts",
    title="Name the parts of a tree",
    topic="reading",
    position=1,
    summary="Pick out the root, the internal nodes, the leaves and the branches, and find a node’s depth.",
    levels=(
        "The root, internal nodes, leaves and one branch of a small tree",
        "Branches, the depth of a node, and the leaves below a question",
        "The same parts, from a table of nodes with no drawing",
    ),
    own_data=True,
    own_tree=True,
    mistakes=(
        ROOT_LEFT_OUT,
        LOWEST_ROW_ONLY,
        NODES_AS_LEAVES,
        SWAPPED_BRANCHES,
        BRANCH_PER_QUESTION,
        OTHER_DEPTH,
        UPSIDE_DOWN,
    ),
    params=Parts,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
