"""All that a teacher decides about a set, as a value that can be checked and compared before it is stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from datetime import datetime
from hashlib import sha256
from itertools import groupby

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.audience import is_set_for
from models.courses import Member
from models.sets import ExerciseSet, Item, Mode


@dataclass(frozen=True, slots=True)
class Line:
    """`count` like questions in a row. No `kind` stands for each student's own weakest kinds."""

    kind: str | None
    level: int = 1
    count: int = 1
    points: float = 1.0
    """For each question."""
    expose: tuple[str, ...] = ()
    material_id: int | None = None
    item_ids: tuple[int, ...] = field(default=(), compare=False)
    """The stored items that it stands for. Students' work follows them when the line moves."""

    def asks_the_same_as(self, other: Line) -> bool:
        return replace(self, count=other.count, points=other.points) == other


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The columns of `ExerciseSet` that a teacher chooses."""

    title: str
    mode: Mode = "practice"
    same_for_all: bool = False
    opens_at: datetime | None = None
    due_at: datetime | None = None
    late_until: datetime | None = None
    late_percent: int = 50
    tries: int = 3
    minutes: int | None = None
    access_code: str | None = None
    releases_itself: bool = True


TIMES = ("opens_at", "due_at", "late_until")
_EVERY_MODE = ("title", "mode", "same_for_all", "opens_at")
SETTINGS_OF: dict[Mode, tuple[str, ...]] = {
    "practice": _EVERY_MODE,
    "homework": (*_EVERY_MODE, "due_at", "late_until", "late_percent", "tries", "releases_itself"),
    "quiz": (*_EVERY_MODE, "due_at", "minutes", "access_code", "releases_itself"),
}


@dataclass(frozen=True, slots=True)
class Plan:
    settings: Settings
    lines: tuple[Line, ...]
    students: frozenset[int] | None = None
    """The ids of the members that it is for, or `None` for the whole class."""

    @property
    def questions(self) -> list[Line]:
        """A line for each question."""
        return [
            replace(line, count=1, item_ids=line.item_ids[place : place + 1])
            for line in self.lines
            for place in range(line.count)
        ]

    @property
    def revision(self) -> str:
        """The same for plans that make the same set."""
        questions = [replace(line, item_ids=()) for line in self.questions]
        students = None if self.students is None else sorted(self.students)
        return sha256(repr((self.settings, questions, students)).encode()).hexdigest()[:16]


def plan_of(session: Session, exercise_set: ExerciseSet) -> Plan:
    students = None
    if exercise_set.chosen_students:
        students = frozenset(session.scalars(select(Member.id).where(is_set_for(exercise_set))))
    return Plan(settings_of(exercise_set), lines_of(exercise_set.items), students)


def settings_of(exercise_set: ExerciseSet) -> Settings:
    return Settings(**{each.name: getattr(exercise_set, each.name) for each in fields(Settings)})


def line_of(item: Item) -> Line:
    return Line(item.kind, item.level, 1, item.points, tuple(item.expose), item.material_id, (item.id,))


def lines_of(items: Iterable[Item]) -> tuple[Line, ...]:
    runs = [list(run) for _, run in groupby(items, key=lambda item: (line_of(item), item.voided))]
    return tuple(
        replace(line_of(run[0]), count=len(run), item_ids=tuple(item.id for item in run)) for run in runs
    )
