"""Very large, very small and far-flung numbers, made fit for work by hand."""

import math
from dataclasses import replace
from fractions import Fraction

import numpy as np

from sheets.refusal import listed, quoted
from trees.columns import Column, Columns
from trees.exact import round_step, write_exact
from trees.setting import Dataset, Feature

# The spreads that are left alone. A target's misses get squared, so it has less room than a feature.
FEATURE_SPREADS = Fraction(1, 100), Fraction(100_000)
TARGET_SPREADS = Fraction(1), Fraction(2000)
ROWS_TO_SPARE_SOME = 100
_WORDS = {3: "thousand", 6: "million", 9: "billion"}
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def in_handy_units(dataset: Dataset) -> tuple[Dataset, list[str]]:
    """The same data exactly, with 250000 € as 250 thousand €, and a note on each column that changed."""
    setting, notes = dataset.setting, []
    table = Columns.of(setting, dataset.examples)

    def restated(
        name: str, unit: str, column: Column, spreads: tuple[Fraction, Fraction]
    ) -> tuple[str, Column, Fraction]:
        if not (power := _power(column, *spreads)):
            return unit, column, Fraction(1)
        unit = f"{_WORDS.get(power) or '× 10' + str(power).translate(_RAISED)} {unit}".strip()
        notes.append(f"To suit work by hand, {quoted(name)} is shown in the unit {quoted(unit)}.")
        size = Fraction(10) ** power
        scale = column.scale * size
        values = column.values if scale.denominator == 1 else column.values.astype(object) * scale.denominator
        return unit, Column(column.codes, values, scale.numerator), size

    features, columns, target = [], {}, table.target
    for f in setting.features:
        unit, columns[f.name], size = restated(f.name, f.unit, table.features[f.name], FEATURE_SPREADS)
        features.append(replace(f, unit=unit, low=f.low / size, high=f.high / size, step=f.step / size))
    unit = setting.unit
    if isinstance(target, Column):
        unit, target, _ = restated(setting.target, unit, target, TARGET_SPREADS)
    return Dataset(replace(setting, features=tuple(features), unit=unit), Columns(columns, target)), notes


def _power(column: Column, least: Fraction, most: Fraction) -> int:
    """The multiple of three that brings the spread of the bulk of the column between the bounds."""
    lower, upper = _quantiles(column, 0.1, 0.9)
    spread, power = upper - lower, 0
    if spread > most:
        while spread >= 2000:
            spread, power = spread / 1000, power + 3
    elif 0 < spread < least:
        while spread < 1:
            spread, power = spread * 1000, power - 3
    return power


def without_far_tails(dataset: Dataset) -> tuple[Dataset, list[str]]:
    """Narrows each range that a few far-off values have stretched, which would round the rest to 0.

    The rows stay in the data set, but exercises take only those within the ranges. A note says so.
    """
    table = Columns.of(dataset.setting, dataset.examples)
    features, changes = [], []
    for feature in dataset.setting.features:
        features.append(narrow := _narrowed(feature, table))
        if narrow is not feature:
            changes.append(
                f"{quoted(feature.name)} from {write_exact(narrow.low)} to {write_exact(narrow.high)}"
            )
    note = f"A few far-off values would crowd the others, so exercises use rows with {listed(changes, 4)}."
    return Dataset(replace(dataset.setting, features=tuple(features)), table), [note] if changes else []


def _narrowed(feature: Feature, table: Columns) -> Feature:
    column = table.features[feature.name]
    least, lower, upper, most = _quantiles(column, 0, 0.25, 0.75, 1)
    if feature.category or lower == upper or len(table) < ROWS_TO_SPARE_SOME:
        return feature
    low, high = max(least, lower - 2 * (upper - lower)), min(most, upper + 2 * (upper - lower))
    # A rare class may live in the tail.
    for rows in table.rows_by_class.values():
        lower, upper = _quantiles(replace(column, codes=column.codes[rows]), 0.25, 0.75)
        low, high = min(low, lower), max(high, upper)
    if most - least < 2 * (high - low):
        return feature
    step = min(feature.step, round_step(max((high - low) / 12, Fraction(1, column.scale))))
    low = max(feature.low, math.ceil(low / step - 1) * step)
    return replace(feature, low=low, high=math.floor(high / step + 1) * step, step=step)


def _quantiles(column: Column, *shares: float) -> list[Fraction]:
    values = column.values[np.quantile(column.codes, shares, method="nearest")]
    return [Fraction(int(value), column.scale) for value in values]
