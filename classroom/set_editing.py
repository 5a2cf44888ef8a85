"""Changing a set's plan. Started work is never lost, and never altered without the teacher's consent."""

from collections.abc import Iterator
from datetime import datetime

from sqlalchemy import exists, or_, select
from sqlalchemy.orm import Session

from classroom import log
from classroom.refusal import Refused
from classroom.scores import catch_up, outdate_scores, possible_points
from classroom.set_consent import require_consent
from classroom.set_creation import matched_items, store, within_class
from classroom.set_effects import Change, effect_on_scores, effects_of, rehearsal, store_and_compare
from classroom.set_plans import Plan, plan_of
from classroom.set_rules import Unfit, check
from classroom.times import when
from models.answers import Dealt, Submission
from models.courses import Member
from models.database import writing
from models.sets import ExerciseSet, Item
from models.work import Attempt, Draft, Score

_LOGGED = {
    "mode": "mode",
    "opens_at": "opening time",
    "due_at": "deadline",
    "late_until": "end of the late window",
    "late_percent": "percentage that late work keeps",
    "tries": "tries",
    "minutes": "time limit in minutes",
}


class Outdated(Refused):
    def __init__(self) -> None:
        super().__init__(
            "This set was changed from another page after you opened this one, so nothing is saved yet. "
            "Save again to replace that change with what is below."
        )


def edit_set(
    session: Session,
    exercise_set: ExerciseSet,
    plan: Plan,
    staff: Member,
    now: datetime,
    *,
    revision: str,
    consent: str = "",
) -> None:
    """`revision` is that of the plan which the teacher began from.

    Raises `Unfit`, `Outdated`, or `Unconfirmed` with what the edit would do to students.
    """
    plan = within_class(session, exercise_set.course_id, plan)
    check(session, exercise_set.course_id, plan, published=exercise_set.published_at is not None)
    if plan.revision == plan_of(session, exercise_set).revision:
        return
    with rehearsal(session):
        change = _apply(session, exercise_set, plan, revision, now)
    on_scores = effect_on_scores(session, change) if change else []
    with writing(session):
        change = _apply(session, exercise_set, plan, revision, now)
        if change is None:
            return
        require_consent([*effects_of(change), *on_scores], consent)
        for act in _acts(change):
            log.note(session, staff, act, now, exercise_set=exercise_set)
        outdate_scores(exercise_set)
    catch_up(session, exercise_set.id)


def has_started(session: Session, exercise_set: ExerciseSet) -> bool:
    """Whether anyone has, even a student who was dropped since."""
    started = exists().where(Attempt.set_id == exercise_set.id, Attempt.started_at.is_not(None))
    return bool(session.scalar(select(started)))


def answered_items(session: Session, exercise_set: ExerciseSet) -> set[int]:
    """Those with a saved text, a try or an override, which removing them would lose."""
    dealt = select(Dealt.id).where(Dealt.item_id == Item.id)
    has_work = or_(
        exists().where(Score.item_id == Item.id),
        dealt.join(Submission).exists(),
        dealt.join(Draft).where(Draft.state != "empty").exists(),
    )
    return set(session.scalars(select(Item.id).where(Item.set_id == exercise_set.id, has_work)))


def _apply(
    session: Session, exercise_set: ExerciseSet, plan: Plan, revision: str, now: datetime
) -> Change | None:
    """Inside a write or a rehearsal. A draft has no students to compare."""
    if exercise_set.archived_at:
        raise Refused("This set is archived. Bring it back first.")
    check(session, exercise_set.course_id, plan, published=exercise_set.published_at is not None)
    if plan_of(session, exercise_set).revision != revision:
        raise Outdated
    if problems := dict(_protected(session, exercise_set, plan)):
        raise Unfit(problems)
    if plan.settings.mode != exercise_set.mode:
        exercise_set.released_at, exercise_set.added_minutes = None, 0
    if exercise_set.published_at is None:
        store(session, exercise_set, plan)
        return None
    change = store_and_compare(session, exercise_set, plan, now)
    _keep_work_in_time(change)
    return change


def _protected(session: Session, exercise_set: ExerciseSet, plan: Plan) -> Iterator[tuple[str | int, str]]:
    if has_started(session, exercise_set):
        for name in ("mode", "same_for_all"):
            if getattr(plan.settings, name) != getattr(exercise_set, name):
                yield name, "Students have started, so this cannot change. Duplicate the set instead."
    kept = {item.id for _, item in matched_items(exercise_set, plan) if item}
    lost = answered_items(session, exercise_set) - kept
    if numbers := [str(number) for number, item in enumerate(exercise_set.items, 1) if item.id in lost]:
        which = f"Question {numbers[0]} has" if len(numbers) == 1 else f"Questions {', '.join(numbers)} have"
        yield (
            "lines",
            f"{which} students’ work, which removing or replacing would lose. "
            "To stop a question counting, void it under Scores.",
        )


def _keep_work_in_time(change: Change) -> None:
    """Homework that was saved in time can never be made late."""
    if change.after.exercise_set.mode != "homework":
        return
    for old, new in change.pairs:
        saved_at = old.attempt.saved_at if old.attempt else None
        was, will_be = old.deadline.due_at, new.deadline.due_at
        if saved_at and will_be and will_be < min(saved_at, was or saved_at):
            problem = (
                f"{old.member.name} has worked on this since then, and work done in time cannot become late. "
                "Choose a later time."
            )
            raise Unfit({"due_at": problem})


def _acts(change: Change) -> Iterator[str]:
    old, new = change.before.exercise_set, change.after.exercise_set

    def shown(value: object) -> str:
        return when(value, new.course.time_zone) if isinstance(value, datetime) else str(value or "none")

    for name, words in _LOGGED.items():
        if getattr(old, name) != getattr(new, name):
            yield f"Changed the {words} from {shown(getattr(old, name))} to {shown(getattr(new, name))}"
    if old.releases_itself != new.releases_itself:
        yield "Chose release after the last deadline" if new.releases_itself else "Chose release by hand"
    points = {item.id: item.points for item in old.items}
    if points.keys() != {item.id for item in new.items}:
        yield f"Changed the questions: there are now {len(new.items)}, for {possible_points(new):g} points"
    for number, item in enumerate(new.items, 1):
        if points.get(item.id, item.points) != item.points:
            yield f"Changed the points of question {number} from {points[item.id]:g} to {item.points:g}"
    if change.before.works.keys() != change.after.works.keys():
        yield f"Changed whom it is for: {len(change.after.works)} of the class"
