"""What an edit to a published set would do, and to whom."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from classroom.live import seats
from classroom.release import is_released
from classroom.scores import BATCH, possible_points, rescore_works
from classroom.set_consent import Effect, effect_on
from classroom.set_creation import matched_items, store
from classroom.set_plans import Plan
from classroom.times import when
from classroom.work import Work, copy_of, works_where
from exercises.wording import counted
from models.answers import Dealt
from models.base import Base
from models.database import writing
from models.sets import ExerciseSet
from models.work import Attempt


@dataclass(frozen=True, slots=True)
class Version:
    """A set at one moment, with everyone that it is for. No session holds any of it."""

    exercise_set: ExerciseSet
    works: dict[int, Work]
    """By member's id."""
    released: bool


@dataclass(frozen=True, slots=True)
class Change:
    before: Version
    after: Version
    were_dealt: set[int | None]
    """The attempts that lose a question which they were dealt."""
    now: datetime

    @property
    def pairs(self) -> list[tuple[Work, Work]]:
        """Before and after, for each student that it is for in both."""
        after = self.after.works
        return [(work, after[member]) for member, work in self.before.works.items() if member in after]

    @property
    def reopened(self) -> list[Work]:
        return [new for old, new in self.pairs if old.is_over(self.now) and not new.is_over(self.now)]


class _RehearsalOver(Exception):
    pass


@contextmanager
def rehearsal(session: Session) -> Iterator[None]:
    """A write that is undone at its end, so that the real code can say what would happen."""
    with suppress(_RehearsalOver), writing(session):
        yield
        raise _RehearsalOver


def store_and_compare(session: Session, exercise_set: ExerciseSet, plan: Plan, now: datetime) -> Change:
    """Inside a write or a rehearsal."""
    before = _version(session, exercise_set, now)
    kept = {item.id for _, item in matched_items(exercise_set, plan) if item}
    lost = [item.id for item in exercise_set.items if item.id not in kept]
    were_dealt = set(session.scalars(select(Dealt.attempt_id).where(Dealt.item_id.in_(lost))))
    store(session, exercise_set, plan)
    return Change(before, _version(session, exercise_set, now), were_dealt, now)


def effects_of(change: Change) -> list[Effect]:
    """All but the effect on scores, which takes longer to work out."""
    return [
        *_on_audience(change),
        *_on_questions(change),
        *_on_time(change),
        *_on_tries(change),
        *_on_release(change),
    ]


def effect_on_scores(session: Session, change: Change) -> list[Effect]:
    old, new = change.before.exercise_set, change.after.exercise_set
    if _scoring(old) == _scoring(new):
        return []
    scored = [work for _, work in change.pairs if work.attempt and work.attempt.points is not None]
    was, will_be = possible_points(old), possible_points(new)
    details = {}
    for start in range(0, len(scored), BATCH):
        batch = Attempt.id.in_([work.attempt_id for work in scored[start : start + BATCH]])
        with rehearsal(session):
            totals = select(Attempt.member_id, Attempt.points).where(batch)
            earlier = dict(session.execute(totals).all())
            rescore_works(session, works_where(session, new, batch))
            for member_id, points in session.execute(totals):
                before, after = _out_of(earlier[member_id], was), _out_of(points, will_be)
                if before != after:
                    details[member_id] = f"{before} becomes {after}"
    return effect_on((work for work in scored if work.member.id in details), "Their scores change.", details)


def _version(session: Session, exercise_set: ExerciseSet, now: datetime) -> Version:
    copy = _detached(exercise_set)
    vars(copy)["course"] = _detached(exercise_set.course)
    vars(copy)["items"] = [_detached(item) for item in exercise_set.items]
    works = {seat.work.member.id: seat.work for seat in seats(session, copy, now)}
    return Version(copy, works, copy.mode != "practice" and is_released(session, copy, now))


def _detached[Row: Base](row: Row) -> Row:
    return copy_of(type(row), (getattr(row, column.key) for column in row.__table__.columns))


def _scoring(exercise_set: ExerciseSet) -> object:
    points = {item.id: item.points for item in exercise_set.items}
    return points, exercise_set.due_at, exercise_set.late_percent


