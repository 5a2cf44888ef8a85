"""Checking a password, with limits on guessing that a prankster cannot turn against a classmate."""

import hmac
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy.orm import Session

from classroom import passwords, throttle
from classroom.accounts import find_user, folded_login
from classroom.allowance import is_in_a_class
from classroom.refusal import Refused
from classroom.throttle import Limit, Throttled
from models.database import writing
from models.people import User

WINDOW = timedelta(minutes=15)
ON_A_KNOWN_DEVICE = Limit("password-device", 10, WINDOW)
FOR_A_LOGIN_FROM_AN_ADDRESS = Limit("password-login-address", 10, WINDOW)
FOR_A_LOGIN = Limit("password-login", 50, timedelta(hours=1))
FROM_AN_ADDRESS = Limit("password-address", 500, WINDOW)
WHILE_SIGNED_IN = Limit("password-account", 10, WINDOW)
RIGHT_PASSWORDS = Limit("password-right", 60, WINDOW)
"""For one account, whose owner could otherwise ask for any number of hashes."""
FLOODED = (
    "Too many wrong passwords have come from your network. If you are in a class, check what you typed: "
    "the right password still works. Not in a class?"
)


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
    with writing(session):
        flooded = None if mark else _count_address(session, user, address, now)
        for limit, subject in spent:
            throttle.spend(session, limit, subject, now)
        if user:
            throttle.check(session, RIGHT_PASSWORDS, str(user.id), now)
    if not (mark or flooded):
        spent.append((FROM_AN_ADDRESS, address))
    right = passwords.is_right(session, password, user.password_hash if user else None)
    if not (user and right):
        raise flooded or Refused("That email or username and that password do not go together.")
    _count_as_right(session, user.id, spent, now)
    return user


def confirm_password(session: Session, user_id: int, password: str, now: datetime) -> None:
    """Makes sure that whoever is signed in is the account's owner."""
    throttle.check(session, RIGHT_PASSWORDS, str(user_id), now)
    throttle.spend(session, WHILE_SIGNED_IN, str(user_id), now)
    if not passwords.is_right(session, password, session.get_one(User, user_id).password_hash):
        raise Refused("That is not your current password.")
    _count_as_right(session, user_id, [(WHILE_SIGNED_IN, str(user_id))], now)


def new_device_mark(user: User) -> str:
    """For a browser to keep. The password's hash signs it, so a new password makes all devices strangers."""
    return _signed(secrets.token_hex(8), user.password_hash or "")


def is_marked_for(user: User | None, mark: str) -> bool:
    key = user.password_hash if user else None
    genuine = hmac.compare_digest(mark.encode(), _signed(mark.partition("-")[0], key or "").encode())
    return genuine and key is not None


def _signed(nonce: str, key: str) -> str:
    return f"{nonce}-{hmac.digest(key.encode(), nonce.encode(), 'sha256').hex()[:32]}"


def _count_address(session: Session, user: User | None, address: str, now: datetime) -> Throttled | None:
    """Past the limit, only a class's members may try, since a whole hall shares one address.

    Anyone else is refused before a hash or a stored count. Gives that refusal, for a member's wrong password.
    """
    try:
        throttle.spend(session, FROM_AN_ADDRESS, address, now)
    except Throttled as full:
        refusal = Throttled(full.wait, FLOODED)
        if user and is_in_a_class(session, user.id):
            return refusal
        raise refusal from full
    return None


def _count_as_right(session: Session, user_id: int, spent: list[tuple[Limit, str]], now: datetime) -> None:
    with writing(session):
        throttle.spend(session, RIGHT_PASSWORDS, str(user_id), now)
        for limit, subject in spent:
            throttle.refund(session, limit, subject)
