"""All that a teacher decides about a set, as a value that can be checked and compared before it is stored."""

from dataclasses import dataclass
from datetime import datetime

from models.sets import Mode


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


@dataclass(frozen=True, slots=True)
class Plan:
    settings: Settings
    lines: tuple[Line, ...]
    students: frozenset[int] | None = None
    """The ids of the members that it is for, or `None` for the whole class."""
