"""A teacher's own data sets and trees."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import NEVER_REUSE_IDS, Numbered, belongs_to


class Material(Numbered):
    __tablename__ = "materials"
    __table_args__ = NEVER_REUSE_IDS

    course_id: Mapped[int] = belongs_to("courses", index=True)
    form: Mapped[Literal["data", "tree"]] = mapped_column(Text)
    name: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)
    saved_at: Mapped[datetime]
