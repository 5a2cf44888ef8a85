"""Practice sets that were made to cure mistakes, and the evidence on whether they did."""

from typing import Literal

from sqlalchemy import ForeignKey, Index, Text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import Base, belongs_to

type Phase = Literal["before", "practice", "later"]


class FollowUp(Base):
    __tablename__ = "follow_ups"

    set_id: Mapped[int] = belongs_to("sets", primary_key=True)
    source_id: Mapped[int | None] = mapped_column(ForeignKey("sets.id", ondelete="SET NULL"))
    """The set in which the mistakes were seen, or `None` for the whole class."""
    tags: Mapped[list[str]]
    counted_to: Mapped[int] = mapped_column(default=0)
    """The id of the last submission that `classroom.chances` has looked at."""
    behind: Mapped[bool] = mapped_column(default=True)
    """Whether a chore should carry on counting."""


class Chance(Base):
    """A first try at an exercise on which a follow-up's mistake would show."""

    __tablename__ = "chances"
    __table_args__ = (Index(None, "set_id", "tag", "user_id", "phase", "submission_id"),)

    submission_id: Mapped[int] = belongs_to("submissions", primary_key=True)
    set_id: Mapped[int] = belongs_to("sets", primary_key=True)
    """The follow-up, which need not be the set that was answered."""
    tag: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = belongs_to("users", index=True)
    phase: Mapped[Phase] = mapped_column(Text)
