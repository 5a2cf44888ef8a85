"""A teacher's own data sets and trees."""

from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import NEVER_REUSE_IDS, Numbered, belongs_to


class Material(Numbered):
    __tablename__ = "materials"
    __table_args__ = NEVER_REUSE_IDS

    course_id: Mapped[int] = belongs_to("courses", index=True)
    form: Mapped[Literal["data", "tree"]] = mapped_column(Text)
    name: Mapped[str]
    summary: Mapped[str] = mapped_column(default="")
    digest: Mapped[str] = mapped_column(default="")
    """Of `content`. Processes cache the unpacked material under it."""
    saved_at: Mapped[datetime]
    shown: Mapped[bool] = mapped_column(default=False)
    """Whether students can open it in the grower."""
    obstacles: Mapped[dict[str, Any]] = mapped_column(default=dict, deferred=True)
    """For each kind that was tried, why each level cannot be dealt, or "" where it can."""
    notes: Mapped[list[str]] = mapped_column(default=list, deferred=True)
    picks: Mapped[dict[str, Any]] = mapped_column(default=dict, deferred=True)
    """How the teacher chose to read `original`."""
    # The large columns come last, since SQLite reads through a row to reach a column.
    content: Mapped[bytes] = mapped_column(deferred=True)
    original: Mapped[bytes] = mapped_column(default=b"", deferred=True)
    """The file as uploaded, or the text as pasted."""


class Upload(Numbered):
    """A table whose columns have yet to be picked. Each teacher has at most one in a class."""

    __tablename__ = "uploads"
    __table_args__ = NEVER_REUSE_IDS

    member_id: Mapped[int] = belongs_to("members", index=True)
    replaces_id: Mapped[int | None] = mapped_column(ForeignKey("materials.id", ondelete="CASCADE"))
    name: Mapped[str]
    file: Mapped[bytes] = mapped_column(deferred=True)
