"""A stump against a straight line: on test rows, beyond the data, and when one training point moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from numpy.random import Generator

from exercises.checks import INFERRED, require, settle
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.judging.rivals import MODELS, Move, Rivals, drawn_rows, fitted, with_a_point_moved
from exercises.marking import Marking, Part, follow_through
from exercises.mistakes import EXTRAPOLATED, MSE_FOR_RSS, UNSQUARED
from exercises.source import Source, first_acceptable
from exercises.wording import added, equals, examples_table, number, target_name, with_unit
from figures.blocks import Block, Table
from figures.plot import Axis, Pin, PlotFigure, Series, Steps
from graders.choices import ChoiceField, options_of
from graders.marks import Slip, carried
from graders.numbers import NumberField
from trees.exact import write_exact
from trees.random import pick
from trees.setting import Example, Feature, Setting

ALWAYS_BETTER = Mistake(
    "one-model-always-wins",
    "Chose the model with the larger test error",
    "Neither model is better in general. A tree suits data that jumps and then stays level, and a line "
    "suits a steady trend. The lower test error decides.",
)
NO_INTERCEPT = Mistake(
    "line-without-intercept",
    "Left out the line’s intercept",
    "A line’s prediction has two terms: the slope times the feature, and a constant. Add both.",
)
NEW_FOR_CHANGE = Mistake(
    "new-value-for-change",
    "Gave the new prediction instead of the change",
    "To see how much a model depends on one point, predict before and after, and take the difference.",
)

# By level: training rows, and test rows.
SHAPES = {1: (6, 3), 2: (7, 4), 3: (7, 3)}


@dataclass(frozen=True)
class TreeOrLine:
    """With neither a value `beyond` the data nor a `move`, the line's test predictions are given."""

    train: tuple[Example, ...]
    test: tuple[Example, ...]
    rivals: Rivals
    beyond: Fraction | None = None
    move: Move | None = None
    setting: Setting = INFERRED

    def __post_init__(self) -> None:
        require(self.train and self.test, "there must be training rows and test rows")
        settle(self, examples=self.train + self.test, task="number")
        require(len(self.setting.features) == 1, "there must be one feature")
        require(
            all(self.feature.name in row.point for row in self.train + self.test), "a row lacks the feature"
        )
        require(
            not self.move or 0 <= self.move.row < len(self.train), "the row to move is not a training row"
        )

    @property
    def feature(self) -> Feature:
        return self.setting.features[0]

    def points(self, rows: Sequence[Example]) -> list[tuple[Fraction, Fraction]]:
        return [(row.point[self.feature.name], row.number) for row in rows]

    @cached_property
    def said(self) -> dict[str, list[Fraction]]:
        return {model: [self.rivals.at(model, x) for x, _ in self.points(self.test)] for model in MODELS}

    @cached_property
    def misses(self) -> dict[str, list[Fraction]]:
        return {
            model: [row.number - value for row, value in zip(self.test, said, strict=True)]
            for model, said in self.said.items()
        }

    @cached_property
    def errors(self) -> dict[str, Fraction]:
        return {
            model: sum((miss**2 for miss in misses), Fraction(0)) for model, misses in self.misses.items()
        }


def generate(rng: Generator, level: int, source: Source) -> TreeOrLine:
    (trained, tested), suited = SHAPES[level], pick(rng, MODELS)

    def attempt() -> TreeOrLine | None:
        setting = source.setting(rng, "number", features=1, plane=True)
        (feature,) = setting.features
        rows = drawn_rows(rng, source, setting, trained + tested, suited)
        train, test = (
            tuple(sorted(some, key=lambda row: row.point[feature.name]))
            for some in (rows[:trained], rows[trained:])
        )
        rivals = fitted(setting, train)
        if rivals is None or len({row.point[feature.name] <= rivals.threshold for row in test}) < 2:
            return None
        params = TreeOrLine(train, test, rivals, setting=setting)
        lower, higher = sorted(params.errors.values())
        if 5 * lower >= 4 * higher or not (source.dataset or params.errors[suited] == lower):
            return None
        if level == 2:
            last = max(feature.high, *(row.point[feature.name] for row in rows))
            return TreeOrLine(
                train, test, rivals, last + pick(rng, (1, 2, 3)) * feature.step, setting=setting
            )
        if level == 3:
            move = with_a_point_moved(rng, setting, train, rivals)
            return TreeOrLine(train, test, rivals, move=move, setting=setting) if move else None
        return params

    return first_acceptable(attempt, "a target that changes with one numeric feature")


def _formula(params: TreeOrLine, rivals: Rivals, model: str) -> str:
    label, line = params.feature.label, rivals.line
    if model == "tree":
        question = params.feature.question(rivals.threshold)
        return f"{write_exact(rivals.yes)} if {question}, else {write_exact(rivals.no)}"
    sign = "−" if line.slope < 0 else "+"
    return f"{write_exact(line.intercept)} {sign} {write_exact(abs(line.slope))} × {label}"


