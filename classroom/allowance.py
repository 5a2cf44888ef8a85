"""How much free practice may be stored, so that strangers cannot fill the disk."""

import json
from datetime import datetime, timedelta

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from classroom.sign_ins import Viewer
from classroom.throttle import Limit, Throttled, spend
from exercises.contract import Texts
from models.courses import Member

BYTES_PER_ANSWER = 2000
"""An exercise, its marks and their indexes, besides the typed text."""

# In kilobytes, to fit an integer column.
FOR_A_MEMBER = Limit("practice-member", 10_000, timedelta(days=1))
FROM_AN_ADDRESS = Limit("practice-address", 200_000, timedelta(days=1))
FOR_ALL_STRANGERS = Limit("practice-strangers", 2_000_000, timedelta(days=30))

_IN_A_CLASS = (
    select(Member.id).where(Member.user_id == bindparam("user"), Member.dropped_at.is_(None)).limit(1)
)


def charge(session: Session, viewer: Viewer | None, address: str, texts: Texts, now: datetime) -> None:
    """Inside the write that stores an answer. No stranger can use up the room of a class's members."""
    size = round((BYTES_PER_ANSWER + len(json.dumps(texts))) / 1000)
    try:
        if viewer and viewer.role != "visitor" and _in_a_class(session, viewer.id):
            spend(session, FOR_A_MEMBER, str(viewer.id), now, size)
        else:
            spend(session, FROM_AN_ADDRESS, address, now, size)
            spend(session, FOR_ALL_STRANGERS, "", now, size)
    except Throttled as full:
        raise Throttled(full.wait, "There is no room for more practice answers just now.") from full


def _in_a_class(session: Session, user_id: int) -> bool:
    return session.connection().execute(_IN_A_CLASS, {"user": user_id}).first() is not None
