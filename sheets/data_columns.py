"""A table's columns as numbers or categories, described for the teacher to pick from."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, islice
from operator import itemgetter
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from sheets.data_layout import MISSING, MISSING_NUMBER, find_layout
from sheets.limits import MAX_CATEGORIES, MAX_CLASSES, MAX_LABEL_LENGTH
from sheets.normalising import normalised
from sheets.numbers import Ambiguous, Mark, Numbers, Unreadable, is_number, read_numbers
from sheets.refusal import quoted
from sheets.table import Table
from trees.columns import Column, Labels
from trees.setting import Task


@dataclass(frozen=True, slots=True, eq=False)
class DataColumn:
    """`problem` says why a column cannot be a feature. It is `faulty` if the file needs mending for that.

    `task` is the likelier task with this column as the target, or None if it cannot be one.
    `values` has the rows that are `present`.
    """

    name: str
    kind: Literal["number", "category", "unusable"]
    missing: int
    distinct: int
    sample: tuple[str, ...]
    present: NDArray[np.bool_] = field(repr=False)
    values: Column | Labels | None = field(default=None, repr=False)
    task: Task | None = None
    unit: str = ""
    problem: str = ""
    faulty: bool = False
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class DataTable:
    """`numbers` has each data row's number in the file."""

    columns: tuple[DataColumn, ...]
    numbers: Sequence[int]
    notes: tuple[str, ...]


def read_columns(table: Table, decimal: Mark | None = None) -> DataTable:
    """`decimal` says how to read a number like 1,234. Without it, the other numbers in the file decide."""
    layout = find_layout(table)
    rows, numbers = table.rows[layout.start : layout.end], table.numbers[layout.start : layout.end]
    readers = [
        _Reader(heading, list(map(itemgetter(index), rows)), numbers, workbook=not table.separator)
        for index, heading in enumerate(layout.headings)
    ]
    for reader in readers:
        reader.read(decimal)
    marks = {mark for reader in readers if isinstance(reader.found, Numbers) for mark in reader.found.marks}
    for reader in readers:
        if isinstance(reader.found, Ambiguous) and table.separator:
            if len(marks) == 1:
                reader.read(min(marks))
            elif not marks and table.separator == "," and "." in reader.found.cell:
                reader.read("point")  # Where commas are decimal marks, they do not separate cells.
    columns = tuple(_named(reader.column(), index) for index, reader in enumerate(readers, 1))
    return DataTable(columns, numbers, layout.notes)


class _Reader:
    def __init__(self, name: str, cells: list[str], numbers: Sequence[int], *, workbook: bool) -> None:
        self.name, self.cells, self.numbers, self.workbook = name, cells, numbers, workbook
        self.found: Numbers | Unreadable | None = None
        spread = islice(cells, 0, None, len(cells) // 200 + 1)
        probe = [cell for cell in spread if cell not in MISSING_NUMBER]
        probe = probe or list(islice((cell for cell in cells if cell not in MISSING_NUMBER), 200))
        self.numeric = sum(map(is_number, probe)) * 2 > len(probe)
        missing = MISSING_NUMBER if self.numeric else MISSING
        if missing.isdisjoint(cells):
            self.present, self.filled = np.ones(len(cells), bool), cells
        else:
            flags = [cell not in missing for cell in cells]
            self.present, self.filled = np.array(flags), list(compress(cells, flags))

    def read(self, mark: Mark | None) -> None:
        if self.numeric:
            try:
                self.found = read_numbers(self.filled, mark, workbook=self.workbook)
            except Unreadable as error:
                self.found = error

    def column(self) -> DataColumn:
        sample = tuple(cell[:MAX_LABEL_LENGTH] for cell in islice(dict.fromkeys(self.filled[:200]), 5))
        base = DataColumn(self.name, "unusable", len(self.cells) - len(self.filled), 0, sample, self.present)
        if not self.filled:
            return replace(base, problem=f"{quoted(self.name)} has no values.")
        column = self._numbers(base, self.found) if isinstance(self.found, Numbers) else self._words(base)
        if isinstance(self.found, Unreadable):
            row = self.numbers[self.cells.index(self.found.cell)]
            problem = f"Row {row}, column {quoted(self.name)}: {quoted(self.found.cell)} {self.found.why}."
            return replace(column, kind="unusable", problem=problem, faulty=True)
        return column

    def _numbers(self, base: DataColumn, numbers: Numbers) -> DataColumn:
        values, codes = np.unique(numbers.scaled, return_inverse=True)
        repeats = len(values) <= 10 and len(codes) >= 3 * len(values)
        coded = numbers.places == 0 and (len(values) <= 2 or repeats)
        return replace(
            base,
            kind="number",
            distinct=len(values),
            values=Column(codes.astype(np.int32), values, 10**numbers.places),
            task="class" if coded else "number",
            unit=numbers.unit,
        )

    def _words(self, base: DataColumn) -> DataColumn:
        counts = Counter(self.filled)
        spelling = _usual_spellings(counts) if len(counts) <= 4 * MAX_CLASSES else {}
        distinct = len(set(spelling.values())) or len(counts)
        base = replace(base, distinct=distinct)
        if distinct > MAX_CATEGORIES:
            many = f"has {distinct:,} different texts, and at most {MAX_CATEGORIES} can become questions"
            base = replace(base, problem=f"{quoted(self.name)} {many}.")
        if distinct > MAX_CLASSES:
            return base
        if max(map(len, counts)) > MAX_LABEL_LENGTH:
            return replace(base, problem=f"{quoted(self.name)} has texts over {MAX_LABEL_LENGTH} characters.")
        return replace(
            base,
            kind="unusable" if base.problem else "category",
            values=Labels.of([spelling[cell] for cell in self.filled]),
            task="class",
            notes=tuple(
                f"In {quoted(self.name)}, {quoted(text)} was read as {quoted(usual)}."
                for text, usual in spelling.items()
                if text != usual
            ),
        )


def _usual_spellings(counts: Counter[str]) -> dict[str, str]:
    """Each text's commonest spelling, whatever its case or full stop. Short codes (Aa, aa) stay apart."""
    if max(map(len, counts)) <= 2:
        return {text: text for text in counts}
    keys = {text: normalised("NFKC", text).casefold().rstrip(".") for text in counts}
    usual = {keys[text]: text for text, _ in reversed(counts.most_common())}
    return {text: usual[key] for text, key in keys.items()}


def _named(column: DataColumn, position: int) -> DataColumn:
    if 0 < len(column.name) <= MAX_LABEL_LENGTH:
        return column
    fault = f"a heading of over {MAX_LABEL_LENGTH} characters" if column.name else "no heading"
    problem = f"Column {position} has {fault}."
    name = f"Column {position}"
    return replace(column, name=name, kind="unusable", task=None, problem=problem, faulty=bool(column.name))
