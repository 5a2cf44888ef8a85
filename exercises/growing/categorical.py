"""Information gain on a table of categories, with one branch for each value, and the root that it picks."""

from dataclasses import dataclass
from functools import cached_property

from numpy.random import Generator

from exercises.checks import require
from exercises.contract import Answers, Kind, Mistake, Prompt, Step
from exercises.growing import mistakes, scoring
from exercises.growing.category_tables import category_table
from exercises.growing.scoring import comes_to, own_values, score_field, shown
from exercises.marking import Marking, Part, follow_through
from exercises.source import Source, first_acceptable
from exercises.wording import counted, listed
from figures.bars import BarFigure
from figures.blocks import Block, Table
from figures.fan import FanFigure
from graders.choices import ChoiceField, options_of
from graders.marks import Slip, carried
from graders.numbers import CountField
from trees.bits import Bits
from trees.impurity import entropy
from trees.prediction import class_counts
from trees.random import pick
from trees.setting import Setting

MOST_VALUES = Mistake(
    "most-values-for-root",
    "Picked the column with the most values",
    "More branches often gain more, but not always. Work out each column’s gain, and let that decide.",
)

MAX_COLUMNS = 6
MAX_VALUES = 8
CLEAR_LEAD = 0.03
# By level: columns, and the sizes of the table.
SHAPES = {1: (1, (7, 8, 9)), 2: (2, (8, 9, 10)), 3: (3, (11, 12))}


@dataclass(frozen=True, slots=True)
class Column:
    """A column as a split: the class counts under each of its values."""

    name: str
    branches: dict[str, list[int]]

    @property
    def sizes(self) -> list[int]:
        return [sum(counts) for counts in self.branches.values()]

    @property
    def entropies(self) -> list[float]:
        return [entropy(counts) for counts in self.branches.values()]

    @property
    def remainder(self) -> Bits:
        """The weighted entropy of the branches, times the number of rows."""
        return Bits(self.sizes, (count for counts in self.branches.values() for count in counts))

    @property
    def errors(self) -> int:
        return sum(sum(counts) - max(counts) for counts in self.branches.values())


@dataclass(frozen=True)
class Categorical:
    """The last column is the class. With one other column it is worked in steps; several are compared."""

    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    noun: str = "row"
    with_errors: bool = False

    def __post_init__(self) -> None:
        require(2 <= len(self.head) <= MAX_COLUMNS + 1, f"give the class and from 1 to {MAX_COLUMNS} columns")
        require(len(set(self.head)) == len(self.head), "two columns have the same name")
        require(
            self.rows and all(len(row) == len(self.head) for row in self.rows), "each row needs every column"
        )
        require(all(cell.strip() for row in (self.head, *self.rows) for cell in row), "a cell is empty")
        widest = max(len(set(cells)) for cells in zip(*self.rows, strict=True))
        require(widest <= MAX_VALUES, f"a column may have up to {MAX_VALUES} different values")

    @cached_property
    def classes(self) -> dict[str, int]:
        return class_counts(row[-1] for row in self.rows)

    @property
    def setting(self) -> Setting:
        return Setting((), self.head[-1], tuple(self.classes), noun=self.noun)

    @cached_property
    def columns(self) -> list[Column]:
        columns = [Column(name, {}) for name in self.head[:-1]]
        classes = list(self.classes)
        for *cells, label in self.rows:
            for column, cell in zip(columns, cells, strict=True):
                column.branches.setdefault(cell, [0] * len(classes))[classes.index(label)] += 1
        return columns

    @property
    def before(self) -> float:
        return entropy(self.classes.values())

    def gain(self, column: Column) -> float:
        return max(self.before - float(column.remainder) / len(self.rows), 0.0)

    @cached_property
    def best(self) -> list[Column]:
        least = min(column.remainder for column in self.columns)
        return [column for column in self.columns if column.remainder == least]


