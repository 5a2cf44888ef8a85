"""A student's standing in a set."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import JSON, Index, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from models.base import NEVER_REUSE_IDS, Base, Numbered, belongs_to

type DraftState = Literal["empty", "partial", "complete", "unreadable"]


class Attempt(Numbered):
    """A student's one go at a set. Staff can make the row, to extend or excuse, before the student starts."""

    __tablename__ = "attempts"
    __table_args__ = (
        UniqueConstraint("set_id", "member_id"),
        Index(None, "set_id", "extended_to"),
        Index(None, "set_id", "extra_minutes"),
        NEVER_REUSE_IDS,
    )

    set_id: Mapped[int] = belongs_to("sets")
    member_id: Mapped[int] = belongs_to("members", index=True)
    extended_to: Mapped[datetime | None]
    extra_minutes: Mapped[int] = mapped_column(default=0)
    extra_tries: Mapped[int] = mapped_column(default=0)
    excused: Mapped[bool] = mapped_column(default=False)
    started_at: Mapped[datetime | None]
    saved_at: Mapped[datetime | None]
    handed_in_at: Mapped[datetime | None]
    """Only ever the student's own act. Running out of time is not stored: ask `classroom.deadlines`."""
    unsettled_since: Mapped[datetime | None] = mapped_column(index=True)
    """No later than the oldest saved work that `classroom.closing` has yet to grade."""
    points: Mapped[float | None]
    """The sum over its `Score`s, or `None` while there is none: missing is not zero."""
    late: Mapped[bool] = mapped_column(default=False)


class Reserve(Base):
    """A quiz's variants for a student who has not started it. No page or export shows them."""

    __tablename__ = "reserves"

    set_id: Mapped[int] = belongs_to("sets", primary_key=True)
    member_id: Mapped[int] = belongs_to("members", primary_key=True, index=True)
    terms: Mapped[str]
    """A hash of what they were dealt from."""
    variants: Mapped[list[dict[str, Any]]] = mapped_column(JSON)


class Score(Base):
    """What an item is worth to a student. All but `override` is derived by `classroom.scores`."""

    __tablename__ = "scores"

    attempt_id: Mapped[int] = belongs_to("attempts", primary_key=True)
    item_id: Mapped[int] = belongs_to("items", primary_key=True, index=True)
    credit: Mapped[float] = mapped_column(default=0.0)
    """Of the try that counts, after any reduction for lateness."""
    first_credit: Mapped[float | None]
    tries: Mapped[int] = mapped_column(default=0)
    late: Mapped[bool] = mapped_column(default=False)
    override: Mapped[float | None]


class Draft(Base):
    """The text in an exercise's boxes, saved as it is typed."""

    __tablename__ = "drafts"

    exercise_id: Mapped[int] = belongs_to("exercises", primary_key=True)
    texts: Mapped[dict[str, str]]
    state: Mapped[DraftState] = mapped_column(Text)
    revision: Mapped[str]
    """A random name for this text. Only a page that has seen it may replace it."""
    saved_at: Mapped[datetime]
