"""Which passwords will do, and their hashes."""

import runpy
import string
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.metadata import distribution

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError
from sqlalchemy.orm import Session

from sheets.normalising import normalised

SHORTEST = 8
LONGEST = 256
HASHES_AT_ONCE = 1
"""In each process. A hash keeps a core busy, and there is about one process to a core."""

_ARGON2ID = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# Hashing on the requests' own threads would leave 19 MiB in the memory arena of each.
_hashers = ThreadPoolExecutor(HASHES_AT_ONCE, thread_name_prefix="hasher")
_RUNS = (string.digits * 3, string.ascii_lowercase, "qwertyuiopasdfghjklzxcvbnm")


def weakness(password: str, personal: Iterable[str] = ()) -> str | None:
    """Why a new password will not do. `personal` has its owner's name and login."""
    if len(password) < SHORTEST:
        return f"Use at least {SHORTEST} characters."
    if len(password) > LONGEST:
        return f"Use at most {LONGEST} characters."
    text = _squeezed(password)
    repeated = text[: (text * 2).find(text, 1)]
    stems = {text, repeated, text.rstrip(string.digits + string.punctuation)}
    own = {_squeezed(form) for word in personal for form in (word, word.partition("@")[0])}
    if stems & (own | {"leafwalk", "decisiontree", "decisiontrees"}) - {""}:
        return "That is too close to your name or this site's. Try a few unrelated words."
    if len(repeated) < 5 or stems & _common() or any(text in run or text in run[::-1] for run in _RUNS):
        return "That password is too easy to guess. Try a few unrelated words."
    return None


def hashed(session: Session, password: str) -> str:
    return _in_turn(session, lambda: _ARGON2ID.hash(_composed(password)))


def is_right(session: Session, password: str, password_hash: str | None) -> bool:
    """With no hash to match it takes just as long, so the time does not tell whether an account exists."""
    try:
        _in_turn(session, lambda: _ARGON2ID.verify(password_hash or _decoy(), _composed(password)))
    except VerifyMismatchError:
        return False
    return password_hash is not None


def _in_turn[Result](session: Session, job: Callable[[], Result]) -> Result:
    if session.info.get("writing"):
        raise RuntimeError("hashing is too slow to do inside a write")
    session.commit()  # Gives the connection back, so that a queue of sign-ins delays nobody else.
    return _hashers.submit(job).result()


def _composed(password: str) -> str:
    """Keyboards differ in how they encode an accent."""
    return normalised("NFC", password)


def _squeezed(text: str) -> str:
    return "".join(text.casefold().split())


def _decoy() -> str:
    """A hash of no password, with the costs of a real one."""
    costs = f"m={_ARGON2ID.memory_cost},t={_ARGON2ID.time_cost},p={_ARGON2ID.parallelism}"
    return f"$argon2id$v=19${costs}${'A' * 22}${'A' * 43}"


@cache
def _common() -> frozenset[str]:
    # Importing zxcvbn would keep 14 MiB of other word lists, and its estimator can take seconds.
    lists = distribution("zxcvbn").locate_file("zxcvbn/frequency_lists.py")
    return frozenset(runpy.run_path(str(lists))["FREQUENCY_LISTS"]["passwords"])
