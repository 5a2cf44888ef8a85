"""Long work that the server does in the background. Its place is stored, so a restart loses nothing."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import JSON, ForeignKey, Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import NEVER_REUSE_IDS, Base, Numbered, belongs_to

type Stage = Literal["checking", "preview", "applying", "done", "discarding"]
type Outcome = Literal["higher", "lower", "marked", "reworded", "failed"]


class Regrade(Numbered):
    __tablename__ = "regrades"
    __table_args__ = NEVER_REUSE_IDS

    course_id: Mapped[int] = belongs_to("courses", index=True)
    set_id: Mapped[int | None] = mapped_column(ForeignKey("sets.id", ondelete="CASCADE"))
    """`None` for all of the class's sets."""
    stage: Mapped[Stage] = mapped_column(Text, default="checking")
    last_member_id: Mapped[int] = mapped_column(default=0)
    """Students are checked in order of id, and this is the last one done."""
    steps: Mapped[int]
    """The students to check, and later the changes to apply."""
    steps_done: Mapped[int] = mapped_column(default=0)
    answers: Mapped[int] = mapped_column(default=0)
    outcomes: Mapped[dict[Outcome, int]] = mapped_column(JSON, default=dict)
    never_lower: Mapped[bool] = mapped_column(default=True)
    started_at: Mapped[datetime]
    held_until: Mapped[datetime | None]


class Change(Base):
    """A grading that a regrade proposes. The row goes once it is applied or discarded."""

    __tablename__ = "changes"
    __table_args__ = (Index(None, "regrade_id", "member_id"),)

    submission_id: Mapped[int] = belongs_to("submissions", primary_key=True)
    regrade_id: Mapped[int] = belongs_to("regrades", primary_key=True)
    member_id: Mapped[int] = belongs_to("members", index=True)
    outcome: Mapped[Outcome] = mapped_column(Text)
    old_credit: Mapped[float | None]
    credit: Mapped[float | None]
    marks: Mapped[dict[str, Any]]


class Erasure(Base):
    """A class that nobody can open any more, and whose rows are being deleted."""

    __tablename__ = "erasures"

    course_id: Mapped[int] = belongs_to("courses", primary_key=True)
    held_until: Mapped[datetime | None]
