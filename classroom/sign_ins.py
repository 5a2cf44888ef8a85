"""Who a browser is."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Session

from classroom import visitors
from classroom.refusal import Refused
from classroom.tokens import new_token, token_hash
from models.database import writing
from models.people import SignIn, User, UserRole
from models.prepared import Prepared

LIFETIME = {"visitor": timedelta(days=180), "student": timedelta(days=30), "teacher": timedelta(days=14)}
MOST_SIGN_INS = 20
"""For one account. One more ends the oldest."""

_VIEWER = Prepared(
    select(User.id, User.role, User.name)
    .join(SignIn)
    .where(SignIn.token_hash == bindparam("hash"), SignIn.expires_at > bindparam("now"))
)


@dataclass(frozen=True, slots=True)
class Viewer:
    id: int
    role: UserRole
    name: str


def find_viewer(session: Session, token: str, now: datetime) -> Viewer | None:
    row = _VIEWER.first(session, hash=token_hash(token), now=now)
    return Viewer(*row) if row else None


def begin_sign_in(session: Session, user: User, now: datetime) -> str:
    """The token for the browser's cookie."""
    token = new_token()
    with writing(session):
        session.add(
            SignIn(token_hash=token_hash(token), user_id=user.id, expires_at=now + LIFETIME[user.role])
        )
    return token


def switch_user(session: Session, old_token: str | None, user: User, now: datetime) -> str:
    """Signs a browser in under a new token. If it was a visitor's, their progress goes to the user."""
    user_id, proved = user.id, user.password_hash
    with writing(session):
        fresh = session.get(User, user_id)
        if fresh is None or fresh.password_hash != proved:
            raise Refused("The password has just been changed. Sign in again.")
        if old_token:
            before = find_viewer(session, old_token, now)
            end_sign_in(session, old_token)
            if before and before.role == "visitor":
                visitors.hand_over(session, before.id, user_id)
        theirs = select(SignIn.token_hash).where(SignIn.user_id == user_id)
        oldest = theirs.order_by(SignIn.expires_at.desc()).offset(MOST_SIGN_INS - 1)
        session.connection().execute(delete(SignIn).where(SignIn.token_hash.in_(oldest)))
        return begin_sign_in(session, fresh, now)


def end_sign_in(session: Session, token: str) -> None:
    with writing(session):
        session.execute(delete(SignIn).where(SignIn.token_hash == token_hash(token)))


def new_visitor(session: Session, now: datetime) -> tuple[Viewer, str]:
    """A nameless user to keep progress under, and their token."""
    with writing(session):
        user = User(role="visitor", created_at=now)
        session.add(user)
        session.flush()
        return Viewer(user.id, user.role, user.name), begin_sign_in(session, user, now)