def _out_of(points: float | None, possible: float) -> str:
    return f"{round(points or 0, 2):g} of {round(possible, 2):g}"


def _on_audience(change: Change) -> Iterator[Effect]:
    before, after = change.before.works, change.after.works
    yield from effect_on(
        (work for member, work in before.items() if member not in after and work.started),
        "They have started, and the set is no longer for them. Their work is kept, but does not count.",
    )
    yield from effect_on(
        (work for member, work in after.items() if member not in before and work.is_over(change.now)),
        "The set becomes theirs too, but has already closed. They need an extension to work on it.",
    )


def _on_questions(change: Change) -> Iterator[Effect]:
    old = [item.id for item in change.before.exercise_set.items]
    new = [item.id for item in change.after.exercise_set.items]
    started = [work for _, work in change.pairs if work.started]
    at_work = [work for work in started if not work.is_over(change.now)]
    yield from effect_on(
        (work for work in started if work.attempt_id in change.were_dealt),
        "A question that they were dealt, but have not answered, is taken away.",
    )
    if added := len(set(new) - set(old)):
        questions = counted(added, "new question")
        yield from effect_on(at_work, f"They have started, and get {questions}.")
        yield from effect_on(
            (work for work in started if work.is_over(change.now)),
            f"They have finished, so they earn nothing on {questions}.",
        )
    if set(old) - set(new):
        yield from effect_on(at_work, "They have started, and the set loses questions.")
    if any(item in old and old.index(item) != place for place, item in enumerate(new)):
        yield from effect_on(at_work, "Their questions are renumbered. Each answer stays with its question.")


def _on_time(change: Change) -> Iterator[Effect]:
    now, new_set = change.now, change.after.exercise_set
    zone, quiz = new_set.course.time_zone, new_set.mode == "quiz"
    running = [(old, new) for old, new in change.pairs if not old.is_over(now)]
    yield from effect_on(
        (new for _, new in running if new.is_over(now)),
        "Their time is up at once. Whatever they have saved is graded.",
    )
    going_on = [(old, new) for old, new in running if new.started and not new.is_over(now)]
    moved = [new for old, new in going_on if old.deadline != new.deadline]
    details = {work.member.id: _deadline_text(work, zone) for work in (*moved, *change.reopened)}
    yield from effect_on(moved, "They have started, and their deadline moves.", details)
    fresh = " Where a key has been shown, they get a fresh variant." if change.before.released else ""
    yield from effect_on(change.reopened, f"Their time was up, and the set reopens for them.{fresh}", details)
    if new_set.opens_at:
        yield from effect_on(
            (new for old, new in going_on if new.is_upcoming(now) and not old.is_upcoming(now)),
            f"They have started, and are locked out until {when(new_set.opens_at, zone)}."
            + " Their clocks keep running." * quiz,
        )


def _deadline_text(work: Work, zone: str) -> str:
    own = work.deadline
    if own.due_at is None or own.closes_at is None:
        return "no deadline"
    late = f", late work until {when(own.closes_at, zone)}" if own.closes_at > own.due_at else ""
    return when(own.due_at, zone) + late


def _on_tries(change: Change) -> Iterator[Effect]:
    old, new = change.before.exercise_set.tries, change.after.exercise_set.tries
    if old != new:
        spent = (
            "A question with none left is finished." if new < old else "A question with none left reopens."
        )
        yield from effect_on(
            (work for _, work in change.pairs if work.started and not work.is_over(change.now)),
            f"Their tries at each question go from {old} to {new}. {spent}",
        )


def _on_release(change: Change) -> Iterator[Effect]:
    started = [work for _, work in change.pairs if work.started]
    held = "Scores and solutions" if change.after.exercise_set.mode == "quiz" else "Solutions"
    if change.after.released and not change.before.released:
        yield from effect_on(started, f"{held} are released to them at once.")
    elif change.before.released and not change.after.released:
        yield from effect_on(started, f"{held} had been released, and are held back again.")
    elif change.after.released:
        yield from effect_on(change.reopened, f"{held} stay released, so they see theirs as they finish.")
