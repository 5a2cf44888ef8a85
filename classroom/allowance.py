"""How much practice may be stored, and how many accounts opened, so that nobody can fill the disk."""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from classroom.sign_ins import Viewer
from classroom.throttle import Limit, Throttled, spend
from exercises.contract import Texts
from models.courses import Member
from models.prepared import Prepared

BYTES_PER_ANSWER = 2000
"""An exercise, its marks and their indexes, besides the typed text."""

# In kilobytes, to fit an integer column.
FOR_A_MEMBER = Limit("practice-member", 10_000, timedelta(days=1))
FROM_AN_ADDRESS = Limit("practice-address", 200_000, timedelta(days=1))
FOR_ALL_STRANGERS = Limit("practice-strangers", 2_000_000, timedelta(days=30))

OPEN_ACCOUNTS = Limit("open-accounts", 20_000, timedelta(days=1))
RESERVED_BYTES = 1_000_000_000
"""Of SQLite's disk, or a tenth of it if that is less. It is kept for homework and quizzes."""

_IN_A_CLASS = Prepared(
    select(Member.id).where(Member.user_id == bindparam("user"), Member.dropped_at.is_(None)).limit(1)
)


def charge(session: Session, viewer: Viewer | None, address: str, texts: Texts, now: datetime) -> None:
    """Inside the write that stores free practice. No stranger can use up the room of a class's members."""
    if viewer and viewer.role != "visitor" and is_in_a_class(session, viewer.id):
        charge_member(session, viewer.id, texts, now)
    else:
        _charge_practice(session, [(FROM_AN_ADDRESS, address), (FOR_ALL_STRANGERS, "")], texts, now)


def charge_member(session: Session, user_id: int, texts: Texts, now: datetime) -> None:
    """For practice alone. A teacher's settings bound graded work, which is never refused for room."""
    _charge_practice(session, [(FOR_A_MEMBER, str(user_id))], texts, now)


def charge_account(session: Session, now: datetime) -> None:
    """Inside the write that makes an account for someone with no code or link."""
    try:
        _require_spare_disk(session)
        spend(session, OPEN_ACCOUNTS, "", now)
    except Throttled as full:
        cause = "There is no room for more accounts just now, except by a class's code or link."
        raise Throttled(full.wait, cause) from full


def is_in_a_class(session: Session, user_id: int) -> bool:
    return _IN_A_CLASS.first(session, user=user_id) is not None


def _charge_practice(session: Session, payers: list[tuple[Limit, str]], texts: Texts, now: datetime) -> None:
    size = round((BYTES_PER_ANSWER + len(json.dumps(texts))) / 1000)
    try:
        _require_spare_disk(session)
        for limit, subject in payers:
            spend(session, limit, subject, now, size)
    except Throttled as full:
        raise Throttled(full.wait, "There is no room for more practice answers just now.") from full


def _require_spare_disk(session: Session) -> None:
    """A rate alone would fill any disk in the end."""
    url = session.get_bind().engine.url
    if url.get_backend_name() == "sqlite":
        disk = shutil.disk_usage(Path(url.database or "").parent)
        if disk.free < min(RESERVED_BYTES, disk.total // 10):
            raise Throttled(timedelta(days=1))
