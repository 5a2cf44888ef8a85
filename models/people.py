"""Accounts and their sign-ins."""

from datetime import datetime
from typing import Literal, TypeAlias

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import NEVER_REUSE_IDS, Base, Numbered, belongs_to

UserRole: TypeAlias = Literal["visitor", "student", "teacher"]


class User(Numbered):
    """A visitor has no login. Only a teacher creates classes; what anyone may do in one is their `Member`."""

    __tablename__ = "users"
    __table_args__ = NEVER_REUSE_IDS

    role: Mapped[UserRole] = mapped_column(Text)
    name: Mapped[str] = mapped_column(default="")
    login: Mapped[str | None] = mapped_column(unique=True)
    """An email address or a username, case-folded."""
    password_hash: Mapped[str | None]
    created_at: Mapped[datetime]


class SignIn(Base):
    """One browser's session. The cookie holds the token, and deleting the row ends it."""

    __tablename__ = "sign_ins"

    token_hash: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = belongs_to("users", index=True)
    expires_at: Mapped[datetime]


class Throttle(Base):
    """How often something happened in the current window."""

    __tablename__ = "throttles"

    key: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]
    resets_at: Mapped[datetime]
