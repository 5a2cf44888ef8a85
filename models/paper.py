"""Sets printed on paper. What was dealt is kept, so a key outlives any change to its set."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import NEVER_REUSE_IDS, Numbered, belongs_to
from models.courses import Member


class Printing(Numbered):
    """The versions of a set that were made in one go."""

    __tablename__ = "printings"
    __table_args__ = NEVER_REUSE_IDS

    course_id: Mapped[int] = belongs_to("courses", index=True)
    set_id: Mapped[int | None] = mapped_column(ForeignKey("sets.id", ondelete="SET NULL"), index=True)
    title: Mapped[str]
    items: Mapped[list[dict[str, Any]]] = mapped_column(JSON)
    """The set's questions as they stood."""
    named: Mapped[bool]
    count: Mapped[int]
    waiting: Mapped[int] = mapped_column(index=True)
    """How many of its papers have yet to be dealt. They are dealt in order."""
    created_at: Mapped[datetime]
    stand_ins: Mapped[list[list[int]]] = mapped_column(JSON, default=list)
    """Pairs of paper and question numbers, where a material yielded no variant and a built-in one did."""


class Paper(Numbered):
    __tablename__ = "papers"
    __table_args__ = (
        UniqueConstraint("course_id", "code"),
        UniqueConstraint("printing_id", "number"),
        NEVER_REUSE_IDS,
    )

    course_id: Mapped[int] = belongs_to("courses")
    printing_id: Mapped[int] = belongs_to("printings")
    number: Mapped[int]
    code: Mapped[str]
    member_id: Mapped[int | None] = mapped_column(ForeignKey("members.id", ondelete="SET NULL"), index=True)
    fingerprints: Mapped[list[str]] = mapped_column(default=list)
    """Short hashes of its questions, by which later papers avoid repeating them."""
    questions: Mapped[list[dict[str, Any]]] = mapped_column(JSON, default=list)
    """Each one's kind, version and parameters. Empty until it is dealt."""

    printing: Mapped[Printing] = relationship()
    member: Mapped[Member | None] = relationship()
