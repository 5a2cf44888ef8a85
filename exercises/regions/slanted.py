"""Which tests and boundaries a tree can have, and how it copes with a slanted one."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from numpy.random import Generator

from exercises.checks import require
from exercises.contract import Answers, Kind, Mistake, Prompt, Step, Texts
from exercises.marking import Marking, Part
from exercises.mistakes import SWAPPED_BRANCHES
from exercises.reading.leaf_count import QUESTIONS_AS_LEAVES
from exercises.regions.diagonal import CLASSES, HALF, Diagonal
from exercises.regions.shapes import Boundary, Condition, Corner, random_boundaries, random_conditions
from exercises.settings import plain_setting
from exercises.source import Source
from exercises.wording import counted, letters, listed, point_text, question_text
from figures.blocks import Block, Table
from figures.overlays import Cut, Segment, Spot
from figures.plane import PlaneFigure
from figures.tree import TreeFigure
from graders.choices import ChoicesField, Option, options_of
from graders.field import Mark
from graders.marks import Slip, ticks_credit
from graders.numbers import CountField
from graders.point import PointField
from graders.tree import TreeField
from trees.box import box_at
from trees.evaluation import reaching
from trees.random import pick
from trees.tree import Leaf, Node, Point, Tree, Turn, questions, walk

MIXED_FEATURES = Mistake(
    "test-mixes-features",
    "Thought that a question can mix features",
    "A question compares one feature with one number, so every cut is vertical or horizontal. A tree "
    "can follow "
    "a slanted boundary only roughly, with a staircase of cuts.",
)
TWO_IN_ONE = Mistake(
    "two-tests-in-one",
    "Took two comparisons for one question",
    "A question makes a single comparison. A range, or two conditions joined by “and”, takes one question "
    "below another.",
)
ONE_CUT = Mistake(
    "one-cut-for-a-slant",
    "Used one cut for a slanted boundary",
    "One vertical or horizontal cut leaves points of both classes on each side of it. Keep cutting, on each "
    "feature in turn, until every box holds one class.",
)
EXTRA_STEPS = Mistake(
    "needless-steps",
    "Used more steps than the points need",
    "The staircase only has to pass between the points, not to hug the line. Make each cut take off as "
    "many points of one class as it can.",
)

PLAIN = plain_setting("class")


@dataclass(frozen=True, slots=True)
class Slanted:
    """Either `tests` and `boundaries` to judge, or a `diagonal` to separate.

    With `larger`, the tree must be as small as possible, and the size of that for a larger grid is asked too.
    """

    tests: tuple[Condition, ...] = ()
    boundaries: tuple[Boundary, ...] = ()
    diagonal: Diagonal | None = None
    larger: int | None = None

    def __post_init__(self) -> None:
        if self.diagonal is None:
            texts = {test.text for test in self.tests}
            require(1 <= len(texts) == len(self.tests) <= 12, "give 1 to 12 different tests, or a diagonal")
            require(1 <= len(self.boundaries) <= 6, "give 1 to 6 boundaries, or a diagonal")
        elif self.larger is not None:
            even = self.larger % 2 == self.diagonal.size % 2 == 0
            require(even and 4 <= self.larger <= 1000, "with `larger`, both sizes are even, from 4 to 1,000")


def generate(rng: Generator, level: int, source: Source) -> Slanted:
    if level == 1:
        return Slanted(random_conditions(rng), random_boundaries(rng))
    left, bottom = pick(rng, range(1, 7)), pick(rng, range(1, 7))
    diagonal = Diagonal(2 * level, left, bottom, rng.random() < 0.5, pick(rng, CLASSES))
    return Slanted(diagonal=diagonal, larger=pick(rng, range(10, 42, 2)) if level == 3 else None)


def _picking(
    field: ChoicesField,
    key: set[str],
    working: str,
    traps: Mapping[Mistake, set[str]],
    reasons: Mapping[str, str],
) -> Part:
    """Ticking any option of a trap shows its mistake."""

    def judge(given: frozenset[str]) -> Mark:
        tag = next((mistake.tag for mistake, options in traps.items() if options & given), None)
        message = " ".join(reasons[name] for name in sorted(given ^ key))
        return Mark(ticks_credit(given, key, len(field.options)), message, tag)

    wrong = [frozenset(key | options) for options in traps.values() if options]
    slips = [Slip(mark.tag, given, mark.message, mark.credit) for given in wrong if (mark := judge(given))]
    return Part(field, frozenset(key), working, slips, judge=judge)


def _tests_part(params: Slanted) -> Part:
    tests = dict(zip(letters(len(params.tests)), params.tests, strict=True))
    options = tuple(Option(name, test.text) for name, test in tests.items())

    def those(verdict: str) -> set[str]:
        return {name for name, test in tests.items() if test.verdict == verdict}

    key = those("one question")
    return _picking(
        ChoicesField("tests", "The tests that a single question can decide", options),
        key,
        f"These come down to one feature and one number: {listed(tests[name].text for name in sorted(key))}.",
        {MIXED_FEATURES: those("mixes features"), TWO_IN_ONE: those("two questions")},
        {name: f"{test.reason}." for name, test in tests.items()},
    )


def _boundaries_part(params: Slanted) -> Part:
    shapes = dict(zip(letters(len(params.boundaries)), params.boundaries, strict=True))
    key = {name for name, shape in shapes.items() if not shape.slanted}
    return _picking(
        ChoicesField(
            "boundaries", "The boundaries that a large enough tree can draw exactly", options_of(shapes)
        ),
        key,
        "Cuts are vertical or horizontal, so a tree can draw just those with no slanted piece: "
        f"{listed(sorted(key))}.",
        {MIXED_FEATURES: shapes.keys() - key},
        {
            name: f"{name} has {'only vertical and horizontal pieces' if name in key else 'a slanted piece'}."
            for name in shapes
        },
    )


def _misplaced(diagonal: Diagonal, tree: Tree) -> list[int]:
    return [
        k
        for k, example in enumerate(diagonal.examples)
        if walk(tree, example.point)[1].value != example.target
    ]


def _mark_tree(diagonal: Diagonal, tree: Tree, fewest: bool) -> Mark:
    wrong, total, used = _misplaced(diagonal, tree), len(diagonal.examples), len(questions(tree))
    if not wrong:
        done = f"Your tree separates all {total} points with {used} questions."
        if fewest and used >= diagonal.size:
            return Mark(Fraction(2, 3), f"{done} {diagonal.size - 1} are enough.", EXTRA_STEPS.tag)
        return Mark(Fraction(1), done)
    first = diagonal.examples[wrong[0]]
    message = (
        f"Your tree gets {len(wrong)} of the {total} points wrong, such as the {first.target} "
        f"at {point_text(diagonal.setting, first.point)}."
    )
    tag = SWAPPED_BRANCHES.tag if len(wrong) == total else ONE_CUT.tag if used == 1 else None
    return Mark(max(Fraction(1, 2) - Fraction(2 * len(wrong), total), Fraction(0)), message, tag)


def _stray(diagonal: Diagonal) -> Point:
    """A point that the staircase puts on the wrong side of the line."""
    return diagonal.at(0, -HALF)


def _mark_point(diagonal: Diagonal, point: Point, own: Tree | None) -> Mark:
    """On the student's own tree. It earns half at most if that is so poor that almost any point would do."""
    tree, whose = (own, "your tree") if own else (diagonal.staircase, "the solution’s staircase")
    side, predicted = diagonal.side(point), walk(tree, point)[1].value
    if side is None:
        return Mark(Fraction(0), "That point is on the line itself, which belongs to neither class.")
    facts = f"That point is on the {side} side of the line, and {whose} predicts {predicted}."
    if side == predicted:
        return Mark(Fraction(0), f"{facts} Look in the corner of a step, between the cuts and the line.")
    if any(point == example.point for example in diagonal.examples):
        return Mark(Fraction(0), f"{facts} But it is one of the given points, and a new one was asked for.")
    if len(_misplaced(diagonal, tree)) >= len(diagonal.examples) / 6:
        note = "But your tree is so far from the line that such points are easy to find."
        return Mark(HALF * (len(questions(tree)) > 1), f"{facts} {note}")
    return Mark(Fraction(1), facts)


