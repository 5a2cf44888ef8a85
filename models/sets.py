"""Sets of exercises, as a teacher defines them."""

from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import NEVER_REUSE_IDS, Base, Numbered, belongs_to
from models.courses import Course

type Mode = Literal["practice", "homework", "quiz"]


class ExerciseSet(Numbered):
    __tablename__ = "sets"
    __table_args__ = NEVER_REUSE_IDS

    course_id: Mapped[int] = belongs_to("courses", index=True)
    title: Mapped[str]
    mode: Mapped[Mode] = mapped_column(Text)
    seed: Mapped[str]
    """Secret and long. Every variant's seed derives from it."""
    same_for_all: Mapped[bool] = mapped_column(default=False)
    chosen_students: Mapped[bool] = mapped_column(default=False)
    """Whether it is set only for its `Assignee`s."""
    opens_at: Mapped[datetime | None]
    due_at: Mapped[datetime | None]
    late_until: Mapped[datetime | None]
    late_percent: Mapped[int] = mapped_column(default=50)
    """The share of its credit that late work keeps."""
    tries: Mapped[int] = mapped_column(default=3)
    minutes: Mapped[int | None]
    added_minutes: Mapped[int] = mapped_column(default=0)
    access_code: Mapped[str | None]
    releases_itself: Mapped[bool] = mapped_column(default=True)
    """Whether it is released once the last student's deadline has passed."""
    released_at: Mapped[datetime | None]
    published_at: Mapped[datetime | None]
    archived_at: Mapped[datetime | None]
    created_at: Mapped[datetime]
    rescored_to: Mapped[int | None] = mapped_column(index=True)
    """While its scores are out of date, the id of the last attempt that has been rescored."""

    course: Mapped[Course] = relationship()
    items: Mapped[list[Item]] = relationship(
        order_by="Item.position", cascade="all, delete-orphan", passive_deletes=True
    )


class Item(Numbered):
    """One question of a set."""

    __tablename__ = "items"
    __table_args__ = NEVER_REUSE_IDS

    set_id: Mapped[int] = belongs_to("sets", index=True)
    position: Mapped[int]
    kind: Mapped[str | None]
    """`None` stands for one of each student's own weakest kinds, at their own level."""
    level: Mapped[int]
    points: Mapped[float] = mapped_column(default=1.0)
    expose: Mapped[list[str]] = mapped_column(default=list)
    """Tags of the mistakes that its variants are chosen to show."""
    material_id: Mapped[int | None] = mapped_column(ForeignKey("materials.id", ondelete="SET NULL"))
    voided: Mapped[bool] = mapped_column(default=False)
    stand_ins: Mapped[int] = mapped_column(default=0)
    """How many variants came from a built-in setting, because its material yielded none."""


class Assignee(Base):
    __tablename__ = "assignees"

    set_id: Mapped[int] = belongs_to("sets", primary_key=True)
    member_id: Mapped[int] = belongs_to("members", primary_key=True, index=True)
