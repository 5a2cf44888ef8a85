"""How well a student knows each kind. Only first tries count, and none in a quiz, whose marks are hidden."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Select, bindparam, delete, insert, or_, select, update
from sqlalchemy.orm import Session

from classroom.submitting import NEWEST_GRADING
from exercises.contract import LEVELS
from exercises.registry import kinds
from models.answers import Dealt, Grading, Submission
from models.learning import Skill
from models.prepared import Prepared
from models.sets import ExerciseSet
from models.work import Attempt

RULE = (
    "A right first answer earns two points and one under half marks loses a point, but with a hint or the "
    "solution you earn at most one and lose none. "
    "Every four points make a level, and an exercise can lift you only as far as its own level."
)
POINTS_PER_LEVEL = 4
MOST_POINTS = POINTS_PER_LEVEL * len(LEVELS)
LEVEL_NAMES = ("Learning", "Familiar", "Confident", "Mastered")
REVIEW_AFTER = {1: timedelta(days=3), 2: timedelta(days=10), 3: timedelta(days=30)}

_THIS_SKILL = (Skill.user_id == bindparam("user")) & (Skill.kind == bindparam("of_kind"))
_READ = Prepared(select(Skill.points, Skill.answered).where(_THIS_SKILL))
_WRITE = Prepared(update(Skill).where(_THIS_SKILL))
_ADD = Prepared(insert(Skill))
_ALL_SKILLS = Prepared(
    select(Skill.kind, Skill.points, Skill.answered, Skill.practised_at).where(
        Skill.user_id == bindparam("user")
    )
)


@dataclass(frozen=True, slots=True)
class Standing:
    """One student on one kind."""

    points: int = 0
    answered: int = 0
    practised_at: datetime | None = None

    @property
    def level(self) -> int:
        """From 0 to 3, as in `LEVEL_NAMES`."""
        return self.points // POINTS_PER_LEVEL

    @property
    def name(self) -> str:
        return LEVEL_NAMES[self.level] if self.answered else "Not started"

    @property
    def level_to_practise(self) -> int:
        return min(self.level + 1, LEVELS[-1])

    @property
    def review_at(self) -> datetime | None:
        return self.practised_at + REVIEW_AFTER[self.level] if self.practised_at and self.level else None

    def review_is_due(self, now: datetime) -> bool:
        return self.review_at is not None and self.review_at <= now


def points_after(points: int, level: int, credit: float, helped: bool) -> int:
    if credit == 1:
        return max(points, min(points + (1 if helped else 2), level * POINTS_PER_LEVEL))
    return points if helped or credit >= 0.5 else max(points - 1, 0)


def record(
    session: Session, user_id: int, kind: str, level: int, credit: float | None, helped: bool, now: datetime
) -> None:
    """Inside a write: counts the first try at an exercise."""
    if credit is None:
        return
    before = _READ.first(session, user=user_id, of_kind=kind)
    points, answered = before or (0, 0)
    after = {
        "points": points_after(points, level, credit, helped),
        "answered": answered + 1,
        "practised_at": now,
    }
    if before:
        _WRITE.run(session, user=user_id, of_kind=kind, **after)
    else:
        _ADD.run(session, user_id=user_id, kind=kind, **after)


def shown_tries(user_id: int, *columns: Any) -> Select[*tuple[Any, ...]]:
    """The user's tries outside quizzes, each joined to its exercise and any set."""
    return _tries(*columns).where(
        Dealt.user_id == user_id, or_(Dealt.attempt_id.is_(None), ExerciseSet.mode != "quiz")
    )


def newest_graded(
    ids: Select[*tuple[Any, ...]], count: int, skip: int, *columns: Any
) -> Select[*tuple[Any, ...]]:
    """The newest of these tries, each joined to its grading too. The gradings of the rest stay unread."""
    newest = ids.order_by(Submission.id.desc()).limit(count).offset(skip).correlate(None)
    graded = _tries(*columns).join(Grading, NEWEST_GRADING)
    return graded.where(Submission.id.in_(newest)).order_by(Submission.id.desc())


def _tries(*columns: Any) -> Select[*tuple[Any, ...]]:
    return (
        select(*columns)
        .select_from(Dealt)
        .join(Submission)
        .outerjoin(Attempt, Attempt.id == Dealt.attempt_id)
        .outerjoin(ExerciseSet, ExerciseSet.id == Attempt.set_id)
    )


def rebuild(session: Session, user_id: int, only: Collection[str] = ()) -> None:
    """Inside a write: counts the user's first tries afresh, at every kind or `only` some."""
    helped = (Dealt.hints_used > 0) | Dealt.solution_shown
    first_tries = (
        shown_tries(user_id, Dealt.kind, Dealt.level, Grading.credit, helped, Submission.submitted_at)
        .join(Grading, NEWEST_GRADING)
        .where(Submission.number == 1, Grading.credit.is_not(None))
        .order_by(Submission.submitted_at, Submission.id)
    )
    stale = delete(Skill).where(Skill.user_id == user_id)
    if only:
        first_tries, stale = first_tries.where(Dealt.kind.in_(only)), stale.where(Skill.kind.in_(only))
    found: dict[str, Standing] = {}
    for kind, level, credit, had_help, moment in session.execute(first_tries):
        before = found.get(kind, Standing())
        found[kind] = Standing(
            points_after(before.points, level, credit, had_help), before.answered + 1, moment
        )
    session.execute(stale)
    if found:
        rows = [{"user_id": user_id, "kind": kind} | asdict(standing) for kind, standing in found.items()]
        session.execute(insert(Skill), rows)


def standings(session: Session, user_id: int | None) -> Mapping[str, Standing]:
    """Every kind in teaching order. Someone with no stored work has started none."""
    rows = _ALL_SKILLS.rows(session, user=user_id) if user_id else ()
    started = {kind: Standing(*standing) for kind, *standing in rows}
    return {kind: started.get(kind, Standing()) for kind in kinds()}


def weakest(session: Session, user_id: int) -> list[tuple[str, int]]:
    """Every kind with its level to practise: those begun, by points, then the new, then the mastered."""

    def strength(entry: tuple[str, Standing]) -> tuple[bool, bool, int]:
        standing = entry[1]
        return standing.points == MOST_POINTS, not standing.answered, standing.points

    ranked = sorted(standings(session, user_id).items(), key=strength)
    return [(kind, standing.level_to_practise) for kind, standing in ranked]
