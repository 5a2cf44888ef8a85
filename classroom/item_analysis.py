"""How hard each question of a set was, and whether it told stronger students from weaker."""

import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.audience import is_set_for
from models.courses import Member
from models.sets import ExerciseSet, Item
from models.work import Attempt, Score

FEWEST_STUDENTS = 20
_NO_SPREAD = 1e-9


@dataclass(frozen=True, slots=True)
class ItemFigures:
    item: Item
    answered: int
    right: int
    """At the first try."""
    compared: int
    """Those who also answered another question that counts."""
    discrimination: float | None
    """`None` if they are too few, or if they did not differ."""


def analyse(session: Session, exercise_set: ExerciseSet) -> list[ItemFigures]:
    rows = session.connection().execute(
        select(Score.item_id, Score.attempt_id, Score.first_credit)
        .select_from(Attempt)
        .join(Score)
        .join(Member, Member.id == Attempt.member_id)
        .where(Attempt.set_id == exercise_set.id, is_set_for(exercise_set), Score.first_credit.is_not(None))
    )
    credits: dict[int, dict[int, float]] = defaultdict(dict)
    for item_id, attempt_id, credit in rows:
        credits[item_id][attempt_id] = credit or 0.0
    return figures_for(exercise_set.items, credits)


def figures_for(items: Sequence[Item], credits: Mapping[int, Mapping[int, float]]) -> list[ItemFigures]:
    """`credits` are first tries, by item and then by student.

    Discrimination is the correlation between a question's credit and the student's mean on the others.
    """
    totals: dict[int, float] = defaultdict(float)
    counts: dict[int, int] = defaultdict(int)
    for item in items:
        for student, credit in ({} if item.voided else credits.get(item.id, {})).items():
            totals[student] += credit
            counts[student] += 1
    found = []
    for item in items:
        own, counted = credits.get(item.id, {}), int(not item.voided)
        compared = [student for student in own if counts[student] > counted]
        rest = [(totals[each] - counted * own[each]) / (counts[each] - counted) for each in compared]
        right = sum(credit == 1 for credit in own.values())
        strength = _correlation([own[each] for each in compared], rest)
        found.append(ItemFigures(item, len(own), right, len(compared), strength))
    return found


def _correlation(first: list[float], second: list[float]) -> float | None:
    if len(first) < FEWEST_STUDENTS or any(max(side) - min(side) < _NO_SPREAD for side in (first, second)):
        return None
    return statistics.correlation(first, second)
