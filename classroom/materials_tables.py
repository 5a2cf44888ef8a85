"""From an uploaded table and the teacher's picks to a data set."""

import re
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from classroom.materials_magnitudes import in_handy_units, without_far_tails
from models.courses import Member
from models.database import writing
from models.materials import Upload
from sheets.data_columns import DataTable, read_columns
from sheets.dataset import Built, build_dataset, find_column
from sheets.limits import MAX_LABEL_LENGTH
from sheets.numbers import Mark
from sheets.refusal import BadFile, quoted
from sheets.table import read_table
from trees.setting import Task

MAX_UNIT_LENGTH = 20
MAX_NOUN_LENGTH = 30
SUGGESTED_FEATURES = 40
_WITH_UNIT = re.compile(r"(.+?) ?[(\[]([^()\[\]]{1,8})[)\]]")
_TARGET_NAMES = {"target", "class", "label", "y", "outcome", "species", "survived", "diagnosis"}


@dataclass(frozen=True, slots=True)
class Picks:
    """Columns go by their headings, and `names` are what students see instead.

    Without a `task` or a `decimal` mark, the file decides.
    """

    target: str
    features: list[str]
    task: Task | None = None
    units: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    noun: str = "row"
    decimal: Mark | None = None


def read(file: bytes, decimal: Mark | None = None) -> DataTable:
    return read_columns(read_table(file), decimal)


def suggested(table: DataTable, earlier: dict[str, Any]) -> Picks:
    """The earlier picks if the table still has their target, and otherwise a guess."""
    if any(column.name == earlier.get("target") for column in table.columns):
        return Picks(**earlier)
    targets = [column.name for column in table.columns if column.task]
    target = next((name for name in targets if name.casefold() in _TARGET_NAMES), "".join(targets[-1:]))
    usable = [
        column.name
        for column in table.columns
        if not column.problem and column.distinct > 1 and column.name != target
        if not (column.name.casefold().endswith("id") and column.distinct == len(table.numbers))
    ]
    measured = [column.name for column in table.columns if column.kind == "number"]
    parted = {name: found for name in measured if (found := _WITH_UNIT.fullmatch(name))}
    names = {name: found[1] for name, found in parted.items()}
    if len({names.get(column.name, column.name) for column in table.columns}) < len(table.columns):
        return Picks(target, usable[:SUGGESTED_FEATURES])
    units = {name: found[2] for name, found in parted.items()}
    return Picks(target, usable[:SUGGESTED_FEATURES], units=units, names=names)


def build(table: DataTable, picks: Picks) -> Built:
    """Raises `BadFile` with what to change."""
    if not picks.target:
        raise BadFile("Choose the column to predict.")
    if max(map(len, picks.units.values()), default=0) > MAX_UNIT_LENGTH:
        raise BadFile(f"A unit can be at most {MAX_UNIT_LENGTH} characters.")
    if len(picks.noun) > MAX_NOUN_LENGTH:
        raise BadFile(f"The word for a row can be at most {MAX_NOUN_LENGTH} characters.")
    if find_column(table, picks.target).distinct == 1:
        raise BadFile(f"{quoted(picks.target)} is the same in every row, so there is nothing to predict.")
    wanted = {picks.target, *picks.features}
    shown = {
        column.name: picks.names.get(column.name) or column.name
        for column in table.columns
        if column.name in wanted
    }
    _check_names(list(shown.values()))
    columns = tuple(
        replace(column, name=shown[column.name]) for column in table.columns if column.name in shown
    )
    built = build_dataset(
        replace(table, columns=columns),
        shown[picks.target],
        [name for heading, name in shown.items() if heading != picks.target],
        picks.task,
        {shown[heading]: unit for heading, unit in picks.units.items() if heading in shown},
        picks.noun,
    )
    dataset, on_units = in_handy_units(built.dataset)
    dataset, on_tails = without_far_tails(dataset)
    return Built(dataset, built.incomplete_rows, (*built.notes, *on_units, *on_tails))


def _check_names(names: list[str]) -> None:
    for place, name in enumerate(names):
        if len(name) > MAX_LABEL_LENGTH:
            raise BadFile(f"A column’s name can be at most {MAX_LABEL_LENGTH} characters.")
        if name in names[:place]:
            raise BadFile(f"Two columns would be shown as {quoted(name)}. Rename one.")


def hold(session: Session, teacher: Member, name: str, file: bytes, replaces_id: int | None) -> Upload:
    """Keeps the file while its columns are picked, in place of any that the teacher left unfinished."""
    upload = Upload(member_id=teacher.id, replaces_id=replaces_id, name=name, file=file)
    with writing(session):
        discard(session, teacher)
        session.add(upload)
    return upload


def held(session: Session, teacher: Member) -> Upload | None:
    return session.scalar(select(Upload).where(Upload.member_id == teacher.id))


def discard(session: Session, teacher: Member) -> None:
    with writing(session):
        session.execute(delete(Upload).where(Upload.member_id == teacher.id))