def generate(rng: Generator, level: int, source: Source) -> Categorical:
    columns, counts = SHAPES[level]

    def attempt() -> Categorical | None:
        table = category_table(rng, source, columns, pick(rng, counts))
        if len(table.head) < min(columns, 2) + 1 or len(set(table.head)) < len(table.head):
            return None
        if any(not 2 <= len(set(cells)) <= 4 for cells in zip(*table.rows, strict=True)):
            return None
        params = Categorical(table.head, table.rows, table.noun, level == 3)
        *others, top = sorted(map(params.gain, params.columns))
        best = params.best[0]
        weights_show = abs(sum(best.entropies) / len(best.sizes) - (params.before - top)) > 0.021
        return params if weights_show and top - max(others, default=0.05) > CLEAR_LEAD else None

    return first_acceptable(attempt, f"{counted(min(columns, 2), 'column')} with a bearing on the class")


def _gain_part(params: Categorical, column: Column, name: str, own: list[Slip]) -> Part:
    before, gain = params.before, params.gain(column)
    sums = scoring.weighted_sum(column.entropies, column.sizes)
    slips = [
        *own,
        Slip(mistakes.REMAINDER_FOR_GAIN.tag, before - gain, "That is the entropy left after the split."),
        *scoring.weighting_slips(column.entropies, column.sizes, before),
        *scoring.log_slips(gain),
    ]
    working = f"The gain of {column.name} is {shown(before)} − ({sums}) {comes_to(gain)}."
    return Part(
        score_field(name, f"Information gain of {column.name}", "entropy", weight=2), gain, working, slips
    )


def _one_column_parts(params: Categorical, answers: Answers) -> list[Part]:
    [column] = params.columns
    branches = [
        scoring.impurity_part(
            score_field(f"branch_{place}", f"Entropy where {column.name} is {value}", "entropy"),
            params.setting,
            counts,
            "entropy",
        )
        for place, (value, counts) in enumerate(column.branches.items(), 1)
    ]
    own = own_values(answers, branches)
    slips = [carried(params.before - scoring.weighted(own, column.sizes))] if own else []
    return [*branches, _gain_part(params, column, "gain", slips)]


def _root_part(params: Categorical, gains: list[Part], answers: Answers) -> Part:
    names, (best, *ties) = params.head[:-1], params.best
    slips = [follow_through(column.name, "That column ties for best.") for column in ties]
    own = [answers.get(part.field.name, part.key) for part in gains]
    if own.count(max(own)) == 1:
        slips.append(carried(names[own.index(max(own))], "your own gains"))
    narrower, widest = sorted(params.columns, key=lambda column: len(column.branches))[-2:]
    if len(widest.branches) > len(narrower.branches):
        slips.append(
            Slip(MOST_VALUES.tag, widest.name, f"{widest.name} has the most values, but gains less.")
        )
    slips.append(
        Slip(mistakes.WORST_SPLIT.tag, min(params.columns, key=params.gain).name, "That gains least.")
    )
    working = f"The highest gain is {shown(params.gain(best))}, so the root asks about {best.name}."
    return Part(ChoiceField("root", "The column at the root", options_of(names)), best.name, working, slips)


def _errors_part(params: Categorical, answers: Answers) -> Part:
    def working(column: Column) -> str:
        missed = " + ".join(str(sum(counts) - max(counts)) for counts in column.branches.values())
        return f"Under {column.name}, the rows outside each branch’s majority are {missed} = {column.errors}."

    best = params.best[0]
    own = next((column for column in params.columns if column.name == answers.get("root")), best)
    best = own if own in params.best else best
    slips = [carried(own.errors, "your own root", working(own))]
    return Part(CountField("errors", "Training rows that it gets wrong"), best.errors, working(best), slips)


def parts(params: Categorical, answers: Answers) -> list[Part]:
    if len(params.columns) == 1:
        return _one_column_parts(params, answers)
    field = score_field("entropy", "Entropy of the whole table", "entropy")
    before = scoring.impurity_part(field, params.setting, list(params.classes.values()), "entropy")
    own = own_values(answers, [before])
    gains = [
        _gain_part(
            params,
            column,
            f"gain_{place}",
            [carried(own[0] - params.before + params.gain(column))] if own else [],
        )
        for place, column in enumerate(params.columns, 1)
    ]
    last = [_errors_part(params, answers)] if params.with_errors else []
    return [before, *gains, _root_part(params, gains, answers), *last]


