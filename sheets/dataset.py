"""From the teacher's pick of columns to a data set."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from sheets.data_columns import DataColumn, DataTable
from sheets.limits import MAX_CELLS, MAX_CLASSES, MAX_FEATURES
from sheets.refusal import BadFile, listed, quoted
from trees.columns import Column, Columns, Labels
from trees.exact import round_step, write_exact
from trees.setting import Dataset, Feature, Setting, Task


@dataclass(frozen=True, slots=True)
class Built:
    """`notes` tell the teacher of everything that was left out or respelt."""

    dataset: Dataset
    incomplete_rows: tuple[int, ...]
    notes: tuple[str, ...]


def build_dataset(
    table: DataTable,
    target: str,
    features: Sequence[str] | None = None,
    task: Task | None = None,
    units: Mapping[str, str] | None = None,
    noun: str = "row",
) -> Built:
    """Without `features`, every other usable column is one. `units` are by column name."""
    goal = find_column(table, target)
    task = _task(goal, task)
    chosen, skipped = _usable(table, goal) if features is None else (_picked(table, goal, features), [])
    complete = np.logical_and.reduce([column.present for column in (goal, *chosen)])
    incomplete = tuple(table.numbers[index] for index in np.flatnonzero(~complete).tolist())
    notes = [*table.notes, *skipped, *(note for column in (goal, *chosen) for note in column.notes)]
    if incomplete:
        notes.append(_report_missing(incomplete, len(complete), [*chosen, goal]))
    if not complete.any():
        raise BadFile(f"No row has a value in every chosen column. {notes[-1]}")

    unit = {column.name: (units or {}).get(column.name, column.unit) for column in (goal, *chosen)}
    made: dict[str, tuple[Feature, Column]] = {}
    for column in chosen:
        for feature, values in _features(column, complete, unit[column.name]):
            if feature.name in made:
                raise BadFile(f"Two features would be called {quoted(feature.name)}. Rename a column.")
            made[feature.name] = feature, values
            if len(made) > min(MAX_FEATURES, 2 * MAX_CELLS // len(complete)):
                raise BadFile(
                    f"A table this long can have {len(made) - 1} features, counting each yes-or-no "
                    "question. Choose fewer columns."
                )
    targets = _targets(goal, complete, task)
    classes = targets.names if isinstance(targets, Labels) else ()
    setting = Setting(
        tuple(feature for feature, _ in made.values()), goal.name, classes, unit[goal.name], noun
    )
    examples = Columns({name: values for name, (_, values) in made.items()}, targets)
    return Built(Dataset(setting, examples), incomplete, tuple(notes))


def find_column(table: DataTable, name: str) -> DataColumn:
    """The column of that name, in any letter case if that leaves no doubt."""
    exact = [column for column in table.columns if column.name == name]
    near = [column for column in table.columns if column.name.casefold() == name.strip().casefold()]
    if len(found := exact or near) != 1:
        names = listed([quoted(column.name) for column in table.columns], 30)
        raise BadFile(f"There is no column called {quoted(name)}. The columns are {names}.")
    return found[0]


def _task(goal: DataColumn, task: Task | None) -> Task:
    # Grades such as 1, 2, 3 and 4+ are classes only if the teacher says so.
    if goal.task is None or (goal.faulty and task != "class"):
        if goal.distinct > MAX_CLASSES and not goal.faulty:
            raise _too_many_classes(goal)
        raise BadFile(goal.problem)
    if task == "number" and goal.kind != "number":
        raise BadFile(f"{quoted(goal.name)} holds text such as {quoted(goal.sample[0])}, not numbers.")
    return task or goal.task


def _too_many_classes(goal: DataColumn) -> BadFile:
    return BadFile(
        f"{quoted(goal.name)} has {goal.distinct:,} different values, "
        f"and there can be at most {MAX_CLASSES} classes."
    )


def _usable(table: DataTable, goal: DataColumn) -> tuple[list[DataColumn], list[str]]:
    chosen, skipped = [], []
    for column in table.columns:
        if column is goal:
            continue
        if column.faulty:
            raise BadFile(column.problem)
        if column.problem:
            skipped.append(f"{column.problem} It was not used.")
        elif column.kind == "category" and 3 < column.distinct == column.present.sum():
            skipped.append(f"{quoted(column.name)} has another text in every row. It was not used.")
        else:
            chosen.append(column)
    if not chosen:
        raise BadFile(" ".join([f"No column besides {quoted(goal.name)} can be a feature.", *skipped[:5]]))
    return chosen, skipped


def _picked(table: DataTable, goal: DataColumn, names: Sequence[str]) -> list[DataColumn]:
    chosen = list(dict.fromkeys(find_column(table, name) for name in names))
    if not chosen:
        raise BadFile("Choose at least one feature.")
    if goal in chosen:
        raise BadFile(f"{quoted(goal.name)} is the target, so it cannot also be a feature.")
    for column in chosen:
        if column.problem:
            raise BadFile(column.problem)
    return chosen


def _report_missing(incomplete: Sequence[int], total: int, columns: Sequence[DataColumn]) -> str:
    where = listed([f"{column.missing:,} in {quoted(column.name)}" for column in columns if column.missing])
    was, rows = ("was", "row") if len(incomplete) == 1 else ("were", "rows")
    return (
        f"{len(incomplete):,} of {total:,} rows {was} left out for missing values ({where}): "
        f"{rows} {listed([str(row) for row in incomplete])}."
    )


def _kept(column: DataColumn, complete: NDArray[np.bool_]) -> Column | Labels:
    """The column in the complete rows alone, with the values that remain numbered afresh."""
    values = column.values
    assert values is not None
    if complete.all():
        return values
    used, codes = np.unique(values.codes[complete[column.present]], return_inverse=True)
    codes = codes.astype(values.codes.dtype)
    if isinstance(values, Labels):
        return Labels(codes, tuple(values.names[code] for code in used))
    return Column(codes, values.values[used], values.scale)


def _targets(goal: DataColumn, complete: NDArray[np.bool_], task: Task) -> Column | Labels:
    kept = _kept(goal, complete)
    if task == "number" or isinstance(kept, Labels):
        return kept
    if len(kept.values) > MAX_CLASSES:
        raise _too_many_classes(goal)
    names = tuple(write_exact(Fraction(int(value), kept.scale)) for value in kept.values)
    return Labels(kept.codes.astype(np.uint8), names)


def _features(column: DataColumn, complete: NDArray[np.bool_], unit: str) -> Iterator[tuple[Feature, Column]]:
    kept = _kept(column, complete)
    if isinstance(kept, Column):
        yield Feature(column.name, unit, *_scale(kept)), kept
        return
    asked = list(enumerate(kept.names))
    if len(asked) == 2:
        # One question settles two values, and "smoker is yes" reads better than "smoker is no".
        asked = [asked[kept.names[1].casefold() in ("yes", "y", "true", "t")]]
    for code, name in asked:
        opposite = kept.names[1 - code] if len(kept.names) == 2 else ""
        feature = Feature(f"{column.name} is {name}", high=Fraction(1), category=name, opposite=opposite)
        yield feature, Column((kept.codes != code).astype(np.uint8), np.arange(min(len(kept.names), 2)), 1)


def _scale(column: Column) -> tuple[Fraction, Fraction, Fraction]:
    """Low, high and a round step: ten or more across the bulk of the data, and no finer than the data."""
    least, most = (Fraction(int(column.values[end]), column.scale) for end in (0, -1))
    lower, upper = column.values[np.quantile(column.codes, [0.05, 0.95], method="nearest")]
    bulk = Fraction(int(upper) - int(lower), column.scale)
    # A few outliers may coarsen the step, but only so far as to keep the grid under about 100 steps.
    step = round_step(max(bulk / 10, (most - least) / 40, Fraction(1, column.scale)))
    low, high = (math.ceil(least / step) - 1) * step, (math.floor(most / step) + 1) * step
    return max(low, Fraction(0)) if least >= 0 else low, high, step
