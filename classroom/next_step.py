"""What "Continue" picks: a mistake that keeps coming back, a review that is due, or the weakest ground."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.orm import Session

from classroom.mastery import MOST_POINTS, Standing, newest_graded, shown_tries
from classroom.submitting import Assessment
from exercises.contract import Mistake
from exercises.registry import kinds, mistakes
from models.answers import Dealt, Grading, Submission

RECENT_TRIES = 40
SLIPS_IN_A_HABIT = 2
RIGHT_ANSWERS_TO_CURE = 2
LEVEL_TO_MOVE_ON = 2


@dataclass(frozen=True, slots=True)
class Habit:
    """A mistake made lately on several exercises, with the kind and level on which it was last made."""

    mistake: Mistake
    times: int
    kind: str
    level: int


@dataclass(frozen=True, slots=True)
class NextStep:
    kind: str
    level: int
    why: str
    expose: str | None = None


def habits(session: Session, user_id: int | None) -> list[Habit]:
    """The most frequent first. Right answers on its kind since it was last made end a habit."""
    if user_id is None:
        return []
    first_tries = shown_tries(user_id, Submission.id).where(Submission.number == 1)
    recent = newest_graded(
        first_tries, RECENT_TRIES, 0, Dealt.kind, Dealt.level, Grading.credit, Grading.marks
    )
    right_since: Counter[str] = Counter()
    made: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    for kind, level, credit, marks in session.execute(recent):
        if right_since[kind] < RIGHT_ANSWERS_TO_CURE and kind in kinds():
            right_since[kind] += credit == 1
            for tag in sorted(Assessment(credit, marks).tags & mistakes().keys()):
                made[tag].append((kind, level))
    found = [Habit(mistakes()[tag], len(places), *places[0]) for tag, places in made.items()]
    return sorted(
        (habit for habit in found if habit.times >= SLIPS_IN_A_HABIT), key=lambda habit: -habit.times
    )


def next_step(standings: Mapping[str, Standing], known_habits: Sequence[Habit], now: datetime) -> NextStep:
    if known_habits:
        habit = known_habits[0]
        why = f"“{habit.mistake.name}” came up {habit.times} times lately. This one puts it to the test."
        return NextStep(habit.kind, habit.level, why, habit.mistake.tag)
    if due := [kind for kind, standing in standings.items() if standing.review_is_due(now)]:
        kind = min(due, key=lambda kind: standings[kind].review_at or now)
        days = (now - (standings[kind].practised_at or now)).days
        why = f"You last practised this {days} days ago. A short review keeps it fresh."
        return NextStep(kind, standings[kind].level, why)
    kind, why = _goal(standings, now)
    if shaky := [need for need in _prerequisites(kind) if standings[need].level == 0]:
        why = f"“{kinds()[kind].title}” builds on this, so it comes first."
        kind = min(shaky, key=lambda need: standings[need].points)
    return NextStep(kind, standings[kind].level_to_practise, why)


def _goal(standings: Mapping[str, Standing], now: datetime) -> tuple[str, str]:
    """The kind to work towards, and why."""

    def practised_at(kind: str) -> datetime:
        return standings[kind].practised_at or now

    begun = [kind for kind, standing in standings.items() if standing.answered]
    if unfinished := [kind for kind in begun if standings[kind].level < LEVEL_TO_MOVE_ON]:
        return max(unfinished, key=practised_at), "You were working on this, and it is not secure yet."
    if new := [kind for kind in standings if kind not in begun]:
        return new[0], "This is the next new thing to learn." if begun else "Everything else builds on this."
    weakest = min(standings, key=lambda kind: (standings[kind].points, practised_at(kind)))
    if standings[weakest].points < MOST_POINTS:
        return weakest, "Of all the kinds, this one has most room to grow."
    return weakest, "You have mastered every kind. This is the one that you have left longest."


def _prerequisites(kind: str) -> list[str]:
    """All that the kind builds on, directly or not, each after its own prerequisites."""
    needs = [need for need in kinds()[kind].needs if need in kinds()]
    return list(dict.fromkeys(found for need in needs for found in (*_prerequisites(need), need)))
