"""Dealt exercises, what was typed into them, and the marks. Submissions and gradings are only ever added."""

from datetime import datetime
from typing import Any

from sqlalchemy import CheckConstraint, Index, UniqueConstraint, text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import NEVER_REUSE_IDS, Base, Numbered, belongs_to

_FLAGGED = text("credit IS NULL")


class Dealt(Numbered):
    """An exercise as its student saw it. Free practice has no attempt or item."""

    __tablename__ = "exercises"
    __table_args__ = (
        UniqueConstraint("user_id", "fingerprint"),
        UniqueConstraint("attempt_id", "item_id", "variant"),
        NEVER_REUSE_IDS,
    )

    user_id: Mapped[int] = belongs_to("users")
    attempt_id: Mapped[int | None] = belongs_to("attempts")
    item_id: Mapped[int | None] = belongs_to("items", index=True)
    variant: Mapped[int] = mapped_column(default=1)
    """Counts the fresh variants of one item."""
    fingerprint: Mapped[str | None]
    """In free practice, a hash of the parameters: answering them again finds this row."""
    kind: Mapped[str]
    level: Mapped[int]
    seed: Mapped[str]
    version: Mapped[int]
    params: Mapped[dict[str, Any]]
    hints_used: Mapped[int] = mapped_column(default=0)
    solution_shown: Mapped[bool] = mapped_column(default=False)
    key_shown: Mapped[bool] = mapped_column(default=False)
    """Whether homework or a quiz has shown its key since. If the work reopens, it is dealt afresh."""
    dealt_at: Mapped[datetime]


class Submission(Numbered):
    __tablename__ = "submissions"
    __table_args__ = (UniqueConstraint("exercise_id", "number"), NEVER_REUSE_IDS)

    exercise_id: Mapped[int] = belongs_to("exercises")
    number: Mapped[int]
    texts: Mapped[dict[str, str]]
    submitted_at: Mapped[datetime]
    automatic: Mapped[bool] = mapped_column(default=False)
    """Made from saved text at a deadline or a hand-in. It spends no try."""


class Grading(Numbered):
    """A submission's newest grading is the one that holds."""

    __tablename__ = "gradings"
    __table_args__ = (
        CheckConstraint("credit BETWEEN 0 AND 1", name="credit"),
        Index("ix_gradings_flagged", "submission_id", sqlite_where=_FLAGGED, postgresql_where=_FLAGGED),
        NEVER_REUSE_IDS,
    )

    submission_id: Mapped[int] = belongs_to("submissions", index=True)
    credit: Mapped[float | None]
    """`None` flags an answer on which the grader failed."""
    marks: Mapped[dict[str, Any]]
    """By field name: `credit`, `tag` and `message`."""
    graded_at: Mapped[datetime]


class Slip(Base):
    """A named mistake in a submission's newest grading, kept apart so that counting them is quick."""

    __tablename__ = "slips"
    __table_args__ = (
        Index(None, "set_id", "tag", "user_id"),
        Index(None, "user_id", "tag", "set_id", "submission_id"),
    )

    submission_id: Mapped[int] = belongs_to("submissions", primary_key=True)
    tag: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = belongs_to("users")
    set_id: Mapped[int | None] = belongs_to("sets")
