"""Classes, called courses in the code, and the people in them."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Index, Text, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from models.base import NEVER_REUSE_IDS, Numbered, belongs_to

type MemberRole = Literal["teacher", "assistant", "student"]


class Course(Numbered):
    __tablename__ = "courses"
    __table_args__ = NEVER_REUSE_IDS

    name: Mapped[str]
    time_zone: Mapped[str] = mapped_column(default="UTC")
    depth_counts: Mapped[Literal["questions", "nodes"]] = mapped_column(Text, default="questions")
    join_code: Mapped[str | None] = mapped_column(unique=True)
    """`None` while joining is closed."""
    simulated: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime]


class Member(Numbered):
    """A place in a class. A roster entry has no user until its student claims it."""

    __tablename__ = "members"
    __table_args__ = (
        UniqueConstraint("course_id", "user_id"),
        Index(None, "course_id", "extra_days"),
        Index(None, "course_id", "extra_time_percent"),
        NEVER_REUSE_IDS,
    )

    course_id: Mapped[int] = belongs_to("courses")
    user_id: Mapped[int | None] = belongs_to("users", index=True)
    role: Mapped[MemberRole] = mapped_column(Text)
    name: Mapped[str]
    sort_name: Mapped[str] = mapped_column(default="")
    on_roster: Mapped[bool] = mapped_column(default=False)
    """Whether a teacher vouched for the name, email and ids. Joining by code gives only a name."""
    email: Mapped[str | None]
    student_id: Mapped[str | None]
    lms_id: Mapped[str | None]
    lms_login: Mapped[str | None]
    section: Mapped[str] = mapped_column(default="")
    extra_time_percent: Mapped[int] = mapped_column(default=0)
    extra_days: Mapped[int] = mapped_column(default=0)
    dropped_at: Mapped[datetime | None]

    course: Mapped[Course] = relationship()