def _models(params: TreeOrLine) -> Table:
    stages = [params.rivals, params.move.rivals] if params.move else [params.rivals]
    rows = tuple((model.title(), *(_formula(params, one, model) for one in stages)) for model in MODELS)
    head = ("At first", "After the move") if params.move else ("Prediction",)
    return Table("The two models", ("Model", *head), rows)


def _plot(
    params: TreeOrLine, rivals: Rivals, caption: str, dots: Sequence[Series], pins: Sequence[Pin] = ()
) -> PlotFigure:
    feature = params.feature
    xs = [
        feature.low,
        feature.high,
        *(x for x, _ in params.points(params.train + params.test)),
        *(pin.x for pin in pins),
    ]
    ends = [Fraction(min(xs)), Fraction(max(xs))]
    return PlotFigure(
        Axis(with_unit(feature.label, feature.unit), ends[0], ends[1] + feature.step * bool(pins)),
        Axis(target_name(params.setting)),
        [
            Steps("Tree", [rivals.threshold], [rivals.yes, rivals.no]),
            Series("Line", [(x, rivals.line.at(x)) for x in ends], "curve"),
            *dots,
        ],
        caption=caption,
        pins=pins,
    )


def _training(params: TreeOrLine) -> Series:
    return Series("Training", params.points(params.train), "dots")


def prompt(params: TreeOrLine) -> Prompt:
    setting, label = params.setting, params.feature.label
    question = [
        f"A tree of one question and a straight line were fitted to the same {len(params.train)} "
        f"{setting.noun}s, to predict {target_name(setting)} from {label}. Take their numbers as printed.",
        "Which does better on the test rows? A model’s squared error is the sum of its squared misses.",
    ]
    if move := params.move:
        x, y = params.points(params.train)[move.row]
        question.append(
            f"After that test, a training point moves: at {label} = {number(x)}, {setting.target} goes from "
            f"{number(y)} to {number(move.target)}. Both models are fitted again. Which changes more?"
        )
    extra = (
        [] if params.move or params.beyond is not None else [("Line", list(map(number, params.said["line"])))]
    )
    return Prompt(
        tuple(question),
        (
            _plot(params, params.rivals, "The two fits", [_training(params)]),
            _models(params),
            examples_table("Test rows", setting, params.test, extra=extra),
        ),
        tuple(part.field for part in parts(params, {})),
    )


def _error_part(params: TreeOrLine, model: str) -> Part:
    misses, key = params.misses[model], params.errors[model]
    field = NumberField(
        f"{model}_error", f"The {model}’s squared error on the test rows", 2, several_steps=True
    )
    slips = [
        Slip(UNSQUARED.tag, sum(map(abs, misses)), "You did not square the misses."),
        Slip(MSE_FOR_RSS.tag, key / len(misses), f"You divided by {len(misses)}, but the total is wanted."),
    ]
    squares = " + ".join(f"{number(abs(miss))}²" for miss in misses)
    return Part(field, key, f"The {model}’s misses give {squares} {equals(key)}.", slips)


def _pick_part(
    field: ChoiceField, scores: dict[str, Fraction], own: Sequence[Fraction | None], working: str
) -> Part:
    """The model with the lower score, or either of equals. `own` are the student's scores."""
    best, other = sorted(MODELS, key=scores.__getitem__)
    slips = [follow_through(other, "The two tie.")] if scores[best] == scores[other] else []
    tree, line = own
    if tree is not None and line is not None and tree != line:
        slips.append(carried(MODELS[line < tree], "your own numbers"))
    if field.name == "better":
        slips.append(Slip(ALWAYS_BETTER.tag, other, "That one misses by more."))
    return Part(field, best, working, slips)


def _better_part(params: TreeOrLine, answers: Answers) -> Part:
    best = min(MODELS, key=params.errors.__getitem__)
    suits = "a jump between two levels" if best == "tree" else "a steady trend"
    working = (
        f"The {best} has the lower error, {number(params.errors[best])}. It is the model that suits {suits}."
    )
    own = [answers.get(f"{model}_error") for model in MODELS]
    return _pick_part(
        ChoiceField("better", "The better model here", options_of(MODELS)), params.errors, own, working
    )


def _line_working(rivals: Rivals, x: Fraction) -> str:
    line = rivals.line
    return f"{added([line.intercept, line.slope * x])} {equals(line.at(x))}"


def _beyond_parts(params: TreeOrLine, x: Fraction) -> list[Part]:
    rivals, where = params.rivals, f"{params.feature.label} = {number(x)}"
    tree, line = (
        NumberField(f"{model}_beyond", f"The {model}’s prediction at {where}", 2, unit=params.setting.unit)
        for model in MODELS
    )
    level, trend = rivals.at("tree", x), rivals.at("line", x)
    return [
        Part(
            tree,
            level,
            f"Beyond the data the tree stays at {number(level)}.",
            [Slip(EXTRAPOLATED.tag, trend, "That is where the line goes.")],
        ),
        Part(
            line,
            trend,
            f"The line carries on to {_line_working(rivals, x)}, whether or not that makes sense so far out.",
            [Slip(NO_INTERCEPT.tag, rivals.line.slope * x, "That is only the slope’s part.")],
        ),
    ]


