"""How well a student knows each kind. Only first tries marked at once count, so no quiz does."""

from datetime import datetime

from sqlalchemy import bindparam, insert, select, update
from sqlalchemy.orm import Session

from models.learning import Skill

POINTS_PER_LEVEL = 4

_THIS_SKILL = (Skill.user_id == bindparam("user")) & (Skill.kind == bindparam("of_kind"))
_READ = select(Skill.points, Skill.answered).where(_THIS_SKILL)
_WRITE = update(Skill).where(_THIS_SKILL)


def points_after(points: int, level: int, right: bool, helped: bool) -> int:
    if not right:
        return max(points - 1, 0)
    return max(points, min(points + (1 if helped else 2), level * POINTS_PER_LEVEL))


def record(
    session: Session, user_id: int, kind: str, level: int, credit: float | None, helped: bool, now: datetime
) -> None:
    """Inside a write: counts the first try at an exercise."""
    if credit is None:
        return
    connection, this = session.connection(), {"user": user_id, "of_kind": kind}
    before = connection.execute(_READ, this).first()
    points, answered = before or (0, 0)
    after = {
        "points": points_after(points, level, credit == 1, helped),
        "answered": answered + 1,
        "practised_at": now,
    }
    if before:
        connection.execute(_WRITE, this | after)
    else:
        connection.execute(insert(Skill), {"user_id": user_id, "kind": kind} | after)