def _larger_part(size: int) -> Part:
    label = f"The fewest questions for a grid of {size} by {size}, split in the same way"
    working = (
        f"One box can hold at most two of the {size - 1} points of a class that lie next to the line, "
        "so each "
        f"class needs {size // 2} leaves. That makes {size} leaves and {size - 1} questions."
    )
    slip = Slip(QUESTIONS_AS_LEAVES.tag, size, "That is the number of leaves.")
    return Part(CountField("larger", label), size - 1, working, [slip])


def parts(params: Slanted, answers: Answers) -> list[Part]:
    """Those with one right answer. The tree and the point have many, and are marked in `grade`."""
    if params.diagonal is None:
        return [_tests_part(params), _boundaries_part(params)]
    return [_larger_part(params.larger)] if params.larger else []


def _open_fields(diagonal: Diagonal) -> tuple[TreeField, PointField]:
    label = "A new point that your tree puts on the wrong side of the line"
    return TreeField("tree", "Your tree", diagonal.setting, weight=3), PointField(
        "point", label, diagonal.setting.features
    )


def key(params: Slanted) -> Texts:
    if not (diagonal := params.diagonal):
        return MARKING.key(params)
    tree, point = _open_fields(diagonal)
    return {
        "tree": tree.write(diagonal.staircase),
        "point": point.write(_stray(diagonal)),
        **MARKING.key(params),
    }


