"""A set's life: published, released, archived and deleted. Done twice, each act changes nothing more."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import delete
from sqlalchemy.orm import Session

from classroom import log
from classroom.live import seats
from classroom.refusal import Refused
from classroom.set_consent import Effect, effect_on, require_consent
from classroom.set_creation import new_seed
from classroom.set_editing import has_started
from classroom.set_plans import plan_of
from classroom.set_rules import check
from classroom.times import when
from classroom.work import Work, works_where
from models.courses import Member
from models.database import writing
from models.sets import ExerciseSet
from models.work import Attempt
from sheets.refusal import quoted


def publish(session: Session, exercise_set: ExerciseSet, staff: Member, now: datetime) -> None:
    with writing(session):
        if exercise_set.published_at:
            return
        if why := why_not_publish(session, exercise_set, now):
            raise Refused(why)
        exercise_set.published_at = now
        log.note(session, staff, "Published the set", now, exercise_set=exercise_set)


def publish_together(session: Session, sets: Sequence[ExerciseSet], staff: Member, now: datetime) -> None:
    """All of them, or none."""
    with writing(session):
        for exercise_set in sets:
            try:
                publish(session, exercise_set, staff, now)
            except Refused as refusal:
                raise Refused(f"Nothing was published. {quoted(exercise_set.title)}: {refusal}") from refusal


def why_not_publish(session: Session, exercise_set: ExerciseSet, now: datetime) -> str:
    if exercise_set.archived_at:
        return "This set is archived. Bring it back first."
    try:
        check(session, exercise_set.course_id, plan_of(session, exercise_set), published=True)
    except Refused as refusal:
        return str(refusal)
    if exercise_set.due_at and exercise_set.due_at <= now:
        return "Its deadline has passed. Give it a later one, then publish it."
    return ""


def unpublish(session: Session, exercise_set: ExerciseSet, staff: Member, now: datetime) -> None:
    with writing(session):
        if has_started(session, exercise_set):
            raise Refused("Students have started, so this cannot be a draft again. Archive it to close it.")
        if exercise_set.published_at:
            exercise_set.published_at = exercise_set.released_at = None
            log.note(session, staff, "Made the set a draft again", now, exercise_set=exercise_set)


def reroll(session: Session, exercise_set: ExerciseSet, staff: Member, now: datetime) -> None:
    with writing(session):
        if has_started(session, exercise_set):
            raise Refused("Students have started, so their variants stay. Duplicate the set for new ones.")
        exercise_set.seed = new_seed()
        if exercise_set.published_at:
            log.note(session, staff, "Rerolled the variants", now, exercise_set=exercise_set)


def still_to_finish(session: Session, exercise_set: ExerciseSet, now: datetime) -> list[Work]:
    """The students who can still work on a published set."""
    if exercise_set.published_at is None:
        return []
    everyone = seats(session, exercise_set, now)
    return [seat.work for seat in everyone if seat.stage != "excused" and not seat.work.is_over(now)]


def release(session: Session, exercise_set: ExerciseSet, staff: Member, now: datetime, consent: str) -> None:
    """Releases it now, whoever's time is still running."""
    with writing(session):
        _require_something_to_release(exercise_set)
        if exercise_set.released_at:
            return
        unfinished, zone = still_to_finish(session, exercise_set, now), exercise_set.course.time_zone
        ends = {w.member.id: f"until {when(end, zone)}" for w in unfinished if (end := w.deadline.closes_at)}
        risk = (
            "the answers to their questions" if exercise_set.same_for_all else "solutions to like questions"
        )
        text = f"They can still work on it, and classmates who have finished will see {risk}."
        require_consent(effect_on(unfinished, text, ends), consent)
        exercise_set.released_at = now
        early = f", with {len(unfinished)} still to finish" if unfinished else ""
        log.note(session, staff, f"Released the set{early}", now, exercise_set=exercise_set)


def hold_back(session: Session, exercise_set: ExerciseSet, staff: Member, now: datetime) -> None:
    """Until the teacher releases it."""
    with writing(session):
        _require_something_to_release(exercise_set)
        if exercise_set.released_at or exercise_set.releases_itself:
            exercise_set.released_at, exercise_set.releases_itself = None, False
            log.note(session, staff, "Held back the release", now, exercise_set=exercise_set)


def archive(session: Session, exercise_set: ExerciseSet, staff: Member, now: datetime, consent: str) -> None:
    with writing(session):
        if exercise_set.archived_at:
            return
        unfinished = still_to_finish(session, exercise_set, now)
        effects = effect_on(
            (work for work in unfinished if work.started),
            "They have started, and their time is up at once. Whatever they have saved is graded.",
        )
        require_consent(effects, consent)
        exercise_set.archived_at = now
        log.note(session, staff, "Archived the set", now, exercise_set=exercise_set)


def restore(session: Session, exercise_set: ExerciseSet, staff: Member, now: datetime, consent: str) -> None:
    with writing(session):
        if exercise_set.archived_at is None:
            return
        exercise_set.archived_at = None
        session.flush()
        reopened = [work for work in still_to_finish(session, exercise_set, now) if work.started]
        require_consent(effect_on(reopened, "They had started, and the set reopens for them."), consent)
        log.note(session, staff, "Brought the set back from the archive", now, exercise_set=exercise_set)


def delete_set(
    session: Session, exercise_set: ExerciseSet, staff: Member, now: datetime, consent: str
) -> None:
    with writing(session):
        worked = works_where(
            session, exercise_set, Attempt.started_at.is_not(None) | Attempt.points.is_not(None)
        )
        if worked and not exercise_set.archived_at:
            raise Refused("Students have work in this set. Archive it first: that keeps their scores.")
        effects = [Effect("The set is deleted for good.")]
        effects += effect_on(worked, "Their answers and scores in it are deleted too.")
        require_consent(effects, consent)
        act = f"Deleted the set, with the work of {len(worked)} of the class" if worked else "Deleted the set"
        log.note(session, staff, act, now, exercise_set=exercise_set)
        session.execute(delete(ExerciseSet).where(ExerciseSet.id == exercise_set.id))


def _require_something_to_release(exercise_set: ExerciseSet) -> None:
    if exercise_set.mode == "practice" or exercise_set.published_at is None:
        raise Refused("Only published homework or a published quiz has anything to release.")
