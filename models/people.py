"""Accounts, their sign-ins and their one-time links."""

from datetime import datetime
from typing import Literal

from sqlalchemy import Text
from sqlalchemy.orm import Mapped, mapped_column

from models.base import NEVER_REUSE_IDS, Base, Numbered, belongs_to

type UserRole = Literal["visitor", "student", "teacher"]
type Purpose = Literal["setup", "invitation", "personal", "reset", "unlock"]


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
    expires_at: Mapped[datetime] = mapped_column(index=True)


class Link(Numbered):
    """A secret address that works once. Using it deletes the row."""

    __tablename__ = "links"
    __table_args__ = NEVER_REUSE_IDS

    token_hash: Mapped[str] = mapped_column(unique=True)
    purpose: Mapped[Purpose] = mapped_column(Text)
    expires_at: Mapped[datetime]
    issuer_id: Mapped[int | None] = belongs_to("users", index=True)
    """`None` for a link printed on the server's console."""
    course_id: Mapped[int | None] = belongs_to("courses", index=True)
    member_id: Mapped[int | None] = belongs_to("members", index=True)
    user_id: Mapped[int | None] = belongs_to("users", index=True)
    role: Mapped[Literal["teacher", "assistant"] | None] = mapped_column(Text)
    """What an invitation makes its holder."""


class Throttle(Base):
    """How often something happened in the current window."""

    __tablename__ = "throttles"

    key: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]
    resets_at: Mapped[datetime] = mapped_column(index=True)