def _table(params: Categorical) -> Table:
    rows = tuple((str(place), *row) for place, row in enumerate(params.rows, 1))
    return Table(f"The training {params.noun}s", ("Row", *params.head), rows)


def _fan(params: Categorical, column: Column) -> FanFigure:
    def held(counts: list[int]) -> str:
        return "\n".join(f"{name}: {count}" for name, count in zip(params.classes, counts, strict=True))

    branches = tuple((value, held(counts)) for value, counts in column.branches.items())
    return FanFigure(column.name, branches, caption=f"The split on {column.name}")


def _bars(params: Categorical) -> BarFigure:
    return BarFigure(
        "information gain",
        [(column.name, params.gain(column)) for column in params.columns],
        caption="The longest bar is the root",
        marked={params.columns.index(column) for column in params.best},
        places=3,
    )


def prompt(params: Categorical) -> Prompt:
    if len(params.columns) == 1:
        task = (
            f"The whole table has entropy {shown(params.before)}. Find the entropy of each branch of "
            f"{params.head[0]}, and then the information gain."
        )
    else:
        task = "Find the entropy of the whole table and each column’s information gain, then pick the root."
        if params.with_errors:
            task += " If the tree stops there, how many rows does it get wrong?"
    return Prompt(
        (
            f"A tree is being grown to predict the column “{params.head[-1]}” for each {params.noun}. "
            "A split on a column has one branch for each of that column’s values.",
            task,
            scoring.conventions("entropy"),
        ),
        (_table(params),),
        tuple(part.field for part in parts(params, {})),
    )


def feedback(params: Categorical, answers: Answers) -> tuple[Block, ...]:
    fans = (_fan(params, column) for column in params.columns)
    return *fans, *([_bars(params)] if len(params.columns) > 1 else []), _table(params)


def hints(params: Categorical) -> tuple[str, ...]:
    return (
        f"Make a tally: for each value of a column, count the rows that are {listed(params.classes, 'or')}.",
        "A branch with one class has no entropy. On a calculator, log₂ p is ln p ÷ ln 2.",
        f"Weight each branch’s entropy by its share of the {len(params.rows)} rows. How far is the total "
        "below the entropy of the whole table?",
    )


def solution(params: Categorical) -> tuple[Step, ...]:
    found = parts(params, {})
    gains = [part for part in found if part.field.name.startswith("gain")]
    steps = []
    for column, gain in zip(params.columns, gains, strict=True):
        entropies = (
            f"For {value}, the entropy is {scoring.impurity_sum(counts, 'entropy')}."
            for value, counts in column.branches.items()
        )
        steps += [
            Step(f"Split on {column.name}. {' '.join(entropies)}", (_fan(params, column),)),
            Step(gain.working),
        ]
    if len(params.columns) == 1:
        return tuple(steps)
    root, *errors = found[len(gains) + 1 :]
    return (
        Step(found[0].working),
        *steps,
        Step(root.working, (_bars(params),)),
        *(Step(part.working) for part in errors),
    )


MARKING = Marking(parts)
KIND = Kind(
    name="categorical",
    title="Splitting on categories",
    topic="growing",
    position=6,
    summary="Work out information gain on a table of categories, one branch per value, and pick the root.",
    levels=(
        "The branches and the gain of one column",
        "Two columns: which goes at the root?",
        "Three columns, the root, and the errors that it leaves",
    ),
    needs=("split-score",),
    own_data=True,
    mistakes=(
        *mistakes.ENTROPY_MISTAKES,
        mistakes.UNWEIGHTED,
        mistakes.WEIGHTED_BY_COUNTS,
        mistakes.REMAINDER_FOR_GAIN,
        mistakes.WORST_SPLIT,
        MOST_VALUES,
    ),
    params=Categorical,
    generate=generate,
    prompt=prompt,
    key=MARKING.key,
    wrong_answers=MARKING.wrong_answers,
    grade=MARKING.grade,
    feedback=feedback,
    hints=hints,
    solution=solution,
)