def _move_parts(params: TreeOrLine, move: Move, answers: Answers) -> list[Part]:
    found, changes = [], {}
    for model in MODELS:
        before, after = params.rivals.at(model, move.asked), move.rivals.at(model, move.asked)
        changes[model] = abs(after - before)
        label = f"How far the {model}’s prediction at {params.feature.label} = {number(move.asked)} moves"
        slips = [
            follow_through(-changes[model], "The sign does not matter."),
            Slip(NEW_FOR_CHANGE.tag, after, "That is its new prediction."),
        ]
        working = (
            f"The {model} went from {number(before)} to {number(after)}, a move of {number(changes[model])}."
        )
        found.append(
            Part(
                NumberField(f"{model}_change", label, 2, unit=params.setting.unit),
                changes[model],
                working,
                slips,
            )
        )
    crossed = (move.asked <= params.rivals.threshold) != (move.asked <= move.rivals.threshold)
    working = f"The {max(MODELS, key=changes.__getitem__)} changes more. " + (
        "The threshold jumped past this value and put it in the other leaf, while the line only tilted. That "
        "is a tree’s high variance."
        if crossed
        else "This value stays on its side of the threshold, while a line shifts everywhere. A tree’s large "
        "changes come where its threshold jumps past a value."
    )
    sizes = (answers.get(part.field.name) for part in found)
    own = [None if size is None else -abs(size) for size in sizes]
    field = ChoiceField("moves_more", "The model that changes more there", options_of(MODELS))
    return [*found, _pick_part(field, {model: -change for model, change in changes.items()}, own, working)]


def parts(params: TreeOrLine, answers: Answers) -> list[Part]:
    found = [*(_error_part(params, model) for model in MODELS), _better_part(params, answers)]
    if params.beyond is not None:
        found += _beyond_parts(params, params.beyond)
    return found + _move_parts(params, params.move, answers) if params.move else found


def _scored(params: TreeOrLine) -> Table:
    extra = [(model.title(), list(map(number, params.said[model]))) for model in MODELS]
    return examples_table("Both predictions for the test rows", params.setting, params.test, extra=extra)


def _tested_plot(params: TreeOrLine, answers: Answers) -> PlotFigure:
    pins = []
    if (x := params.beyond) is not None:
        for model, part in zip(MODELS, _beyond_parts(params, x), strict=True):
            pins.append(Pin(x, part.key, number(part.key), "right"))
            if (own := answers.get(part.field.name)) is not None and not part.field.matches(own, part.key):
                pins.append(Pin(x, own, f"your {model}", "wrong"))
    dots = [_training(params), Series("Test", params.points(params.test), "dots")]
    return _plot(params, params.rivals, "The two fits, with the test rows", dots, pins)


def _moved_plot(params: TreeOrLine, move: Move) -> PlotFigure:
    points = params.points(params.train)
    x, y = points.pop(move.row)
    pins = [Pin(x, y, "was", "faint"), Pin(x, move.target, "moved")]
    return _plot(
        params, move.rivals, "The two fits after the move", [Series("Training", points, "dots")], pins
    )


def feedback(params: TreeOrLine, answers: Answers) -> tuple[Block, ...]:
    blocks = _tested_plot(params, answers), _models(params), _scored(params)
    return (*blocks, _moved_plot(params, params.move)) if params.move else blocks


def hints(params: TreeOrLine) -> tuple[str, ...]:
    found = [
        "Write each model’s prediction beside each test row. The tree has only two to choose from.",
        "A miss is the gap between a true value and its prediction. Square each one before you add.",
    ]
    if params.beyond is not None:
        found.append(
            "Both rules work for any value, even far from the data. Apply each just as it is written."
        )
    if params.move:
        found.append("Predict at that value with the old rule and with the new one. Mind the new threshold.")
    return tuple(found)


def solution(params: TreeOrLine) -> tuple[Step, ...]:
    tree, line, better, *rest = (part.working for part in parts(params, {}))
    steps = [Step(f"{tree} {line}", (_scored(params),)), Step(better, (_tested_plot(params, {}),))]
    if rest:
        steps.append(Step(" ".join(rest), (_moved_plot(params, params.move),) if params.move else ()))
    return tuple(steps)


MARKING = Marking(parts)
KIND = Kind(
    name="tree-or-line",
    title="A tree or a line?",
    topic="judging",
    position=4,
    summary="Score a tree against a straight line, and see which changes more when a point moves.",
    levels=(
        "Compare their errors on three test rows",
        "Use the line’s formula, and predict beyond the data",
        "Also move a training point, and see which model changes more",
    ),
    needs=("staircase", "tree-error"),
    own_data=True,
    mistakes=(UNSQUARED, MSE_FOR_RSS, ALWAYS_BETTER, EXTRAPOLATED, NO_INTERCEPT, NEW_FOR_CHANGE),
    params=TreeOrLine,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
