"""A tree spelt as nested ifs or as `export_text`: predict from it, and fill in its missing lines."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from numpy.random import Generator

from exercises.checks import INFERRED, require, require_leaf, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.marking import Marking, Part
from exercises.mistakes import BOUNDARY_SIDE, EQUAL_GOES_RIGHT, SWAPPED_BRANCHES, UNFLIPPED_NO
from exercises.reading.listing import Listing, Spelling
from exercises.reading.walk import strict_path, swapped_path
from exercises.source import Source, first_acceptable
from exercises.wording import examples_table, introduction, listed
from figures.blocks import Block, Code, Table
from figures.tree import TreeFigure
from graders.choices import ChoiceField, options_of
from graders.field import Field, Mark
from graders.marks import Slip
from graders.numbers import NumberField
from graders.region import RegionField
from trees.box import Box, Interval, box_at
from trees.exact import write_exact
from trees.random import pick, random_point, shuffled
from trees.setting import Example, Setting
from trees.tree import Leaf, Node, Path, Point, Tree, leaves, questions, subtree, walk

WRONG_INDENT = Mistake(
    "wrong-indentation",
    "Paired lines of different indentation",
    "The two branches of one question are indented equally, however many lines lie between them. Lines "
    "that are indented further belong to questions inside the first branch.",
)

# By level: leaves, and depth in questions.
SHAPES = {1: (4, 3), 2: (6, 3), 3: (7, 4)}
SPELLINGS: tuple[Spelling, ...] = ("ifs", "export_text")
GAP = "[ ? ]"


@dataclass(frozen=True)
class TreeText:
    """The student predicts for the `points`, unless there is a `hidden_question` and a `hidden_leaf`: then
    the points come with their predictions, as clues. `hidden_no` is a question whose `>` line is blank.
    """

    tree: Tree
    points: tuple[Point, ...]
    spelling: Spelling = "export_text"
    setting: Setting = INFERRED
    hidden_no: Path | None = None
    hidden_question: Path | None = None
    hidden_leaf: Path | None = None

    def __post_init__(self) -> None:
        asked = dict(questions(self.tree))
        require(asked and 1 <= len(self.points) <= 12, "give a tree with a question, and 1 to 12 points")
        settle(self, self.tree, points=self.points)
        names = {feature.name for feature in self.setting.features}
        require(all(names <= point.keys() for point in self.points), "each point needs every feature")
        require({self.hidden_no, self.hidden_question} <= {None, *asked}, "a hidden path ends at no question")
        require(self.hidden_no is None or self.spelling == "export_text", "only export_text has > lines")
        require((self.hidden_question is None) == (self.hidden_leaf is None), "hide a question and a leaf")
        if self.hidden_question is not None and self.hidden_leaf is not None:
            require_leaf(self.tree, self.hidden_leaf)
            require(_is_twig(asked[self.hidden_question]), "the hidden question needs two different leaves")
            needed = {self.hidden_leaf, (*self.hidden_question, "yes"), (*self.hidden_question, "no")}
            require(len(needed & set(self.paths)) == 3, "points must reach each of the three leaves")

    @cached_property
    def listing(self) -> Listing:
        return Listing(self.tree, self.setting, self.spelling)

    @cached_property
    def paths(self) -> list[Path]:
        return [walk(self.tree, point)[0] for point in self.points]


def _is_twig(node: Node) -> bool:
    return isinstance(node.yes, Leaf) and isinstance(node.no, Leaf) and node.yes != node.no


def generate(rng: Generator, level: int, source: Source) -> TreeText:
    # A yes-or-no feature would be printed as a puzzling comparison with 0.5.
    measured = source.dataset is not None and source.tree is None
    setting = source.setting(rng, features=2 if measured or level == 1 else 3, classes=3, plane=measured)

    def attempt() -> TreeText | None:
        tree = source.random_tree(rng, setting, *SHAPES[level])
        boxes = {path: box for path, _ in leaves(tree) if not (box := box_at(tree, path)).empty}
        if len(boxes) < 2:
            return None
        return (
            _with_clues(rng, setting, tree, boxes)
            if level == 3
            else _to_predict(rng, setting, tree, boxes, level)
        )

    return first_acceptable(
        attempt, "a tree with a question above two different leaves, and another leaf", 30
    )


def _to_predict(rng: Generator, setting: Setting, tree: Tree, boxes: dict[Path, Box], level: int) -> TreeText:
    chosen = shuffled(rng, list(boxes.values()))[:3]
    points = [random_point(rng, setting, box) for box in chosen]
    if level == 1:
        return TreeText(tree, tuple(points), "ifs", setting)
    on_edges = [
        (place, {**points[place], name: side.high})
        for place, box in enumerate(chosen)
        for name, side in box.sides.items()
        if side.high is not None
    ]
    telling = [
        pair for pair in on_edges if subtree(tree, strict_path(tree, pair[1])) != walk(tree, pair[1])[1]
    ]
    place, points[place] = pick(rng, telling or on_edges)
    far_apart = [path for path, node in questions(tree) if isinstance(node.yes, Node)]
    return TreeText(tree, tuple(points), "export_text", setting, hidden_no=pick(rng, far_apart or [()]))


def _with_clues(rng: Generator, setting: Setting, tree: Tree, boxes: dict[Path, Box]) -> TreeText | None:
    twigs = [p for p, node in questions(tree) if _is_twig(node) and {(*p, "yes"), (*p, "no")} <= boxes.keys()]
    if not twigs or len(boxes) < 3:
        return None
    twig = pick(rng, twigs)
    leaf, *others = shuffled(rng, [path for path in boxes if path[:-1] != twig])
    reached: list[Path] = [(*twig, "yes"), (*twig, "no")] * 2
    points = [random_point(rng, setting, boxes[path]) for path in (*reached, leaf, *others[:2])]
    distinct = list({tuple(point.values()): point for point in points}.values())
    spelling = pick(rng, SPELLINGS)
    return TreeText(
        tree, tuple(shuffled(rng, distinct)), spelling, setting, hidden_question=twig, hidden_leaf=leaf
    )


def _value_part(
    params: TreeText, name: str, label: str, path: Path, working: str, point: Point | None
) -> Part:
    setting, tree = params.setting, params.tree

    def value(at: Path) -> Any:
        leaf = subtree(tree, at)
        assert isinstance(leaf, Leaf)
        return leaf.value if setting.classes else leaf.number

    field: Field[Any] = ChoiceField(name, label, options_of(setting.classes))
    if not setting.classes:
        field = NumberField(name, label, 2 if 100 % value(path).denominator else None, unit=setting.unit)
    methods = [
        (EQUAL_GOES_RIGHT, strict_path, "One value equals a threshold, and <= is true for it."),
        (SWAPPED_BRANCHES, swapped_path, "Enter a block only when its test is true."),
    ]
    # Among a few classes, any wrong answer would pass for a swap.
    slips = [
        Slip(m.tag, value(way(tree, point)), why)
        for m, way, why in methods[: 2 - bool(setting.classes)]
        if point
    ]
    return Part(field, value(path), working, slips)


def _prediction(params: TreeText, row: int) -> Part:
    point, path = params.points[row - 1], params.paths[row - 1]
    *tests, last = params.listing.route(path)
    working = (
        f"Row {row} enters line{'s' * (len(tests) > 1)} {listed(map(str, tests))}, "
        f"and line {last} predicts {walk(params.tree, point)[1].value}."
    )
    return _value_part(params, f"row_{row}", f"The prediction for row {row}", path, working, point)


def _no_line(params: TreeText, path: Path) -> Part:
    asked, opening = dict(questions(params.tree)), params.listing.opening
    node, line, partner = asked[path], opening[(*path, "no")], opening[(*path, "yes")]
    field = RegionField("line", f"The test on line {line}", params.setting.features, single=True, weight=2)
    key = Box({node.feature: Interval(low=node.threshold)})
    slips = [
        Slip(
            UNFLIPPED_NO.tag,
            Box({node.feature: Interval(high=node.threshold)}),
            f"That repeats line {partner}.",
        ),
        Slip(
            BOUNDARY_SIDE.tag,
            Box({node.feature: Interval(low=node.threshold, low_closed=True)}),
            f"The threshold itself belongs to line {partner}.",
            Fraction(1, 2),
        ),
        *(
            Slip(
                WRONG_INDENT.tag,
                Box({other.feature: Interval(low=other.threshold)}),
                f"That is the opposite of line {opening[(*place, 'yes')]}, which is indented differently.",
            )
            for place, other in asked.items()
            if len(place) != len(path)
        ),
    ]
    working = (
        f"Line {partner} is the nearest above with the same indentation. "
        f"Line {line} takes the points that it does not: {field.write(key)}."
    )
    return Part(field, key, working, slips)


def _rows(params: TreeText, path: Path) -> list[int]:
    return [row for row, reached in enumerate(params.paths, start=1) if reached[: len(path)] == path]


def _rows_text(rows: list[int]) -> str:
    return f"row{'s' * (len(rows) > 1)} {listed(map(str, rows))}"


def _question(params: TreeText, path: Path) -> Part:
    node, line = dict(questions(params.tree))[path], params.listing.opening[(*path, "yes")]
    field = RegionField("test", f"A test for line {line}", params.setting.features, single=True, weight=2)
    yes, no = _rows(params, (*path, "yes")), _rows(params, (*path, "no"))
    key = Box({node.feature: Interval(high=node.threshold)})
    most = write_exact(max(params.points[row - 1][node.feature] for row in yes))
    least = min(params.points[row - 1][node.feature] for row in no)
    working = (
        f"Line {line} must be true for {_rows_text(yes)} and false for {_rows_text(no)}. The tree had "
        f"{field.write(key)}, and any threshold from {most} to just below {write_exact(least)} fits."
    )

    def judge(given: Box) -> Mark:
        wrong = [row for row in sorted(yes + no) if (params.points[row - 1] in given) != (row in yes)]
        if not wrong:
            return Mark(Fraction(1), f"Your test fits every row. {working}")
        credit = Fraction(node.feature in given.sides and len(wrong) == 1, 2)
        tag = SWAPPED_BRANCHES.tag if len(wrong) == len(yes + no) else None
        return Mark(credit, f"Your test sends {_rows_text(wrong)} the wrong way. {working}", tag)

    on_edge = Box({node.feature: Interval(high=least)})
    why = f"A value of exactly {write_exact(least)} would pass your test."
    return Part(field, key, working, [Slip(EQUAL_GOES_RIGHT.tag, on_edge, why, Fraction(1, 2))], judge=judge)


def _leaf(params: TreeText, path: Path) -> Part:
    row, line = _rows(params, path)[0], params.listing.opening[path] + 1
    value = walk(params.tree, params.points[row - 1])[1].value
    working = f"Row {row} ends on line {line}, so that line holds its prediction, {value}."
    return _value_part(params, "leaf", f"The prediction on line {line}", path, working, None)


def parts(params: TreeText, answers: Answers) -> list[Part]:
    if params.hidden_question is not None and params.hidden_leaf is not None:
        found = [_question(params, params.hidden_question), _leaf(params, params.hidden_leaf)]
    else:
        found = [_prediction(params, row) for row in range(1, len(params.points) + 1)]
    return found if params.hidden_no is None else [_no_line(params, params.hidden_no), *found]


def _gaps(params: TreeText) -> dict[int, str]:
    opening, ifs = params.listing.opening, params.spelling == "ifs"
    gaps = {} if params.hidden_no is None else {opening[(*params.hidden_no, "no")]: GAP}
    if params.hidden_question is not None and params.hidden_leaf is not None:
        gaps[opening[(*params.hidden_question, "yes")]] = f"if {GAP}:" if ifs else GAP
        gaps[opening[(*params.hidden_question, "no")]] = "else:" if ifs else "(its opposite)"
        leaf = "return" if ifs else "class:" if params.setting.classes else "value:"
        gaps[opening[params.hidden_leaf] + 1] = f"{leaf} {GAP}"
    return gaps


def _table(params: TreeText, predicted: bool, marked: list[int] | None = None) -> Table:
    rows = [
        Example(point, walk(params.tree, point)[1].value if predicted else "?") for point in params.points
    ]
    caption = "What the tree predicts" if predicted else f"New {params.setting.noun}s"
    return examples_table(caption, params.setting, rows, marked=[row - 1 for row in marked or ()])


def prompt(params: TreeText) -> Prompt:
    clues = params.hidden_question is not None
    task = "What does it predict for each row of the table?"
    if clues:
        task = "Parts of it are missing. Fill them in so that it gives the predictions in the table."
    elif params.hidden_no is not None:
        task = "One line is missing. Fill it in, and then give the prediction for each row of the table."
    return Prompt(
        (introduction(params.setting), task),
        (params.listing.code(_gaps(params)), _table(params, clues)),
        tuple(part.field for part in parts(params, {})),
    )


def feedback(params: TreeText, answers: Answers) -> tuple[Block, ...]:
    """The first row that was predicted wrongly is traced through both the text and the diagram."""
    wrong = [name for name, mark in MARKING.grade(params, answers).items() if mark.credit < 1]
    for row, path in enumerate(params.paths, start=1):
        if f"row_{row}" in wrong:
            return *_traced(params, row, path), _table(params, True, [row])
    code = params.listing.code(pointed=_gaps(params))
    return code, TreeFigure(params.tree, params.setting, caption="The same tree, drawn"), _table(params, True)


def _traced(params: TreeText, row: int, path: Path) -> tuple[Code, TreeFigure]:
    code = replace(
        params.listing.code(pointed=params.listing.route(path)), caption=f"The lines that row {row} enters"
    )
    return code, TreeFigure(params.tree, params.setting, caption="The same tree, drawn", path=path)


def hints(params: TreeText) -> tuple[str, ...]:
    reading = {
        "ifs": "If a test is true, go into the block below it. If not, skip to the “else” with the "
        "same indentation.",
        "export_text": "Each question takes two lines with the same indentation, one with <= and one with >. "
        "Go into the one that is true.",
    }[params.spelling]
    if params.hidden_question is not None:
        return (
            reading,
            "Send every row down the tree as far as you can. Which rows arrive at each gap?",
            "The predictions say which side of the missing test each row took. Which feature parts them?",
        )
    return (
        "Start on line 1, and look only at the least indented lines.",
        reading,
        "Stop at the first prediction that you come to. A value equal to a threshold passes a <= test.",
    )


def solution(params: TreeText) -> tuple[Step, ...]:
    gaps = (params.listing.code(pointed=_gaps(params)), _table(params, params.hidden_question is not None))
    traces = {f"row_{row}": _traced(params, row, path) for row, path in enumerate(params.paths, start=1)}
    if params.hidden_leaf is not None:
        traces["leaf"] = _traced(params, _rows(params, params.hidden_leaf)[0], params.hidden_leaf)
    return tuple(Step(part.working, traces.get(part.field.name, gaps)) for part in parts(params, {}))


MARKING = Marking(parts)
KIND = Kind(
    name="tree-text",
    title="Read a tree as text",
    topic="reading",
    position=4,
    summary="Predict from, and complete, a tree written as nested ifs or as scikit-learn’s export_text.",
    levels=(
        "Predict from nested ifs",
        "Restore a line of export_text, and predict for a point on a threshold",
        "Work out a missing test and a missing leaf from the tree’s predictions",
    ),
    needs=("walk",),
    own_data=True,
    own_tree=True,
    mistakes=(EQUAL_GOES_RIGHT, SWAPPED_BRANCHES, WRONG_INDENT, UNFLIPPED_NO, BOUNDARY_SIDE),
    params=TreeText,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
