"""Making and changing accounts."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from classroom import throttle
from classroom.courses import sort_name
from classroom.refusal import Refused
from models.courses import Member
from models.database import writing
from models.people import Link, SignIn, User
from sheets.normalising import normalised

NEW_ACCOUNTS = throttle.Limit("new-accounts", 3000, timedelta(hours=1))


@dataclass(frozen=True, slots=True)
class NewAccount:
    name: str
    login: str
    password_hash: str


def folded_login(text: str) -> str:
    folded = normalised("NFKC", text).strip().casefold()
    return "".join(filter(str.isprintable, folded))


def find_user(session: Session, login: str) -> User | None:
    return session.scalar(select(User).where(User.login == folded_login(login)))


def require_free(session: Session, login: str) -> None:
    if find_user(session, login):
        raise Refused("There is already an account with that email or username. If it is yours, sign in.")


def create(session: Session, new: NewAccount, now: datetime) -> User:
    """A student's account. An invitation or the set-up link makes it a teacher's."""
    with writing(session):
        require_free(session, new.login)
        login = folded_login(new.login)
        user = User(
            role="student", name=new.name, login=login, password_hash=new.password_hash, created_at=now
        )
        session.add(user)
        session.flush()
    return user


def rename(session: Session, user_id: int, name: str) -> None:
    """A student's name in a class stays: only its teachers change that, so that scores keep their owner."""
    with writing(session):
        session.get_one(User, user_id).name = name
        as_staff = (Member.user_id == user_id) & (Member.role != "student")
        session.execute(update(Member).where(as_staff).values(name=name, sort_name=sort_name(name)))


def set_password(session: Session, user_id: int, password_hash: str) -> User:
    """Also ends every sign-in, and cancels the links for the account and those made with it."""
    with writing(session):
        user = session.get_one(User, user_id)
        user.password_hash = password_hash
        session.execute(delete(SignIn).where(SignIn.user_id == user_id))
        # Personal links are spared: a whole class may be holding them on paper.
        issued = (Link.issuer_id == user_id) & (Link.purpose != "personal")
        session.execute(delete(Link).where((Link.user_id == user_id) | issued))
    return user
