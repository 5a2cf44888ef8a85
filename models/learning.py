"""How far a student has come, and the problems that they report."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from models.base import NEVER_REUSE_IDS, Base, Numbered, belongs_to


class Skill(Base):
    """Derived from first tries by `classroom.mastery`."""

    __tablename__ = "skills"

    user_id: Mapped[int] = belongs_to("users", primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    points: Mapped[int]
    answered: Mapped[int]
    practised_at: Mapped[datetime]


class Report(Numbered):
    """A student's note to a class's staff about an exercise."""

    __tablename__ = "reports"
    __table_args__ = NEVER_REUSE_IDS

    exercise_id: Mapped[int] = belongs_to("exercises", index=True)
    member_id: Mapped[int] = belongs_to("members", index=True)
    message: Mapped[str]
    reported_at: Mapped[datetime]
    resolved_at: Mapped[datetime | None]
