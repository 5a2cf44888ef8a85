"""Very large and very small numbers, restated in units that suit work by hand."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from sheets.refusal import quoted
from trees.columns import Column, Columns
from trees.setting import Dataset

# The spreads that are left alone. A target's misses get squared, so it has less room than a feature.
FEATURE_SPREADS = Fraction(1, 100), Fraction(100_000)
TARGET_SPREADS = Fraction(1), Fraction(4000)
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
    lower, upper = column.values[np.quantile(column.codes, [0.05, 0.95], method="nearest")]
    spread, power = Fraction(int(upper) - int(lower), column.scale), 0
    if spread > most:
        while spread >= 2000:
            spread, power = spread / 1000, power + 3
    elif 0 < spread < least:
        while spread < 1:
            spread, power = spread * 1000, power - 3
    return power
