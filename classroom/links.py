"""One-time links. Looking at one changes nothing; `use` ends it."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.refusal import Refused
from classroom.tokens import new_token, token_hash
from models.database import writing
from models.people import Link, Purpose

LIFETIME: dict[Purpose, timedelta] = {
    "setup": timedelta(days=1),
    "invitation": timedelta(days=7),
    "personal": timedelta(days=30),
    "reset": timedelta(days=1),
    "unlock": timedelta(days=1),
}


class DeadLink(Refused):
    def __init__(self, purpose: Purpose) -> None:
        advice = "Ask whoever gave it to you for a new one."
        if purpose == "setup":
            advice = "Until a teacher has an account, Leafwalk prints a new one each time it starts."
        super().__init__(f"This link has been used, has expired or was not copied in full. {advice}")


def issue(session: Session, purpose: Purpose, now: datetime, **about: int | str | None) -> str:
    """The token, which exists nowhere else. `about` fills the link's other columns."""
    token = new_token()
    with writing(session):
        session.add(Link(**columns(token, purpose, now), **about))
    return token


def columns(token: str, purpose: Purpose, now: datetime) -> dict[str, object]:
    return {"token_hash": token_hash(token), "purpose": purpose, "expires_at": now + LIFETIME[purpose]}


def find(session: Session, purpose: Purpose, token: str, now: datetime) -> Link:
    link = session.scalar(
        select(Link).where(
            Link.token_hash == token_hash(token), Link.purpose == purpose, Link.expires_at > now
        )
    )
    if link is None:
        raise DeadLink(purpose)
    return link


def use(session: Session, link: Link) -> None:
    """Inside the write that found the link, so that it survives if that write fails."""
    session.delete(link)
    session.flush()
