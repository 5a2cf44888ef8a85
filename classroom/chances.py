"""Whether a follow-up's mistakes became rarer, as a share of the chances to make them.

Finding a chance means reopening the exercise, so each is found once and stored. Whether the mistake was
made is read from the slips each time, which keeps the figures true after a regrade.
"""

import json
import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from sqlalchemy import Row, Text, case, cast, func, insert, select
from sqlalchemy.orm import Session

from classroom.audience import is_set_for
from classroom.follow_ups import kinds_with
from classroom.insight_scope import Scope
from exercises.contract import Mistake
from exercises.exercise import load
from exercises.registry import mistakes
from models.answers import Dealt, Slip, Submission
from models.courses import Member
from models.database import writing
from models.follow_ups import Chance, FollowUp, Phase
from models.sets import ExerciseSet, Item

CHORE_SECONDS = 0.3
FEWEST_CHANCES = 20
_WINDOW = 2000


@dataclass(frozen=True, slots=True)
class Rate:
    made: int = 0
    chances: int = 0

    @property
    def share(self) -> float:
        return self.made / self.chances if self.chances else 0.0


@dataclass(frozen=True, slots=True)
class Change:
    """The same students in two periods: those who had a chance in both."""

    students: int
    before: Rate
    after: Rate
    verdict: str
    """One of "rarer", "commoner", "unclear" and "too few"."""


@dataclass(frozen=True, slots=True)
class Outcome:
    mistake: Mistake
    practice: Change
    later: Change


def outcomes(session: Session, follow_up: FollowUp, exercise_set: ExerciseSet) -> list[Outcome]:
    rows = (
        session.connection()
        .execute(
            select(Chance.tag, Chance.user_id, Chance.phase, func.count(Slip.tag), func.count())
            .outerjoin(Slip, (Slip.submission_id == Chance.submission_id) & (Slip.tag == Chance.tag))
            .where(Chance.set_id == follow_up.set_id)
            .group_by(Chance.tag, Chance.user_id, Chance.phase)
        )
        .all()
    )
    rates: dict[tuple[str, Phase], dict[int, Rate]] = defaultdict(dict)
    audience = set(session.scalars(select(Member.user_id).where(is_set_for(exercise_set))))
    practised = {row.user_id for row in rows if row.phase == "practice"}
    for tag, user_id, phase, made, chances in rows:
        if user_id in audience and (phase != "later" or user_id in practised):
            rates[tag, phase][user_id] = Rate(made, chances)
    return [
        Outcome(
            mistakes()[tag],
            compare(rates[tag, "before"], rates[tag, "practice"]),
            compare(rates[tag, "before"], rates[tag, "later"]),
        )
        for tag in follow_up.tags
        if tag in mistakes()
    ]


def compare(before: dict[int, Rate], after: dict[int, Rate]) -> Change:
    """One student's tries are not independent, so the verdict is a sign test on students."""
    both = before.keys() & after.keys()
    first, second = (
        Rate(sum(side[each].made for each in both), sum(side[each].chances for each in both))
        for side in (before, after)
    )
    fell = sum(after[each].share < before[each].share for each in both)
    rose = sum(after[each].share > before[each].share for each in both)
    if min(first.chances, second.chances) < FEWEST_CHANCES:
        verdict = "too few"
    elif (fell > rose) == (second.share < first.share) and _is_lopsided(fell, rose):
        verdict = "rarer" if fell > rose else "commoner"
    else:
        verdict = "unclear"
    return Change(len(both), first, second, verdict)


def count_for_a_while(session: Session, set_id: int, seconds: float) -> bool:
    """Looks at answers that are new to a published follow-up, and says whether it has now seen them all."""
    stop = time.monotonic() + seconds
    while follow_up := session.get(FollowUp, set_id, populate_existing=True):
        newest = session.scalar(select(func.max(Submission.id))) or 0
        start, found = follow_up.counted_to, []
        if start >= newest and not follow_up.behind:
            break
        end = min(start + _WINDOW, newest)
        for row in _first_tries(session, follow_up, start, end):
            chance = {"submission_id": row.id, "set_id": set_id, "user_id": row.user_id, "phase": row.phase}
            shown = _tags_that_show(row.kind, row.params)
            found += [chance | {"tag": tag} for tag in follow_up.tags if tag in shown]
            if time.monotonic() > stop:
                end = row.id
                break
        _store(session, set_id, start, end, found, behind=end < newest)
        if end >= newest or time.monotonic() > stop:
            return end >= newest
    return True


def carry_on_counting(session: Session, _now: datetime) -> None:
    """A chore, for what a page had no time to finish."""
    waiting = (
        select(FollowUp.set_id)
        .join(ExerciseSet, ExerciseSet.id == FollowUp.set_id)
        .where(FollowUp.behind, ExerciseSet.published_at.is_not(None))
        .order_by(FollowUp.counted_to.desc())
        .limit(1)
    )
    if set_id := session.scalar(waiting):
        count_for_a_while(session, set_id, CHORE_SECONDS)


def _is_lopsided(one: int, other: int) -> bool:
    """Whether fair coins would split this unevenly less than one time in twenty."""
    tosses, ways, term = one + other, 0, 1
    for heads in range(min(one, other) + 1):
        ways += term
        term = term * (tosses - heads) // (heads + 1)
    return bool(2 * ways * 20 < 2**tosses)


def _first_tries(session: Session, follow_up: FollowUp, start: int, end: int) -> list[Row[Any]]:
    exercise_set = session.get_one(ExerciseSet, follow_up.set_id)
    earlier = Submission.submitted_at < (exercise_set.published_at or exercise_set.created_at)
    # As a join, this would tempt SQLite to go through the whole class's work for each window of ids.
    set_id = select(Item.set_id).where(Item.id == Dealt.item_id).scalar_subquery()
    phase = case((set_id == exercise_set.id, "practice"), (earlier, "before"), else_="later")
    tries = (
        select(Submission.id, Dealt.user_id, Dealt.kind, cast(Dealt.params, Text).label("params"))
        .add_columns(phase.label("phase"))
        .select_from(Submission)
        .join(Dealt)
        .where(Submission.id > start, Submission.id <= end, Submission.number == 1)
        .where(Dealt.kind.in_(kinds_with(follow_up.tags)), ~Dealt.solution_shown)
        .where(set_id.in_(Scope.of(session, exercise_set.course_id).set_ids))
        .order_by(Submission.id)
    )
    if follow_up.source_id:
        tries = tries.where(~earlier | set_id.in_([follow_up.source_id, exercise_set.id]))
    return list(session.connection().execute(tries))


@lru_cache(maxsize=1024)
def _tags_that_show(kind: str, params: str) -> frozenset[str]:
    try:
        return frozenset(load(kind, json.loads(params)).wrong_answers())
    except ValueError:
        return frozenset()


def _store(
    session: Session, set_id: int, start: int, end: int, found: list[dict[str, Any]], *, behind: bool
) -> None:
    with writing(session):
        follow_up = session.get(FollowUp, set_id)
        # Another process may have counted the same answers, and some may have been erased.
        if follow_up and follow_up.counted_to == start:
            follow_up.counted_to, follow_up.behind = max(start, end), behind
            kept = set(session.scalars(select(Submission.id).where(Submission.id.between(start, end))))
            if rows := [row for row in found if row["submission_id"] in kept]:
                session.execute(insert(Chance), rows)