def wrong_answers(params: Slanted) -> dict[str, Texts]:
    right = key(params)
    found: dict[str, Texts] = {
        tag: {**right, **texts} for tag, texts in MARKING.wrong_answers(params).items()
    }
    if diagonal := params.diagonal:
        stump = Node("x1", diagonal.at(diagonal.size // 2, 0)["x1"] - HALF, *map(Leaf, CLASSES))
        for tree in (stump, replace(diagonal, above=diagonal.below).staircase, diagonal.by_columns):
            if tag := _mark_tree(diagonal, tree, bool(params.larger)).tag:
                found[tag] = {**right, "tree": _open_fields(diagonal)[0].write(tree)}
    return found


def grade(params: Slanted, answers: Answers) -> dict[str, Mark]:
    marks = MARKING.grade(params, answers)
    if params.diagonal and "tree" in answers:
        marks["tree"] = _mark_tree(params.diagonal, answers["tree"], bool(params.larger))
    if params.diagonal and "point" in answers:
        marks["point"] = _mark_point(params.diagonal, answers["point"], answers.get("tree"))
    return marks


def _boundary_figures(params: Slanted, marked: bool) -> tuple[Block, ...]:
    def point(corner: Corner) -> Point:
        return {"x1": Fraction(corner[0]), "x2": Fraction(corner[1])}

    figures = []
    for name, shape in zip(letters(len(params.boundaries)), params.boundaries, strict=True):
        segments = [
            Segment(
                point(start),
                point(end),
                tone="marked" if marked and (start, end) in shape.slanted else "plain",
            )
            for start, end in shape.pieces
        ]
        caption = (
            ("Has a slanted piece" if shape.slanted else "A tree can draw it") if marked else "A boundary"
        )
        figures.append(PlaneFigure(PLAIN, title=name, caption=caption, segments=segments))
    return tuple(figures)


def _plane(diagonal: Diagonal) -> PlaneFigure:
    line = Segment(
        diagonal.at(-1, -1), diagonal.at(diagonal.size, diagonal.size), tone="faint", name=diagonal.equation
    )
    return PlaneFigure(
        diagonal.setting, caption="The points and the line", examples=diagonal.examples, segments=[line]
    )


def prompt(params: Slanted) -> Prompt:
    fields = tuple(part.field for part in parts(params, {}))
    if not (diagonal := params.diagonal):
        question = (
            "Which of the tests below can one node of a tree decide on its own? You may rearrange a "
            "test first.",
            "Each picture shows a boundary between two classes. Which of them can a whole tree draw exactly?",
        )
        return Prompt(question, _boundary_figures(params, marked=False), fields)
    limit = ", with as few questions as possible" if params.larger else ""
    question = (
        f"These points come from a {diagonal.size} by {diagonal.size} grid. The class is "
        f"{diagonal.above} above the "
        f"line {diagonal.equation}, and {diagonal.below} below it.",
        f"Build a tree that gets all {len(diagonal.examples)} points right{limit}. Then find a new "
        "point that "
        "it gets wrong.",
    )
    return Prompt(question, (replace(_plane(diagonal), input="tree"),), (*_open_fields(diagonal), *fields))


def _reasons(params: Slanted) -> Table:
    rows = tuple((test.reason, "yes" if test.verdict == "one question" else "no") for test in params.tests)
    return Table("The tests", ("Test", "One question?"), rows)


def feedback(params: Slanted, answers: Answers) -> tuple[Block, ...]:
    if not (diagonal := params.diagonal):
        return (*_boundary_figures(params, marked=True), _reasons(params))
    tree, whose = (answers["tree"], "Your") if "tree" in answers else (diagonal.staircase, "A")
    wrong = _misplaced(diagonal, tree)
    caption = f"{whose} staircase" + ", with the points that it gets wrong ringed" * bool(wrong)
    spots = [Spot(answers["point"], "new")] if "point" in answers else []
    plane = replace(_plane(diagonal), caption=caption, tree=tree, ringed=wrong, spots=spots, linked=True)
    return plane, TreeFigure(tree, diagonal.setting, caption=f"{whose} tree", linked=True)


def hints(params: Slanted) -> tuple[str, ...]:
    if params.diagonal is None:
        return (
            "Every question has the form feature ≤ number. Can you rearrange the test into that, or "
            "its opposite?",
            "Which way does the line of such a question run on the plane?",
            "A tree can join many cuts end to end, but it cannot tilt one.",
        )
    return (
        "No single cut will do. Is there a whole row or column that holds just one class? Cut that "
        "off first.",
        "Now look only at the points that are left. Cut on the other feature, and take off as many "
        "as you can.",
        "Your staircase and the line cross each other again and again. What does your tree predict "
        "between them?",
    )


def solution(params: Slanted) -> tuple[Step, ...]:
    workings = [part.working for part in parts(params, {})]
    if not (diagonal := params.diagonal):
        return Step(workings[0], (_reasons(params),)), Step(
            workings[1], _boundary_figures(params, marked=True)
        )
    tree, setting, steps, cuts = diagonal.staircase, diagonal.setting, [], []
    for path, node in questions(tree):
        turn: Turn = "yes" if isinstance(node.yes, Leaf) else "no"
        taken = reaching(tree, (*path, turn), diagonal.examples)
        text = (
            f"Ask {question_text(setting, node)}. Its {turn} side takes off "
            f"{counted(len(taken), 'point')} of class {taken[0].target}."
        )
        cuts.append(Cut(node.feature, node.threshold, box_at(tree, path)))
        steps.append(Step(text, (replace(_plane(diagonal), cuts=tuple(cuts)),)))
    stray = _stray(diagonal)
    ending = (
        f"The rest are of one class, so the staircase is done. It is still not the line: the point with "
        f"{point_text(setting, stray)} is on the {diagonal.side(stray)} side, and gets "
        f"{walk(tree, stray)[1].value}."
    )
    return (*steps, Step(ending, feedback(params, {"point": stray})), *map(Step, workings))


MARKING = Marking(parts)
KIND = Kind(
    name="slanted",
    title="Slanted boundaries",
    topic="regions",
    position=5,
    summary="Tell which tests and boundaries a tree can have, and follow a diagonal with a staircase.",
    levels=(
        "Pick the tests and the boundaries that a tree can have",
        "Separate 12 points across a diagonal, and find where the tree is still wrong",
        "Separate 30 points with the fewest questions, and say how that grows",
    ),
    needs=("plane-to-tree",),
    mistakes=(MIXED_FEATURES, TWO_IN_ONE, ONE_CUT, SWAPPED_BRANCHES, EXTRA_STEPS, QUESTIONS_AS_LEAVES),
    params=Slanted,
    generate=generate,
    prompt=prompt,
    key=key,
    wrong_answers=wrong_answers,
    grade=grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
