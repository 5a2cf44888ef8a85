"""Checking a password, with limits on guessing that a prankster cannot turn against a classmate."""

import hmac
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom import passwords, throttle
from classroom.accounts import find_user, folded_login
from classroom.deadlines import deadline
from classroom.refusal import Refused
from classroom.throttle import Limit, Throttled
from models.courses import Member
from models.database import writing
from models.people import User
from models.sets import ExerciseSet
from models.work import Attempt

WINDOW = timedelta(minutes=15)
ON_A_KNOWN_DEVICE = Limit("password-device", 10, WINDOW)
FOR_A_LOGIN_FROM_AN_ADDRESS = Limit("password-login-address", 10, WINDOW)
FOR_A_LOGIN = Limit("password-login", 50, timedelta(hours=1))
FROM_AN_ADDRESS = Limit("password-address", 500, WINDOW)
WHILE_SIGNED_IN = Limit("password-account", 10, WINDOW)


def authenticate(
    session: Session, login: str, password: str, address: str, device_marks: Sequence[str], now: datetime
) -> User:
    """The login's owner. Only wrong guesses count, and a known device has an allowance of its own."""
    login = folded_login(login)
    user = find_user(session, login)
    if user:
        session.expunge(user)  # It must go on holding the hash that was checked.
    mark = next((mark for mark in device_marks if is_marked_for(user, mark)), None)
    strangers = [(FOR_A_LOGIN_FROM_AN_ADDRESS, f"{address} {login}"), (FOR_A_LOGIN, login)]
    spent = [(ON_A_KNOWN_DEVICE, mark)] if mark else strangers
    flooded = None
    with writing(session):
        for limit, subject in spent:
            throttle.spend(session, limit, subject, now)
        try:
            if not mark:
                throttle.spend(session, FROM_AN_ADDRESS, address, now)
                spent.append((FROM_AN_ADDRESS, address))
        except Throttled as refusal:
            flooded = refusal
    right = passwords.is_right(session, password, user.password_hash if user else None)
    # A whole hall shares one address, so its limit never shuts out a student who has a quiz to sit.
    if flooded and not (user and right and _has_quiz_to_sit(session, user.id, now)):
        raise flooded
    if not (user and right):
        raise Refused("That email or username and that password do not go together.")
    with writing(session):
        for limit, subject in spent:
            throttle.refund(session, limit, subject)
    return user


def confirm_password(session: Session, user_id: int, password: str, now: datetime) -> None:
    """Makes sure that whoever is signed in is the account's owner."""
    throttle.spend(session, WHILE_SIGNED_IN, str(user_id), now)
    if not passwords.is_right(session, password, session.get_one(User, user_id).password_hash):
        raise Refused("That is not your current password.")
    throttle.refund(session, WHILE_SIGNED_IN, str(user_id))


def new_device_mark(user: User) -> str:
    """For a browser to keep. The password's hash signs it, so a new password makes all devices strangers."""
    return _signed(secrets.token_hex(8), user.password_hash or "")


def is_marked_for(user: User | None, mark: str) -> bool:
    key = user.password_hash if user else None
    genuine = hmac.compare_digest(mark.encode(), _signed(mark.partition("-")[0], key or "").encode())
    return genuine and key is not None


def _signed(nonce: str, key: str) -> str:
    return f"{nonce}-{hmac.digest(key.encode(), nonce.encode(), 'sha256').hex()[:32]}"


def _has_quiz_to_sit(session: Session, user_id: int, now: datetime) -> bool:
    quizzes = session.execute(
        select(ExerciseSet, Member, Attempt)
        .join(Member, Member.course_id == ExerciseSet.course_id)
        .outerjoin(Attempt, (Attempt.set_id == ExerciseSet.id) & (Attempt.member_id == Member.id))
        .where(Member.user_id == user_id, Member.role == "student", Member.dropped_at.is_(None))
        .where(ExerciseSet.mode == "quiz", ExerciseSet.published_at.is_not(None))
        .where(ExerciseSet.archived_at.is_(None), Attempt.handed_in_at.is_(None))
    )
    return any(
        (quiz.opens_at or now) <= now + WINDOW and not deadline(quiz, member, attempt).has_closed(now)
        for quiz, member, attempt in quizzes
    )
