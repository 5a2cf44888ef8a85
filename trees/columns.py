"""Examples stored by column, so that a large data set is a few arrays and not a million fractions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from trees.exact import on_one_scale, write_exact
from trees.setting import Example, Setting


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """Row r holds `values[codes[r]] / scale`. `values` are distinct, rising integers: int64 or object."""

    codes: NDArray[np.integer[Any]]
    values: NDArray[Any]
    scale: int

    @staticmethod
    def of(numbers: Sequence[Fraction]) -> Column:
        whole, scale = on_one_scale(numbers)
        values = sorted(set(whole))
        ranks = {value: rank for rank, value in enumerate(values)}
        fits = not values or max(-values[0], values[-1]) < 2**63
        codes = np.array([ranks[value] for value in whole], np.int32)
        return Column(codes, np.array(values, np.int64 if fits else object), scale)

    def number(self, row: int) -> Fraction:
        return Fraction(int(self.values[self.codes[row]]), self.scale)

    def text(self, row: int) -> str:
        return write_exact(self.number(row))


@dataclass(frozen=True, slots=True, eq=False)
class Labels:
    """Row r holds the class `names[codes[r]]`. A tied leaf predicts the earlier name."""

    codes: NDArray[np.integer[Any]]
    names: tuple[str, ...]

    @staticmethod
    def of(labels: Sequence[str], classes: Sequence[str] = ()) -> Labels:
        names = tuple(dict.fromkeys((*classes, *sorted(set(labels)))))
        codes = {name: code for code, name in enumerate(names)}
        return Labels(np.array([codes[label] for label in labels], np.min_scalar_type(len(names))), names)

    def text(self, row: int) -> str:
        return self.names[int(self.codes[row])]


@dataclass(frozen=True, eq=False)
class Columns(Sequence[Example]):
    """Builds each example only when it is asked for."""

    features: Mapping[str, Column]
    target: Column | Labels

    @staticmethod
    def of(setting: Setting, examples: Sequence[Example]) -> Columns:
        if isinstance(examples, Columns):
            return examples
        features = {f.name: Column.of([row.point[f.name] for row in examples]) for f in setting.features}
        if setting.classes:
            return Columns(features, Labels.of([row.target for row in examples], setting.classes))
        return Columns(features, Column.of([row.number for row in examples]))

    @cached_property
    def rows_by_class(self) -> Mapping[str, NDArray[np.intp]]:
        names = self.target.names if isinstance(self.target, Labels) else ()
        return {name: np.flatnonzero(self.target.codes == code) for code, name in enumerate(names)}

    def __len__(self) -> int:
        return len(self.target.codes)

    @overload
    def __getitem__(self, row: int) -> Example: ...

    @overload
    def __getitem__(self, row: slice) -> list[Example]: ...

    def __getitem__(self, row: int | slice) -> Example | list[Example]:
        if isinstance(row, slice):
            return [self[each] for each in range(len(self))[row]]
        point = {name: column.number(row) for name, column in self.features.items()}
        return Example(point, self.target.text(row))
