"""What staff did that bears on marks."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from models.base import NEVER_REUSE_IDS, Numbered, belongs_to


class LogEntry(Numbered):
    """Only ever added. An entry about a student is erased with them, so its text never names one."""

    __tablename__ = "log"
    __table_args__ = NEVER_REUSE_IDS

    course_id: Mapped[int] = belongs_to("courses", index=True)
    staff_id: Mapped[int | None] = mapped_column(ForeignKey("members.id", ondelete="SET NULL"), index=True)
    staff_name: Mapped[str]
    student_id: Mapped[int | None] = belongs_to("members", index=True)
    set_id: Mapped[int | None] = mapped_column(ForeignKey("sets.id", ondelete="SET NULL"), index=True)
    set_title: Mapped[str]
    """As it was then, so that the entry outlives the set."""
    act: Mapped[str]
    reason: Mapped[str]
    done_at: Mapped[datetime]
